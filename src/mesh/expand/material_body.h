// Expand: the side that the material stream holds. Included once for each instruction set.

/// Three signed bytes of a vector that is at most 1 long, in a word whose fourth byte is 0.
WK_VECTOR vf WK_ISA(side_bytes)(v3 side) {
    // Added to 1.5 * 2^23, a small number is rounded, and left in the low bits as an integer.
    const vf scale = vf_set(127), rounder = vf_set(12582912), byte = vi_set(255);
    return vi_or(vi_or(vi_and(vf_mad(side.x, scale, rounder), byte),
                       vi_shift_left(vi_and(vf_mad(side.y, scale, rounder), byte), 8)),
                 vi_shift_left(vi_and(vf_mad(side.z, scale, rounder), byte), 16));
}

WK_VECTOR vf WK_ISA(ribbon_surface)(vm flipped) {
    return vf_select(flipped, vi_set((uint32_t)WAKE_SURFACE_FLIPPED << 24), vi_set(0));
}

// Each arm is flipped to agree with the one nearer the head, so they all flip when the head passes
// a hairpin. The noise must not flip with them.
WK_KERNEL void WK_ISA(find_flips)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const v3 side = v3_cross(
            WK_ISA(change_across)(at, stride, wk_breaks_at(rows, i)),
            WK_ISA(toward)(stroke->plan->eye, stroke->plan->perspective, v3_load(at, stride)));
        const vm flipped = vf_less(v3_dot(side, v3_load(at + WK_ARM * stride, stride)), vf_set(0));
        vf_store(at + WK_FLIPPED * stride, vf_select(flipped, vf_set(1), vf_set(0)));
    }
    rows->channels |= WK_BIT(WK_FLIPPED);
}

/// The side of a flat row. In a round cap both arms swing, and what lies between them keeps its
/// direction.
WK_VECTOR vf WK_ISA(flat_side_bytes)(const wk_stroke *stroke, const float *at, bool free_arms) {
    const size_t stride = stroke->rows->stride;
    v3 side = v3_load(at + WK_ARM * stride, stride);
    if (free_arms) {
        const float *other = at + WK_ARM_CHANNELS * stride;
        side =
            v3_along(v3_scale(side, vf_load(at + WK_SIGN * stride)),
                     v3_load(other + WK_ARM * stride, stride), vf_load(other + WK_SIGN * stride));
    }
    const bool is_unit = !free_arms && stroke->shape != WK_SHAPE_JOINED;
    return vi_or(
        WK_ISA(side_bytes)(is_unit ? side : v3_unit_or(side, v3_set(wk_zero()))),
        wk_path_has(stroke->rows, WK_FLIPPED)
            ? WK_ISA(ribbon_surface)(vf_less(vf_set(0.5f), vf_load(at + WK_FLIPPED * stride)))
            : vi_set((uint32_t)WAKE_SURFACE_SHEET << 24));
}
