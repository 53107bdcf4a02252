// Makes and binds textures.

#include "texture.h"

#include "state.h"

#include "backends/common/checks.h"

#include <string.h>

// Filtering straight alpha lets the colour of clear texels bleed out as a fringe, so strokes
// sample a premultiplied copy, `weighted`. Pixels that were given premultiplied must be sampled as
// given. Only a draw's blend says which case it is, so both textures are kept.
typedef struct made_texture {
    GLuint as_given, weighted; // a noise has only the first
    wake_builtin builtin;
} made_texture;

typedef struct texture_filters {
    GLuint name;
    GLint min_filter, mag_filter;
} texture_filters;

static GLuint upload(wkgl_device *device, GLint format, int32_t width, int32_t height,
                     const uint8_t *pixels) {
    const wkgl_driver *gl = &device->driver;
    GLuint name = 0;
    gl->GenTextures(1, &name);
    wkgl_bind_texture(device, WKGL_UNIT_IMAGE, name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return name;
}

static void delete_made(const wkgl_device *device, const made_texture *texture) {
    device->driver.DeleteTextures(1, &texture->as_given);
    device->driver.DeleteTextures(1, &texture->weighted);
}

static wake_status make(wkgl_device *device, wkgl_textures *textures, int32_t width, int32_t height,
                        const uint8_t *pixels, bool is_noise, made_texture *texture) {
    size_t bytes = (size_t)width * (size_t)height * 4;
    wk_heap_block weighted = {0};
    wake_status status =
        wkgl_block_reserve(device, &textures->made, (textures->count + 1) * sizeof *texture);
    if (status == WAKE_OK)
        status = wkgl_block_reserve(device, &weighted, bytes);
    if (status != WAKE_OK)
        return status;
    wkgl_take_error(&device->driver);
    if (is_noise) {
        wake_noise_from_picture(width, height, memcpy(weighted.bytes, pixels, bytes));
        texture->as_given = upload(device, GL_RGBA8, width, height, weighted.bytes);
    } else {
        wake_premultiply_pixels(memcpy(weighted.bytes, pixels, bytes), bytes);
        texture->as_given = upload(device, GL_RGBA8, width, height, pixels);
        texture->weighted = upload(device, GL_SRGB8_ALPHA8, width, height, weighted.bytes);
    }
    wk_heap_free(device->heap, &weighted);
    status = wkgl_check(device, "a texture");
    if (status == WAKE_OK)
        ((made_texture *)textures->made.bytes)[textures->count++] = *texture;
    else
        delete_made(device, texture);
    return status;
}

static wake_status make_builtin(wkgl_device *device, wkgl_textures *textures,
                                made_texture *texture) {
    int32_t width = 0;
    int32_t height = 0;
    wk_heap_block pixels = {0};
    wake_status status = wake_builtin_size(texture->builtin, &width, &height);
    if (status == WAKE_OK)
        status = wkgl_block_reserve(device, &pixels, (size_t)width * (size_t)height * 4);
    if (status == WAKE_OK)
        status = wake_builtin_pixels(texture->builtin, pixels.bytes, pixels.size);
    if (status == WAKE_OK)
        status = make(device, textures, width, height, pixels.bytes, false, texture);
    wk_heap_free(device->heap, &pixels);
    return status;
}

static made_texture *find(const wkgl_textures *textures, uint64_t name, wake_builtin builtin) {
    made_texture *made = textures->made.bytes;
    for (size_t i = 0; i < textures->count; i++)
        if (made[i].builtin == builtin && (builtin || made[i].as_given == name))
            return &made[i];
    return NULL;
}

wake_status wkgl_texture_create(wkgl_device *device, wkgl_textures *textures, int32_t width,
                                int32_t height, const uint8_t *pixels, bool is_noise,
                                GLuint *name) {
    made_texture texture = {0};
    wake_status status =
        wk_check_picture(&device->error, width, height, pixels, device->driver.max_size);
    if (status == WAKE_OK)
        status = make(device, textures, width, height, pixels, is_noise, &texture);
    *name = status == WAKE_OK ? texture.as_given : 0;
    return status;
}

wake_status wkgl_texture_destroy(wkgl_device *device, wkgl_textures *textures, uint64_t name) {
    made_texture *texture = find(textures, name, WAKE_BUILTIN_NONE);
    if (!texture)
        return wk_report(&device->error, WAKE_ERROR_ID,
                         "texture %llu was not made by this renderer", (unsigned long long)name);
    delete_made(device, texture);
    textures->filter_count = 0; // GL may reuse its names
    *texture = ((made_texture *)textures->made.bytes)[--textures->count];
    return WAKE_OK;
}

static const texture_filters *cached_filters(const wkgl_device *device,
                                             const wkgl_textures *textures, GLuint name) {
    const texture_filters *known = textures->filters.bytes;
    for (size_t i = 0; device->locked && i < textures->filter_count; i++)
        if (known[i].name == name)
            return &known[i];
    return NULL;
}

// Those of the bound texture. A locked renderer queries them only once.
static texture_filters filters_of(wkgl_device *device, wkgl_textures *textures, GLuint name) {
    const texture_filters *known = cached_filters(device, textures, name);
    if (known)
        return *known;
    texture_filters found = {name, GL_LINEAR, GL_LINEAR};
    device->driver.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &found.min_filter);
    device->driver.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &found.mag_filter);
    // GL's default: the host has set no filter, and may well have made no mipmaps.
    if (found.min_filter == GL_NEAREST_MIPMAP_LINEAR)
        found.min_filter = GL_LINEAR;
    if (device->locked &&
        wkgl_block_reserve(device, &textures->filters,
                           (textures->filter_count + 1) * sizeof found) == WAKE_OK)
        ((texture_filters *)textures->filters.bytes)[textures->filter_count++] = found;
    return found;
}

