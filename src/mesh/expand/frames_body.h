// Expand: frames that follow a path without twisting, for tubes and crosses. Included once for each
// instruction set.
//
// Carrying a frame from segment to segment is one long chain. So each segment takes any basis, the
// angle between neighbouring bases is found in lanes, and only the sum of those angles is serial.

/// Takes a side from one unit direction to another by the least rotation.
WK_VECTOR v3 WK_ISA(carry_side)(v3 side, v3 from, v3 to) {
    const vf straightness = vf_add(vf_set(1), v3_dot(from, to));
    const vf share = vf_select(vf_less(vf_set(1e-3f), straightness),
                               vf_div(v3_dot(side, to), straightness), vf_set(0));
    return v3_sub(side, v3_scale(v3_add(from, to), share));
}

WK_VECTOR void WK_ISA(find_directions)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    uint32_t unknown = 0;
    for (uint32_t i = 0, count = rows->count - 1; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const v3 direction =
            v3_unit_or(v3_sub(v3_load(at + 1, stride), v3_load(at, stride)), v3_set(wk_zero()));
        v3_store(at + WK_DIRECTION * stride, stride, direction);
        unknown |= vf_less_bits(v3_dot(direction, direction), vf_set(0.5f)) &
                   ~(wk_breaks_at(rows, i) >> 1) & vf_live(count - i);
    }
    if (WK_UNLIKELY(unknown)) {
        wk_borrow_sides(stroke->plan, rows, WK_DIRECTION, false);
    }
    wk_pad_directions(rows);
}

WK_VECTOR void WK_ISA(find_twists)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    for (uint32_t i = 0, piece = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const v3 in = v3_load(at + WK_DIRECTION * stride - 1, stride),
                 out = v3_load(at + WK_DIRECTION * stride, stride);
        v3 side, first, second;
        WK_ISA(basis_of)(in, &side, &second);
        side = WK_ISA(carry_side)(side, in, out);
        for (; piece < rows->piece_count && wk_piece_at(rows, piece).first < i + WK_LANES;
             piece++) {
            side = v3_select(vm_of(1u << (wk_piece_at(rows, piece).first - i)),
                             v3_set(wk_first_side(stroke->plan, rows, piece)), side);
        }
        WK_ISA(basis_of)(out, &first, &second);
        const v3 twist = {v3_dot(side, first), v3_dot(side, second), vf_set(0)};
        const v3 unit = v3_unit_or(twist, v3_set(wk_vec(1, 0, 0)));
        vf_store(at + WK_TWIST * stride, unit.x);
        vf_store(at + (WK_TWIST + 1) * stride, unit.y);
    }
    wk_sum_twists(rows);
}

/// Stretches rings into mitres, and gives a bit for each corner that needs rings of its own.
WK_VECTOR uint32_t WK_ISA(miter_rings)(const wk_stroke *stroke, float *at, v3 in, v3 out, v3 side,
                                       v3 other) {
    const wk_plan *plan = stroke->plan;
    const wake_style_def *style = &plan->style->def;
    const size_t stride = stroke->rows->stride;
    const vf one = vf_set(1), cosine = v3_dot(in, out), straightness = vf_add(one, cosine);
    if (style->join == WAKE_JOIN_SMOOTH) { // a ring across a hairpin would flatten both legs
        return vf_less_bits(cosine, vf_set(-0.5f));
    }
    const vf sharpest = vf_set((2 - 1e-5f) / (style->miter_limit * style->miter_limit));
    const v3 inward = v3_unit_or(v3_sub(out, in), v3_set(wk_zero()));
    const vf stretch = vf_sqrt(vf_div(vf_set(2), vf_max(straightness, sharpest)));
    v3_store(at + WK_RING_BEND * stride, stride, v3_scale(inward, vf_sub(stretch, one)));
    vf_store(at + WK_RING_INWARD * stride, v3_dot(inward, side));
    vf_store(at + (WK_RING_INWARD + 1) * stride, v3_dot(inward, other));
    vf_store(at + WK_RING_OUTSIDE * stride, one);
    const float widest =
        style->join == WAKE_JOIN_MITER ? -1 : 1 - WK_FINEST_ARC * WK_FINEST_ARC * 2;
    return (vf_less_bits(straightness, sharpest) | vf_less_bits(cosine, vf_set(widest))) &
           vf_less_bits(cosine, vf_set(WK_STRAIGHT));
}

WK_KERNEL uint32_t WK_ISA(solid_frames)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    const bool tube = stroke->shape == WK_SHAPE_TUBE;
    uint32_t flagged = 0;
    WK_ISA(find_directions)(stroke);
    WK_ISA(find_twists)(stroke);
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const v3 in =
            WK_ISA(before_or_own)(at + WK_DIRECTION * stride, stride, wk_breaks_at(rows, i));
        const v3 out = v3_load(at + WK_DIRECTION * stride, stride), sum = v3_add(in, out);
        const v3 tangent =
            v3_select(vf_less(vf_set(1e-5f), v3_dot(sum, sum)), v3_unit_or(sum, out), out);
        v3 first, second;
        WK_ISA(basis_of)(out, &first, &second);
        const v3 leg_side = v3_along(v3_scale(first, vf_load(at + WK_TWIST * stride)), second,
                                     vf_load(at + (WK_TWIST + 1) * stride));
        const v3 side = v3_unit_or(WK_ISA(carry_side)(leg_side, out, tangent), first),
                 other = v3_cross(tangent, side);
        v3_store(at + WK_ARM * stride, stride, stroke->pass->second_plane ? other : side);
        if (tube) {
            v3_store(at + WK_SIDE * stride, stride, leg_side);
            v3_store(at + WK_RING_OTHER * stride, stride, other);
            v3_store(at + WK_TANGENT * stride, stride, tangent);
            flagged = WK_ISA(flag_lanes)(rows, flagged, i,
                                         WK_ISA(miter_rings)(stroke, at, in, out, side, other) &
                                             vf_live(count - i));
        }
    }
    rows->channels |= WK_BITS3(WK_ARM);
    if (tube) {
        const bool mitred = stroke->plan->style->def.join != WAKE_JOIN_SMOOTH;
        rows->channels |= WK_BITS3(WK_RING_OTHER) | WK_BITS3(WK_TANGENT) |
                          (mitred ? WK_BITS3(WK_RING_BEND) | WK_BITS3(WK_RING_INWARD) : 0);
    }
    return flagged;
}
