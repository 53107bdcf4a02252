// The renderer's own render targets.

#ifndef WAKEFX_GL_TARGET_H
#define WAKEFX_GL_TARGET_H

#include "device.h"

/// A texture that can be drawn to, with or without one for depth.
typedef struct wkgl_target {
    GLuint framebuffer, texture, depth;
    GLint width, height;
    GLenum color_format, depth_format;
    bool has_copied; ///< the driver has been seen to accept a copy into it
} wkgl_target;

/// Gives the target this size and these formats, if it lacks them, and binds it with its
/// viewport. `depth_format` may be GL_NONE. New storage has undefined contents.
wake_status wkgl_target_use(wkgl_device *device, wkgl_target *target, GLint width, GLint height,
                            GLenum color_format, GLenum depth_format);

void wkgl_target_bind(const wkgl_device *device, const wkgl_target *target);
void wkgl_target_delete(const wkgl_device *device, wkgl_target *target);

#endif
