// A material at one point of a straight stroke, seen face on. It follows shaders/wakefx.glsl.
#ifndef WK_DENSITY_H
#define WK_DENSITY_H

#include "base/maths.h"

typedef struct wk_material_point {
    float laid, half_width, life;
    wake_vec2 spot; ///< in half-widths: across, and into the rounded end
    bool is_sprite;
} wk_material_point;

typedef struct wk_density {
    float value;
    float noise;    ///< from 0 to 1
    wake_vec2 tilt; ///< of the normal: across, and toward the tail
} wk_density;

/// `noise` is as wake_noise_pixels writes it, or NULL.
wk_density wk_density_at(const wake_material *material, const uint8_t *noise,
                         const wk_material_point *point);

/// Multiplies linear light by the ramp and a fixed daylight, and returns the opacity. `blur` is how
/// much the density changes over a pixel.
float wk_shade_density(const wake_material *material, const wk_density *density, float life,
                       float blur, float *light);

#endif
