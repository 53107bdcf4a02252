// A compiled style: the form that a build reads, with every automatic value resolved.
#ifndef WK_STYLE_H
#define WK_STYLE_H

#include "material/material.h"

/// A piecewise-linear curve as a sum of clamped ramps, which needs no table look-up:
/// first + the sum over k of rise[k] * saturate((t - start[k]) * steepness[k]).
typedef struct wk_ramps {
    int32_t count; ///< of keys; there is one ramp fewer
    float start[WAKE_MAX_KEYS], steepness[WAKE_MAX_KEYS];
    float first[4], rise[WAKE_MAX_KEYS][4];
} wk_ramps;

/// Width and colour of one pass, as a value at the head and a change to the tail.
typedef struct wk_paint {
    float half_width, half_width_change;
    float color[4], color_change[4];
    float graded[4]; ///< 1 where the gradient applies, else 0
    float softness;  ///< the share of the half-width that fades
} wk_paint;

/// How width and colour change between two keys, as shares of their greatest values. Each is a
/// product of two linear factors, which a chord of length d misses by bend * d^2 / 4.
typedef struct wk_variation {
    float width_slope, width_bend, color_slope, color_bend;
} wk_variation;

/// What two effects must share to be one draw. It has no padding, so memcmp compares it.
typedef struct wk_draw_state {
    uint64_t texture, material, noise_texture;
    wake_builtin builtin_texture;
    wake_noise builtin_noise;
    uint32_t material_uses; ///< WAKE_USES_MATERIAL and WAKE_USES_REFRACTION
    wake_bool repeats;
    wake_blend blend;
    wake_bool blend_once;
    wake_profile profile;
    float intensity, core;
    wake_bool depth_write;
} wk_draw_state;

typedef struct wk_style {
    wake_style_def def;
    wk_draw_state state;
    uint32_t state_hashes[2]; ///< equal if draws merge: without the material stream, and with it
    uint32_t material_uses;   ///< all the bits of wake_material_use
    uint32_t gpu_features;    ///< see gpu_features.h
    bool splits_tiles;        ///< it repeats a part of an atlas, which no sampler can do
    wk_paint stroke, glow;
    float tile_length;
    float half_width;   ///< the greatest, without the glow
    float corner_scale; ///< how many half-widths from the path a join or a cap can reach
    int32_t key_count;
    float keys[2 * WAKE_MAX_KEYS]; ///< places where the curve or the gradient bends, rising
    wk_variation variations[2 * WAKE_MAX_KEYS + 1]; ///< before each key, and after the last
    wk_variation variation;                         ///< the greatest of them, ignoring hard steps
    wk_ramps width_curve, gradient;
    wake_material material; ///< its noise_offset is not set
} wk_style;

/// `def` must have passed wk_def_check.
void wk_style_compile(wk_style *style, const wake_style_def *def, wake_space space);

float wk_style_width_at(const wk_style *style, float along);
wake_rgba wk_style_color_at(const wk_style *style, float along);

/// No vertex is further from the path than this, in the width's unit.
static inline float wk_style_reach(const wk_style *style, float width_scale) {
    return (style->half_width * wk_max(style->def.glow_width, 1) * width_scale +
            style->def.feather) *
           style->corner_scale;
}

/// If they do not, each sprite is turned by its attitude.
static inline bool wk_sprites_face_camera(const wk_style *style, wake_space space) {
    return space == WAKE_3D && style->def.orientation == WAKE_FACE_CAMERA;
}

/// How far scrolling has moved u by this time, less whole repeats.
static inline double wk_style_scroll(const wk_style *style, double time) {
    return style->def.scroll == 0 ? 0 : wk_fraction(style->def.scroll * time);
}

static inline bool wk_has_material(const wk_style *style) {
    return style->material_uses & WAKE_USES_MATERIAL;
}

static inline wake_rgba wk_multiply_colors(wake_rgba a, wake_rgba b) {
    wake_rgba product = {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
    return product;
}

static inline bool wk_is_white(wake_rgba color) {
    return color.r == 1 && color.g == 1 && color.b == 1 && color.a == 1;
}

#endif
