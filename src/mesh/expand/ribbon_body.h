// Expand: the arms of ribbons that face the eye. Included once for each instruction set.

#define vf_facing WK_ISA(facing)
#define vf_side WK_ISA(side)

/// A copy of what a plan says of the eye, which no store in a loop can change.
typedef struct vf_facing {
    wake_vec3 eye, forward;
    float perspective;
    bool on_screen;
} vf_facing;

WK_VECTOR vf_facing WK_ISA(facing_of)(const wk_plan *plan, bool on_screen) {
    vf_facing facing = {plan->eye, plan->camera->forward, plan->perspective, on_screen};
    return facing;
}

typedef struct vf_side {
    v3 across;  ///< the cross product of the tangent and the way to the eye
    vf squared; ///< its squared length
    vm known;   ///< the lanes where the side is well defined
} vf_side;

WK_VECTOR vf_side WK_ISA(side_of)(const vf_facing *facing, v3 to_eye, v3 tangent) {
    vf_side side;
    side.across = v3_cross(tangent, to_eye);
    if (facing->on_screen) {
        const v3 forward = v3_set(facing->forward);
        side.across = v3_sub(side.across, v3_scale(forward, v3_dot(side.across, forward)));
    }
    const vf toward = v3_dot(tangent, to_eye);
    side.squared = vf_min(v3_dot(side.across, side.across), vf_set(1e38f));
    // Within a milliradian of end-on, the side is mostly rounding error.
    side.known =
        vf_less(vf_mad(vf_mul(toward, toward), vf_set(1e-6f), vf_set(1e-30f)), side.squared);
    return side;
}

/// The squared length by which to divide a side. An unknown one then comes out as zero.
WK_VECTOR vf WK_ISA(side_squared)(const vf_side *side) {
    return vf_select(side->known, side->squared, vf_set(HUGE_VALF));
}

/// -1 from each lane in `opposed` to the next, or to the end of its piece; else 1. `flips` is
/// carried from vector to vector. It has no branch, since where a path turns over is hard to guess.
WK_VECTOR vf WK_ISA(flip_signs)(uint32_t opposed, uint32_t breaks, uint32_t *flips) {
    uint32_t linked = ~breaks, parity = opposed ^ (*flips >> (WK_LANES - 1) & linked & 1);
    WK_UNROLL
    for (uint32_t reach = 1; reach < WK_LANES; reach *= 2) {
        parity ^= parity << reach & linked;
        linked &= linked << reach;
    }
    *flips = parity;
    return vf_select(vm_of(parity), vf_set(-1), vf_set(1));
}

/// The sides at a vector of points, of which `left` remain. It gives the lanes that oppose the side
/// before them, and adds to `unknown` those where no side is defined.
WK_VECTOR vf_side WK_ISA(point_side)(const vf_facing *facing, const float *at, size_t stride,
                                     uint32_t breaks, uint32_t left, v3 before, uint32_t *opposed,
                                     uint32_t *unknown) {
    uint32_t live = vf_live(WK_LANES);
    v3 tangent;
    if (breaks & (2 * live + 1)) {
        tangent = WK_ISA(change_across)(at, stride, breaks);
        live = vf_live(left);
    } else {
        tangent = v3_sub(v3_load(at + 1, stride), v3_load(at - 1, stride));
    }
    const vf_side side = WK_ISA(side_of)(
        facing, WK_ISA(toward)(facing->eye, facing->perspective, v3_load(at, stride)), tangent);
    *opposed = vf_less_bits(v3_dot(side.across, v3_previous(before, side.across)), vf_set(0)) &
               ~breaks & live;
    *unknown |= ~vm_bits(side.known) & live;
    return side;
}

