// wakefx_sdl_gpu: draws wakefx meshes in a host's own SDL3 GPU render pass.
// SPDX-License-Identifier: MIT
//
// A frame has two calls: wake_sdl_gpu_prepare uploads a mesh before the pass
// begins, and wake_sdl_gpu_draw draws it inside. The device must take SPIR-V.
//
// A renderer and its batches are used by one thread at a time. Errors are
// values, as in wakefx.h. This header needs none of SDL's.

#ifndef WAKEFX_SDL_GPU_H
#define WAKEFX_SDL_GPU_H

#include "wakefx.h"

#ifdef __cplusplus
extern "C" {
#endif

struct SDL_GPUCommandBuffer;
struct SDL_GPUDevice;
struct SDL_GPURenderPass;
struct SDL_GPUTexture;

// ---- The renderer -----------------------------------------------------------

typedef struct wake_sdl_gpu wake_sdl_gpu;

typedef struct wake_sdl_gpu_def {
    uint32_t size;
    uint32_t error_size;        ///< the room at `error`
    char *error;                ///< if not NULL, it is told why wake_sdl_gpu_create failed
    wake_allocate_fn *allocate; ///< with `release`; both NULL for malloc and free
    wake_release_fn *release;
    void *allocator_user;
} wake_sdl_gpu_def;

WAKE_API void wake_sdl_gpu_def_init(wake_sdl_gpu_def *def, uint32_t size);

static inline wake_sdl_gpu_def wake_sdl_gpu_defaults(void) {
    wake_sdl_gpu_def def;
    wake_sdl_gpu_def_init(&def, sizeof def);
    return def;
}

/// `def` may be NULL. Returns NULL if the device takes no SPIR-V, or memory is refused.
WAKE_API wake_sdl_gpu *wake_sdl_gpu_create(struct SDL_GPUDevice *device,
                                           const wake_sdl_gpu_def *def);

/// Frees the renderer, its batches and its textures. Call it before SDL_DestroyGPUDevice.
WAKE_API void wake_sdl_gpu_destroy(wake_sdl_gpu *gpu);

/// Why the last failed call on this renderer or its batches failed; "" if none has.
WAKE_API const char *wake_sdl_gpu_error(const wake_sdl_gpu *gpu);

// ---- Uploading --------------------------------------------------------------

/// Writes the layout that this renderer draws. Its index_bytes, edge_margin and
/// split_repeats may be changed, and attributes added in buffers that it leaves free.
WAKE_API void wake_sdl_gpu_mesh_def_init(wake_mesh_def *def, uint32_t size);

static inline wake_mesh_def wake_sdl_gpu_mesh_defaults(void) {
    wake_mesh_def def;
    wake_sdl_gpu_mesh_def_init(&def, sizeof def);
    return def;
}

/// One build of a mesh, on the GPU. Keep one for each mesh or view that a pass draws.
typedef struct wake_sdl_gpu_batch wake_sdl_gpu_batch;

/// Returns NULL on failure.
WAKE_API wake_sdl_gpu_batch *wake_sdl_gpu_batch_create(wake_sdl_gpu *gpu);
WAKE_API void wake_sdl_gpu_batch_destroy(wake_sdl_gpu_batch *batch);

/// Replaces what the batch holds with a built mesh, which is then free to change.
/// It records a copy pass, so no pass may be open on `commands`. On failure the
/// batch is empty.
WAKE_API wake_status wake_sdl_gpu_prepare(wake_sdl_gpu_batch *batch,
                                          struct SDL_GPUCommandBuffer *commands,
                                          const wake_mesh *mesh);

// ---- Drawing ----------------------------------------------------------------

/// What colours the host's target expects from a shader.
typedef enum wake_sdl_gpu_output {
    WAKE_SDL_GPU_OUTPUT_DETECT, ///< linear if it holds floats or encodes sRGB itself
    WAKE_SDL_GPU_OUTPUT_SRGB,
    WAKE_SDL_GPU_OUTPUT_LINEAR
} wake_sdl_gpu_output;

typedef struct wake_sdl_gpu_options {
    uint32_t size;
    uint32_t color_format; ///< the SDL_GPUTextureFormat of the pass's one colour target
    uint32_t depth_format; ///< that of its depth target, or 0 if it has none
    uint32_t sample_count; ///< their SDL_GPUSampleCount
    wake_sdl_gpu_output output;

    wake_bool depth_test;     ///< hide what is behind the depth target, if any; default on
    wake_bool reversed_depth; ///< nearer things have greater depth
    wake_bool gl_depth_range; ///< the matrix gives depths from -1 to 1, not SDL's 0 to 1

    wake_rgb sun, ambient;   ///< sRGB, for lit materials; each channel from 0 to 100
    wake_vec3 sun_direction; ///< toward the sun; zero is from the viewer's upper left
    wake_rgb fog_color;      ///< sRGB
    float fog_density;       ///< 0 to 100; exp(-density * depth) of the light gets through

    uint32_t first_draw, draw_count; ///< a part of the mesh's draws; by default all
    uint32_t unused;

    /// Copies of the pass's targets, of the same size and with one sample. They need
    /// SDL_GPU_TEXTUREUSAGE_SAMPLER, and may not be the targets themselves.
    struct SDL_GPUTexture *depth_texture; ///< for depth_fade; with NULL nothing fades
    struct SDL_GPUTexture *color_texture; ///< for refraction; with NULL nothing refracts
} wake_sdl_gpu_options;

WAKE_API void wake_sdl_gpu_options_init(wake_sdl_gpu_options *options, uint32_t size);

static inline wake_sdl_gpu_options wake_sdl_gpu_options_defaults(void) {
    wake_sdl_gpu_options options;
    wake_sdl_gpu_options_init(&options, sizeof options);
    return options;
}

/// Draws a batch in the pass's viewport and scissor. `projection` is 16 floats,
/// column-major, from world to clip space, as wake_view.matrix. A draw whose texture
/// does not exist is left out with WAKE_ERROR_ID, and the rest are drawn.
///
/// It replaces the pass's pipeline, buffers and samplers, and the uniforms in slot 0.
WAKE_API wake_status wake_sdl_gpu_draw(wake_sdl_gpu_batch *batch,
                                       struct SDL_GPUCommandBuffer *commands,
                                       struct SDL_GPURenderPass *pass, const float *projection,
                                       const wake_sdl_gpu_options *options);

// ---- Textures ---------------------------------------------------------------
//
// A style's `texture` and `noise_texture` are handles from these calls, which
// return 0 on failure. Built-in textures are made when they are first prepared.

/// Makes a mipmapped texture from width x height RGBA8 pixels (sRGB, the row of
/// v = 0 first), whose clear pixels leave no fringe.
WAKE_API uint64_t wake_sdl_gpu_texture_create(wake_sdl_gpu *gpu, int32_t width, int32_t height,
                                              const uint8_t *pixels);

/// The same from a grey picture that tiles, for a style's `noise_texture`.
WAKE_API uint64_t wake_sdl_gpu_noise_create(wake_sdl_gpu *gpu, int32_t width, int32_t height,
                                            const uint8_t *pixels);

typedef enum wake_sdl_gpu_texture_flag {
    WAKE_SDL_GPU_TEXTURE_LINEAR = 1 << 0, ///< it samples as linear light, as an _SRGB format does
    WAKE_SDL_GPU_TEXTURE_NEAREST = 1 << 1 ///< do not filter it, for pixel art
} wake_sdl_gpu_texture_flag;

/// Gives a handle to the host's own 2D texture, which must outlive the handle.
WAKE_API uint64_t wake_sdl_gpu_texture_borrow(wake_sdl_gpu *gpu, struct SDL_GPUTexture *texture,
                                              uint32_t flags);

/// Ends a handle. A borrowed texture stays the host's to release.
WAKE_API wake_status wake_sdl_gpu_texture_destroy(wake_sdl_gpu *gpu, uint64_t texture);

#ifdef __cplusplus
}
#endif

#endif
