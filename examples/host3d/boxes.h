// The host's own renderer: lit boxes that write depth. It knows nothing of wakefx.

#ifndef BOXES_H
#define BOXES_H

typedef struct box {
    float center[3], size[3], color[3];
} box;

void boxes_create(void);
void boxes_draw(const float *view_projection, const box *boxes, int count);

#endif
