// Refine: keeps a blade that is nearly still, and trembles, from folding by a pixel or two.
// Included once for each instruction set.
//
// Such a fold draws a few pixels three times, which shows as bright specks. Think of an end's
// sideways position on screen as a function along the path. Filling its dips makes it monotonic,
// and so does cutting off its peaks. Half of each correction gives their mean. A little more than
// half is used, so that no triangle is thin enough for rounding to flip it.

/// Fills WK_STILL, and returns whether any segment is still.
WK_VECTOR bool WK_ISA(find_still_segments)(wk_path *path) {
    const size_t stride = path->stride;
    uint32_t any = 0;
    wk_channel_of(path, WK_STILL)[-1] = -1;
    for (uint32_t i = 0, count = path->count; i < count; i += WK_LANES) {
        float *at = path->data + i;
        const uint32_t linked = ~(wk_breaks_at(path, i) >> 1) & vf_live(count - i);
        const v3 tip = v3_load(at, stride), base = v3_load(at + WK_BASE * stride, stride);
        const v3 reach = v3_sub(tip, base), tip_step = v3_sub(v3_load(at + 1, stride), tip),
                 base_step = v3_sub(v3_load(at + WK_BASE * stride + 1, stride), base);
        const vm still =
            vf_less(vf_max(v3_dot(tip_step, tip_step), v3_dot(base_step, base_step)),
                    vf_mul(v3_dot(reach, reach), vf_set(WK_JITTER_SHARE * WK_JITTER_SHARE)));
        vf_store(at + WK_STILL * stride,
                 vf_select(vm_of(linked), vf_select(still, vf_set(1), vf_set(0)), vf_set(-1)));
        any |= vm_bits(still) & linked;
    }
    return any;
}

/// How far an end is to move along `across`. It looks each way up to the first fast segment.
WK_VECTOR vf WK_ISA(steadying)(const float *end, const float *stills, size_t stride, v3 across,
                               vf most, uint32_t live) {
    const v3 own = v3_load(end, stride);
    vf dip = most, peak = most;
    for (ptrdiff_t way = -1; way <= 1; way += 2) {
        vf highest = vf_set(0), lowest = highest;
        uint32_t looking = live;
        for (ptrdiff_t k = way; looking && k * way <= WK_JITTER_RIBS; k += way) {
            const vf still = vf_load(stills + k - (way > 0));
            const vf apart =
                vf_select(vm_of(looking & vf_less_bits(vf_set(-1), still)),
                          v3_dot(v3_sub(v3_load(end + k, stride), own), across), vf_set(0));
            highest = vf_max(apart, highest);
            lowest = vf_min(apart, lowest);
            looking &= vf_less_bits(vf_set(0), still);
        }
        dip = vf_min(highest, dip);
        peak = vf_min(vf_negate(lowest), peak);
    }
    return vf_mul(vf_sub(dip, peak), vf_set(0.6f));
}

WK_KERNEL void WK_ISA(steady_blade)(const wk_camera *camera, wk_path *path) {
    const size_t stride = path->stride;
    if (!WK_ISA(find_still_segments)(path)) {
        return;
    }
    for (uint32_t i = 0, count = path->count; i < count; i += WK_LANES) {
        float *at = path->data + i;
        const float *stills = at + WK_STILL * stride;
        const uint32_t live = vf_live(count - i) &
                              vf_less_bits(vf_set(0), vf_max(vf_load(stills - 1), vf_load(stills)));
        const v3 base = v3_load(at + WK_BASE * stride, stride),
                 reach = v3_sub(v3_load(at, stride), base);
        const v3 across =
            v3_unit_or(v3_cross(reach, WK_ISA(toward)(camera->eye, camera->perspective, base)),
                       v3_set(wk_zero()));
        const vf pixel = WK_ISA(pixel_at)(&camera->pixel, base);
        const vf most = vf_min(vf_mul(pixel, vf_set(WK_JITTER_PIXELS)),
                               vf_mul(v3_length(reach), vf_set(WK_JITTER_SHARE)));
        for (size_t k = 0; k < 2; k++) {
            const float *end = at + k * WK_BASE * stride;
            v3_store(at + (WK_STEADIED + 3 * k) * stride, stride,
                     v3_along(v3_load(end, stride), across,
                              WK_ISA(steadying)(end, stills, stride, across, most, live)));
        }
    }
    for (wk_channel k = 0; k < 6; k++) {
        memcpy(wk_channel_of(path, k / 3 * WK_BASE + k % 3), wk_channel_of(path, WK_STEADIED + k),
               path->count * sizeof(float));
    }
}
