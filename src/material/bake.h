// A style's look as a texture, for renderers without the wakefx shader.
#ifndef WK_BAKE_H
#define WK_BAKE_H

#include "base/error.h"
#include "base/memory.h"
#include "material/style.h"

/// What the picture stands for, which sets the scale of a material's noise.
typedef struct wk_bake {
    const wk_style *style;
    float length;      ///< of the stroke; 0 for a sprite
    float width_scale; ///< the stroke's width over the style's
} wk_bake;

/// A white style, one unit wide, that shades as a draw does. `material` may be NULL.
void wk_style_of_draw(wk_style *style, const wake_draw *draw, const wake_material *material);

/// Checks the picture's size, and draws it. Only a material with noise needs the allocator.
wake_status wk_bake_pixels(wk_error *error, const wk_allocator *allocator, const wk_bake *bake,
                           int32_t width, int32_t height, uint8_t *pixels);

#endif
