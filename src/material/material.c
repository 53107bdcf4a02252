// Turns the material of a style's def into a row of the table.
#include "material/material.h"

#include "common/srgb.h"

#include <string.h>

static void compile_ramp(wake_material *material, const wake_style_def *def) {
    wake_rgba color = {1, 1, 1, 1};
    for (int32_t k = 0; k < WAKE_MAX_KEYS; k++) {
        const wake_ramp_key *key = &def->ramp[k];
        if (k < def->ramp_count) {
            const float gain = key->intensity * key->color.a;
            color.r = wk_srgb_decode(key->color.r) * gain;
            color.g = wk_srgb_decode(key->color.g) * gain;
            color.b = wk_srgb_decode(key->color.b) * gain;
            color.a = key->color.a;
        }
        material->ramp_at[k] = k < def->ramp_count ? key->at : 1;
        material->ramp[k] = color;
    }
    material->ramp_count = (float)def->ramp_count;
}

static bool has_atlas(const wake_style_def *def) {
    const wake_rect *rect = &def->texture_rect;
    return (def->texture || def->builtin_texture) &&
           (fabsf(rect->width) < 1 || fabsf(rect->height) < 1);
}

uint32_t wk_material_compile(wake_material *material, const wake_style_def *def) {
    const bool has_noise = def->noise_texture || def->builtin_noise;
    const bool has_density = has_noise || def->edge_fade > 0 || def->head_round > 0 ||
                             def->erode_head > 0 || def->erode_tail > 0 || def->ramp_count > 0;
    memset(material, 0, sizeof *material);
    material->noise_size = def->noise_size;
    material->noise_head = def->noise_head;
    material->noise_tail = def->noise_tail;
    material->detail = def->detail;
    material->warp = def->warp;
    material->edge_fade = def->edge_fade;
    material->peak = def->peak;
    material->head_round = def->head_round;
    material->noise_grow = def->noise_grow != 0;
    material->erode_head = def->erode_head;
    material->erode_tail = def->erode_tail;
    material->erode_power = def->erode_power;
    material->has_density = has_density;
    material->soft_head = def->soft_head;
    material->soft_tail = def->soft_tail;
    material->additive =
        def->additive == WAKE_AUTO ? (float)(def->blend == WAKE_BLEND_ADDITIVE) : def->additive;
    material->has_noise = has_noise;
    material->lit = def->lit;
    material->bump = def->bump;
    material->refract = def->refract;
    material->depth_fade = def->depth_fade;
    material->near_fade = def->near_fade;
    material->texture_rect = def->texture_rect;
    compile_ramp(material, def);

    const bool shades = has_density || def->additive != WAKE_AUTO || def->lit > 0 ||
                        def->refract != 0 || def->depth_fade > 0 || def->near_fade > 0;
    return (shades ? (uint32_t)WAKE_USES_MATERIAL : 0) |
           (has_atlas(def) ? (uint32_t)WAKE_USES_ATLAS : 0) |
           (def->refract != 0 ? (uint32_t)WAKE_USES_REFRACTION : 0) |
           (def->depth_fade > 0 ? (uint32_t)WAKE_USES_DEPTH_FADE : 0);
}

static float scrolled(float rate, double time) {
    return (float)(wk_fraction(rate * time / WK_NOISE_PERIOD) * WK_NOISE_PERIOD);
}

void wk_material_scroll(wake_material *material, const wake_style_def *def, double time) {
    material->noise_offset.x = scrolled(def->noise_scroll.x, time);
    material->noise_offset.y = scrolled(def->noise_scroll.y, time);
}
