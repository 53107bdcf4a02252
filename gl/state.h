// Borrows the GL context from the host, and gives it back as it was.

#ifndef WAKEFX_GL_STATE_H
#define WAKEFX_GL_STATE_H

#include "driver.h"

/// Any call may use the first few texture units. Only trails on the GPU need the rest.
enum { WKGL_COMMON_UNITS = 3, WKGL_UNITS = 16 };

enum { WKGL_STORE_SETTINGS = 9 };

typedef struct wkgl_rect {
    GLint x, y, width, height;
} wkgl_rect;

typedef struct wkgl_state {
    GLuint draw_framebuffer, read_framebuffer;
    wkgl_rect viewport, scissor;
    GLuint program, vertex_array, renderbuffer;
    GLuint array_buffer, pack_buffer, unpack_buffer;
    GLenum active_texture;
    GLuint units; ///< how many are saved
    GLuint textures[WKGL_UNITS], samplers[WKGL_UNITS];
    GLenum blend[6];
    GLenum depth_function;
    GLint depth_mask, color_mask[4], polygon_mode[2];
    GLint store[WKGL_STORE_SETTINGS];
    uint32_t switches;
} wkgl_state;

/// Saves all that the renderer touches, and turns off all that could alter its picture: no
/// blending, tests or depth writes. The framebuffer and the viewport stay bound.
void wkgl_state_borrow(const wkgl_driver *gl, wkgl_state *saved);

/// Saves the rest of the texture units as well.
void wkgl_state_borrow_all_units(const wkgl_driver *gl, wkgl_state *saved);
void wkgl_state_restore(const wkgl_driver *gl, const wkgl_state *saved);

#endif
