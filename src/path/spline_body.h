// Refine: splines, a segment to a lane. Included once for each instruction set.
//
// A segment is the cubic p(t) = p0 + t * (chord + (1 - t) * mix(lead, lag, t)), where lead is its
// velocity at the start less the chord, and lag is the chord less its velocity at the end.
// A centre line is a centripetal Catmull-Rom spline. A blade's base and tip are each a spline in
// time, and the blade between them is then brought back to its length.

#define vf_joint WK_ISA(joint)
#define vf_cubic WK_ISA(cubic)

/// How a segment's velocity at one end follows from its own chord and its neighbour's.
typedef struct vf_joint {
    vm smooth;
    vf own, other;
} vf_joint;

typedef struct vf_cubic {
    v3 chord, lead, lag;
} vf_cubic;

WK_VECTOR void WK_ISA(find_spans)(wk_path *path, bool blade) {
    const size_t stride = path->stride;
    for (uint32_t i = 0, count = path->count; i < count; i += WK_LANES) {
        float *at = path->data + i;
        const vm broken = vm_of(wk_breaks_at(path, i) >> 1);
        vf move = v3_length(WK_ISA(step_at)(at, stride)), span;
        if (blade) {
            const float *base = at + WK_BASE * stride, *age = at + WK_AGE * stride;
            move = vf_add(move, v3_length(WK_ISA(step_at)(base, stride)));
            span = vf_sub(vf_load(age + 1), vf_load(age));
            vf_store(at + WK_SPLINE_REACH * stride,
                     v3_length(v3_sub(v3_load(at, stride), v3_load(base, stride))));
        } else {
            span = vf_sqrt(move);
        }
        vf_store(at + WK_SPLINE_MOVE * stride, vf_select(broken, vf_set(0), move));
        vf_store(at + WK_SPLINE_SPAN * stride, vf_select(broken, vf_set(0), span));
    }
    for (wk_channel channel = WK_SPLINE_SPAN; channel <= WK_SPLINE_MOVE; channel++) {
        float *values = wk_channel_of(path, channel);
        values[-1] = path->traits.closed ? values[path->count - 2] : 0;
    }
}

/// `toward` is -1 for the neighbour before the segment, and 1 for the one after.
WK_VECTOR vf_joint WK_ISA(joint_at)(const float *at, size_t stride, ptrdiff_t toward, bool blade) {
    const float *spans = at + WK_SPLINE_SPAN * stride, *moves = at + WK_SPLINE_MOVE * stride;
    const vf span = vf_load(spans), other_span = vf_load(spans + toward);
    const vf move = vf_load(moves), other_move = vf_load(moves + toward);
    uint32_t smooth = vf_less_bits(vf_set(1e-30f), vf_mul(vf_mul(span, other_span), other_move));
    if (blade) { // a far faster neighbour says nothing about this segment, and would make it loop
        smooth &=
            ~vf_less_bits(vf_mul(vf_mul(move, other_span), vf_set(8)), vf_mul(other_move, span));
    } else { // a turn of more than about 143 degrees stays sharp
        const vf both = v3_dot(WK_ISA(step_at)(at, stride), WK_ISA(step_at)(at + toward, stride));
        smooth &= vf_less_bits(vf_mul(vf_mul(move, other_move), vf_set(-0.8f)), both);
    }
    const vf weight = vf_div(span, vf_mul(other_span, vf_add(span, other_span)));
    vf_joint joint = {vm_of(smooth), vf_mul(weight, other_span), vf_mul(weight, span)};
    return joint;
}

