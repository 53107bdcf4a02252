// The little vector arithmetic that cameras and props need.

#ifndef WAKEFX_TOOL_VEC3_H
#define WAKEFX_TOOL_VEC3_H

#include <wakefx/wakefx.h>

#define RADIANS_PER_DEGREE 0.017453292f

static inline wake_vec3 vec3_add(wake_vec3 a, wake_vec3 b) {
    return (wake_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wake_vec3 vec3_sub(wake_vec3 a, wake_vec3 b) {
    return (wake_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wake_vec3 vec3_scale(wake_vec3 a, float factor) {
    return (wake_vec3){a.x * factor, a.y * factor, a.z * factor};
}

/// a + b * factor
static inline wake_vec3 vec3_along(wake_vec3 a, wake_vec3 b, float factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline float vec3_dot(wake_vec3 a, wake_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wake_vec3 vec3_cross(wake_vec3 a, wake_vec3 b) {
    return (wake_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(wake_vec3 a) {
    return sqrtf(vec3_dot(a, a));
}

/// Zero stays zero.
static inline wake_vec3 vec3_unit(wake_vec3 a) {
    float length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

static inline wake_vec3 vec3_rotate(wake_vec3 a, wake_quat turn) {
    wake_vec3 axis = {turn.x, turn.y, turn.z};
    return vec3_along(a, vec3_cross(axis, vec3_along(vec3_cross(axis, a), a, turn.w)), 2);
}

/// Counter-clockwise about a unit axis.
static inline wake_vec3 vec3_turn(wake_vec3 a, wake_vec3 axis, float radians) {
    wake_vec3 part = vec3_scale(axis, sinf(radians / 2));
    return vec3_rotate(a, (wake_quat){part.x, part.y, part.z, cosf(radians / 2)});
}

#endif
