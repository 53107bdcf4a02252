// The little vector arithmetic that playback needs.

#ifndef WAKEFX_TOOL_VECTOR_H
#define WAKEFX_TOOL_VECTOR_H

#include <wakefx/wakefx.h>

/// a + b * factor
static inline wake_vec3 vector_add(wake_vec3 a, wake_vec3 b, float factor) {
    return (wake_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline wake_vec3 vector_scale(wake_vec3 a, float factor) {
    return (wake_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float vector_dot(wake_vec3 a, wake_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wake_vec3 vector_cross(wake_vec3 a, wake_vec3 b) {
    return (wake_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vector_distance(wake_vec3 a, wake_vec3 b) {
    wake_vec3 between = vector_add(a, b, -1);
    return sqrtf(vector_dot(between, between));
}

#endif
