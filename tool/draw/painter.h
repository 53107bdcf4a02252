// Draws a show. `render` and the viewer both go through here, which is why their pixels agree.

#ifndef WAKEFX_TOOL_PAINTER_H
#define WAKEFX_TOOL_PAINTER_H

#include "show/show.h"

typedef struct painter {
    wake_gl *gl;
    struct props *props;
    bool gpu, wireframe;      ///< may change between frames
    uint32_t vertices, draws; ///< of the last frame's effects
    uint32_t dropped;         ///< effects that the vertex budget left out of the last frame
    uint32_t most_dropped;    ///< the same, of any frame so far
} painter;

/// For the current GL context. Call painter_free whatever the result.
bool painter_init(painter *self, wake_gl_loader_fn *loader, failure *why);
void painter_free(painter *self);

/// Draws into width x height pixels of the bound framebuffer. A failure may leave a picture that
/// lacks something.
bool painter_draw(painter *self, show *shown, const wake_camera *camera, int width, int height,
                  failure *why);

#endif
