// Draws a scene's props: lit, anti-aliased solids that write depth.

#ifndef WAKEFX_TOOL_PROPS_H
#define WAKEFX_TOOL_PROPS_H

#include "show/show.h"

typedef struct props props;

props *props_create(void);
void props_destroy(props *self);

/// Draws in linear light into the open HDR frame. `view` is that of `camera`.
bool props_draw(props *self, const show *shown, const wake_camera *camera, const wake_view *view,
                failure *why);

#endif
