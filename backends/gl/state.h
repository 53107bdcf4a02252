// Borrows the GL context from the host, and gives it back as it was.

#ifndef WAKEFX_GL_STATE_H
#define WAKEFX_GL_STATE_H

#include "driver.h"

/// Texture units, by what the shaders find on them.
enum {
    WKGL_UNIT_IMAGE,
    WKGL_UNIT_HALO,
    WKGL_UNIT_HOST,
    // The tables, in the order of tables.h, share units with the last two.
    WKGL_UNIT_TABLES = WKGL_UNIT_HALO,
    // What the stages write.
    WKGL_UNIT_OWNERS = WKGL_UNIT_TABLES + 9,
    WKGL_UNIT_RUNS,
    WKGL_UNIT_SLOTS,
    WKGL_UNIT_POINTS, ///< and the next two
    WKGL_UNIT_EMITTERS = WKGL_UNIT_POINTS + 3,
    // For materials.
    WKGL_UNIT_MATERIALS,
    WKGL_UNIT_NOISE,
    WKGL_UNIT_DEPTH,
    WKGL_UNIT_PICTURE,
    WKGL_UNITS
};

/// Sets of units, a bit for each. Any call may use the common ones.
enum {
    WKGL_COMMON_UNITS = (2 << WKGL_UNIT_HOST) - 1,
    WKGL_GPU_UNITS = (1 << WKGL_UNIT_MATERIALS) - 1,
    WKGL_MATERIAL_UNITS = (1 << WKGL_UNITS) - 1 - WKGL_GPU_UNITS
};

/// The renderer writes to this many draw buffers at most, and leaves the state of the rest alone.
enum { WKGL_OWN_BUFFERS = 3 };

enum { WKGL_STORE_SETTINGS = 9 };

typedef struct wkgl_rect {
    GLint x, y, width, height;
} wkgl_rect;

/// The state that each draw buffer may have of its own.
typedef struct wkgl_blend {
    bool on;
    GLint mask[4];
    GLint factors[4], equations[2];
} wkgl_blend;

typedef struct wkgl_state {
    GLuint draw_framebuffer, read_framebuffer;
    wkgl_rect viewport, scissor;
    GLuint program, vertex_array;
    GLuint array_buffer, pack_buffer, unpack_buffer;
    GLenum active_texture;
    uint32_t units; ///< a bit for each that is saved
    GLuint textures[WKGL_UNITS], samplers[WKGL_UNITS];
    wkgl_blend blends[WKGL_OWN_BUFFERS];
    GLenum clip_origin, clip_depth;
    GLenum depth_function;
    GLint depth_mask, polygon_mode[2];
    GLint store[WKGL_STORE_SETTINGS];
    uint32_t switches;
} wkgl_state;

/// Saves all that the renderer touches, and turns off all that could alter its picture: no
/// blending, tests or depth writes. The framebuffer and the viewport stay bound.
void wkgl_state_borrow(const wkgl_driver *gl, wkgl_state *saved, uint32_t units);

/// The same with no query, where `saved` has come from wkgl_state_reset. It binds its framebuffer
/// and viewport.
void wkgl_state_assume(const wkgl_driver *gl, wkgl_state *saved, uint32_t units);

/// Keeps the framebuffers, the viewport and the clip control, and makes the rest GL's defaults.
void wkgl_state_reset(wkgl_state *state);
void wkgl_state_restore(const wkgl_driver *gl, const wkgl_state *saved);

/// Blends the renderer's own draw buffers. `factors` are as glBlendFuncSeparate takes them.
void wkgl_blend_on(const wkgl_driver *gl, const GLint factors[4], GLenum equation);
void wkgl_blend_off(const wkgl_driver *gl);

#endif
