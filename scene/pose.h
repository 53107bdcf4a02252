// Vectors, rotations and poses, in double precision until they reach the world.
#ifndef WKS_POSE_H
#define WKS_POSE_H

#include "common/vector.h"

#define WKS_RADIANS(degrees) ((degrees) * (WK_PI / 180))

/// A point, a colour or a quaternion. Points leave w at 0.
typedef struct wks_vec {
    double x, y, z, w;
} wks_vec;

typedef struct wks_pose {
    wks_vec position, rotation, scale;
} wks_pose;

#define WKS_NO_TURN ((wks_vec){0, 0, 0, 1})

// wks_add, wks_sub, wks_scale, wks_along, wks_mix, wks_dot, wks_cross, wks_length and wks_distance
#define VECTOR_REAL double
#define VECTOR_TYPE wks_vec
#define VECTOR_OF(x, y, z, w) ((wks_vec){x, y, z, w})
#define VECTOR_FN(name) wks_##name
#define VECTOR_SQRT sqrt
#include "common/vector_body.h"

static inline wks_vec wks_multiply(wks_vec a, wks_vec b) {
    return (wks_vec){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}

/// Zero stays zero.
static inline wks_vec wks_unit(wks_vec a) {
    double length = wks_length(a);
    return length > 0 ? wks_scale(a, 1 / length) : a;
}

static inline wks_vec wks_rotate(wks_vec rotation, wks_vec point) {
    wks_vec twice = wks_scale(wks_cross(rotation, point), 2);
    return wks_add(point, wks_add(wks_scale(twice, rotation.w), wks_cross(rotation, twice)));
}

/// The rotation that does `inner` and then `outer`.
static inline wks_vec wks_compose(wks_vec outer, wks_vec inner) {
    wks_vec both = wks_add(wks_add(wks_scale(inner, outer.w), wks_scale(outer, inner.w)),
                           wks_cross(outer, inner));
    both.w = outer.w * inner.w - wks_dot(outer, inner);
    return both;
}

static inline wks_vec wks_turn_about(wks_vec unit_axis, double radians) {
    if (radians == 0)
        return WKS_NO_TURN;
    wks_vec rotation = wks_scale(unit_axis, sin(radians / 2));
    rotation.w = cos(radians / 2);
    return rotation;
}

/// Degrees about x, then y, then z.
static inline wks_vec wks_turn_by(wks_vec degrees) {
    wks_vec x = wks_turn_about((wks_vec){1, 0, 0, 0}, WKS_RADIANS(degrees.x));
    wks_vec y = wks_turn_about((wks_vec){0, 1, 0, 0}, WKS_RADIANS(degrees.y));
    wks_vec z = wks_turn_about((wks_vec){0, 0, 1, 0}, WKS_RADIANS(degrees.z));
    return wks_compose(z, wks_compose(y, x));
}

static inline wks_vec wks_place(const wks_pose *pose, wks_vec point) {
    return wks_add(pose->position, wks_rotate(pose->rotation, wks_multiply(pose->scale, point)));
}

static inline wks_vec wks_from_vec3(wake_vec3 v) {
    return (wks_vec){v.x, v.y, v.z, 0};
}

/// What a float cannot hold becomes a value that the core refuses.
static inline float wks_to_float(double value) {
    return fabs(value) < 1e38 ? (float)value : HUGE_VALF;
}

static inline wake_vec3 wks_to_vec3(wks_vec v) {
    return (wake_vec3){wks_to_float(v.x), wks_to_float(v.y), wks_to_float(v.z)};
}

static inline wake_quat wks_to_quat(wks_vec v) {
    return (wake_quat){(float)v.x, (float)v.y, (float)v.z, (float)v.w};
}

static inline wake_rgb wks_to_rgb(wks_vec v) {
    return (wake_rgb){(float)v.x, (float)v.y, (float)v.z};
}

static inline wake_transform wks_to_transform(const wks_pose *pose) {
    wks_vec turn = pose->rotation, scale = pose->scale;
    return (wake_transform){wks_to_vec3(wks_rotate(turn, (wks_vec){scale.x, 0, 0, 0})),
                            wks_to_vec3(wks_rotate(turn, (wks_vec){0, scale.y, 0, 0})),
                            wks_to_vec3(wks_rotate(turn, (wks_vec){0, 0, scale.z, 0})),
                            wks_to_vec3(pose->position)};
}

#endif
