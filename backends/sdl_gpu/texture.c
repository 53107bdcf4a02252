// Keeps the list of textures, and chooses one and a sampler for each draw.

#include "texture.h"

#include "mipmaps.h"

#include "backends/common/checks.h"

// SDL cannot be asked for a device's limit. This is the one that its debug mode checks.
enum { GREATEST_SIDE = 16384 };

// Exactly one member is set.
typedef struct texture_name {
    uint64_t handle;
    wake_builtin builtin;
    wake_noise noise;
} texture_name;

// Filtering straight alpha lets the colour of clear texels bleed out as a fringe, so strokes
// sample a premultiplied copy, `weighted`. Pixels that were given premultiplied must be sampled as
// given. Only a draw's blend says which case it is, so both textures are kept.
typedef struct texture_entry {
    texture_name name;
    SDL_GPUTexture *as_given, *weighted; // either may be NULL
    bool is_borrowed;
    uint32_t flags;
} texture_entry;

static SDL_GPUSampler *make_sampler(SDL_GPUDevice *sdl, SDL_GPUFilter filter, wksdl_wrap wrap) {
    SDL_GPUSamplerAddressMode repeat = SDL_GPU_SAMPLERADDRESSMODE_REPEAT;
    SDL_GPUSamplerAddressMode clamp = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE;
    SDL_GPUSamplerCreateInfo info = {
        .min_filter = filter,
        .mag_filter = filter,
        .mipmap_mode = filter == SDL_GPU_FILTER_LINEAR ? SDL_GPU_SAMPLERMIPMAPMODE_LINEAR
                                                       : SDL_GPU_SAMPLERMIPMAPMODE_NEAREST,
        .address_mode_u = wrap == WKSDL_CLAMP ? clamp : repeat,
        .address_mode_v = wrap == WKSDL_REPEAT_BOTH ? repeat : clamp,
        .max_lod = 1000,
    };
    return SDL_CreateGPUSampler(sdl, &info);
}

wake_status wksdl_textures_init(wksdl_device *device, wksdl_textures *textures) {
    for (wksdl_wrap wrap = WKSDL_CLAMP; wrap < WKSDL_WRAPS; wrap++) {
        textures->filtered[wrap] = make_sampler(device->sdl, SDL_GPU_FILTER_LINEAR, wrap);
        textures->nearest[wrap] = make_sampler(device->sdl, SDL_GPU_FILTER_NEAREST, wrap);
        if (!textures->filtered[wrap] || !textures->nearest[wrap])
            return wksdl_refused(device, "a sampler");
    }
    return wksdl_mipmaps_make(device, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, 1, 1,
                              (const uint8_t[4]){0}, &textures->blank);
}

static void release(const wksdl_device *device, const texture_entry *entry) {
    if (entry->is_borrowed)
        return;
    SDL_ReleaseGPUTexture(device->sdl, entry->as_given);
    SDL_ReleaseGPUTexture(device->sdl, entry->weighted);
}

void wksdl_textures_free(const wksdl_device *device, wksdl_textures *textures) {
    const texture_entry *entries = textures->list.bytes;
    for (size_t i = 0; i < textures->count; i++)
        release(device, &entries[i]);
    wk_heap_free(device->heap, &textures->list);
    SDL_ReleaseGPUTexture(device->sdl, textures->blank);
    for (int wrap = 0; wrap < WKSDL_WRAPS; wrap++) {
        SDL_ReleaseGPUSampler(device->sdl, textures->filtered[wrap]);
        SDL_ReleaseGPUSampler(device->sdl, textures->nearest[wrap]);
    }
}

static texture_entry *find(const wksdl_textures *textures, texture_name name) {
    texture_entry *entries = textures->list.bytes;
    for (size_t i = 0; i < textures->count; i++)
        if (entries[i].name.handle == name.handle && entries[i].name.builtin == name.builtin &&
            entries[i].name.noise == name.noise)
            return &entries[i];
    return NULL;
}

static wake_status add(wksdl_device *device, wksdl_textures *textures, texture_entry entry) {
    wake_status status =
        wksdl_reserve(device, &textures->list, (textures->count + 1) * sizeof entry);
    if (status == WAKE_OK)
        ((texture_entry *)textures->list.bytes)[textures->count++] = entry;
    return status;
}

// It overwrites the pixels. A built-in texture has straight alpha, whatever the blend.
static wake_status make(wksdl_device *device, wksdl_textures *textures, texture_name name,
                        bool is_noise, int32_t width, int32_t height, wk_heap_block pixels) {
    texture_entry entry = {name};
    wake_status status = WAKE_OK;
    if (!name.builtin)
        status = wksdl_mipmaps_make(device, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, (uint32_t)width,
                                    (uint32_t)height, pixels.bytes, &entry.as_given);
    if (status == WAKE_OK && !is_noise) {
        wake_premultiply_pixels(pixels.bytes, pixels.size);
        status =
            wksdl_mipmaps_make(device, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB, (uint32_t)width,
                               (uint32_t)height, pixels.bytes, &entry.weighted);
    }
    if (status == WAKE_OK)
        status = add(device, textures, entry);
    if (status != WAKE_OK)
        release(device, &entry);
    return status;
}

