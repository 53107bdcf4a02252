// Draws a style's colours, profile and material into a picture.
#include "material/bake.h"

#include "base/sized.h"
#include "common/srgb.h"
#include "material/density.h"

#include <string.h>

#define LARGEST_BAKE 8192
#define NOISE_BYTES ((size_t)4 * WAKE_NOISE_SIZE * WAKE_NOISE_SIZE)

typedef struct baker {
    const wk_bake *bake;
    const uint8_t *noise;
    wake_vec2 pixel; // its size, as shares of the picture
} baker;

// Whitens and boosts `light` toward the centre line, and returns the coverage.
static float apply_neon(float *light, float off_center, float tightness) {
    float squared = off_center * off_center;
    float core = expf(-tightness * squared);
    float brightest = wk_max(light[0], wk_max(light[1], light[2]));
    for (int32_t c = 0; c < 3; c++) {
        light[c] = wk_lerp(light[c], brightest, 0.7f * core) * (1 + 2 * core);
    }
    float sum =
        0.45f * core + 0.35f * expf(-tightness / 4 * squared) + 0.2f * expf(-0.8f * squared);
    return sum * (1 - wk_smoothstep(0.75f, 1, off_center));
}

static wk_material_point point_in_picture(const wk_bake *bake, float along, float across) {
    const wake_material *material = &bake->style->material;
    const bool is_sprite = bake->length == 0;
    const float half_width = wk_style_width_at(bake->style, along) * bake->width_scale / 2;
    const float into_head =
        material->head_round > 0
            ? wk_saturate(1 - wk_ratio(along * bake->length, material->head_round * half_width))
            : 0;
    const float into_tail =
        material->has_noise * wk_saturate(1 - wk_ratio((1 - along) * bake->length, half_width));
    // A sprite is shown a third of the way through its life.
    const wk_material_point point = {
        -along * bake->length,
        half_width,
        is_sprite ? 1.0f / 3 : wk_saturate(along),
        {2 * across - 1, is_sprite ? 2 * along - 1 : into_tail - into_head},
        is_sprite};
    return point;
}

// Shades `light`, and returns the coverage.
static float apply_material(const baker *b, float *light, float along, float across) {
    const wake_material *material = &b->bake->style->material;
    const wk_material_point here = point_in_picture(b->bake, along, across),
                            next = point_in_picture(b->bake, along + b->pixel.x, across),
                            below = point_in_picture(b->bake, along, across + b->pixel.y);
    const wk_density density = wk_density_at(material, b->noise, &here);
    const float blur = fabsf(wk_density_at(material, b->noise, &next).value - density.value) +
                       fabsf(wk_density_at(material, b->noise, &below).value - density.value) +
                       1e-5f;
    return wk_shade_density(material, &density, here.life, blur, light);
}

static void bake_pixel(const baker *b, float along, float across, uint8_t *pixel) {
    const wk_style *style = b->bake->style;
    wake_rgba color =
        wk_style_color_at(style, b->bake->length == 0 && wk_has_material(style) ? 0 : along);
    float light[3] = {wk_srgb_decode(color.r), wk_srgb_decode(color.g), wk_srgb_decode(color.b)};
    if (style->def.profile == WAKE_PROFILE_SINE) {
        color.a *= wk_sine(across / 2) * wk_cosine(along / 4);
    } else if (style->def.profile == WAKE_PROFILE_NEON) {
        color.a *= apply_neon(light, fabsf(2 * across - 1), style->def.core);
    }
    if (wk_has_material(style)) {
        color.a *= apply_material(b, light, along, across);
    }
    // Bytes cannot hold more than white, so the excess goes into opacity before any is clipped.
    float peak = style->def.intensity * wk_max(light[0], wk_max(light[1], light[2]));
    float opacity = wk_saturate(color.a * wk_max(peak, 1));
    float gain = style->def.intensity * (opacity > 0 ? color.a / opacity : 1 / wk_max(peak, 1));
    for (int32_t c = 0; c < 3; c++) {
        pixel[c] = wk_to_byte(wk_srgb_encode(wk_saturate(light[c] * gain)));
    }
    pixel[3] = wk_to_byte(opacity);
}

wake_status wk_bake_pixels(wk_error *error, const wk_allocator *allocator, const wk_bake *bake,
                           int32_t width, int32_t height, uint8_t *pixels) {
    if (!pixels || width < 1 || height < 1 || width > LARGEST_BAKE || height > LARGEST_BAKE) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "pixels must not be null, and width and height must be from 1 to %d",
                       LARGEST_BAKE);
    }
    uint8_t *noise = NULL;
    if (bake->style->material.has_noise != 0) {
        noise = (uint8_t *)wk_allocate(allocator, NOISE_BYTES);
        if (!noise) {
            return wk_out_of_memory(error);
        }
        // The core never sees the pixels of a host's noise, so it uses clouds instead.
        const wake_noise builtin = bake->style->state.builtin_noise;
        (void)wake_noise_pixels(builtin ? builtin : WAKE_NOISE_CLOUDS, noise, NOISE_BYTES);
    }
    const baker b = {bake, noise, {1 / (float)width, 1 / (float)height}};
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++, pixels += 4) {
            bake_pixel(&b, ((float)x + 0.5f) / (float)width, ((float)y + 0.5f) / (float)height,
                       pixels);
        }
    }
    wk_release(allocator, noise, NOISE_BYTES);
    return WAKE_OK;
}

void wk_style_of_draw(wk_style *style, const wake_draw *draw, const wake_material *material) {
    memset(style, 0, sizeof *style);
    style->def.profile = draw->profile;
    style->def.intensity = draw->intensity;
    style->def.core = draw->core;
    style->def.width_head = style->def.width_tail = 1;
    for (int32_t c = 0; c < 4; c++) {
        style->stroke.color[c] = 1;
    }
    if (material) {
        style->material = *material;
        style->material_uses = WAKE_USES_MATERIAL;
        style->state.builtin_noise = draw->builtin_noise;
    }
}

wake_status wake_draw_bake(const wake_draw *draw, int32_t width, int32_t height, uint8_t *pixels) {
    wake_draw ours = {sizeof ours};
    WK_TRY(wk_sized_read(NULL, &ours, sizeof ours, draw, "wake_draw"));
    if ((uint32_t)ours.profile > WAKE_PROFILE_NEON ||
        !(ours.intensity >= 0 && ours.intensity <= 1e9f && ours.core >= 0 && ours.core <= 1e9f)) {
        return WAKE_ERROR_VALUE;
    }
    wk_style white;
    wk_style_of_draw(&white, &ours, NULL);
    const wk_bake bake = {&white, 1, 1};
    return wk_bake_pixels(NULL, NULL, &bake, width, height, pixels);
}
