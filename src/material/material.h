// A style's material, as the row that a shader reads.
#ifndef WK_MATERIAL_H
#define WK_MATERIAL_H

#include "base/maths.h"

/// Every layer of noise repeats after this many tiles, both along the path and in its scrolling.
#define WK_NOISE_PERIOD 2

/// With noise_grow, a tile is at most this many times its size. As in shaders/wakefx.glsl.
#define WK_MOST_NOISE_GROWTH 64

/// Returns the bits of wake_material_use that the def has.
uint32_t wk_material_compile(wake_material *material, const wake_style_def *def);

/// Sets a compiled material's noise_offset.
void wk_material_scroll(wake_material *material, const wake_style_def *def, double time);

/// Takes whole repeats of the noise off a distance, so that a float holds the rest precisely.
static inline float wk_wrap_laid(const wake_style_def *def, double laid) {
    const double period = (double)def->noise_size.x * WK_NOISE_PERIOD * WK_MOST_NOISE_GROWTH;
    return (float)(wk_fraction(laid / period) * period);
}

#endif
