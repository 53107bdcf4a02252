// Reads attributes back from a mesh, in any wake_vertex_format.
#ifndef WK_COMMON_FORMATS_H
#define WK_COMMON_FORMATS_H

#include <math.h>
#include <stdint.h>
#include <string.h>
#include <wakefx/wakefx.h>

/// The room that an attribute of `count` numbers takes.
static inline uint32_t wk_attribute_bytes(wake_vertex_format format, uint32_t count) {
    return format == WAKE_FORMAT_FLOAT ? 4 * count : (count + 1) / 2 * 4;
}

static inline float wk_half_decode(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                 : exponent == 0 ? ldexpf((float)fraction, -24)
                                 : ldexpf((float)(1024 + fraction), exponent - 25);
    return bits >> 15 ? -size : size;
}

/// Number `index` of an attribute, which need not be aligned.
static inline float wk_attribute_read(wake_vertex_format format, const void *attribute,
                                      size_t index) {
    if (format == WAKE_FORMAT_FLOAT) {
        float number;
        memcpy(&number, (const char *)attribute + index * sizeof number, sizeof number);
        return number;
    }
    uint16_t bits;
    memcpy(&bits, (const char *)attribute + index * sizeof bits, sizeof bits);
    return format == WAKE_FORMAT_HALF      ? wk_half_decode(bits)
           : format == WAKE_FORMAT_UNORM16 ? (float)bits / 65535
                                           : (float)(int16_t)bits / 32767;
}

#endif