uint64_t wksdl_texture_create(wksdl_device *device, wksdl_textures *textures, int32_t width,
                              int32_t height, const uint8_t *pixels, bool is_noise) {
    wk_heap_block copy = {0};
    if (wk_check_picture(&device->error, width, height, pixels, GREATEST_SIDE) != WAKE_OK ||
        wksdl_reserve(device, &copy, (size_t)width * (size_t)height * 4) != WAKE_OK)
        return 0;
    memcpy(copy.bytes, pixels, copy.size);
    if (is_noise)
        wake_noise_from_picture(width, height, copy.bytes);
    texture_name name = {++textures->last_handle};
    wake_status status = make(device, textures, name, is_noise, width, height, copy);
    wk_heap_free(device->heap, &copy);
    return status == WAKE_OK ? name.handle : 0;
}

uint64_t wksdl_texture_borrow(wksdl_device *device, wksdl_textures *textures,
                              SDL_GPUTexture *texture, uint32_t flags) {
    if (!texture || flags > (WAKE_SDL_GPU_TEXTURE_LINEAR | WAKE_SDL_GPU_TEXTURE_NEAREST)) {
        wk_report(&device->error, WAKE_ERROR_VALUE, "%s",
                  texture ? "flags must be bits of wake_sdl_gpu_texture_flag"
                          : "the texture is NULL");
        return 0;
    }
    texture_entry entry = {{++textures->last_handle}, texture, NULL, true, flags};
    return add(device, textures, entry) == WAKE_OK ? entry.name.handle : 0;
}

static wake_status report_unknown(wksdl_device *device, const char *field, uint64_t handle) {
    return wk_report(&device->error, WAKE_ERROR_ID,
                     "%s %llu is not a handle that this renderer has made or borrowed", field,
                     (unsigned long long)handle);
}

wake_status wksdl_texture_destroy(wksdl_device *device, wksdl_textures *textures, uint64_t handle) {
    texture_entry *entry = find(textures, (texture_name){handle});
    if (!entry)
        return report_unknown(device, "texture", handle);
    release(device, entry);
    *entry = ((texture_entry *)textures->list.bytes)[--textures->count];
    return WAKE_OK;
}

static wake_status make_builtin(wksdl_device *device, wksdl_textures *textures, texture_name name) {
    if (!(name.builtin || name.noise) || find(textures, name))
        return WAKE_OK;
    int32_t width = WAKE_NOISE_SIZE;
    int32_t height = WAKE_NOISE_SIZE;
    if (name.builtin)
        wake_builtin_size(name.builtin, &width, &height);
    wk_heap_block pixels = {0};
    wake_status status = wksdl_reserve(device, &pixels, (size_t)width * (size_t)height * 4);
    if (status != WAKE_OK)
        return status;
    if (name.builtin)
        wake_builtin_pixels(name.builtin, pixels.bytes, pixels.size);
    else
        wake_noise_pixels(name.noise, pixels.bytes, pixels.size);
    status = make(device, textures, name, !name.builtin, width, height, pixels);
    wk_heap_free(device->heap, &pixels);
    return status;
}

wake_status wksdl_builtins_make(wksdl_device *device, wksdl_textures *textures,
                                const wake_draw *draw) {
    wake_status status =
        make_builtin(device, textures, (texture_name){.builtin = draw->builtin_texture});
    return status != WAKE_OK
               ? status
               : make_builtin(device, textures, (texture_name){.noise = draw->builtin_noise});
}

static SDL_GPUSampler *sampler_for(const wksdl_textures *textures, const texture_entry *entry,
                                   wksdl_wrap wrap) {
    return entry->flags & WAKE_SDL_GPU_TEXTURE_NEAREST ? textures->nearest[wrap]
                                                       : textures->filtered[wrap];
}

wake_status wksdl_image_for(wksdl_device *device, const wksdl_textures *textures,
                            const wake_draw *draw, SDL_GPUTextureSamplerBinding *binding,
                            wk_texels *texels) {
    if (!draw->texture && !draw->builtin_texture)
        return WAKE_OK;
    const texture_entry *entry =
        find(textures, (texture_name){draw->texture, draw->builtin_texture});
    if (!entry)
        return report_unknown(device, "texture", draw->texture);
    bool as_given =
        !entry->weighted || (entry->as_given && draw->blend == WAKE_BLEND_PREMULTIPLIED);
    binding->texture = as_given ? entry->as_given : entry->weighted;
    binding->sampler = sampler_for(textures, entry, draw->repeats ? WKSDL_REPEAT_U : WKSDL_CLAMP);
    *texels = !as_given                                    ? WK_TEXELS_WEIGHTED
              : entry->flags & WAKE_SDL_GPU_TEXTURE_LINEAR ? WK_TEXELS_LINEAR
                                                           : WK_TEXELS_SRGB;
    return WAKE_OK;
}

wake_status wksdl_noise_for(wksdl_device *device, const wksdl_textures *textures,
                            const wake_draw *draw, SDL_GPUTextureSamplerBinding *binding) {
    if (!draw->noise_texture && !draw->builtin_noise)
        return WAKE_OK;
    const texture_entry *entry =
        find(textures, (texture_name){draw->noise_texture, .noise = draw->builtin_noise});
    if (!entry)
        return report_unknown(device, "noise", draw->noise_texture);
    binding->texture = entry->as_given;
    binding->sampler = sampler_for(textures, entry, WKSDL_REPEAT_BOTH);
    return WAKE_OK;
}
