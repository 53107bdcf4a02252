// Numbers and vectors, for every part of the project. The simulation uses these, so they hold only
// exact IEEE operations, whose results match on every processor.
#ifndef WK_COMMON_VECTOR_H
#define WK_COMMON_VECTOR_H

#include "common/floats.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <wakefx/wakefx.h>

#define WK_PI 3.14159265358979323846
#define WK_RADIANS_PER_DEGREE ((float)(WK_PI / 180))

static inline float wk_min(float a, float b) {
    return a < b ? a : b;
}
static inline float wk_max(float a, float b) {
    return a > b ? a : b;
}
static inline uint32_t wk_min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}
static inline uint32_t wk_max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/// NaN becomes `low`.
static inline float wk_clamp(float x, float low, float high) {
    return wk_min(wk_max(x, low), high);
}
static inline float wk_saturate(float x) {
    return wk_clamp(x, 0, 1);
}
static inline float wk_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}
static inline double wk_fraction(double x) {
    return x - floor(x);
}

/// 0 where the quotient would be meaningless.
static inline float wk_ratio(float a, float b) {
    return fabsf(b) > 1e-20f ? a / b : 0;
}

static inline wake_vec3 wk_vec(float x, float y, float z) {
    wake_vec3 v = {x, y, z};
    return v;
}

static inline wake_vec3 wk_zero(void) {
    return wk_vec(0, 0, 0);
}

// wk_add, wk_sub, wk_scale, wk_along, wk_mix, wk_dot, wk_cross, wk_length and wk_distance
#define VECTOR_REAL float
#define VECTOR_TYPE wake_vec3
#define VECTOR_OF(x, y, z, w) wk_vec(x, y, z)
#define VECTOR_FN(name) wk_##name
#define VECTOR_SQRT sqrtf
#include "common/vector_body.h"

static inline float wk_distance_squared(wake_vec3 a, wake_vec3 b) {
    wake_vec3 d = wk_sub(a, b);
    return wk_dot(d, d);
}

static inline bool wk_is_zero(wake_vec3 a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}
static inline bool wk_same(wake_vec3 a, wake_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline wake_vec3 wk_unit_or(wake_vec3 a, wake_vec3 fallback) {
    float squared = wk_dot(a, a);
    return squared > 1e-30f && squared <= FLT_MAX ? wk_scale(a, 1 / sqrtf(squared)) : fallback;
}

static inline wake_vec3 wk_unit(wake_vec3 a) {
    return wk_unit_or(a, wk_zero());
}

/// The part of `a` at right angles to a unit axis.
static inline wake_vec3 wk_reject(wake_vec3 a, wake_vec3 axis) {
    return wk_along(a, axis, -wk_dot(a, axis));
}

/// Some unit vector at right angles to `a`; in the xy plane unless `a` is nearly along z.
static inline wake_vec3 wk_perpendicular(wake_vec3 a) {
    bool upright = fabsf(a.z) > 8 * (fabsf(a.x) + fabsf(a.y));
    return wk_unit_or(upright ? wk_vec(a.z, 0, -a.x) : wk_vec(-a.y, a.x, 0), wk_vec(0, 1, 0));
}

/// Rotates by a quaternion of any length; zero counts as no rotation.
static inline wake_vec3 wk_rotate(wake_quat q, wake_vec3 v) {
    wake_vec3 axis = wk_vec(q.x, q.y, q.z);
    wake_vec3 turn = wk_scale(wk_cross(axis, v), wk_ratio(2, wk_dot(axis, axis) + q.w * q.w));
    return wk_add(wk_along(v, turn, q.w), wk_cross(axis, turn));
}

static inline wake_vec3 wk_unrotate(wake_quat q, wake_vec3 v) {
    q.w = -q.w;
    return wk_rotate(q, v);
}

static inline wake_vec3 wk_transform(const wake_transform *t, wake_vec3 p) {
    return wk_along(wk_along(wk_along(t->origin, t->x_axis, p.x), t->y_axis, p.y), t->z_axis, p.z);
}

#endif