static wake_status check_exists(wkgl_device *device, const wkgl_textures *textures,
                                const char *field, uint64_t handle) {
    GLuint name = (GLuint)handle;
    if (name == handle &&
        (cached_filters(device, textures, name) || device->driver.IsTexture(name)))
        return WAKE_OK;
    return wk_report(&device->error, WAKE_ERROR_ID, "%s %llu is not a texture of this context",
                     field, (unsigned long long)handle);
}

// The draw decides the wrapping, through a sampler so that the host's texture is not edited.
// The texture keeps its filters, and pixel art stays crisp.
static void bind_sampler(const wkgl_driver *gl, wkgl_textures *textures, texture_filters filters,
                         bool repeats) {
    if (!textures->sampler)
        gl->GenSamplers(1, &textures->sampler);
    GLuint sampler = textures->sampler;
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filters.min_filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filters.mag_filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->BindSampler(WKGL_UNIT_IMAGE, sampler);
}

wake_status wkgl_texture_bind(wkgl_device *device, wkgl_textures *textures, const wake_draw *draw,
                              bool host_is_linear, wk_texels *kind) {
    made_texture fresh = {.builtin = draw->builtin_texture};
    const made_texture *made = find(textures, draw->texture, draw->builtin_texture);
    if (!made && draw->builtin_texture) {
        wake_status status = make_builtin(device, textures, &fresh);
        if (status != WAKE_OK)
            return status;
        made = &fresh;
    }
    GLuint name = (GLuint)draw->texture;
    if (made) {
        // Built-in textures have straight alpha, whatever the blend.
        bool as_given = draw->blend == WAKE_BLEND_PREMULTIPLIED && !made->builtin;
        as_given = as_given || !made->weighted;
        name = as_given ? made->as_given : made->weighted;
        *kind = as_given ? WK_TEXELS_SRGB : WK_TEXELS_WEIGHTED;
    } else if (check_exists(device, textures, "texture", draw->texture) == WAKE_OK) {
        *kind = host_is_linear ? WK_TEXELS_LINEAR : WK_TEXELS_SRGB;
    } else {
        return WAKE_ERROR_ID;
    }
    wkgl_bind_texture(device, WKGL_UNIT_IMAGE, name);
    bind_sampler(&device->driver, textures, filters_of(device, textures, name), draw->repeats);
    return WAKE_OK;
}

static wake_status make_builtin_noise(wkgl_device *device, wake_noise noise, GLuint *name) {
    wk_heap_block pixels = {0};
    wake_status status =
        wkgl_block_reserve(device, &pixels, (size_t)4 * WAKE_NOISE_SIZE * WAKE_NOISE_SIZE);
    if (status != WAKE_OK)
        return status;
    wake_noise_pixels(noise, pixels.bytes, pixels.size);
    wkgl_take_error(&device->driver);
    *name = upload(device, GL_RGBA8, WAKE_NOISE_SIZE, WAKE_NOISE_SIZE, pixels.bytes);
    wk_heap_free(device->heap, &pixels);
    status = wkgl_check(device, "a noise");
    if (status != WAKE_OK) {
        device->driver.DeleteTextures(1, name);
        *name = 0;
    }
    return status;
}

wake_status wkgl_noise_bind(wkgl_device *device, wkgl_textures *textures, const wake_draw *draw) {
    const wkgl_driver *gl = &device->driver;
    GLuint *builtin = &textures->noises[draw->builtin_noise];
    wake_status status = WAKE_OK;
    if (draw->noise_texture)
        status = check_exists(device, textures, "noise", draw->noise_texture);
    else if (!*builtin)
        status = make_builtin_noise(device, draw->builtin_noise, builtin);
    if (status != WAKE_OK)
        return status;
    GLuint name = draw->noise_texture ? (GLuint)draw->noise_texture : *builtin;
    wkgl_bind_texture(device, WKGL_UNIT_NOISE, name);
    // A new sampler already has GL_REPEAT and a linear mag filter.
    if (!textures->noise_sampler)
        gl->GenSamplers(1, &textures->noise_sampler);
    gl->SamplerParameteri(textures->noise_sampler, GL_TEXTURE_MIN_FILTER,
                          filters_of(device, textures, name).min_filter);
    gl->BindSampler(WKGL_UNIT_NOISE, textures->noise_sampler);
    return WAKE_OK;
}

void wkgl_textures_delete(const wkgl_device *device, wkgl_textures *textures) {
    const made_texture *made = textures->made.bytes;
    for (size_t i = 0; i < textures->count; i++)
        delete_made(device, &made[i]);
    device->driver.DeleteTextures(WAKE_NOISE_PUFFS + 1, textures->noises);
    device->driver.DeleteSamplers(1, &textures->sampler);
    device->driver.DeleteSamplers(1, &textures->noise_sampler);
}
