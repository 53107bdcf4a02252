// The textures of draws: the host's own, those made for it, and the built-in ones.

#ifndef WAKEFX_GL_TEXTURE_H
#define WAKEFX_GL_TEXTURE_H

#include "device.h"

#include "backends/common/shading.h"

typedef struct wkgl_textures {
    wk_heap_block made;
    size_t count;
    wk_heap_block filters; ///< of the host's textures, while the renderer is locked
    size_t filter_count;
    GLuint noises[WAKE_NOISE_PUFFS + 1];
    GLuint sampler, noise_sampler;
} wkgl_textures;

wake_status wkgl_texture_create(wkgl_device *device, wkgl_textures *textures, int32_t width,
                                int32_t height, const uint8_t *pixels, bool is_noise, GLuint *name);
wake_status wkgl_texture_destroy(wkgl_device *device, wkgl_textures *textures, uint64_t name);

/// Binds the texture of a draw that has one, with its wrapping.
wake_status wkgl_texture_bind(wkgl_device *device, wkgl_textures *textures, const wake_draw *draw,
                              bool host_is_linear, wk_texels *kind);

/// Binds the noise of a draw that has one.
wake_status wkgl_noise_bind(wkgl_device *device, wkgl_textures *textures, const wake_draw *draw);
void wkgl_textures_delete(const wkgl_device *device, wkgl_textures *textures);

#endif
