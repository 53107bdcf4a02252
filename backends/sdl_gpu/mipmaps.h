// Turns pixels into a texture with mipmaps.

#ifndef WAKEFX_SDL_GPU_MIPMAPS_H
#define WAKEFX_SDL_GPU_MIPMAPS_H

#include "device.h"

/// Uploads RGBA8 pixels on a command buffer of its own. That is submitted at once, so the texture
/// is whole even if the host cancels its frame.
wake_status wksdl_mipmaps_make(wksdl_device *device, SDL_GPUTextureFormat format, uint32_t width,
                               uint32_t height, const uint8_t *pixels, SDL_GPUTexture **texture);

#endif
