// Draws a scene's props: lit, anti-aliased solids that write depth.

#ifndef WAKEFX_TOOL_PROPS_H
#define WAKEFX_TOOL_PROPS_H

#include "show/show.h"

typedef struct props props;

props *props_create(void);
void props_destroy(props *self);

/// Takes the props of this moment. `view` is that of `camera`. The calls below draw them into the
/// open HDR frame, and rely on the GL state that this one sets.
bool props_prepare(props *self, const show *shown, const wake_camera *camera, const wake_view *view,
                   failure *why);

/// Writes only depth, and only where a prop covers a part of a pixel. False if no prop can hide an
/// effect, as in 2D.
bool props_mark_outlines(const props *self);

/// Draws them in linear light, into a depth buffer that it clears first.
void props_draw(const props *self);

#endif
