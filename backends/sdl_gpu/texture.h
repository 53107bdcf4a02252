// Textures by handle, the built-in ones, and their samplers.

#ifndef WAKEFX_SDL_GPU_TEXTURE_H
#define WAKEFX_SDL_GPU_TEXTURE_H

#include "device.h"

#include "backends/common/shading.h"

typedef enum wksdl_wrap { WKSDL_CLAMP, WKSDL_REPEAT_U, WKSDL_REPEAT_BOTH, WKSDL_WRAPS } wksdl_wrap;

typedef struct wksdl_textures {
    wk_heap_block list;
    size_t count;
    uint64_t last_handle;
    SDL_GPUTexture *blank; ///< SDL wants a texture in every slot, even one that is never read
    SDL_GPUSampler *filtered[WKSDL_WRAPS], *nearest[WKSDL_WRAPS];
} wksdl_textures;

wake_status wksdl_textures_init(wksdl_device *device, wksdl_textures *textures);
void wksdl_textures_free(const wksdl_device *device, wksdl_textures *textures);

/// Each returns a handle, or 0.
uint64_t wksdl_texture_create(wksdl_device *device, wksdl_textures *textures, int32_t width,
                              int32_t height, const uint8_t *pixels, bool is_noise);
uint64_t wksdl_texture_borrow(wksdl_device *device, wksdl_textures *textures,
                              SDL_GPUTexture *texture, uint32_t flags);
wake_status wksdl_texture_destroy(wksdl_device *device, wksdl_textures *textures, uint64_t handle);

/// Makes the built-in texture and noise that a draw names, if they are new.
wake_status wksdl_builtins_make(wksdl_device *device, wksdl_textures *textures,
                                const wake_draw *draw);

/// Each leaves `binding` as it is if the draw names none.
wake_status wksdl_image_for(wksdl_device *device, const wksdl_textures *textures,
                            const wake_draw *draw, SDL_GPUTextureSamplerBinding *binding,
                            wk_texels *texels);
wake_status wksdl_noise_for(wksdl_device *device, const wksdl_textures *textures,
                            const wake_draw *draw, SDL_GPUTextureSamplerBinding *binding);

#endif
