// Draws a scene. The command, the viewer and the editor all go through here, so their pixels agree.

#ifndef WAKEFX_PREVIEW_PAINTER_H
#define WAKEFX_PREVIEW_PAINTER_H

#include "common/failure.h"
#include "subject.h"

#include <wakefx/gl.h>

typedef struct painter {
    wake_gl *gl;
    struct props *props;
    uint32_t vertices, draws; ///< of the last frame's effects
    uint32_t dropped;         ///< effects that the vertex budget left out of the last frame
    uint32_t most_dropped;    ///< the same, of any frame so far
} painter;

/// For the current GL context. Call painter_free whatever the result.
bool painter_init(painter *self, wake_gl_loader_fn *loader, failure *why);
void painter_free(painter *self);

/// Draws into the bound framebuffer. A failure may leave a picture that lacks something.
bool painter_draw(painter *self, const wake_subject *shown, failure *why);

#endif
