// Expand: the arms of ribbons that face the eye. Included once for each instruction set.

#define vf_side WK_ISA(side)
#define vf_arms WK_ISA(arms)

typedef struct vf_side {
    v3 unit;        ///< zero where there is no telling
    uint32_t known; ///< a bit for each lane where there is
    vf squared;     ///< of the cross product of the tangent and the way to the eye
    vf eye_squared;
} vf_side;

WK_VECTOR vf_side WK_ISA(side_of)(const wk_plan *plan, v3 point, v3 tangent) {
    const v3 to_eye = WK_ISA(toward)(plan->eye, plan->perspective, point);
    v3 across = v3_cross(tangent, to_eye);
    if (plan->on_screen) {
        const v3 forward = v3_set(plan->camera->forward);
        across = v3_sub(across, v3_scale(forward, v3_dot(across, forward)));
    }
    vf_side side;
    side.squared = vf_min(v3_dot(across, across), vf_set(1e38f));
    side.eye_squared = v3_dot(to_eye, to_eye);
    // Within a milliradian of end-on, the side is mostly rounding error.
    const vf least =
        vf_mad(vf_mul(v3_dot(tangent, tangent), vf_set(1e-6f)), side.eye_squared, vf_set(1e-30f));
    const vm known = vf_less(least, side.squared);
    side.unit =
        v3_scale(across, vf_select(known, vf_div(vf_set(1), vf_sqrt(side.squared)), vf_set(0)));
    side.known = vm_bits(known);
    return side;
}

/// Turns sides over from each lane in `opposed` on. `flips` is carried from vector to vector.
WK_VECTOR v3 WK_ISA(flip_sides)(v3 sides, uint32_t opposed, uint32_t breaks, uint32_t *flips) {
    if (!(opposed | *flips >> 31)) {
        return sides;
    }
    *flips = wk_carry_flips(opposed, breaks & vf_live(WK_LANES), *flips);
    return v3_scale(sides, vf_select(vm_of(*flips), vf_set(-1), vf_set(1)));
}

WK_VECTOR v3 WK_ISA(ribbon_plane)(const wk_plan *plan, v3 point) {
    return plan->on_screen
               ? v3_set(wk_scale(plan->camera->forward, -1))
               : v3_unit_or(WK_ISA(toward)(plan->eye, plan->perspective, point), v3_set(wk_zero()));
}

/// How far from the centre line ribs must not cross: well past the edge, since a rib that is
/// turned gains less on the one before. That eases off to
/// nothing for a ribbon so thin on screen that no fold in it would show.
WK_VECTOR vf WK_ISA(fold_reach)(const wk_pass *pass, vf half_width, vf pixel) {
    const vf shown = vf_mad(pixel, vf_set(-WK_UNSEEN_FOLD), half_width);
    const vf outer = vf_add(half_width, WK_ISA(fringe_of)(pass, pixel));
    return vf_max(vf_min(vf_mul(outer, vf_set(1.5f)), vf_mul(shown, vf_set(3))), vf_set(0));
}

/// Fills WK_TURN and WK_ROOM, and flags the segments that turn more than they have room to.
WK_VECTOR uint32_t WK_ISA(find_folds)(const wk_stroke *stroke) {
    const wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    uint32_t flagged = 0;
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const float *arms = at + WK_ARM * stride, *half_width = at + WK_HALF_WIDTH * stride;
        const v3 point = v3_load(at, stride), plane = WK_ISA(ribbon_plane)(stroke->plan, point);
        const v3 from = v3_load(arms, stride), to = v3_load(arms + 1, stride);
        // 3 sin / (2 + cos) is within 5% of the angle, up to a right one.
        const vf sine = v3_dot(v3_cross(from, to), plane);
        const vf turn = vf_div(vf_mul(sine, vf_set(3)), vf_add(v3_dot(from, to), vf_set(2)));
        const vf seen = v3_length(v3_cross(v3_sub(v3_load(at + 1, stride), point), plane));
        const float *pixel = at + WK_PIXEL * stride;
        const vf reach = // ribs cross only where both reach
            vf_min(WK_ISA(fold_reach)(stroke->pass, vf_load(half_width), vf_load(pixel)),
                   WK_ISA(fold_reach)(stroke->pass, vf_load(half_width + 1), vf_load(pixel + 1)));
        const uint32_t linked = ~(wk_breaks_at(rows, i) >> 1) & vf_live(count - 1 - i);
        const vm limited = vm_of(vf_less_bits(vf_set(0), reach) & linked);
        const vf room = vf_select(limited, vf_div(seen, reach), vf_set(WK_ENDLESS_ROOM));
        vf_store(at + WK_TURN * stride, vf_select(limited, turn, vf_set(0)));
        vf_store(at + WK_ROOM * stride, room);
        vf_store(at + WK_TURN_UP * stride, vf_set(0));
        vf_store(at + WK_TURN_DOWN * stride, vf_set(0));
        flagged = WK_ISA(flag_lanes)(rows, flagged, i, vf_less_bits(room, vf_abs(turn)) & linked);
    }
    return flagged;
}

