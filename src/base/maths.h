// The core's maths: the shared vectors, and its own sines, boxes and spheres. Only exact IEEE
// operations, so results match on every processor.
#ifndef WK_MATHS_H
#define WK_MATHS_H

#include "base/compiler.h"
#include "common/vector.h"

#include <float.h>
#include <math.h>
#include <wakefx/wakefx.h>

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

/// The angle of (x, y) in whole turns, from -0.5 to 0.5.
static inline double wk_angle(double y, double x) {
    const double reach = sqrt(x * x + y * y) + fabs(x);
    // Two halvings bring the tangent below 0.42, where its series converges quickly.
    const double half = reach > 0 ? y / reach : 0, t = half / (1 + sqrt(1 + half * half));
    double sum = 0;
    for (int32_t odd = 21; odd > 0; odd -= 2) {
        sum = 1.0 / odd - t * t * sum;
    }
    const double turns = 2 * t * sum / WK_PI;
    return x < 0 ? copysign(0.5, y) - turns : turns;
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

static inline wake_vec3 wk_magnitudes(wake_vec3 a) {
    return wk_vec(fabsf(a.x), fabsf(a.y), fabsf(a.z));
}

static inline wake_vec3 wk_multiply(wake_vec3 a, wake_vec3 b) {
    return wk_vec(a.x * b.x, a.y * b.y, a.z * b.z);
}

/// In 2D, z becomes 0.
static inline wake_vec3 wk_in_space(wake_vec3 v, wake_space space) {
    return wk_vec(v.x, v.y, space == WAKE_2D ? 0 : v.z);
}

/// Clamps each coordinate to WAKE_MAX_COORDINATE.
static inline wake_vec3 wk_confine(wake_vec3 p) {
    wake_vec3 limit = wk_vec(WAKE_MAX_COORDINATE, WAKE_MAX_COORDINATE, WAKE_MAX_COORDINATE);
    return wk_lower(wk_upper(p, wk_scale(limit, -1)), limit);
}

static inline void wk_shift(wake_vec3 *point, wake_vec3 offset) {
    *point = wk_confine(wk_add(*point, offset));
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

static inline bool wk_boxes_meet(const wake_box *a, const wake_box *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y &&
           b->min.y <= a->max.y && a->min.z <= b->max.z && b->min.z <= a->max.z;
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
