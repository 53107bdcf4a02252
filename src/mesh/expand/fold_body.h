// Expand: where a ribbon is wider than its bends, turns its arms less than its path turns, so that
// its ribs do not cross. Included once for each instruction set.

/// A normal of the ribbon's plane, of any length.
WK_VECTOR v3 WK_ISA(ribbon_plane)(const wk_plan *plan, v3 point) {
    return plan->on_screen ? v3_set(wk_scale(plan->camera->forward, -1))
                           : WK_ISA(toward)(plan->eye, plan->perspective, point);
}

WK_VECTOR vf WK_ISA(inverse_length)(v3 a) {
    return vf_div(vf_set(1), vf_sqrt(vf_max(v3_dot(a, a), vf_set(1e-30f))));
}

/// How far from the centre line ribs must not cross: well past the edge, since a rib that is turned
/// gains less on the one before. That eases off to nothing for a ribbon so thin on screen that no
/// fold in it would show.
WK_VECTOR vf WK_ISA(fold_reach)(const wk_pass *pass, const float *at, size_t stride) {
    const vf half_width = vf_load(at + WK_HALF_WIDTH * stride),
             pixel = vf_load(at + WK_PIXEL * stride);
    const vf shown = vf_mad(pixel, vf_set(-WK_UNSEEN_FOLD), half_width);
    const vf outer = vf_add(half_width, WK_ISA(fringe_of)(pass, pixel));
    return vf_min(vf_mul(outer, vf_set(1.5f)), vf_mul(shown, vf_set(3)));
}

/// The range of segments that may fold, in whole vectors. It is a conservative form of the test in
/// find_folds, with both sides squared: the turn squared is under 3 * (1 - cosine). The range is
/// empty if there is none.
WK_VECTOR wk_range WK_ISA(find_tight_range)(const wk_stroke *stroke) {
    const wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    wk_range range = {UINT32_MAX, 0};
    for (uint32_t i = 0, count = rows->count - 1; i < count; i += WK_LANES) {
        const float *at = rows->data + i, *arms = at + WK_ARM * stride;
        const vf reach = WK_ISA(fold_reach)(stroke->pass, at, stride);
        const uint32_t wide = vf_less_bits(vf_set(0), reach) & vf_live(count - i);
        if (!wide) {
            continue;
        }
        const v3 point = v3_load(at, stride), plane = WK_ISA(ribbon_plane)(stroke->plan, point);
        const v3 seen = v3_cross(v3_sub(v3_load(at + 1, stride), point), plane);
        const vf cosine = v3_dot(v3_load(arms, stride), v3_load(arms + 1, stride));
        const vf swing = vf_mul(vf_mad(cosine, vf_set(-3), vf_set(3.00001f)), vf_mul(reach, reach));
        const bool tight = wide & ~(wk_breaks_at(rows, i) >> 1) &
                           vf_less_bits(v3_dot(seen, seen), vf_mul(swing, v3_dot(plane, plane)));
        range.first = wk_min_u32(range.first, tight ? i : UINT32_MAX);
        range.end = tight ? i + WK_LANES : range.end;
    }
    return range;
}

/// Fills WK_TURN and WK_ROOM, and flags the segments that turn more than they have room to.
WK_VECTOR uint32_t WK_ISA(find_folds)(const wk_stroke *stroke, wk_range segments) {
    const wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    uint32_t flagged = 0;
    for (uint32_t i = segments.first; i <= segments.end; i += WK_LANES) {
        vf_store(wk_channel_of(rows, WK_TURN_UP) + i, vf_set(0));
        vf_store(wk_channel_of(rows, WK_TURN_DOWN) + i, vf_set(0));
    }
    for (uint32_t i = segments.first; i < segments.end; i += WK_LANES) {
        float *at = rows->data + i;
        const float *arms = at + WK_ARM * stride;
        const v3 point = v3_load(at, stride), plane = WK_ISA(ribbon_plane)(stroke->plan, point);
        const vf to_unit = WK_ISA(inverse_length)(plane);
        const vf seen = v3_length(v3_cross(v3_sub(v3_load(at + 1, stride), point), plane));
        const v3 from = v3_load(arms, stride), to = v3_load(arms + 1, stride);
        // 3 sin / (2 + cos) is within 5% of the angle, up to 90 degrees.
        const vf turn = vf_mul(vf_div(vf_mul(v3_dot(v3_cross(from, to), plane), vf_set(3)),
                                      vf_add(v3_dot(from, to), vf_set(2))),
                               to_unit);
        const vf reach = // ribs cross only where both reach
            vf_min(WK_ISA(fold_reach)(stroke->pass, at, stride),
                   WK_ISA(fold_reach)(stroke->pass, at + 1, stride));
        const uint32_t limited = vf_less_bits(vf_set(0), reach) & ~(wk_breaks_at(rows, i) >> 1) &
                                 vf_live(segments.end - i);
        const vf room = vf_mul(vf_div(seen, reach), to_unit);
        vf_store(at + WK_TURN * stride, vf_select(vm_of(limited), turn, vf_set(0)));
        vf_store(at + WK_ROOM * stride, vf_select(vm_of(limited), room, vf_set(WK_ENDLESS_ROOM)));
        flagged = WK_ISA(flag_lanes)(rows, flagged, i, vf_less_bits(room, vf_abs(turn)) & limited);
    }
    return flagged;
}

WK_VECTOR void WK_ISA(turn_arms)(const wk_stroke *stroke, wk_range points) {
    const size_t stride = stroke->rows->stride;
    for (uint32_t i = points.first / WK_LANES * WK_LANES; i < points.end; i += WK_LANES) {
        float *at = stroke->rows->data + i;
        const vf half =
            vf_mul(vf_sub(vf_load(at + WK_TURN_UP * stride), vf_load(at + WK_TURN_DOWN * stride)),
                   vf_set(0.25f));
        const vf squared = vf_mul(half, half);
        // With t the tangent of half the angle, its cosine and sine are 1 - t^2 and 2t over 1 +
        // t^2.
        const vf t = vf_mul(
            half, vf_mad(squared, vf_mad(squared, vf_set(0.18f), vf_set(1.0f / 3)), vf_set(1)));
        const vf scale = vf_div(vf_set(2), vf_mad(t, t, vf_set(1)));
        const v3 arm = v3_load(at + WK_ARM * stride, stride);
        const v3 plane = WK_ISA(ribbon_plane)(stroke->plan, v3_load(at, stride));
        const v3 swung = v3_along(v3_scale(arm, vf_sub(scale, vf_set(1))), v3_cross(plane, arm),
                                  vf_mul(vf_mul(t, scale), WK_ISA(inverse_length)(plane)));
        v3_store(at + WK_ARM * stride, stride, v3_select(vf_less(vf_set(0), squared), swung, arm));
    }
}

WK_KERNEL WK_NOINLINE void WK_ISA(relieve_folds)(const wk_stroke *stroke) {
    const wk_range all = {0, stroke->rows->count - 1};
    wk_range segments = WK_ISA(find_tight_range)(stroke), turned;
    if (!segments.end) {
        return;
    }
    // Most turns are spread over a few segments, so only those near a fold are measured at first.
    segments.first -= wk_min_u32(segments.first, WK_LANES);
    segments.end = wk_min_u32(segments.end + WK_LANES, all.end);
    segments = stroke->rows->traits.closed ? all : segments;
    for (uint32_t flagged; (flagged = WK_ISA(find_folds)(stroke, segments)); segments = all) {
        if (wk_spread_turns(stroke->rows, segments, flagged, &turned)) {
            WK_ISA(turn_arms)(stroke, turned);
            return;
        }
    }
}