/// Where a ribbon is wider than its bends, turns its arms less than the path turns.
WK_KERNEL WK_NOINLINE void WK_ISA(relieve_folds)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    const uint32_t flagged = WK_ISA(find_folds)(stroke);
    if (!flagged) {
        return;
    }
    wk_spread_turns(rows, flagged);
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const vf half =
            vf_mul(vf_sub(vf_load(at + WK_TURN_UP * stride), vf_load(at + WK_TURN_DOWN * stride)),
                   vf_set(0.25f));
        const vf squared = vf_mul(half, half);
        const vm turned = vf_less(vf_set(0), squared);
        if (!(vm_bits(turned) & vf_live(count - i))) {
            continue;
        }
        // With t the tangent of half the angle, its cosine and sine are as 1 - t^2 is to 2t.
        const vf t = vf_mul(
            half, vf_mad(squared, vf_mad(squared, vf_set(0.18f), vf_set(1.0f / 3)), vf_set(1)));
        const v3 arm = v3_load(at + WK_ARM * stride, stride);
        const v3 ahead = v3_cross(WK_ISA(ribbon_plane)(stroke->plan, v3_load(at, stride)), arm);
        const v3 swung =
            v3_along(v3_scale(arm, vf_sub(vf_set(1), vf_mul(t, t))), ahead, vf_add(t, t));
        v3_store(at + WK_ARM * stride, stride, v3_select(turned, v3_unit_or(swung, arm), arm));
    }
}

/// What finding a ribbon's arms carries from one vector to the next.
typedef struct vf_arms {
    v3 before;
    uint32_t flips;
    uint32_t unknown, may_fold; ///< not 0 if any lane so far was so
} vf_arms;

WK_VECTOR v3 WK_ISA(next_arms)(vf_arms *arms, const wk_stroke *stroke, const float *at,
                               size_t stride, uint32_t breaks, uint32_t live, vf half_width,
                               vf pixel) {
    const v3 point = v3_load(at, stride);
    const vf_side side =
        WK_ISA(side_of)(stroke->plan, point, WK_ISA(change_across)(at, stride, breaks));
    const vf cosine = v3_dot(side.unit, v3_previous(arms->before, side.unit));
    const uint32_t linked = ~breaks & live;
    const uint32_t wide = vf_less_bits(vf_mul(pixel, vf_set(WK_UNSEEN_FOLD)), half_width) & linked;
    if (wide) { // find_folds' test, squared: its turn squared is under 3 * (1 - cosine)
        const wk_plan *plan = stroke->plan;
        const v3 plane = plan->on_screen ? v3_set(plan->camera->forward)
                                         : WK_ISA(toward)(plan->eye, plan->perspective, point);
        const v3 seen = v3_cross(v3_sub(point, v3_load(at - 1, stride)), plane);
        const vf reach = WK_ISA(fold_reach)(stroke->pass, half_width, pixel);
        const vf swing =
            vf_mul(vf_mad(vf_abs(cosine), vf_set(-3), vf_set(3)), vf_mul(reach, reach));
        arms->may_fold |=
            vf_less_bits(v3_dot(seen, seen), vf_mul(swing, v3_dot(plane, plane))) & wide;
    }
    arms->before = side.unit;
    arms->unknown |= ~side.known & live;
    return WK_ISA(flip_sides)(side.unit, vf_less_bits(cosine, vf_set(0)) & linked, breaks,
                              &arms->flips);
}

WK_KERNEL void WK_ISA(ribbon_arms)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    vf_arms arms = {v3_set(wk_zero()), 0, 0, 0};
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        v3_store(at + WK_ARM * stride, stride,
                 WK_ISA(next_arms)(&arms, stroke, at, stride, wk_breaks_at(rows, i),
                                   vf_live(count - i), vf_load(at + WK_HALF_WIDTH * stride),
                                   vf_load(at + WK_PIXEL * stride)));
    }
    rows->channels |= WK_BITS3(WK_ARM);
    if (WK_UNLIKELY(arms.unknown)) {
        wk_borrow_sides(stroke->plan, rows, WK_ARM, true);
    }
    if (arms.may_fold | arms.unknown) {
        WK_ISA(relieve_folds)(stroke);
    }
}

/// Fills WK_SIDE and WK_SEEN_LENGTH.
WK_VECTOR void WK_ISA(segment_sides)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    const uint32_t count = rows->count - 1;
    // Seen end-on, a path that runs on ahead can look like a hairpin. Only a round join suits that;
    // with the others, each edge keeps to its side.
    const bool unfolds = stroke->plan->style->def.join != WAKE_JOIN_ROUND && !rows->traits.closed;
    v3 before = v3_set(wk_zero());
    uint32_t flips = 0, unknown = 0;
    for (uint32_t i = 0; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const uint32_t breaks = wk_breaks_at(rows, i), live = ~(breaks >> 1) & vf_live(count - i);
        const v3 point = v3_load(at, stride), step = v3_sub(v3_load(at + 1, stride), point);
        const vf_side side = WK_ISA(side_of)(stroke->plan, point, step);
        uint32_t hairpins =
            vf_less_bits(v3_dot(side.unit, v3_previous(before, side.unit)), vf_set(-0.875f)) &
            ~breaks & live;
        if (hairpins) {
            hairpins &= unfolds ? vf_less_bits(vf_set(0),
                                               v3_dot(step, v3_sub(point, v3_load(at - 1, stride))))
                                : 0;
        }
        before = side.unit;
        unknown |= ~side.known & live;
        v3_store(at + WK_SIDE * stride, stride,
                 WK_ISA(flip_sides)(side.unit, hairpins, breaks, &flips));
        vf_store(at + WK_SEEN_LENGTH * stride, vf_sqrt(vf_ratio(side.squared, side.eye_squared)));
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
                vf_clamp(vf_div(vf_mul(pixel, vf_set(8 * plan->arc_stray)), outer),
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
