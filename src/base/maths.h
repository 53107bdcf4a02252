// Small vector maths. Only exact IEEE operations, so results match on every processor.
#ifndef WK_MATHS_H
#define WK_MATHS_H

#include "base/compiler.h"

#include <float.h>
#include <math.h>
#include <wakefx/wakefx.h>

#define WK_PI 3.14159265358979323846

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

static inline float wk_smoothstep(float from, float to, float x) {
    float t = wk_saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/// The sine of an angle in whole turns. libm's differs between platforms.
static inline float wk_sine(double turns) {
    double x = (fabs(wk_fraction(turns - 0.25) - 0.5) - 0.25) * 2 * WK_PI;
    double q = x * x;
    return (float)(x * (1 - q / 6 * (1 - q / 20 * (1 - q / 42 * (1 - q / 72 * (1 - q / 110))))));
}

static inline float wk_cosine(double turns) {
    return wk_sine(turns + 0.25);
}

static inline wake_vec3 wk_vec(float x, float y, float z) {
    wake_vec3 v = {x, y, z};
    return v;
}

static inline wake_vec3 wk_zero(void) {
    return wk_vec(0, 0, 0);
}
static inline wake_vec3 wk_add(wake_vec3 a, wake_vec3 b) {
    return wk_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline wake_vec3 wk_sub(wake_vec3 a, wake_vec3 b) {
    return wk_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline wake_vec3 wk_scale(wake_vec3 a, float s) {
    return wk_vec(a.x * s, a.y * s, a.z * s);
}

/// a + b * s
static inline wake_vec3 wk_along(wake_vec3 a, wake_vec3 b, float s) {
    return wk_add(a, wk_scale(b, s));
}
static inline wake_vec3 wk_mix(wake_vec3 a, wake_vec3 b, float t) {
    return wk_along(a, wk_sub(b, a), t);
}
static inline float wk_dot(wake_vec3 a, wake_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wake_vec3 wk_cross(wake_vec3 a, wake_vec3 b) {
    return wk_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float wk_length(wake_vec3 a) {
    return sqrtf(wk_dot(a, a));
}
static inline float wk_distance(wake_vec3 a, wake_vec3 b) {
    return wk_length(wk_sub(a, b));
}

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

/// False for NaN too.
static inline bool wk_in_range(wake_vec3 p) {
    return fabsf(p.x) <= WAKE_MAX_COORDINATE && fabsf(p.y) <= WAKE_MAX_COORDINATE &&
           fabsf(p.z) <= WAKE_MAX_COORDINATE;
}

static inline wake_vec3 wk_lower(wake_vec3 a, wake_vec3 b) {
    return wk_vec(wk_min(a.x, b.x), wk_min(a.y, b.y), wk_min(a.z, b.z));
}
static inline wake_vec3 wk_upper(wake_vec3 a, wake_vec3 b) {
    return wk_vec(wk_max(a.x, b.x), wk_max(a.y, b.y), wk_max(a.z, b.z));
}

/// Keeps what is derived from positions within the range that positions have.
static inline wake_vec3 wk_confine(wake_vec3 p) {
    wake_vec3 limit = wk_vec(WAKE_MAX_COORDINATE, WAKE_MAX_COORDINATE, WAKE_MAX_COORDINATE);
    return wk_lower(wk_upper(p, wk_scale(limit, -1)), limit);
}

static inline wake_box wk_box_empty(void) {
    wake_box box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    return box;
}

static inline bool wk_box_is_empty(const wake_box *box) {
    return box->min.x > box->max.x;
}

static inline void wk_box_add(wake_box *box, wake_vec3 p) {
    box->min = wk_lower(box->min, p);
    box->max = wk_upper(box->max, p);
}

static inline void wk_box_merge(wake_box *box, const wake_box *other) {
    box->min = wk_lower(box->min, other->min);
    box->max = wk_upper(box->max, other->max);
}

/// Grows a box by `reach`, and by enough more to cover rounding. An empty one becomes zeros.
static inline wake_box wk_box_padded(wake_box box, float reach) {
    if (wk_box_is_empty(&box)) {
        box.min = box.max = wk_zero();
        return box;
    }
    wake_vec3 size = wk_upper(box.max, wk_scale(box.min, -1));
    wake_vec3 pad = wk_along(wk_scale(wk_vec(reach, reach, reach), 1.0001f), size, 4 * FLT_EPSILON);
    box.min = wk_sub(box.min, pad);
    box.max = wk_add(box.max, pad);
    return box;
}

typedef struct wk_sphere {
    wake_vec3 center;
    float radius;
} wk_sphere;

static inline wk_sphere wk_sphere_around(const wake_box *box) {
    wk_sphere sphere = {{0, 0, 0}, 0};
    if (!wk_box_is_empty(box)) {
        sphere.center = wk_mix(box->min, box->max, 0.5f);
        sphere.radius = wk_distance(box->max, sphere.center);
    }
    return sphere;
}

/// How far from a to b the point nearest p lies, from 0 to 1.
static inline float wk_nearest_share(wake_vec3 a, wake_vec3 b, wake_vec3 p) {
    wake_vec3 span = wk_sub(b, a);
    return wk_saturate(wk_ratio(wk_dot(wk_sub(p, a), span), wk_dot(span, span)));
}

static inline uint8_t wk_to_byte(float share) {
    return (uint8_t)(wk_saturate(share) * 255 + 0.5f);
}

#endif
