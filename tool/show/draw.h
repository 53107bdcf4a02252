// Draws a show.

#ifndef WAKEFX_TOOL_DRAW_H
#define WAKEFX_TOOL_DRAW_H

#include "preview/painter.h"
#include "show.h"

typedef struct drawing {
    bool gpu, wireframe;
    int width, height;
} drawing;

bool show_draw(show *self, painter *by, const wake_camera *camera, drawing how, failure *why);

#endif