WK_VECTOR vf_cubic WK_ISA(fit_cubic)(const float *x, float *to, size_t stride,
                                     const vf_joint *start, const vf_joint *end) {
    const v3 chord = WK_ISA(step_at)(x, stride);
    v3 lead =
        v3_sub(v3_scale(WK_ISA(step_at)(x - 1, stride), start->other), v3_scale(chord, start->own));
    v3 lag =
        v3_sub(v3_scale(chord, end->own), v3_scale(WK_ISA(step_at)(x + 1, stride), end->other));
    // A free end goes on bending as the other end does, so that arcs stay round to the last.
    lead = v3_select(start->smooth, lead, v3_select(end->smooth, lag, v3_set(wk_zero())));
    lag = v3_select(end->smooth, lag, lead);
    v3_store(to, stride, lead);
    v3_store(to + 3 * stride, stride, lag);
    vf_cubic cubic = {chord, lead, lag};
    return cubic;
}

/// A bound on the distance from a stroke to the cubic when it is drawn as one chord. With n chords
/// it is n^2 times less.
WK_VECTOR vf WK_ISA(error_of)(const vf_cubic *cubic, vf half_width) {
    // Lead and lag, split into their parts along the chord and their products across it.
    const vf length = v3_length(cubic->chord), scale = vf_ratio(vf_set(1), length),
             zero = vf_set(0);
    const vf lead = vf_mul(v3_dot(cubic->lead, cubic->chord), scale),
             lag = vf_mul(v3_dot(cubic->lag, cubic->chord), scale);
    const v3 lead_across = v3_sub(cubic->lead, v3_scale(cubic->chord, vf_mul(lead, scale)));
    const v3 lag_across = v3_sub(cubic->lag, v3_scale(cubic->chord, vf_mul(lag, scale)));
    const vf lead_lead = v3_dot(lead_across, lead_across), lag_lag = v3_dot(lag_across, lag_across);
    const vf lead_lag = v3_dot(lead_across, lag_across);
    // Half the acceleration is 2 * lead - lag at the start, and lead - 2 * lag at the end. Only its
    // part across a chord bends the curve off it, but shorter chords slant as the curve does.
    const vf across =
        vf_mad(vf_sub(vf_max(lead_lead, lag_lag), lead_lag), vf_set(4), vf_min(lead_lead, lag_lag));
    const vf along =
        vf_max(vf_abs(vf_sub(vf_add(lead, lead), lag)), vf_abs(vf_sub(vf_add(lag, lag), lead)));
    const vf start = vf_add(length, lead), end = vf_sub(length, lag),
             most = vf_max(lead_lead, lag_lag);
    const vf slant = vf_ratio(most, vf_add(vf_min(vf_mul(start, start), vf_mul(end, end)), most));
    const vf middle = vf_mad(vf_sqrt(slant), along, vf_sqrt(vf_max(across, zero)));
    return vf_mul(vf_mad(vf_add(half_width, half_width), slant, middle), vf_set(0.25f));
}

/// Whether error_of is surely within `allowed`, as it mostly is, for a fraction of its cost. Let b
/// be the longer of lead and lag. With a chord over 5 * b, the slant is under b^2 / (0.64 *
/// chord^2), which is under 1/16. Half the acceleration is under 3 * b, so the error at the middle
/// is under b.
WK_VECTOR uint32_t WK_ISA(is_nearly_straight)(const vf_cubic *cubic, vf half_width, vf allowed) {
    const vf most = vf_max(v3_dot(cubic->lead, cubic->lead), v3_dot(cubic->lag, cubic->lag)),
             chord = v3_dot(cubic->chord, cubic->chord);
    return vf_less_bits(vf_mul(most, vf_set(25)), chord) &
           vf_less_bits(vf_mul(most, half_width), vf_mul(chord, vf_sub(allowed, vf_sqrt(most))));
}

