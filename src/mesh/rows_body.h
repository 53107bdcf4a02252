// What the vector loops over rows share. Included once for each instruction set.

/// Appends the points that have a bit, counted from point i, to a list. Returns its new length.
WK_VECTOR uint32_t WK_ISA(flag_lanes)(const wk_path *path, uint32_t count, uint32_t i,
                                      uint32_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        wk_integers_of(path, WK_FLAGGED)[count++] = i + wk_lowest_bit(lanes);
    }
    return count;
}

/// Loads three channels at the point before. At a break it loads the point's own values.
WK_VECTOR v3 WK_ISA(before_or_own)(const float *x, size_t stride, uint32_t breaks) {
    return v3_select(vm_of(breaks), v3_load(x, stride), v3_load(x - 1, stride));
}

/// The change in three channels from the point before to the point after.
WK_VECTOR v3 WK_ISA(change_across)(const float *x, size_t stride, uint32_t breaks) {
    return v3_sub(v3_select(vm_of(breaks >> 1), v3_load(x, stride), v3_load(x + 1, stride)),
                  WK_ISA(before_or_own)(x, stride, breaks));
}

WK_VECTOR vf WK_ISA(source_at)(const wk_source *source, const float *at, size_t stride) {
    return vf_mad(vf_load(at + source->channel * stride), vf_set(source->scale),
                  vf_set(source->offset));
}

WK_VECTOR vf WK_ISA(along_at)(const wk_source *along, const float *at, size_t stride) {
    return vf_saturate(vf_mul(vf_load(at + along->channel * stride), vf_set(along->scale)));
}

WK_VECTOR vf WK_ISA(plane_at)(const wk_plane *plane, v3 p) {
    return vf_add(v3_dot(p, v3_set(plane->normal)), vf_set(plane->offset));
}

/// As wk_pixel_size.
WK_VECTOR vf WK_ISA(pixel_at)(const wk_plane *pixel, v3 p) {
    return vf_max(WK_ISA(plane_at)(pixel, p), vf_set(0));
}

WK_VECTOR v3 WK_ISA(toward)(wake_vec3 eye, float perspective, v3 p) {
    return v3_sub(v3_set(eye), v3_scale(p, vf_set(perspective)));
}

/// As wk_outer_radius, less the half-width.
WK_VECTOR vf WK_ISA(fringe_of)(const wk_pass *pass, vf pixel) {
    return vf_mad(pixel, vf_set(pass->fringe_pixels), vf_set(pass->fringe_units));
}

WK_VECTOR vf WK_ISA(fringe_at)(const wk_pass *pass, const float *at, size_t stride) {
    return WK_ISA(fringe_of)(pass, vf_load(at + WK_PIXEL * stride));
}

/// Two unit vectors at right angles to a unit axis and to each other, with no branch.
WK_VECTOR void WK_ISA(basis_of)(v3 axis, v3 *first, v3 *second) {
    const vf one = vf_set(1), sign = vf_select(vf_less(axis.z, vf_set(0)), vf_set(-1), one);
    const vf k = vf_div(vf_set(-1), vf_add(sign, axis.z)), xy = vf_mul(vf_mul(axis.x, axis.y), k);
    const vf signed_x = vf_mul(sign, axis.x);
    const v3 a = {vf_mad(vf_mul(signed_x, axis.x), k, one), vf_mul(sign, xy), vf_negate(signed_x)};
    const v3 b = {xy, vf_mad(vf_mul(axis.y, axis.y), k, sign), vf_negate(axis.y)};
    *first = a;
    *second = b;
}

WK_KERNEL void WK_ISA(find_normals)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const wk_plan *plan = stroke->plan;
    const size_t stride = rows->stride;
    const bool faces_eye = stroke->shape == WK_SHAPE_RIBBON || stroke->shape == WK_SHAPE_JOINED;
    const v3 zero = v3_set(wk_zero());
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const v3 arm = v3_load(at + WK_ARM * stride, stride);
        const v3 facing = WK_ISA(toward)(plan->eye, plan->perspective, v3_load(at, stride));
        const v3 change = WK_ISA(change_across)(at, stride, wk_breaks_at(rows, i));
        v3 tangent = v3_unit_or(change, zero), normal = v3_unit_or(v3_cross(arm, change), zero);
        const vm lost = vf_less(v3_dot(normal, normal), vf_set(0.5f));
        if (WK_UNLIKELY(vm_bits(lost) & vf_live(count - i))) { // at rest, or turning straight back
            v3 any, other;
            normal = v3_select(lost, v3_unit_or(facing, v3_set(wk_vec(0, 0, 1))), normal);
            WK_ISA(basis_of)(normal, &any, &other);
            tangent = v3_select(vf_less(v3_dot(tangent, tangent), vf_set(0.5f)),
                                v3_unit_or(v3_cross(normal, arm), any), tangent);
        }
        if (faces_eye) {
            normal =
                v3_select(vf_less(v3_dot(normal, facing), vf_set(0)), v3_sub(zero, normal), normal);
        }
        v3_store(at + WK_TANGENT * stride, stride, tangent);
        v3_store(at + WK_NORMAL * stride, stride, normal);
    }
    rows->channels |= WK_BITS3(WK_TANGENT) | WK_BITS3(WK_NORMAL);
}

