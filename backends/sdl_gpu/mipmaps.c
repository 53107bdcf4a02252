// Uploads a picture, and shrinks it into each level of its texture.

#include "mipmaps.h"

static SDL_GPUBlitRegion level_of(SDL_GPUTexture *texture, const SDL_GPUTextureCreateInfo *info,
                                  uint32_t level) {
    return (SDL_GPUBlitRegion){.texture = texture,
                               .mip_level = level,
                               .w = SDL_max(info->width >> level, 1),
                               .h = SDL_max(info->height >> level, 1)};
}

static bool submit(SDL_GPUDevice *sdl, SDL_GPUTransferBuffer *transfer, SDL_GPUTexture *texture,
                   const SDL_GPUTextureCreateInfo *info) {
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(sdl);
    if (!commands)
        return false;
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    SDL_GPUTextureRegion whole = {.texture = texture, .w = info->width, .h = info->height, .d = 1};
    SDL_UploadToGPUTexture(copy, &(SDL_GPUTextureTransferInfo){transfer}, &whole, false);
    SDL_EndGPUCopyPass(copy);
    for (uint32_t level = 1; level < info->num_levels; level++)
        SDL_BlitGPUTexture(commands,
                           &(SDL_GPUBlitInfo){.source = level_of(texture, info, level - 1),
                                              .destination = level_of(texture, info, level),
                                              .load_op = SDL_GPU_LOADOP_DONT_CARE,
                                              .filter = SDL_GPU_FILTER_LINEAR});
    return SDL_SubmitGPUCommandBuffer(commands);
}

static bool fill(SDL_GPUDevice *sdl, SDL_GPUTexture *texture, const SDL_GPUTextureCreateInfo *info,
                 const uint8_t *pixels) {
    SDL_GPUTransferBufferCreateInfo room = {SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                            info->width * info->height * 4};
    SDL_GPUTransferBuffer *transfer = SDL_CreateGPUTransferBuffer(sdl, &room);
    void *mapped = transfer ? SDL_MapGPUTransferBuffer(sdl, transfer, false) : NULL;
    if (mapped) {
        memcpy(mapped, pixels, room.size);
        SDL_UnmapGPUTransferBuffer(sdl, transfer);
    }
    bool filled = mapped && submit(sdl, transfer, texture, info);
    SDL_ReleaseGPUTransferBuffer(sdl, transfer);
    return filled;
}

wake_status wksdl_mipmaps_make(wksdl_device *device, SDL_GPUTextureFormat format, uint32_t width,
                               uint32_t height, const uint8_t *pixels, SDL_GPUTexture **texture) {
    SDL_GPUTextureCreateInfo info = {
        .format = format,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
        .width = width,
        .height = height,
        .layer_count_or_depth = 1,
    };
    while ((width | height) >> info.num_levels)
        info.num_levels++;
    *texture = SDL_CreateGPUTexture(device->sdl, &info);
    if (*texture && fill(device->sdl, *texture, &info, pixels))
        return WAKE_OK;
    wake_status status = wksdl_refused(device, "a texture");
    SDL_ReleaseGPUTexture(device->sdl, *texture);
    *texture = NULL;
    return status;
}
