// What the renderer draws into: the host's framebuffer, or the HDR target.

#ifndef WAKEFX_GL_SURFACE_H
#define WAKEFX_GL_SURFACE_H

#include "state.h"
#include "target.h"

/// A framebuffer and a viewport in it.
typedef struct wkgl_surface {
    GLuint framebuffer;
    wkgl_rect viewport;
    GLenum color_buffer;
    GLenum color_format, depth_format; ///< those that a copy needs; GL_NONE where it has none
    GLenum read_buffer;                ///< the host's choice, which a copy must put back
    GLenum draw_buffers[WKGL_MOST_DRAW_BUFFERS]; ///< also to be put back
    GLint draw_buffer_count;
    bool linear;    ///< shaders read and write it as linear light
    bool has_peaks; ///< it is the HDR target, with the attachment that bloom reads
} wkgl_surface;

/// As wkgl_target_use, for a target with the same pixel coordinates as the surface. It never
/// shrinks.
wake_status wkgl_target_cover(wkgl_device *device, wkgl_target *target, const wkgl_surface *surface,
                              GLenum color_format, GLenum depth_format);

/// Describes what the host had bound for drawing, which must be bound still.
wake_status wkgl_surface_describe(wkgl_device *device, const wkgl_state *host,
                                  wkgl_surface *surface);
wkgl_surface wkgl_surface_of(const wkgl_target *target);

/// Applies the `output` option, which may override what was detected.
static inline wkgl_surface wkgl_surface_as(wkgl_surface surface, wake_gl_output output) {
    surface.linear =
        output == WAKE_GL_OUTPUT_DETECT ? surface.linear : output == WAKE_GL_OUTPUT_LINEAR;
    return surface;
}

void wkgl_surface_bind(const wkgl_device *device, const wkgl_surface *surface);

/// Between these two, drawing reaches only the surface's first buffer, and its peaks. Both bind it.
void wkgl_surface_open(const wkgl_device *device, const wkgl_surface *surface);
void wkgl_surface_close(const wkgl_device *device, const wkgl_surface *surface);

/// Copies the viewport's depth, if the target has any, and its colour on request. The target is
/// bound, and covers the surface.
wake_status wkgl_surface_copy(wkgl_device *device, const wkgl_surface *surface, wkgl_target *target,
                              bool with_color);

#endif