WK_KERNEL void WK_ISA(free_arms)(wk_path *rows) {
    const size_t stride = rows->stride;
    if (wk_path_has(rows, WK_MIN_ARM)) {
        return;
    }
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i, *other = at + WK_ARM_CHANNELS * stride;
        v3_store(at + WK_MIN_ARM * stride, stride,
                 v3_sub(v3_set(wk_zero()), v3_load(at + WK_ARM * stride, stride)));
        vf_store(at + WK_SIGN * stride, vf_set(1));
        vf_store(other + WK_SIGN * stride, vf_set(-1));
        vf_store(at + WK_SLIDE * stride, vf_set(0));
        vf_store(other + WK_SLIDE * stride, vf_set(0));
    }
    rows->channels |= (WK_BIT(2 * WK_ARM_CHANNELS) - 1) << WK_ARM;
}

WK_KERNEL void WK_ISA(repeat_row)(wk_path *rows, uint32_t row, uint32_t count) {
    const size_t stride = rows->stride, first = rows->count;
    float *data = rows->data;
    for (uint32_t i = 0; i < count; i += WK_LANES) {
        for (uint64_t left = rows->channels; left; left &= left - 1) {
            float *values = data + wk_lowest_bit(left) * stride;
            vf_store(values + first + i, vf_set(values[row]));
        }
    }
    rows->count += count;
    wk_path_end_piece(rows);
}

/// The sine of an angle from 0 to a quarter turn, given as a share of that.
WK_VECTOR vf WK_ISA(quarter_sine)(vf share) {
    const vf x = vf_mul(share, vf_set((float)WK_PI / 2)), q = vf_mul(x, x);
    const vf tail =
        vf_mad(vf_mad(q, vf_set(2.6e-6f), vf_set(-1.98066e-4f)), q, vf_set(8.333017e-3f));
    return vf_mul(x, vf_mad(vf_mad(tail, q, vf_set(-0.16666657f)), q, vf_set(1)));
}

WK_KERNEL void WK_ISA(add_fan)(wk_path *rows, uint32_t row, uint32_t steps, wake_vec3 side,
                               wake_vec3 outward, float sign) {
    const float hub_offset = 0.02f;
    const size_t stride = rows->stride;
    float *at = rows->data + rows->count;
    WK_ISA(repeat_row)(rows, row, steps + 2);
    for (uint32_t i = 0; i < steps + 2; i += WK_LANES, at += WK_LANES) {
        const vf share = vf_div(vf_add(vf_lanes(), vf_set((float)i - 1)), vf_set((float)steps)),
                 zero = vf_set(0);
        const vm is_hub = vf_less(share, zero);
        const vf sine = vf_select(is_hub, vf_set(hub_offset), WK_ISA(quarter_sine)(share));
        // The first row must have the very arms of the stroke's end.
        const vf cosine =
            vf_select(vf_less(zero, share), WK_ISA(quarter_sine)(vf_sub(vf_set(1), share)),
                      vf_select(is_hub, zero, vf_set(1)));
        const v3 ahead = v3_scale(v3_set(outward), sine), spread = v3_scale(v3_set(side), cosine);
        const vf edge = vf_select(is_hub, zero, vf_set(sign)), slide = vf_mul(sine, vf_set(sign));
        float *other = at + WK_ARM_CHANNELS * stride;
        v3_store(at + WK_ARM * stride, stride, v3_add(ahead, spread));
        v3_store(other + WK_ARM * stride, stride, v3_sub(ahead, spread));
        vf_store(at + WK_SIGN * stride, edge);
        vf_store(other + WK_SIGN * stride, vf_negate(edge));
        vf_store(at + WK_SLIDE * stride, slide);
        vf_store(other + WK_SLIDE * stride, slide);
    }
}
