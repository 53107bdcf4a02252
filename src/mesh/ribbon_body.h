// Expand: the arms of ribbons that face the eye. Included once for each instruction set.

#define vf_side WK_ISA(side)

typedef struct vf_side {
    v3 across;      ///< the cross product of the tangent and the way to the eye
    vf squared;     ///< its length
    vf end_on;      ///< their dot product, squared
    vf scale;       ///< that makes it a unit vector, or 0 where there is no telling
    uint32_t known; ///< a bit for each lane where there is
} vf_side;

WK_VECTOR vf_side WK_ISA(side_of)(const wk_plan *plan, v3 to_eye, v3 tangent, bool on_screen) {
    vf_side side;
    side.across = v3_cross(tangent, to_eye);
    if (on_screen) {
        const v3 forward = v3_set(plan->camera->forward);
        side.across = v3_sub(side.across, v3_scale(forward, v3_dot(side.across, forward)));
    }
    const vf toward = v3_dot(tangent, to_eye);
    side.squared = vf_min(v3_dot(side.across, side.across), vf_set(1e38f));
    side.end_on = vf_mul(toward, toward);
    // Within a milliradian of end-on, the side is mostly rounding error.
    const vm known = vf_less(vf_mad(side.end_on, vf_set(1e-6f), vf_set(1e-30f)), side.squared);
    side.scale = vf_select(known, vf_div(vf_set(1), vf_sqrt(side.squared)), vf_set(0));
    side.known = vm_bits(known);
    return side;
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

/// A generous form of find_folds' test, with both sides squared: its turn squared is under
/// 3 * (1 - cosine). `plane` is any normal of the ribbon's plane.
WK_VECTOR uint32_t WK_ISA(may_fold)(v3 plane, v3 step, vf cosine, vf reach) {
    const v3 seen = v3_cross(step, plane);
    const vf swing = vf_mul(vf_mad(vf_abs(cosine), vf_set(-3), vf_set(3)), vf_mul(reach, reach));
    return vf_less_bits(v3_dot(seen, seen), vf_mul(swing, v3_dot(plane, plane)));
}

/// Compiled twice: with `even`, the width is a straight blend in the world's units.
WK_VECTOR void WK_ISA(find_ribbon_arms)(const wk_stroke *stroke, bool even) {
    wk_path *rows = stroke->rows;
    const wk_plan *plan = stroke->plan;
    const size_t stride = rows->stride;
    const uint32_t *all_breaks = wk_integers_of(rows, WK_BREAKS);
    const vf_widths widths = WK_ISA(widths_of)(stroke, even);
    const float *alongs = wk_channel_of(rows, rows->traits.along.channel);
    const vf along_scale = vf_set(rows->traits.along.scale);
    float *data = rows->data;
    v3 before = v3_set(wk_zero());
    vf scale_before = vf_set(0);
    uint32_t flips = 0, known = 0, unknown = 0, folds = 0;
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = data + i;
        const uint32_t breaks = all_breaks[i / 16] >> i % 16, live = vf_live(count - i);
        const v3 point = v3_load(at, stride), previous = WK_ISA(before_or_own)(at, stride, breaks);
        const v3 next = v3_select(vm_of(breaks >> 1), point, v3_load(at + 1, stride));
        const v3 to_eye = WK_ISA(toward)(plan->eye, plan->perspective, point);
        const bool on_screen = !even && plan->on_screen;
        const vf_side side = WK_ISA(side_of)(plan, to_eye, v3_sub(next, previous), on_screen);
        // From the sides as they are, so that the signs need not wait for the division.
        const vf agreement = v3_dot(side.across, v3_previous(before, side.across));
        const uint32_t linked = ~breaks & live,
                       both_known = side.known & (side.known << 1 | known >> (WK_LANES - 1));
        const vf sign = WK_ISA(flip_signs)(vf_less_bits(agreement, vf_set(0)) & linked & both_known,
                                           breaks, &flips);
        v3_store(at + WK_ARM * stride, stride, v3_scale(side.across, vf_mul(side.scale, sign)));

        const vf pixel = WK_ISA(pixel_at)(&widths, point);
        const vf half_width = WK_ISA(half_width_at)(
            &widths, at, stride, vf_saturate(vf_mul(vf_load(alongs + i), along_scale)), pixel);
        vf_store(at + WK_HALF_WIDTH * stride, half_width);
        vf_store(at + WK_PIXEL * stride, pixel);
        const uint32_t wide =
            vf_less_bits(vf_mul(pixel, vf_set(WK_UNSEEN_FOLD)), half_width) & linked;
        if (wide) {
            const vf scale = vf_mul(side.scale, vf_previous(scale_before, side.scale));
            folds |= wide & WK_ISA(may_fold)(on_screen ? v3_set(plan->camera->forward) : to_eye,
                                             v3_sub(point, previous), vf_mul(agreement, scale),
                                             WK_ISA(fold_reach)(stroke->pass, half_width, pixel));
        }
        before = side.across;
        scale_before = side.scale;
        known = side.known;
        unknown |= ~known & live;
    }
    rows->channels = (rows->channels & ~WK_BIT(WK_WIDTH)) | WK_BIT(WK_HALF_WIDTH) |
                     WK_BIT(WK_PIXEL) | WK_BITS3(WK_ARM);
    if (WK_UNLIKELY(unknown)) {
        wk_borrow_sides(plan, rows, WK_ARM, true);
    }
    if (folds | unknown) {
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
        const v3 to_eye = WK_ISA(toward)(plan->eye, plan->perspective, point);
        const vf_side side = WK_ISA(side_of)(plan, to_eye, step, plan->on_screen);
        const v3 unit = v3_scale(side.across, side.scale);
        const uint32_t hairpins =
            vf_less_bits(v3_dot(unit, v3_previous(before, unit)), vf_set(-0.875f)) &
            vf_less_bits(vf_set(0), v3_dot(step, v3_sub(point, v3_load(at - 1, stride)))) &
            ~breaks & live & unfolds;
        before = unit;
        unknown |= ~side.known & live;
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
