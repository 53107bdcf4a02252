// Compiles a style's def into the form that a build reads.
#include "material/style.h"

#include "base/random.h"
#include "material/gpu_features.h"

#include <string.h>

// Two keys at one place make a hard step, which needs a point on either side of it.
#define LEAST_KEY_GAP 1e-4f

static void compile_ramps(wk_ramps *ramps, const void *keys, int32_t count, int32_t channels) {
    float flat[WAKE_MAX_VALUES];
    int32_t key_size = channels + 1;
    memcpy(flat, keys, (size_t)count * (size_t)key_size * sizeof(float));
    ramps->count = count;
    for (int32_t k = 0; k < count; k++) {
        const float *key = flat + (ptrdiff_t)k * key_size;
        ramps->start[k] = k ? wk_max(key[0], ramps->start[k - 1] + LEAST_KEY_GAP) : key[0];
        if (k == 0) {
            memcpy(ramps->first, key + 1, (size_t)channels * sizeof(float));
            continue;
        }
        ramps->steepness[k - 1] = 1 / (ramps->start[k] - ramps->start[k - 1]);
        for (int32_t c = 0; c < channels; c++) {
            ramps->rise[k - 1][c] = key[1 + c] - key[1 + c - key_size];
        }
    }
}

static float ramps_at(const wk_ramps *ramps, int32_t channel, float along) {
    float value = ramps->count ? ramps->first[channel] : 1;
    for (int32_t k = 0; k + 1 < ramps->count; k++) {
        value +=
            ramps->rise[k][channel] * wk_saturate((along - ramps->start[k]) * ramps->steepness[k]);
    }
    return wk_max(value, 0);
}

static void add_keys(wk_style *style, const wk_ramps *ramps) {
    for (int32_t k = 0; k < ramps->count; k++) {
        float place = ramps->start[k];
        int32_t at = 0;
        while (at < style->key_count && style->keys[at] < place) {
            at++;
        }
        if (place > 0 && place < 1 && (at == style->key_count || style->keys[at] != place)) {
            memmove(style->keys + at + 1, style->keys + at,
                    (size_t)(style->key_count++ - at) * sizeof place);
            style->keys[at] = place;
        }
    }
}

static void compile_paints(wk_style *style) {
    const wake_style_def *def = &style->def;
    const float head[4] = {def->color_head.r, def->color_head.g, def->color_head.b,
                           def->alpha_head};
    const float tail[4] = {def->color_tail.r, def->color_tail.g, def->color_tail.b,
                           def->alpha_tail};
    const float glow[3] = {def->glow_color.r, def->glow_color.g, def->glow_color.b};
    wk_paint *paint = &style->stroke;
    paint->half_width = def->width_head / 2;
    paint->half_width_change = (def->width_tail - def->width_head) / 2;
    for (int32_t c = 0; c < 4; c++) {
        paint->color[c] = head[c];
        paint->color_change[c] = tail[c] == WAKE_AUTO ? 0 : tail[c] - head[c];
        paint->graded[c] = 1;
    }
    style->glow = *paint;
    paint = &style->glow;
    paint->half_width *= def->glow_width;
    paint->half_width_change *= def->glow_width;
    paint->color[3] *= def->glow_alpha;
    paint->color_change[3] *= def->glow_alpha;
    paint->softness = def->glow_softness;
    for (int32_t c = 0; c < 3; c++) {
        if (glow[c] != WAKE_AUTO) {
            paint->color[c] = glow[c];
            paint->color_change[c] = paint->graded[c] = 0;
        }
    }
}

static uint64_t hash_words(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = wk_hash(hash, word);
    }
    return hash;
}

static void compile_state(wk_style *style) {
    const wake_style_def *def = &style->def;
    wk_draw_state *state = &style->state;
    bool tiles = def->texture_mode != WAKE_TEXTURE_STRETCH || def->scroll != 0;
    style->splits_tiles = tiles && (def->texture_rect.x != 0 || def->texture_rect.width != 1);
    state->texture = def->texture;
    state->material = def->material;
    state->builtin_texture = def->texture ? WAKE_BUILTIN_NONE : def->builtin_texture;
    // State that has no visible effect gets a fixed value, so that it never splits a draw.
    state->repeats =
        tiles && !style->splits_tiles && (def->texture || def->builtin_texture || def->material);
    state->core = def->profile == WAKE_PROFILE_NEON ? def->core : 12;
    state->blend = def->blend;
    state->blend_once = def->blend_once != 0;
    state->profile = def->profile;
    state->intensity = def->intensity;
    state->depth_write = def->depth_write != 0;
    state->noise_texture = def->noise_texture;
    state->builtin_noise = def->noise_texture ? WAKE_NOISE_NONE : def->builtin_noise;
    state->material_uses = style->material_uses & (WAKE_USES_MATERIAL | WAKE_USES_REFRACTION);

    const uint64_t hash = hash_words(0, state, sizeof *state);
    style->state_hashes[0] = (uint32_t)(wk_has_material(style) ? hash_words(hash, &style->material,
                                                                            sizeof(wake_material))
                                                               : hash);
    style->state_hashes[1] = (uint32_t)hash + (style->material_uses == WAKE_USES_ATLAS);
}

