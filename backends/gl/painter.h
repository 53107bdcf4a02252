// Draws a mesh's list of draws onto a surface.

#ifndef WAKEFX_GL_PAINTER_H
#define WAKEFX_GL_PAINTER_H

#include "backdrop.h"
#include "fragments.h"
#include "particles.h"
#include "strips.h"
#include "texture.h"
#include "triangles.h"
#include "view.h"

typedef struct wkgl_painter {
    wkgl_textures textures;
    wkgl_triangles triangles;
    wkgl_strips strips;
    wkgl_particles particles;
    wkgl_records materials;
    wkgl_backdrop backdrop;
    wkgl_fragments fragments;
    wkgl_target layer; ///< where a stroke that blends once is put together
} wkgl_painter;

/// A draw whose texture is missing is left out and reported, and the rest are drawn.
wake_status wkgl_paint(wkgl_device *device, wkgl_programs *programs, wkgl_painter *painter,
                       const wkgl_surface *surface, const wake_gl_options *options, wake_mesh *mesh,
                       const wkgl_view *view);
void wkgl_painter_delete(const wkgl_device *device, wkgl_painter *painter);

/// Frees its memory, with no GL call.
void wkgl_painter_free(wkgl_device *device, wkgl_painter *painter);

#endif
