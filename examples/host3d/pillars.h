// The host's own scene: lit boxes that write depth. It knows nothing of wakefx.

#ifndef PILLARS_H
#define PILLARS_H

void pillars_create(void);
void pillars_draw(const float *view_projection);

#endif
