// From sRGB to linear light, and back.

#ifndef WAKEFX_GL_SRGB_H
#define WAKEFX_GL_SRGB_H

#include <math.h>

static inline float wkgl_decode(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline float wkgl_encode(float value) {
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

#endif
