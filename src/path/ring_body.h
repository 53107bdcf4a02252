// Trace: from a ring of samples to points. Included once for each instruction set.

WK_VECTOR void WK_ISA(unpack_extras)(float *to, size_t stride, const wk_ring_span *span,
                                     uint32_t place, bool tinted) {
    vf columns[4];
    vf_load_records(&span->extras[place].base.x, columns);
    const v3 base = {columns[0], columns[1], columns[2]};
    v3_store(to + WK_BASE * stride, stride, base);
    if (!tinted) {
        return;
    }
    vf_store(to + WK_WIDTH * stride, columns[3]);
    const vf tint =
        vf_load((const float *)(const void *)wk_ring_tint(span->extras, span->ring.mask, place));
    WK_UNROLL
    for (int32_t c = 0; c < 4; c++) {
        const vf byte = vi_to_float(vi_and(vi_shift_right(tint, 8 * c), vi_set(255)));
        vf_store(to + (WK_RED + (size_t)c) * stride, vf_div(byte, vf_set(255)));
    }
}

WK_KERNEL void WK_ISA(unpack_ring)(wk_path *path, const wk_ring_span *span) {
    // Aligned groups of a ring never wrap. What they hold before the head lands in the slack.
    const wk_ring ring = span->ring;
    const uint32_t lead = span->head % WK_LANES, first = span->head - lead,
                   count = span->count + lead;
    const size_t stride = path->stride;
    const bool has_extras = span->extras != NULL, tinted = wk_path_has(path, WK_WIDTH),
               drifts = path->traits.displaced;
    const vf head = vf_set(fabsf(ring.distances[span->head & ring.mask])),
             past = vi_set(0 - span->now);
    float *to = path->data - lead;
    for (uint32_t i = 0; i < count; i += WK_LANES, to += WK_LANES) {
        const uint32_t place = (first + i) & ring.mask;
        vf columns[4];
        vf_load_records(&ring.samples[place].position.x, columns);
        const v3 position = {columns[0], columns[1], columns[2]};
        const vf age = vf_mul(vi_to_float(vi_add(columns[3], past)), vf_set(wk_age_seconds(-1)));
        v3_store(to, stride, position);
        vf_store(to + WK_DISTANCE * stride, vf_sub(head, vf_abs(vf_load(ring.distances + place))));
        vf_store(to + WK_AGE * stride, vf_max(age, vf_set(0)));
        if (drifts) {
            vf_store(to + WK_TICK * stride, columns[3]);
        }
        if (has_extras) {
            WK_ISA(unpack_extras)(to, stride, span, place, tinted);
        }
    }
}

WK_KERNEL void WK_ISA(pin_noise)(wk_path *path, float rate) {
    const size_t stride = path->stride;
    const vf head = vf_set(path->traits.laid);
    for (float *at = path->data, *end = at + path->count; at < end; at += WK_LANES) {
        const vf behind =
            vf_mad(vf_load(at + WK_AGE * stride), vf_set(rate), vf_load(at + WK_DISTANCE * stride));
        vf_store(at + WK_LAID * stride, vf_sub(head, behind));
    }
    path->channels |= WK_BIT(WK_LAID);
}

// A point's velocity is measured to its newer neighbour, which outlives it, so it never changes. If
// the two have the same time, it takes the velocity of the point before.
WK_KERNEL void WK_ISA(inherit_velocities)(wk_path *path, float share) {
    const uint32_t *ticks = wk_integers_of(path, WK_TICK);
    wake_vec3 velocity = wk_zero();
    for (uint32_t i = 0; i < path->count; i++) {
        const bool first = wk_is_break(path, i);
        const uint32_t newer = i - !first;
        velocity = first ? wk_zero() : velocity;
        if (newer + 1 < path->count && ticks[newer] != ticks[newer + 1]) {
            velocity = wk_scale(wk_sub(wk_path_point(path, newer), wk_path_point(path, newer + 1)),
                                share / wk_age_seconds(wk_age(ticks[newer], ticks[newer + 1])));
        }
        wk_path_set_vec(path, WK_INHERITED, i, velocity);
    }
}

#ifndef WK_EDDY_PAIR
#define WK_EDDY_PAIR
/// The two eddies before and after a point's time. Its neighbours mostly share them.
typedef struct wk_eddy_pair {
    uint32_t number;
    wake_vec3 from, to;
} wk_eddy_pair;
#endif

WK_VECTOR v3 WK_ISA(turbulence_at)(const uint32_t *ticks, uint32_t live, const wk_drift *drift,
                                   wk_eddy_pair *pair) {
    const vf tick = vf_load((const float *)(const void *)ticks);
    const vf number = vi_to_float(vi_shift_right(tick, WK_EDDY_BITS));
    v3 from = v3_set(wk_zero()), to = from;
    while (live) {
        const uint32_t wanted = ticks[wk_lowest_bit(live)] >> WK_EDDY_BITS;
        if (wanted != pair->number) {
            pair->to = wanted + 1 == pair->number ? pair->from
                                                  : wk_eddy(drift->seed, wanted + 1, drift->flat);
            pair->from = wk_eddy(drift->seed, wanted, drift->flat);
            pair->number = wanted;
        }
        const vm same = vf_less(vf_abs(vf_sub(number, vf_set((float)wanted))), vf_set(0.5f));
        from = v3_select(same, v3_set(pair->from), from);
        to = v3_select(same, v3_set(pair->to), to);
        live &= ~vm_bits(same);
    }
    const vf t =
        vf_mul(vi_to_float(vi_and(tick, vi_set(WK_EDDY_TICKS - 1))), vf_set(1.0f / WK_EDDY_TICKS));
    return v3_along(from, v3_sub(to, from), vf_mul(vf_mul(t, t), vf_sub(vf_set(3), vf_add(t, t))));
}

