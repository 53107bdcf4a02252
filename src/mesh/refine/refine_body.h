// Refine: finding where a path needs more points, or fewer. Included once for each instruction set.

/// How much a channel's slope changes at each point, given 1 / length of the segments about it.
WK_VECTOR vf WK_ISA(slope_change)(const float *values, vf before, vf after) {
    const vf own = vf_load(values);
    return vf_abs(vf_sub(vf_mul(vf_sub(vf_load(values + 1), own), after),
                         vf_mul(vf_sub(own, vf_load(values - 1)), before)));
}

WK_KERNEL void WK_ISA(measure_turns)(const wk_plan *plan, wk_path *path, float half_width,
                                     float pixels) {
    const size_t stride = path->stride;
    const wk_variation *variation = &plan->style->variation;
    for (uint32_t i = 0, count = path->count; i < count; i += WK_LANES) {
        float *at = path->data + i;
        const v3 point = v3_load(at, stride);
        const v3 in = v3_sub(point, v3_load(at - 1, stride)),
                 out = v3_sub(v3_load(at + 1, stride), point);
        const vf before = vf_ratio(vf_set(1), v3_length(in)),
                 after = vf_ratio(vf_set(1), v3_length(out));
        vf turn = v3_length(v3_sub(v3_scale(out, after), v3_scale(in, before)));
        if (wk_path_has(path, WK_BASE)) {
            const float *base = at + WK_BASE * stride;
            for (size_t axis = 0; axis < 3; axis++) {
                turn = vf_add(turn, WK_ISA(slope_change)(base + axis * stride, before, after));
            }
        }
        // An error in a width moves an edge. An error of 1/32 in a colour counts as the whole
        // allowed error.
        const vf pixel = WK_ISA(pixel_at)(&plan->camera->pixel, point);
        const vf width =
            plan->pixel_widths ? vf_mul(pixel, vf_set(half_width)) : vf_set(half_width);
        const vf color = vf_mul(pixel, vf_set(32 * pixels));
        const vf along = vf_mad(width, vf_set(variation->width_slope),
                                vf_mul(color, vf_set(variation->color_slope)));
        turn = vf_mad(WK_ISA(slope_change)(at + path->traits.along.channel * stride, before, after),
                      vf_mul(along, vf_set(path->traits.along.scale)), turn);
        for (wk_channel channel = WK_WIDTH; channel <= WK_ALPHA; channel++) {
            if (wk_path_has(path, channel)) {
                turn = vf_mad(WK_ISA(slope_change)(at + channel * stride, before, after),
                              channel == WK_WIDTH ? width : color, turn);
            }
        }
        vf_store(at + WK_TURN * stride, vf_min(turn, vf_set(1e4f)));
    }
}

WK_VECTOR vf WK_ISA(change_after)(const float *values) {
    return vf_abs(vf_sub(vf_load(values + 1), vf_load(values)));
}

WK_KERNEL uint32_t WK_ISA(find_bends)(const wk_plan *plan, wk_path *path) {
    const wk_style *style = plan->style;
    const wk_variation *variation = &style->variation;
    const size_t stride = path->stride;
    const vf bend = vf_set(wk_max(variation->width_bend, variation->color_bend));
    uint32_t flagged = 0;
    for (uint32_t i = 0, count = path->count - 1; i < count; i += WK_LANES) {
        const float *at = path->data + i;
        const vf from = WK_ISA(along_at)(&path->traits.along, at, stride),
                 to = WK_ISA(along_at)(&path->traits.along, at + 1, stride);
        const vf step = vf_abs(vf_sub(to, from));
        vf rate = vf_mul(step, bend), beside_keys = vf_set(0);
        for (uint64_t left = path->channels & WK_POINT_FACTORS; left; left &= left - 1) {
            const wk_channel channel = wk_lowest_bit(left);
            const float slope =
                channel == WK_WIDTH ? variation->width_slope : variation->color_slope;
            rate = vf_mad(WK_ISA(change_after)(at + channel * stride), vf_set(slope), rate);
        }
        for (int32_t k = 0; k < style->key_count; k++) {
            const vf key = vf_set(style->keys[k]);
            beside_keys = vf_min(vf_mul(vf_sub(from, key), vf_sub(to, key)), beside_keys);
        }
        const uint32_t lanes = vf_less_bits(vf_set(4 * WK_SHADE_TOLERANCE), vf_mul(rate, step)) |
                               vf_less_bits(beside_keys, vf_set(0));
        flagged = WK_ISA(flag_lanes)(path, flagged, i,
                                     lanes & ~(wk_breaks_at(path, i) >> 1) & vf_live(count - i));
    }
    return flagged;
}

WK_KERNEL bool WK_ISA(crosses_plane)(const wk_path *path, const wk_plane *plane) {
    uint32_t outside = 0;
    for (uint32_t i = 0, count = path->count; i < count; i += WK_LANES) {
        outside |= vf_less_bits(WK_ISA(plane_at)(plane, v3_load(path->data + i, path->stride)),
                                vf_set(0)) &
                   vf_live(count - i);
    }
    return outside != 0;
}
