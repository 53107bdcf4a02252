// Vectors and rotations, in double precision until they reach the world.
#ifndef WKS_POSE_H
#define WKS_POSE_H

#include "common/vector.h"

#define WKS_RADIANS(degrees) ((degrees) * (WK_PI / 180))

/// A point, a colour or a quaternion. Points leave w at 0.
typedef struct wks_vec {
    double x, y, z, w;
} wks_vec;

#define WKS_NO_ROTATION ((wks_vec){0, 0, 0, 1})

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

static inline wks_vec wks_rotation_about(wks_vec unit_axis, double radians) {
    if (radians == 0)
        return WKS_NO_ROTATION;
    wks_vec rotation = wks_scale(unit_axis, sin(radians / 2));
    rotation.w = cos(radians / 2);
    return rotation;
}

static inline wks_vec wks_from_vec3(wake_vec3 v) {
    return (wks_vec){v.x, v.y, v.z, 0};
}

/// A value too large for a float becomes infinity, which the core refuses.
static inline float wks_to_float(double value) {
    return fabs(value) < 1e38 ? (float)value : HUGE_VALF;
}

static inline wake_vec3 wks_to_vec3(wks_vec v) {
    return (wake_vec3){wks_to_float(v.x), wks_to_float(v.y), wks_to_float(v.z)};
}

static inline wks_vec wks_from_quat(wake_quat q) {
    return (wks_vec){q.x, q.y, q.z, q.w};
}

static inline wake_rgb wks_to_rgb(wks_vec v) {
    return (wake_rgb){(float)v.x, (float)v.y, (float)v.z};
}

static inline wake_rgba wks_to_rgba(wks_vec v) {
    return (wake_rgba){(float)v.x, (float)v.y, (float)v.z, (float)v.w};
}

#endif
