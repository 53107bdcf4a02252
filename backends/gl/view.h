// How a mesh is seen: its matrix, its depth, and the light and fog that it is in.

#ifndef WAKEFX_GL_VIEW_H
#define WAKEFX_GL_VIEW_H

#include "program.h"

typedef struct wkgl_view {
    float projection[16];             ///< for a clip space with y up
    float depth_curve[4];             ///< from wk_depth_curve
    wake_rgb sun, ambient, fog_color; ///< linear
    wake_vec3 sun_direction;          ///< unit, or zero to follow the viewer
    float fog_density;
    wkgl_rect host_origin; ///< where the surface's first pixel lies in the host's framebuffer
} wkgl_view;

/// `projection` may be NULL, for the pixels of the host's viewport.
wkgl_view wkgl_view_of(const float *projection, const wkgl_state *host,
                       const wake_gl_options *options);

/// The eye is that of the mesh's build.
void wkgl_set_view(const wkgl_device *device, const wkgl_program *program, const wkgl_view *view,
                   const wake_gpu_data *build);

#endif