static float resolve_tile_length(const wake_style_def *def, wake_space space) {
    int32_t width = 0, height = 0;
    if (def->tile_length != WAKE_AUTO) {
        return def->tile_length;
    }
    if (space == WAKE_3D) {
        return 1;
    }
    bool builtin =
        !def->texture && wake_builtin_size(def->builtin_texture, &width, &height) == WAKE_OK;
    return wk_max((builtin ? (float)width : def->texture_width) * fabsf(def->texture_rect.width),
                  1);
}

static void resolve_reach(wk_style *style) {
    const wake_style_def *def = &style->def;
    float curve = def->width_curve_count ? 0.0f : 1.0f;
    for (int32_t k = 0; k < def->width_curve_count; k++) {
        curve = wk_max(curve, def->width_curve[k].value);
    }
    float corner = def->join == WAKE_JOIN_SMOOTH ? 1 : def->miter_limit;
    float end = def->cap == WAKE_CAP_SQUARE ? 1.4143f : 1;
    style->half_width = wk_max(def->width_head, def->width_tail) / 2 * curve;
    style->corner_scale = wk_max(corner, end);
}

// Raises a slope and a bend to those of (first + change * t) * ramps(t), from one place to another.
static void note_product(float *slope, float *bend, float first, float change,
                         const wk_ramps *ramps, int32_t channel, float from, float to) {
    const float start = ramps_at(ramps, channel, from), end = ramps_at(ramps, channel, to);
    const float steepness = (end - start) / (to - from);
    *bend = wk_max(*bend, fabsf(change * steepness));
    *slope = wk_max(*slope, wk_max(fabsf(change * start + (first + change * from) * steepness),
                                   fabsf(change * end + (first + change * to) * steepness)));
}

static void compile_variations(wk_style *style) {
    const wk_paint *paint = &style->stroke;
    wk_variation *most = &style->variation;
    for (int32_t k = 0; k <= style->key_count; k++) {
        const float from = k ? style->keys[k - 1] : 0,
                    to = k < style->key_count ? style->keys[k] : 1;
        wk_variation *v = &style->variations[k];
        if (to - from < 2 * LEAST_KEY_GAP) {
            continue;
        }
        note_product(&v->width_slope, &v->width_bend,
                     wk_ratio(paint->half_width, style->half_width),
                     wk_ratio(paint->half_width_change, style->half_width), &style->width_curve, 0,
                     from, to);
        for (int32_t c = 0; c < 4; c++) {
            note_product(&v->color_slope, &v->color_bend, paint->color[c], paint->color_change[c],
                         &style->gradient, c, from, to);
        }
        most->width_slope = wk_max(most->width_slope, v->width_slope);
        most->width_bend = wk_max(most->width_bend, v->width_bend);
        most->color_slope = wk_max(most->color_slope, v->color_slope);
        most->color_bend = wk_max(most->color_bend, v->color_bend);
    }
}

void wk_style_compile(wk_style *style, const wake_style_def *def, wake_space space) {
    memset(style, 0, sizeof *style);
    style->def = *def;
    compile_ramps(&style->width_curve, def->width_curve, def->width_curve_count, 1);
    compile_ramps(&style->gradient, def->gradient, def->gradient_count, 4);
    add_keys(style, &style->width_curve);
    add_keys(style, &style->gradient);
    compile_paints(style);
    style->material_uses = wk_material_compile(&style->material, def);
    compile_state(style);
    style->tile_length = resolve_tile_length(def, space);
    resolve_reach(style);
    compile_variations(style);
    style->gpu_features = style->splits_tiles ? WK_CPU_ONLY : wk_gpu_features(def, space);
    style->gpu_features |= wk_has_material(style) ? (uint32_t)WAKE_GPU_MATERIAL : 0;
}

float wk_style_width_at(const wk_style *style, float along) {
    return wk_lerp(style->def.width_head, style->def.width_tail, along) *
           ramps_at(&style->width_curve, 0, along);
}

wake_rgba wk_style_color_at(const wk_style *style, float along) {
    float c[4];
    for (int32_t i = 0; i < 4; i++) {
        float plain = style->stroke.color[i] + style->stroke.color_change[i] * along;
        c[i] = wk_saturate(plain * ramps_at(&style->gradient, i, along));
    }
    wake_rgba color = {c[0], c[1], c[2], c[3]};
    return color;
}