/// Fills WK_ARM with sides of any length, WK_SQUARED with their squared lengths, and WK_FLAGGED
/// with the opposed lanes of each vector. Returns whether there are any.
WK_VECTOR bool WK_ISA(point_sides)(const vf_facing *facing, wk_path *rows, uint32_t *unknown) {
    const size_t stride = rows->stride;
    const uint32_t *breaks = wk_integers_of(rows, WK_BREAKS);
    uint32_t *opposed = wk_integers_of(rows, WK_FLAGGED), twisted = 0;
    float *at = rows->data;
    v3 before = v3_set(wk_zero());
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES, at += WK_LANES) {
        const vf_side side = WK_ISA(point_side)(facing, at, stride, breaks[i / 16] >> i % 16,
                                                count - i, before, opposed, unknown);
        twisted |= *opposed++;
        before = side.across;
        v3_store(at + WK_ARM * stride, stride, side.across);
        vf_store(at + WK_SQUARED * stride, WK_ISA(side_squared)(&side));
    }
    return twisted;
}

// Two short loops are faster than one, whose square root and division would wait on all the rest.
WK_VECTOR void WK_ISA(find_ribbon_arms)(const wk_stroke *stroke, bool even) {
    wk_path *rows = stroke->rows;
    const vf_facing facing = WK_ISA(facing_of)(stroke->plan, !even && stroke->plan->on_screen);
    uint32_t unknown = 0;
    const bool twisted = WK_ISA(point_sides)(&facing, rows, &unknown) && !unknown;
    const size_t stride = rows->stride;
    const uint32_t *opposed = wk_integers_of(rows, WK_FLAGGED), count = rows->count;
    const vf_widths widths = WK_ISA(widths_of)(stroke, even);
    float *at = rows->data;
    uint32_t flips = 0, wide = 0, last_wide = 0, i = 0;
    for (; i < count; i += WK_LANES, at += WK_LANES) {
        vf sign = vf_set(1);
        if (twisted) {
            sign = WK_ISA(flip_signs)(*opposed++, wk_breaks_at(rows, i), &flips);
        }
        const vf scale = vf_div(sign, vf_sqrt(vf_load(at + WK_SQUARED * stride)));
        wide |= last_wide;
        const vf_width width = WK_ISA(put_widths)(&widths, at, stride);
        last_wide = WK_ISA(shows_folds)(&width);
        v3_store(at + WK_ARM * stride, stride,
                 v3_scale(v3_load(at + WK_ARM * stride, stride), scale));
    }
    rows->channels = WK_ISA(with_widths)(rows->channels) | WK_BITS3(WK_ARM);
    if (WK_UNLIKELY(unknown)) {
        wk_borrow_sides(stroke->plan, rows, WK_ARM, true);
    }
    if (wide | (last_wide & vf_live(count + WK_LANES - i))) {
        WK_ISA(relieve_folds)(stroke);
    }
}

WK_KERNEL void WK_ISA(ribbon_arms)(const wk_stroke *stroke) {
    if (WK_ISA(has_even_width)(stroke)) {
        WK_ISA(find_ribbon_arms)(stroke, true);
    } else {
        WK_ISA(find_ribbon_arms)(stroke, false);
    }
}

/// Fills WK_SIDE and WK_SEEN_LENGTH.
WK_VECTOR void WK_ISA(segment_sides)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const wk_plan *plan = stroke->plan;
    const size_t stride = rows->stride;
    const vf_facing facing = WK_ISA(facing_of)(plan, plan->on_screen);
    const uint32_t count = rows->count - 1;
    // Seen end-on, a path that runs on ahead can look like a hairpin. Only a round join suits that;
    // with the others, each edge keeps to its side.
    const uint32_t unfolds =
        plan->style->def.join != WAKE_JOIN_ROUND && !rows->traits.closed ? UINT32_MAX : 0;
    v3 before = v3_set(wk_zero());
    uint32_t flips = 0, unknown = 0;
    for (uint32_t i = 0; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const uint32_t breaks = wk_breaks_at(rows, i), live = ~(breaks >> 1) & vf_live(count - i);
        const v3 point = v3_load(at, stride), step = v3_sub(v3_load(at + 1, stride), point);
        const v3 to_eye = WK_ISA(toward)(facing.eye, facing.perspective, point);
        const vf_side side = WK_ISA(side_of)(&facing, to_eye, step);
        const v3 unit =
            v3_scale(side.across, vf_div(vf_set(1), vf_sqrt(WK_ISA(side_squared)(&side))));
        const uint32_t hairpins =
            vf_less_bits(v3_dot(unit, v3_previous(before, unit)), vf_set(-0.875f)) &
            vf_less_bits(vf_set(0), v3_dot(step, v3_sub(point, v3_load(at - 1, stride)))) &
            ~breaks & live & unfolds;
        before = unit;
        unknown |= ~vm_bits(side.known) & live;
        v3_store(at + WK_SIDE * stride, stride,
                 v3_scale(unit, WK_ISA(flip_signs)(hairpins, breaks, &flips)));
        vf_store(at + WK_SEEN_LENGTH * stride,
                 vf_sqrt(vf_ratio(side.squared, v3_dot(to_eye, to_eye))));
    }
    if (WK_UNLIKELY(unknown)) {
        wk_borrow_sides(stroke->plan, rows, WK_SIDE, false);
    }
    for (wk_channel channel = WK_SIDE; rows->traits.closed && channel <= WK_SEEN_LENGTH;
         channel++) {
        float *values = wk_channel_of(rows, channel);
        values[-1] = values[count - 1];
        values[count] = values[0];
    }
}