/// The error that a blade adds to that of its two ends' splines. Also stores its pivot: the place
/// along it that moves least.
WK_VECTOR vf WK_ISA(blade_error)(float *at, size_t stride, const vf_cubic *tip,
                                 const vf_cubic *base) {
    const v3 turn = v3_sub(tip->chord, base->chord);
    // A blade that only slides has no pivot, and rounding must not choose one.
    const vf damped = vf_mad(v3_dot(base->chord, base->chord), vf_set(1e-3f), v3_dot(turn, turn));
    const vf pivot = vf_clamp(vf_ratio(vf_negate(v3_dot(base->chord, turn)), damped),
                              WK_LEAST_PIVOT, WK_MOST_PIVOT);
    vf_store(at + WK_SPLINE_PIVOT * stride, pivot);
    // Halfway, the splines fall short of the blade's length, and each end makes up its share.
    const v3 first = v3_sub(v3_load(at, stride), v3_load(at + WK_BASE * stride, stride));
    const v3 bulge = v3_sub(v3_add(tip->lead, tip->lag), v3_add(base->lead, base->lag));
    const v3 halfway = v3_along(v3_along(first, turn, vf_set(0.5f)), bulge, vf_set(0.125f));
    const float *reach = at + WK_SPLINE_REACH * stride;
    const vf lack = vf_abs(vf_sub(vf_mul(vf_add(vf_load(reach), vf_load(reach + 1)), vf_set(0.5f)),
                                  v3_length(halfway)));
    const vf lever = vf_max(vf_abs(pivot), vf_sub(vf_set(1), pivot));
    return vf_mul(vf_add(lack, lack), lever);
}

/// False if no segment needs more than one chord.
WK_VECTOR bool WK_ISA(count_steps)(wk_path *path, const wk_tolerance *tolerance, bool blade) {
    const size_t stride = path->stride;
    const v3 slope = v3_set(tolerance->on_screen.normal);
    uint32_t divided = 0;
    WK_ISA(find_spans)(path, blade);
    for (uint32_t i = 0, count = path->count - 1; i < count; i += WK_LANES) {
        float *at = path->data + i;
        const vf_joint start = WK_ISA(joint_at)(at, stride, -1, blade),
                       end = WK_ISA(joint_at)(at, stride, 1, blade);
        const vf_cubic tip =
            WK_ISA(fit_cubic)(at, at + WK_SPLINE_TIP * stride, stride, &start, &end);
        const vf nearer =
            vf_add(v3_dot(v3_load(at, stride), slope), vf_min(v3_dot(tip.chord, slope), vf_set(0)));
        const vf allowed = vf_max(vf_add(nearer, vf_set(tolerance->on_screen.offset)),
                                  vf_set(tolerance->distance));
        const uint32_t live = ~(wk_breaks_at(path, i) >> 1) & vf_live(count - i);
        const vf half_width = vf_set(blade ? 0 : tolerance->half_width);
        vf error = vf_set(0);
        if (blade) {
            const vf_cubic base = WK_ISA(fit_cubic)(
                at + WK_BASE * stride, at + WK_SPLINE_BASE * stride, stride, &start, &end);
            error = WK_ISA(blade_error)(at, stride, &tip, &base);
            const vf left = vf_sub(allowed, error);
            if (live & ~(WK_ISA(is_nearly_straight)(&tip, half_width, left) &
                         WK_ISA(is_nearly_straight)(&base, half_width, left))) {
                error = vf_add(error, vf_max(WK_ISA(error_of)(&tip, half_width),
                                             WK_ISA(error_of)(&base, half_width)));
            }
        } else if (live & ~WK_ISA(is_nearly_straight)(&tip, half_width, allowed)) {
            error = WK_ISA(error_of)(&tip, half_width);
        }
        const uint32_t more = vf_less_bits(allowed, error) & live;
        vf steps = vf_set(1);
        if (more) {
            const vf wanted =
                vf_clamp(vf_sqrt(vf_div(error, allowed)), 1, WK_MOST_SPLINE_STEPS - 1);
            steps = vf_select(vm_of(more), vf_add(vi_to_float(vi_truncate(wanted)), steps), steps);
        }
        vf_store(at + WK_SPLINE_STEPS * stride, steps);
        divided |= more;
    }
    return divided != 0;
}

