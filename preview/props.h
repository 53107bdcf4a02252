// Draws a scene's props: lit, anti-aliased solids that write depth.

#ifndef WAKEFX_PREVIEW_PROPS_H
#define WAKEFX_PREVIEW_PROPS_H

#include "common/failure.h"
#include "subject.h"

typedef struct props props;

props *props_create(void);
void props_destroy(props *self);

/// Draws the effects into the frame, testing its depth in 3D.
typedef bool props_effects_fn(const void *context, failure *why);

/// Fills the open HDR frame, which holds only the background, with the props and the effects.
/// `effects` may be called twice. `view` must come from the subject's camera.
bool props_draw(props *self, const wake_subject *shown, const wake_view *view,
                props_effects_fn *effects, const void *context, failure *why);

#endif
