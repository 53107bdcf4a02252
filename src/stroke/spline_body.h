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

/// The squared length of the part of `bend` that is across the chord.
WK_VECTOR vf WK_ISA(bend_across)(v3 bend, v3 chord, vf per_length_squared) {
    v3 across = v3_sub(bend, v3_scale(chord, vf_mul(v3_dot(bend, chord), per_length_squared)));
    return v3_dot(across, across);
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
    for (uint32_t i = 0; i + 1 < path->count; i += WK_LANES) {
        const float *x = path->data + i;
        const v3 from = v3_load(x, stride), to = v3_load(x + 1, stride), chord = v3_sub(to, from),
                 twice = v3_add(chord, chord);
        const vf squared = v3_dot(chord, chord), length = vf_sqrt(squared);
        vm before, after;
        v3 start =
            WK_ISA(velocity_beside)(chord, length, v3_sub(from, v3_load(x - 1, stride)), &before);
        v3 end = WK_ISA(velocity_beside)(chord, length, v3_sub(v3_load(x + 2, stride), to), &after);
        // A free end goes on bending as the other end does, so that arcs stay round to the last.
        start = v3_select(before, start, v3_sub(twice, v3_select(after, end, chord)));
        end = v3_select(after, end, v3_sub(twice, start));
        v3_store(wk_channel_of(path, WK_START_VELOCITY) + i, stride, start);
        v3_store(wk_channel_of(path, WK_END_VELOCITY) + i, stride, end);
        // A chord strays by at most an eighth of the greatest acceleration across it, and n chords
        // n^2 times less.
        const v3 both = v3_add(start, end);
        const vf per_squared = vf_div(vf_set(1), vf_max(squared, vf_set(1e-30f)));
        vf bend = vf_max(WK_ISA(bend_across)(v3_add(both, start), chord, per_squared),
                         WK_ISA(bend_across)(v3_add(both, end), chord, per_squared));
        vf stray = vf_mul(vf_sqrt(bend), vf_set(0.25f));
        vf_store(wk_channel_of(path, WK_STEPS) + i,
                 vf_sqrt(vf_div(stray, WK_ISA(tolerance_for)(tracer, from, to))));
    }
}
