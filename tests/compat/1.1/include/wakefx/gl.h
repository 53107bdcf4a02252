// wakefx_gl: draws wakefx meshes with OpenGL 3.3 core or OpenGL ES 3.0.
// SPDX-License-Identifier: MIT
//
// It draws into the framebuffer and viewport that the host has bound. No other
// GL state changes the picture, and every call leaves the state as it found it.
//
// A renderer belongs to one GL context, which must be current for every call
// but wake_gl_abandon. Errors are values, as in wakefx.h. Calls that make GL
// objects read glGetError, and so clear an error that the host left pending.

#ifndef WAKEFX_GL_H
#define WAKEFX_GL_H

#include "wakefx.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- The renderer -----------------------------------------------------------

typedef struct wake_gl wake_gl;

/// Returns a GL function by name, as SDL_GL_GetProcAddress does.
typedef void *wake_gl_loader_fn(const char *name);

typedef struct wake_gl_def {
    uint32_t size;
    uint32_t error_size;        ///< the room at `error`
    char *error;                ///< if not NULL, it is told why wake_gl_create failed
    wake_allocate_fn *allocate; ///< with `release`; both NULL for malloc and free
    wake_release_fn *release;
    void *allocator_user;
} wake_gl_def;

WAKE_API void wake_gl_def_init(wake_gl_def *def, uint32_t size);

static inline wake_gl_def wake_gl_defaults(void) {
    wake_gl_def def;
    wake_gl_def_init(&def, sizeof def);
    return def;
}

/// `def` may be NULL. Returns NULL if no context is current, the context is too
/// old, or memory is refused.
WAKE_API wake_gl *wake_gl_create(wake_gl_loader_fn *loader, const wake_gl_def *def);

/// Frees the renderer and its GL objects, its textures among them.
WAKE_API void wake_gl_destroy(wake_gl *gl);

/// Frees the renderer with no GL call, for when its context is lost or gone.
/// Worlds and meshes are unharmed: a new renderer draws them as before.
WAKE_API void wake_gl_abandon(wake_gl *gl);

/// Why the last failed call on this renderer failed; "" if none has.
WAKE_API const char *wake_gl_error(const wake_gl *gl);

typedef struct wake_gl_info {
    uint32_t size;
    wake_bool es;     ///< the context is OpenGL ES
    wake_bool hdr;    ///< it can draw to half floats, which the HDR target needs
    int32_t max_size; ///< pixels along a side of a texture or of the HDR target
} wake_gl_info;

WAKE_API wake_status wake_gl_get_info(const wake_gl *gl, wake_gl_info *info);

// ---- Options ----------------------------------------------------------------

/// What colours the host's framebuffer expects from a shader.
typedef enum wake_gl_output {
    WAKE_GL_OUTPUT_DETECT, ///< linear if it holds floats or encodes sRGB itself
    WAKE_GL_OUTPUT_SRGB,
    WAKE_GL_OUTPUT_LINEAR
} wake_gl_output;

typedef struct wake_gl_options {
    uint32_t size;
    wake_bool hdr;         ///< blend in linear half floats; bloom and tone_map imply it
    wake_bool bloom;       ///< spread what lies above the threshold into a halo
    float bloom_threshold; ///< linear, after exposure; 0 to 1000, default 1
    float bloom_strength;  ///< 0 to 100, default 1
    float bloom_radius;    ///< 0 is a tight rim, 1 a haze over the picture; default 0.5
    float exposure;        ///< multiplies the HDR image; 0.001 to 1000, default 1
    wake_bool tone_map;    ///< roll bright colours off toward white; off clamps each channel
    wake_bool dither;      ///< hide banding when bloom or tone_map is on; default on

    wake_bool depth_test;      ///< hide what is behind the depth buffer; depth_write needs it
    wake_bool reversed_depth;  ///< nearer things have greater depth
    wake_bool wireframe;       ///< draw the edges of triangles
    wake_bool linear_textures; ///< the host's own textures sample as linear (GL_SRGB8_ALPHA8)
    wake_gl_output output;

    wake_rgb sun, ambient;   ///< sRGB, for lit materials; each channel from 0 to 100
    wake_vec3 sun_direction; ///< toward the sun; zero is from the viewer's upper left
    wake_rgb fog_color;      ///< sRGB
    float fog_density;       ///< 0 to 100; exp(-density * depth) of the light gets through

    /// For depth_fade: a GL_TEXTURE_2D that holds the scene's depth at the pixels of
    /// the host's framebuffer. With 0, and depth_test on, the depth buffer is copied.
    uint32_t depth_texture;
} wake_gl_options;

WAKE_API void wake_gl_options_init(wake_gl_options *options, uint32_t size);

static inline wake_gl_options wake_gl_options_defaults(void) {
    wake_gl_options options;
    wake_gl_options_init(&options, sizeof options);
    return options;
}

