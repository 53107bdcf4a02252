// Shade: the width and the colour of each point. Included once for each instruction set.

#define vf_widths WK_ISA(widths)
#define vf_width WK_ISA(width)
#define vf_paint WK_ISA(paint)

WK_VECTOR void WK_ISA(ramps_at)(const wk_ramps *ramps, vf along, vf *values, int32_t channels) {
    WK_UNROLL
    for (int32_t c = 0; c < channels; c++) {
        values[c] = vf_set(ramps->first[c]);
    }
    for (int32_t k = 0; k + 1 < ramps->count; k++) {
        const vf share = vf_saturate(
            vf_mul(vf_sub(along, vf_set(ramps->start[k])), vf_set(ramps->steepness[k])));
        WK_UNROLL
        for (int32_t c = 0; c < channels; c++) {
            values[c] = vf_mad(share, vf_set(ramps->rise[k][c]), values[c]);
        }
    }
}

/// A stroke's widths, spread over the lanes once.
typedef struct vf_widths {
    vf head, change;
    wk_source along;
    wk_plane pixel;
    const wk_ramps *curve; ///< or NULL
    bool in_pixels, has_factors;
} vf_widths;

WK_VECTOR bool WK_ISA(has_even_width)(const wk_stroke *stroke) {
    return !stroke->plan->style->width_curve.count && !stroke->plan->pixel_widths &&
           !wk_path_has(stroke->rows, WK_WIDTH);
}

/// `even` is a constant in each caller. If it is true, the compiler removes the tests for curves,
/// pixel widths and factors.
WK_VECTOR vf_widths WK_ISA(widths_of)(const wk_stroke *stroke, bool even) {
    const wk_ramps *curve = &stroke->plan->style->width_curve;
    const float scale = stroke->rows->traits.width_scale;
    vf_widths widths = {vf_set(stroke->pass->paint->half_width * scale),
                        vf_set(stroke->pass->paint->half_width_change * scale),
                        stroke->rows->traits.along,
                        stroke->plan->camera->pixel,
                        !even && curve->count ? curve : NULL,
                        !even && stroke->plan->pixel_widths,
                        !even && wk_path_has(stroke->rows, WK_WIDTH)};
    return widths;
}

typedef struct vf_width {
    vf along, pixel, half;
} vf_width;

WK_VECTOR vf_width WK_ISA(width_at)(const vf_widths *widths, const float *at, size_t stride) {
    const vf along = WK_ISA(along_at)(&widths->along, at, stride);
    const vf pixel = WK_ISA(pixel_at)(&widths->pixel, v3_load(at, stride));
    vf half_width = vf_mad(along, widths->change, widths->head);
    if (widths->in_pixels) {
        half_width = vf_mul(half_width, pixel);
    }
    if (widths->curve) {
        vf factor;
        WK_ISA(ramps_at)(widths->curve, along, &factor, 1);
        half_width = vf_mul(half_width, factor);
    }
    if (widths->has_factors) {
        half_width = vf_mul(half_width, vf_load(at + WK_WIDTH * stride));
    }
    vf_width width = {along, pixel, vf_clamp(half_width, 0, 1e3f * WAKE_MAX_COORDINATE)};
    return width;
}

WK_VECTOR uint32_t WK_ISA(shows_folds)(const vf_width *width) {
    return vf_less_bits(vf_mul(width->pixel, vf_set(WK_UNSEEN_FOLD)), width->half);
}

WK_VECTOR vf_width WK_ISA(put_widths)(const vf_widths *widths, float *at, size_t stride) {
    const vf_width width = WK_ISA(width_at)(widths, at, stride);
    vf_store(at + WK_HALF_WIDTH * stride, width.half);
    vf_store(at + WK_PIXEL * stride, width.pixel);
    return width;
}

WK_VECTOR uint64_t WK_ISA(with_widths)(uint64_t channels) {
    return (channels & ~WK_BIT(WK_WIDTH)) | WK_BIT(WK_HALF_WIDTH) | WK_BIT(WK_PIXEL);
}

WK_KERNEL void WK_ISA(shade_widths)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    const vf_widths widths = WK_ISA(widths_of)(stroke, false);
    for (float *at = rows->data, *end = at + rows->count; at < end; at += WK_LANES) {
        WK_ISA(put_widths)(&widths, at, stride);
    }
    rows->channels = WK_ISA(with_widths)(rows->channels);
}

/// A stroke's colours, spread over the lanes once.
typedef struct vf_paint {
    vf head[4], change[4];
    const wk_ramps *gradient; ///< or NULL
    const float *graded;
    uint32_t tinted; ///< a bit for each component that the path has a channel for
} vf_paint;

WK_VECTOR bool WK_ISA(has_even_color)(const wk_stroke *stroke) {
    return !stroke->plan->style->gradient.count && !(stroke->rows->channels >> WK_RED & 15);
}

WK_VECTOR vf_paint WK_ISA(paint_of)(const wk_stroke *stroke) {
    const wk_paint *paint = stroke->pass->paint;
    const wk_ramps *gradient = &stroke->plan->style->gradient;
    const wake_rgba tint = stroke->rows->traits.tint;
    const float factors[4] = {tint.r, tint.g, tint.b, tint.a};
    vf_paint spread;
    WK_UNROLL
    for (int32_t c = 0; c < 4; c++) {
        spread.head[c] = vf_set(paint->color[c] * factors[c]);
        spread.change[c] = vf_set(paint->color_change[c] * factors[c]);
    }
    spread.gradient = gradient->count ? gradient : NULL;
    spread.graded = paint->graded;
    spread.tinted = (uint32_t)(stroke->rows->channels >> WK_RED) & 15;
    return spread;
}

WK_VECTOR void WK_ISA(color_at)(const vf_paint *paint, const float *at, size_t stride, vf along,
                                vf *color) {
    WK_UNROLL
    for (int32_t c = 0; c < 4; c++) {
        color[c] = vf_mad(along, paint->change[c], paint->head[c]);
    }
    if (paint->gradient) {
        vf factors[4];
        WK_ISA(ramps_at)(paint->gradient, along, factors, 4);
        WK_UNROLL
        for (int32_t c = 0; c < 4; c++) {
            color[c] = paint->graded[c] != 0 ? vf_mul(color[c], vf_saturate(factors[c])) : color[c];
        }
    }
    if (paint->tinted) {
        WK_UNROLL
        for (size_t c = 0; c < 4; c++) {
            color[c] = paint->tinted >> c & 1
                           ? vf_mul(color[c], vf_load(at + (WK_RED + c) * stride))
                           : color[c];
        }
    }
}

WK_VECTOR void WK_ISA(premultiply)(vf *color) {
    WK_UNROLL
    for (int32_t c = 0; c < 3; c++) {
        color[c] = vf_mul(color[c], color[3]);
    }
}

/// Raw RGBA8.
WK_VECTOR vf WK_ISA(color_bytes)(const vf *color) {
    vf word = vi_truncate(vf_mad(color[0], vf_set(255), vf_set(0.5f)));
    WK_UNROLL
    for (int32_t c = 1; c < 4; c++) {
        word = vi_or(
            word, vi_shift_left(vi_truncate(vf_mad(color[c], vf_set(255), vf_set(0.5f))), 8 * c));
    }
    return word;
}
