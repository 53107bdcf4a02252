// Shade: the width and the colour of each point. Included once for each instruction set.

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

WK_KERNEL void WK_ISA(shade_widths)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    const wk_ramps *curve = &stroke->plan->style->width_curve;
    const wk_plane pixel_plane = stroke->plan->camera->pixel;
    const bool pixel_widths = stroke->plan->pixel_widths, has_widths = wk_path_has(rows, WK_WIDTH);
    const vf head = vf_set(stroke->pass->paint->half_width * rows->traits.width_scale);
    const vf change = vf_set(stroke->pass->paint->half_width_change * rows->traits.width_scale);
    float *at = rows->data;
    for (const float *end = at + rows->count; at < end; at += WK_LANES) {
        const vf along = vf_load(at + WK_ALONG * stride);
        const vf pixel = vf_max(WK_ISA(plane_at)(&pixel_plane, v3_load(at, stride)), vf_set(0));
        vf half_width = vf_mad(along, change, head);
        if (pixel_widths) {
            half_width = vf_mul(half_width, pixel);
        }
        if (curve->count) {
            vf factor;
            WK_ISA(ramps_at)(curve, along, &factor, 1);
            half_width = vf_mul(half_width, factor);
        }
        if (has_widths) {
            half_width = vf_mul(half_width, vf_load(at + WK_WIDTH * stride));
        }
        vf_store(at + WK_HALF_WIDTH * stride, vf_clamp(half_width, 0, 1e3f * WAKE_MAX_COORDINATE));
        vf_store(at + WK_PIXEL * stride, pixel);
    }
    rows->channels =
        (rows->channels & ~WK_BIT(WK_WIDTH)) | WK_BIT(WK_HALF_WIDTH) | WK_BIT(WK_PIXEL);
}

/// A stroke's colours, spread over the lanes once.
typedef struct vf_paint {
    vf head[4], change[4];
    const wk_ramps *gradient; ///< or NULL
    const float *graded;
    uint32_t tinted; ///< a bit for each component that the path has a channel for
} vf_paint;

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

WK_VECTOR void WK_ISA(color_at)(const vf_paint *paint, const float *at, size_t stride, vf *color) {
    const vf along = vf_load(at + WK_ALONG * stride);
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
