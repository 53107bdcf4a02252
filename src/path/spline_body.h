// Fits a centripetal Catmull-Rom spline, a segment to a lane. Included once for each
// instruction set. Queries see its result, so it uses only exact operations.

/// The spline's velocity where `chord` meets its neighbour, in units of the chord's own
/// parameter. `joined` is false at an end of the path and at a reversal, which stays sharp.
WK_VECTOR v3 WK_ISA(velocity_beside)(v3 chord, vf length, v3 neighbor, vm *joined) {
    const vf reversal = vf_set(-0.8f); // the cosine of about 143 degrees
    vf other = vf_sqrt(v3_dot(neighbor, neighbor)), inner = vf_sqrt(length), outer = vf_sqrt(other);
    vf product = vf_mul(length, other);
    *joined = vf_less(
        vf_select(vf_less(vf_set(1e-30f), product), vf_mul(reversal, product), vf_set(FLT_MAX)),
        v3_dot(chord, neighbor));
    vf weight = vf_div(inner, vf_add(inner, outer));
    return v3_add(v3_scale(chord, vf_sub(vf_set(1), weight)),
                  v3_scale(neighbor, vf_div(vf_mul(weight, inner), outer)));
}

WK_VECTOR v3 WK_ISA(direction_of)(v3 a) {
    return v3_scale(a, vf_div(vf_set(1), vf_sqrt(vf_max(v3_dot(a, a), vf_set(1e-30f)))));
}

WK_VECTOR vf WK_ISA(squared_across)(v3 a, v3 axis) {
    v3 across = v3_sub(a, v3_scale(axis, v3_dot(a, axis)));
    return v3_dot(across, across);
}

/// A bound on how far a stroke's edges stray from the curve when it is drawn as one chord.
/// With n chords it is n^2 times less.
WK_VECTOR vf WK_ISA(stray_of)(v3 chord, v3 start, v3 end, vf half_width) {
    const v3 axis = WK_ISA(direction_of)(chord), leaving = WK_ISA(direction_of)(start),
             arriving = WK_ISA(direction_of)(end);
    const v3 excess = v3_sub(v3_add(start, end), v3_scale(chord, vf_set(3)));
    const v3 first = v3_add(excess, start),
             last = v3_add(excess, end); // half the acceleration at each end
    // Only acceleration across a chord bends the curve off it, but shorter chords turn as the curve
    // does.
    vf across =
        vf_sqrt(vf_max(WK_ISA(squared_across)(first, axis), WK_ISA(squared_across)(last, axis)));
    vf along = vf_max(vf_abs(v3_dot(first, axis)), vf_abs(v3_dot(last, axis)));
    vf slant = vf_sqrt(
        vf_max(WK_ISA(squared_across)(leaving, axis), WK_ISA(squared_across)(arriving, axis)));
    const v3 turn = v3_sub(leaving, arriving);
    vf outer_edge = vf_mul(vf_mul(half_width, v3_dot(turn, turn)), vf_set(0.5f));
    return vf_mul(vf_add(vf_add(across, vf_mul(slant, along)), outer_edge), vf_set(0.25f));
}

WK_VECTOR vf WK_ISA(tolerance_for)(const wk_tracer *tracer, v3 from, v3 to) {
    if (!tracer->camera) {
        return vf_set(tracer->smoothing);
    }
    const wk_plane *pixel = &tracer->camera->pixel;
    const v3 slope = v3_set(&pixel->normal.x);
    vf size = vf_add(vf_min(v3_dot(from, slope), v3_dot(to, slope)), vf_set(pixel->offset));
    return vf_max(vf_mul(size, vf_set(tracer->camera->smoothing_pixels)),
                  vf_set(tracer->smoothing));
}

WK_TARGET static void WK_ISA(fit_spline)(wk_path *path, const wk_tracer *tracer) {
    const size_t stride = path->stride;
    const bool in_world = tracer->style->def.width_unit == WAKE_WIDTH_WORLD;
    const vf half_width =
        vf_set(in_world ? tracer->style->half_width * path->traits.width_scale : 0);
    for (uint32_t i = 0; i + 1 < path->count; i += WK_LANES) {
        const float *x = path->data + i;
        const v3 from = v3_load(x, stride), to = v3_load(x + 1, stride), chord = v3_sub(to, from),
                 twice = v3_add(chord, chord);
        const vf length = vf_sqrt(v3_dot(chord, chord));
        vm before, after;
        v3 start =
            WK_ISA(velocity_beside)(chord, length, v3_sub(from, v3_load(x - 1, stride)), &before);
        v3 end = WK_ISA(velocity_beside)(chord, length, v3_sub(v3_load(x + 2, stride), to), &after);
        // A free end goes on bending as the other end does, so that arcs stay round to the last.
        start = v3_select(before, start, v3_sub(twice, v3_select(after, end, chord)));
        end = v3_select(after, end, v3_sub(twice, start));
        v3_store(wk_channel_of(path, WK_START_VELOCITY) + i, stride, start);
        v3_store(wk_channel_of(path, WK_END_VELOCITY) + i, stride, end);
        vf stray = WK_ISA(stray_of)(chord, start, end, half_width);
        vf_store(wk_channel_of(path, WK_STEPS) + i,
                 vf_sqrt(vf_div(stray, WK_ISA(tolerance_for)(tracer, from, to))));
    }
}