WK_VECTOR vf WK_ISA(life_spent)(const wk_path *path, const float *at) {
    return vf_min(vf_mul(vf_load(at + WK_AGE * path->stride), vf_set(1 / path->traits.lifetime)),
                  vf_set(1));
}

/// A point's weight falls as it ages, so that its neighbours do not jump when it goes.
WK_VECTOR void WK_ISA(find_eddies)(wk_path *path, const wk_drift *drift) {
    const size_t stride = path->stride;
    const uint32_t count = path->count;
    float *eddies = wk_channel_of(path, WK_EDDY);
    wk_eddy_pair pair = {UINT32_MAX, {0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 0; i < count; i += WK_LANES) {
        const vf weight = vf_sub(vf_set(1.01f), WK_ISA(life_spent)(path, path->data + i));
        const v3 eddy = WK_ISA(turbulence_at)(wk_integers_of(path, WK_TICK) + i, vf_live(count - i),
                                              drift, &pair);
        v3_store(eddies + i, stride, v3_scale(eddy, weight));
        vf_store(eddies + 3 * stride + i, weight);
    }
    for (size_t channel = 0; channel < 4; channel++, eddies += stride) {
        for (uint32_t i = 0; i < WK_EDDY_NEIGHBORS; i += WK_LANES) {
            vf_store(eddies - WK_EDDY_NEIGHBORS + i, vf_set(0));
            vf_store(eddies + count + i, vf_set(0));
        }
    }
}

WK_VECTOR v3 WK_ISA(mean_eddy)(const wk_path *path, const float *at, uint32_t live,
                               const wk_drift *drift) {
    const size_t stride = path->stride;
    const float *eddies = at + WK_EDDY * stride, *distances = at + WK_DISTANCE * stride;
    const vf distance = vf_load(distances), zero = vf_set(0);
    const vf reach = vf_mad(WK_ISA(life_spent)(path, at), vf_set(drift->half_width_change),
                            vf_set(drift->half_width));
    const vf squared = vf_mul(reach, reach), own = vf_add(squared, vf_set(1e-20f));
    v3 sum = v3_scale(v3_load(eddies, stride), own);
    vf total = vf_mul(vf_load(eddies + 3 * stride), own);
    for (ptrdiff_t way = -1; way <= 1; way += 2) {
        for (ptrdiff_t k = way; k * way <= WK_EDDY_NEIGHBORS; k += way) {
            const vf apart = vf_sub(vf_load(distances + k), distance);
            const vf nearness = vf_max(vf_sub(squared, vf_mul(apart, apart)), zero);
            const vf weight = vf_mul(vf_load(eddies + 3 * stride + k), nearness);
            if (!(vf_less_bits(zero, weight) & live)) {
                break;
            }
            sum = v3_along(sum, v3_load(eddies + k, stride), nearness);
            total = vf_add(total, weight);
        }
    }
    return v3_scale(sum, vf_div(vf_set(1), total));
}

WK_KERNEL void WK_ISA(drift)(wk_path *path, const wk_drift *drift) {
    const size_t stride = path->stride;
    const bool inherits = drift->inherit_velocity != 0, blade = wk_path_has(path, WK_BASE);
    if (drift->turbulence > 0) {
        WK_ISA(find_eddies)(path, drift);
    }
    if (inherits) {
        WK_ISA(inherit_velocities)(path, drift->inherit_velocity);
    }
    for (uint32_t i = 0, count = path->count; i < count; i += WK_LANES) {
        float *at = path->data + i;
        v3 velocity = v3_set(drift->velocity);
        if (inherits) {
            velocity = v3_add(velocity, v3_load(at + WK_INHERITED * stride, stride));
        }
        if (drift->turbulence > 0) {
            velocity = v3_along(velocity, WK_ISA(mean_eddy)(path, at, vf_live(count - i), drift),
                                vf_set(drift->turbulence));
        }
        const vf age = vf_load(at + WK_AGE * stride);
        const v3 moved =
            v3_scale(v3_along(velocity, v3_set(drift->gravity), vf_mul(age, vf_set(0.5f))), age);
        v3_store(at, stride, v3_confine(v3_add(v3_load(at, stride), moved)));
        if (wk_path_has(path, WK_MOTION)) {
            const vf span = vf_min(age, vf_set(drift->last_step));
            const v3 mean = v3_along(v3_add(velocity, v3_set(drift->wind)), v3_set(drift->gravity),
                                     vf_mad(span, vf_set(-0.5f), age));
            v3_store(at + WK_MOTION * stride, stride, v3_confine(v3_scale(mean, span)));
        }
        if (blade) {
            float *base = at + WK_BASE * stride;
            v3_store(base, stride, v3_confine(v3_add(v3_load(base, stride), moved)));
        }
    }
}
