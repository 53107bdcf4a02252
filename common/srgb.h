// From sRGB to linear light, and back, for one channel.
#ifndef WK_COMMON_SRGB_H
#define WK_COMMON_SRGB_H

#include <math.h>

static inline float wk_srgb_decode(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline float wk_srgb_encode(float light) {
    return light <= 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

#endif