WK_KERNEL uint32_t WK_ISA(miter_arms)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const wk_plan *plan = stroke->plan;
    const size_t stride = rows->stride;
    const float limit = plan->style->def.miter_limit;
    const vf one = vf_set(1), sharpest = vf_set((2 - 1e-5f) / (limit * limit));
    uint32_t flagged = 0;
    WK_ISA(segment_sides)(stroke);
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const float *sides = at + WK_SIDE * stride, *lengths = at + WK_SEEN_LENGTH * stride;
        const uint32_t breaks = wk_breaks_at(rows, i);
        const v3 in = WK_ISA(before_or_own)(sides, stride, breaks);
        const v3 out = v3_select(vm_of(breaks >> 1), in, v3_load(sides, stride));
        const vf cosine = v3_dot(in, out), straightness = vf_add(one, cosine),
                 bend = vf_sub(one, cosine);
        const vf scale = vf_div(one, vf_max(straightness, sharpest));
        v3_store(at + WK_ARM * stride, stride, v3_scale(v3_add(in, out), scale));

        // The inner edges meet half_width * tan(turn / 2) back along each leg, and may use half of
        // a segment. All of these lengths are squared.
        const vf half_width = vf_load(at + WK_HALF_WIDTH * stride),
                 pixel = vf_load(at + WK_PIXEL * stride);
        const vf slide = vf_mul(vf_mul(half_width, half_width), vf_mul(bend, scale));
        const vf room = vf_mul(vf_min(vf_load(lengths - 1), vf_load(lengths)), vf_set(0.5f));
        const vf unseen = vf_mul(pixel, vf_set(plan->camera->smoothing_pixels));
        uint32_t lanes = vf_less_bits(straightness, sharpest) |
                         vf_less_bits(vf_mad(room, room, vf_mul(unseen, unseen)), slide);
        if (plan->style->def.join != WAKE_JOIN_MITER) { // a turn of less than one chord is mitred
            const vf outer = vf_add(half_width, WK_ISA(fringe_at)(stroke->pass, at, stride));
            const vf chord =
                vf_clamp(vf_div(vf_mul(pixel, vf_set(8 * plan->arc_tolerance)), outer),
                         WK_FINEST_ARC * WK_FINEST_ARC, plan->widest_arc * plan->widest_arc);
            lanes |= vf_less_bits(chord, vf_add(bend, bend));
        }
        if (plan->textured) { // a shared rib would shear the texture all along a long leg
            lanes |= vf_less_bits(vf_mul(vf_mul(pixel, pixel), vf_set(0.25f)), slide) &
                     vf_less_bits(vf_add(half_width, half_width),
                                  vf_max(vf_load(lengths - 1), vf_load(lengths)));
        }
        lanes &= vf_less_bits(cosine, vf_set(WK_STRAIGHT)) & ~(breaks | breaks >> 1) &
                 vf_live(count - i);
        flagged = WK_ISA(flag_lanes)(rows, flagged, i, lanes);
    }
    rows->channels |= WK_BITS3(WK_ARM);
    return flagged;
}
