// Affine transforms and quaternions.
#ifndef WK_TRANSFORM_H
#define WK_TRANSFORM_H

#include "base/maths.h"

static inline wake_transform wk_translation(wake_vec3 origin) {
    const wake_transform t = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, origin};
    return t;
}

static inline wake_transform wk_identity(void) {
    return wk_translation(wk_zero());
}

static inline wake_vec3 wk_transform_vector(const wake_transform *t, wake_vec3 v) {
    return wk_along(wk_along(wk_scale(t->x_axis, v.x), t->y_axis, v.y), t->z_axis, v.z);
}

static inline void wk_transform_point(const wake_transform *t, wake_vec3 *point) {
    *point = wk_confine(wk_transform(t, *point));
}

/// Does `inner`, and then `outer`.
static inline wake_transform wk_compose(const wake_transform *outer, const wake_transform *inner) {
    const wake_transform both = {
        wk_transform_vector(outer, inner->x_axis), wk_transform_vector(outer, inner->y_axis),
        wk_transform_vector(outer, inner->z_axis), wk_transform(outer, inner->origin)};
    return both;
}

/// Negative if it mirrors.
static inline float wk_determinant(const wake_transform *t) {
    return wk_dot(t->x_axis, wk_cross(t->y_axis, t->z_axis));
}

static inline wake_vec3 wk_axis_lengths(const wake_transform *t) {
    return wk_vec(wk_length(t->x_axis), wk_length(t->y_axis), wk_length(t->z_axis));
}

/// False if it is flat.
static inline bool wk_invert(const wake_transform *t, wake_transform *inverse) {
    const wake_vec3 lengths = wk_axis_lengths(t);
    const float volume = wk_determinant(t), scale = wk_ratio(1, volume);
    const wake_vec3 x = wk_scale(wk_cross(t->y_axis, t->z_axis), scale),
                    y = wk_scale(wk_cross(t->z_axis, t->x_axis), scale),
                    z = wk_scale(wk_cross(t->x_axis, t->y_axis), scale);
    inverse->x_axis = wk_vec(x.x, y.x, z.x);
    inverse->y_axis = wk_vec(x.y, y.y, z.y);
    inverse->z_axis = wk_vec(x.z, y.z, z.z);
    inverse->origin = wk_scale(wk_transform_vector(inverse, t->origin), -1);
    return scale != 0 && fabsf(volume) > 1e-6f * lengths.x * lengths.y * lengths.z;
}

/// Zero counts as no rotation.
static inline wake_quat wk_quat_unit(wake_quat q) {
    const float scale = wk_ratio(1, sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w));
    const wake_quat unit = {q.x * scale, q.y * scale, q.z * scale, scale > 0 ? q.w * scale : 1};
    return unit;
}

/// Normalised linear interpolation, along the shorter arc.
static inline wake_quat wk_quat_mix(wake_quat a, wake_quat b, float share) {
    a = wk_quat_unit(a);
    b = wk_quat_unit(b);
    const float toward = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -share : share,
                keep = 1 - share;
    const wake_quat q = {a.x * keep + b.x * toward, a.y * keep + b.y * toward,
                         a.z * keep + b.z * toward, a.w * keep + b.w * toward};
    return wk_quat_unit(q);
}

static inline wake_quat wk_quat_compose(wake_quat outer, wake_quat inner) {
    const wake_vec3 a = wk_vec(outer.x, outer.y, outer.z), b = wk_vec(inner.x, inner.y, inner.z);
    const wake_vec3 v = wk_along(wk_along(wk_cross(a, b), b, outer.w), a, inner.w);
    const wake_quat q = {v.x, v.y, v.z, outer.w * inner.w - wk_dot(a, b)};
    return q;
}

static inline wake_vec3 wk_signs(wake_vec3 a) {
    return wk_vec(copysignf(1, a.x), copysignf(1, a.y), copysignf(1, a.z));
}

/// A rotation as it looks when the axes are multiplied by these signs.
static inline wake_quat wk_quat_mirrored(wake_quat q, wake_vec3 signs) {
    const wake_quat seen = {q.x * signs.y * signs.z, q.y * signs.x * signs.z,
                            q.z * signs.x * signs.y, q.w};
    return seen;
}

/// A transform as a scale and then a rotation, without its shear.
typedef struct wk_turn_and_scale {
    wake_quat turn;
    wake_vec3 scale; ///< x is negative if it mirrors
} wk_turn_and_scale;

static inline wk_turn_and_scale wk_decompose(const wake_transform *t) {
    const float mirror = wk_determinant(t) < 0 ? -1.0f : 1.0f;
    const wake_vec3 x = wk_unit_or(wk_scale(t->x_axis, mirror), wk_vec(1, 0, 0)),
                    y = wk_unit_or(wk_reject(t->y_axis, x), wk_perpendicular(x)),
                    z = wk_cross(x, y);
    // Each row is the quaternion times one of its own parts. The greatest part is the most precise.
    const wake_quat rows[4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    const int32_t best = rows[3].w >= 1 ? 3 : rows[2].z >= 1 ? 2 : rows[1].y >= 1 ? 1 : 0;
    wk_turn_and_scale parts = {wk_quat_unit(rows[best]), wk_axis_lengths(t)};
    parts.scale.x *= mirror;
    return parts;
}

#endif
