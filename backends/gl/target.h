// Framebuffers: the renderer's own targets, and the surface that the host has bound.

#ifndef WAKEFX_GL_TARGET_H
#define WAKEFX_GL_TARGET_H

#include "device.h"
#include "state.h"

/// A texture that can be drawn to, with or without one for depth.
typedef struct wkgl_target {
    GLuint framebuffer, texture, depth;
    GLint width, height;
    GLenum color_format, depth_format;
    bool has_copied; ///< the driver has been seen to accept a copy into it
} wkgl_target;

/// A viewport of a framebuffer that is not ours to choose.
typedef struct wkgl_surface {
    GLuint framebuffer;
    wkgl_rect viewport;
    GLenum color_buffer;
    GLenum color_format, depth_format; ///< those that a copy needs; GL_NONE where it has none
    GLenum read_buffer;                ///< the host's choice, which a copy must put back
    GLenum draw_buffers[WKGL_MOST_DRAW_BUFFERS]; ///< likewise
    GLint draw_buffer_count;
    bool linear;    ///< shaders read and write it as linear light
    bool has_peaks; ///< it is the HDR target, with the attachment that bloom reads
} wkgl_surface;

/// Gives the target this size and these formats, if it lacks them, and binds it with its
/// viewport. `depth_format` may be GL_NONE. New storage holds anything.
wake_status wkgl_target_use(wkgl_device *device, wkgl_target *target, GLint width, GLint height,
                            GLenum color_format, GLenum depth_format);

/// The same, for a target whose pixels have the coordinates of the surface's. It never shrinks.
wake_status wkgl_target_cover(wkgl_device *device, wkgl_target *target, const wkgl_surface *surface,
                              GLenum color_format, GLenum depth_format);
void wkgl_target_bind(const wkgl_device *device, const wkgl_target *target);
void wkgl_target_delete(const wkgl_device *device, wkgl_target *target);

/// Describes what the host had bound for drawing, which must be bound still.
wake_status wkgl_surface_describe(wkgl_device *device, const wkgl_state *host,
                                  wkgl_surface *surface);
wkgl_surface wkgl_surface_of(const wkgl_target *target);

/// Takes the host's word for what colours it holds.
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
