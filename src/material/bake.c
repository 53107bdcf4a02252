// A style's profile as a texture, for renderers without the wakefx shader.
#include "base/error.h"
#include "common/srgb.h"
#include "material/style.h"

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

static void bake_pixel(const wk_style *style, float along, float across, uint8_t *pixel) {
    wake_rgba color = wk_style_color_at(style, along);
    float light[3] = {wk_srgb_decode(color.r), wk_srgb_decode(color.g), wk_srgb_decode(color.b)};
    if (style->def.profile == WAKE_PROFILE_SINE) {
        color.a *= wk_sine(across / 2) * wk_cosine(along / 4);
    } else if (style->def.profile == WAKE_PROFILE_NEON) {
        color.a *= apply_neon(light, fabsf(2 * across - 1), style->def.core);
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

void wk_style_bake(const wk_style *style, int32_t width, int32_t height, uint8_t *pixels) {
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++, pixels += 4) {
            bake_pixel(style, ((float)x + 0.5f) / (float)width, ((float)y + 0.5f) / (float)height,
                       pixels);
        }
    }
}

static bool is_side(int32_t pixels) {
    return pixels >= 1 && pixels <= 8192;
}

wake_status wake_draw_bake(const wake_draw *draw, int32_t width, int32_t height, uint8_t *pixels) {
    wake_draw ours = {sizeof ours};
    WK_TRY(wk_sized_read(NULL, &ours, sizeof ours, draw, "wake_draw"));
    if (!pixels || !is_side(width) || !is_side(height) ||
        (uint32_t)ours.profile > WAKE_PROFILE_NEON ||
        !(ours.intensity >= 0 && ours.intensity <= 1e9f && ours.core >= 0 && ours.core <= 1e9f)) {
        return WAKE_ERROR_VALUE;
    }
    wk_style white = {
        .def = {.profile = ours.profile, .intensity = ours.intensity, .core = ours.core},
        .stroke = {.color = {1, 1, 1, 1}}};
    wk_style_bake(&white, width, height, pixels);
    return WAKE_OK;
}