WAKE_API wake_status wake_gl_get_options(const wake_gl *gl, wake_gl_options *options);

/// Options may change at any time, but whether a frame is HDR is settled when it
/// begins. Asking for HDR where wake_gl_info.hdr is 0 gives WAKE_ERROR_GRAPHICS.
WAKE_API wake_status wake_gl_set_options(wake_gl *gl, const wake_gl_options *options);

// ---- Drawing ----------------------------------------------------------------

/// Writes the layout that draws best: wake_vertex, the detail stream, the material
/// stream in the last buffer, and a margin to anti-alias in. Set `gpu_extended` on it
/// to expand trails on the GPU.
WAKE_API void wake_gl_mesh_def_init(wake_mesh_def *def, uint32_t size);

static inline wake_mesh_def wake_gl_mesh_defaults(void) {
    wake_mesh_def def;
    wake_gl_mesh_def_init(&def, sizeof def);
    return def;
}

/// Draws a built mesh of any layout. `projection` is 16 floats, column-major,
/// from world to clip space, as wake_view.matrix; NULL is the viewport's pixels
/// with y down. Outside wake_gl_begin and wake_gl_end, the call is a whole frame
/// over the host's picture.
///
/// With `gpu` on it calls wake_gpu_take_changes, so draw such a mesh before its
/// world is next stepped, edited or destroyed.
WAKE_API wake_status wake_gl_draw(wake_gl *gl, wake_mesh *mesh, const float *projection);

/// Opens a frame that several meshes and the host's own geometry share. It
/// starts from `background` (sRGB) and a cleared depth buffer or, given NULL,
/// from the host's picture and, with depth_test, the host's depth.
///
/// An HDR frame leaves the HDR target and its viewport bound until wake_gl_end.
/// The host may draw into it, in linear light, and may write its depth buffer.
WAKE_API wake_status wake_gl_begin(wake_gl *gl, const wake_rgb *background);

/// Closes the frame. An HDR one is bloomed, tone mapped and written to the
/// framebuffer and viewport that it began with, which are then bound again.
WAKE_API wake_status wake_gl_end(wake_gl *gl);

/// Reads the last HDR frame that ended: linear, with exposure and bloom, before
/// tone mapping. Three floats a pixel, the top row first. `count` is the room at
/// `rgb` in floats, at least 3 times the pixels of that frame's viewport.
WAKE_API wake_status wake_gl_read_hdr(wake_gl *gl, float *rgb, size_t count);

/// Avoids the queries of GL state, which stall threaded drivers and WebGL. The renderer
/// notes the bound framebuffer and viewport now, and draws there until the next lock or
/// unlock. While locked it restores no state: each call leaves that target bound, every
/// other binding at 0, and blending, tests and culling off.
WAKE_API wake_status wake_gl_lock_target(wake_gl *gl);
WAKE_API wake_status wake_gl_unlock_target(wake_gl *gl);

/// The work of the open frame so far, or else of the last frame.
typedef struct wake_gl_stats {
    uint32_t size;
    uint32_t draw_calls;     ///< of every sort, bloom's passes included
    uint64_t bytes_uploaded; ///< vertices, indices, strips and table rows
} wake_gl_stats;

WAKE_API wake_status wake_gl_get_stats(const wake_gl *gl, wake_gl_stats *stats);

// ---- Textures ---------------------------------------------------------------
//
// A style's `texture` is the name of a GL_TEXTURE_2D: the host's own, or one
// made here. Built-in textures are made when they are first drawn.

/// Makes a mipmapped texture from width x height RGBA8 pixels (sRGB, the row of
/// v = 0 first), whose clear pixels leave no fringe. Returns 0 on failure.
WAKE_API uint64_t wake_gl_texture_create(wake_gl *gl, int32_t width, int32_t height,
                                         const uint8_t *pixels);

/// The same from a grey picture that tiles, for a style's `noise_texture`.
WAKE_API uint64_t wake_gl_noise_create(wake_gl *gl, int32_t width, int32_t height,
                                       const uint8_t *pixels);
WAKE_API wake_status wake_gl_texture_destroy(wake_gl *gl, uint64_t texture);

// ---- The host's own fragment code -------------------------------------------

/// Runs GLSL on every pixel of the styles whose `material` is this tag, after their
/// own shading and before depth fade and fog. The code is copied, and must define
///
///     WakeColor wake_custom(WakeColor color, WakeVaryings v)
///
/// It may use all of shaders/wakefx.glsl. If it does not compile, the error is the
/// driver's, and the tag keeps the code that it had. NULL removes the code.
WAKE_API wake_status wake_gl_set_fragment(wake_gl *gl, uint64_t material, const char *code);

/// Sets the 16 floats that a tag's code reads as `vec4 wake_values[4]`.
WAKE_API wake_status wake_gl_set_fragment_values(wake_gl *gl, uint64_t material,
                                                 const float *values);

#ifdef __cplusplus
}
#endif

#endif
