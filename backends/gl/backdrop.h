// What lies behind a material: the scene's depth to fade into, and the picture to refract.

#ifndef WAKEFX_GL_BACKDROP_H
#define WAKEFX_GL_BACKDROP_H

#include "surface.h"
#include "view.h"

typedef struct wkgl_backdrop {
    wkgl_target depth, picture;
    GLuint depth_sampler;
    bool has_depth, depth_is_current, has_picture;
    wkgl_rect depth_origin; ///< the texel for the surface's first pixel
} wkgl_backdrop;

/// Marks the copies as out of date, before the next mesh.
static inline void wkgl_backdrop_reset(wkgl_backdrop *backdrop) {
    backdrop->has_depth = backdrop->depth_is_current = backdrop->has_picture = false;
}

/// Copies and binds what a draw with these bits of wake_material_use needs. The surface is bound
/// before and after.
wake_status wkgl_backdrop_update(wkgl_device *device, wkgl_backdrop *backdrop,
                                 const wkgl_surface *surface, const wake_gl_options *options,
                                 const wkgl_view *view, uint32_t uses);
void wkgl_set_backdrop(const wkgl_device *device, const wkgl_program *program,
                       const wkgl_backdrop *backdrop, const wkgl_surface *surface);
void wkgl_backdrop_delete(const wkgl_device *device, wkgl_backdrop *backdrop);

#endif