WK_KERNEL bool WK_ISA(fit_spline)(wk_path *path, const wk_tolerance *tolerance, wk_places *places) {
    if (wk_path_has(path, WK_BASE) ? !WK_ISA(count_steps)(path, tolerance, true)
                                   : !WK_ISA(count_steps)(path, tolerance, false)) {
        return false;
    }
    float *steps = wk_channel_of(path, WK_SPLINE_STEPS);
    steps[path->count - 1] = 1;
    wk_places_clear(places);
    for (uint32_t piece = 0; piece < path->piece_count; piece++) {
        const wk_piece points = wk_piece_at(path, piece);
        wk_places_begin_piece(places);
        for (uint32_t i = points.first; i <= points.last;) {
            const uint32_t end = wk_min_u32(i + 64, points.last + 1);
            if (!wk_places_fit(places, (uint64_t)(end - i) * WK_MOST_SPLINE_STEPS)) {
                return true;
            }
            float *segments = (float *)(void *)places->segments, *shares = places->shares;
            uint32_t count = places->count;
            for (; i < end; i++) {
                const uint32_t chords = (uint32_t)steps[i];
                const vf step = vf_set(1 / steps[i]);
                vf number = vf_lanes();
                for (uint32_t k = 0; k < chords;
                     k += WK_LANES, number = vf_add(number, vf_set(WK_LANES))) {
                    vf_store(segments + count + k, vi_set(i));
                    vf_store(shares + count + k, vf_mul(number, step));
                }
                count += chords;
            }
            places->count = count;
        }
    }
    return true;
}

WK_VECTOR v3 WK_ISA(gather_point)(const float *x, size_t stride, vg at) {
    v3 r = {vf_gather(x, at), vf_gather(x + stride, at), vf_gather(x + 2 * stride, at)};
    return r;
}

WK_VECTOR v3 WK_ISA(onto_cubic)(v3 on_chord, const float *cubic, size_t stride, vg at, vf t) {
    const v3 lead = WK_ISA(gather_point)(cubic, stride, at),
             lag = WK_ISA(gather_point)(cubic + 3 * stride, stride, at);
    return v3_along(on_chord, v3_along(lead, v3_sub(lag, lead), t),
                    vf_mul(t, vf_sub(vf_set(1), t)));
}

WK_KERNEL void WK_ISA(bend)(wk_path *to, const wk_path *from, const wk_places *places) {
    const size_t stride = to->stride;
    for (uint32_t i = 0, count = places->count; i < count; i += WK_LANES) {
        const vf t = vf_load(places->shares + i);
        const vm between = vf_less(vf_set(0), t);
        if (!(vm_bits(between) & vf_live(count - i))) {
            continue;
        }
        const vg at = vg_of(places->segments + i);
        const v3 on_chord = v3_load(to->data + i, stride);
        v3 tip =
            WK_ISA(onto_cubic)(on_chord, wk_channel_of(from, WK_SPLINE_TIP), from->stride, at, t);
        if (wk_path_has(from, WK_BASE)) {
            float *bases = wk_channel_of(to, WK_BASE) + i;
            const v3 straight = v3_load(bases, stride);
            v3 base = WK_ISA(onto_cubic)(straight, wk_channel_of(from, WK_SPLINE_BASE),
                                         from->stride, at, t);
            // The pivot stays on its spline, which is exact for a pure rotation.
            const v3 shrunk = v3_sub(tip, base);
            const vf length = WK_ISA(value_at)(wk_channel_of(from, WK_SPLINE_REACH), at, t);
            const v3 reach = v3_scale(v3_unit_or(shrunk, v3_set(wk_zero())), length);
            base = v3_along(base, v3_sub(shrunk, reach),
                            vf_gather(wk_channel_of(from, WK_SPLINE_PIVOT), at));
            tip = v3_add(base, reach);
            v3_store(bases, stride, v3_select(between, v3_confine(base), straight));
        }
        v3_store(to->data + i, stride, v3_select(between, v3_confine(tip), on_chord));
    }
}
