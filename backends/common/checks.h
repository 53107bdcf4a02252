// The checks of arguments that every renderer makes.
#ifndef WK_COMMON_CHECKS_H
#define WK_COMMON_CHECKS_H

#include "error.h"

#include <math.h>

typedef struct wk_option_range {
    const char *name;
    float value, least, greatest;
} wk_option_range;

/// The one most likely to be out of range: a negative or NaN one, or else the greatest.
static inline float wk_worst_of(float a, float b, float c) {
    return !(a >= 0) ? a : !(b >= 0) ? b : !(c >= 0) ? c : fmaxf(a, fmaxf(b, c));
}

static inline wk_option_range wk_color_range(const char *name, wake_rgb color) {
    return (wk_option_range){name, wk_worst_of(color.r, color.g, color.b), 0, 100};
}

static inline wk_option_range wk_direction_range(const char *name, wake_vec3 direction) {
    return (wk_option_range){
        name, wk_worst_of(fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)), 0, 1e9f};
}

/// The rows for the members that every renderer's options have.
#define WK_LIGHT_RANGES(options)                                                                   \
    wk_color_range("sun", (options).sun), wk_color_range("ambient", (options).ambient),            \
        wk_direction_range("sun_direction", (options).sun_direction),                              \
        wk_color_range("fog_color", (options).fog_color),                                          \
        ((wk_option_range){"fog_density", (options).fog_density, 0, 100})

static inline wake_status wk_check_ranges(wk_last_error *error, const wk_option_range *ranges,
                                          size_t count) {
    for (const wk_option_range *range = ranges; range < ranges + count; range++)
        if (!(range->value >= range->least && range->value <= range->greatest))
            return wk_report(error, WAKE_ERROR_VALUE, "%s is %g, and must be from %g to %g",
                             range->name, range->value, range->least, range->greatest);
    return WAKE_OK;
}

/// `limit` is the greatest side of a texture.
static inline wake_status wk_check_picture(wk_last_error *error, int32_t width, int32_t height,
                                           const uint8_t *pixels, int32_t limit) {
    if (!pixels || width < 1 || height < 1)
        return wk_report(error, WAKE_ERROR_VALUE,
                         "a texture needs pixels, and a width and height of at least 1");
    if (width > limit || height > limit || (uint64_t)width * (uint64_t)height > SIZE_MAX / 4)
        return wk_report(error, WAKE_ERROR_LIMIT,
                         "a texture of %d x %d is past the limit of %d a side", width, height,
                         limit);
    return WAKE_OK;
}

#endif
