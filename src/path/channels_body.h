// Vector loops over the channels of any path. Included once for each instruction set.

/// The step from each point to the next; meaningless where there is no segment.
WK_VECTOR v3 WK_ISA(step_at)(const float *x, size_t stride) {
    return v3_sub(v3_load(x + 1, stride), v3_load(x, stride));
}

WK_KERNEL void WK_ISA(transform)(wk_path *path, const wake_transform *transform) {
    const v3 origin = v3_set(transform->origin), x_axis = v3_set(transform->x_axis),
             y_axis = v3_set(transform->y_axis), z_axis = v3_set(transform->z_axis);
    const size_t stride = path->stride;
    for (int32_t edge = 0; edge <= wk_path_has(path, WK_BASE); edge++) {
        float *x = wk_channel_of(path, edge ? WK_BASE : WK_X);
        for (uint32_t i = 0, count = path->count; i < count; i += WK_LANES) {
            const v3 p = v3_load(x + i, stride);
            const v3 moved =
                v3_along(v3_along(v3_along(origin, x_axis, p.x), y_axis, p.y), z_axis, p.z);
            v3_store(x + i, stride, v3_confine(moved));
        }
    }
    float *motion = wk_channel_of(path, WK_MOTION);
    for (uint32_t i = 0; wk_path_has(path, WK_MOTION) && i < path->count; i += WK_LANES) {
        const v3 m = v3_load(motion + i, stride);
        v3_store(motion + i, stride,
                 v3_confine(v3_along(v3_along(v3_scale(x_axis, m.x), y_axis, m.y), z_axis, m.z)));
    }
    path->traits.displaced = true;
}

WK_KERNEL bool WK_ISA(has_repeats)(const wk_path *path) {
    uint32_t repeats = 0;
    for (uint32_t i = 0, count = path->count - 1; i < count; i += WK_LANES) {
        const v3 step = WK_ISA(step_at)(path->data + i, path->stride);
        const vf size = vf_add(vf_add(vf_abs(step.x), vf_abs(step.y)), vf_abs(step.z));
        repeats |=
            ~vf_less_bits(vf_set(0), size) & ~(wk_breaks_at(path, i) >> 1) & vf_live(count - i);
    }
    return repeats != 0;
}

WK_KERNEL void WK_ISA(measure)(wk_path *path) {
    float *distance = wk_channel_of(path, WK_DISTANCE);
    const uint32_t count = path->count;
    for (uint32_t i = 0; i < count; i += WK_LANES) {
        const vf length = v3_length(WK_ISA(step_at)(path->data + i - 1, path->stride));
        vf_store(distance + i, vf_select(vm_of(wk_breaks_at(path, i)), vf_set(0), length));
    }
    // In order, so that the sum does not depend on the number of lanes.
    double total = distance[0] = 0;
    for (uint32_t i = 1; i < count; i++) {
        total += distance[i];
        distance[i] = (float)total;
    }
}

WK_KERNEL void WK_ISA(map)(float *to, const float *from, uint32_t count,
                           const wk_mapping *mapping) {
    const vf origin = vf_set(mapping->origin), scale = vf_set(mapping->scale),
             offset = vf_set(mapping->offset);
    for (uint32_t i = 0; i < count; i += WK_LANES) {
        vf_store(to + i, vf_mad(vf_sub(vf_load(from + i), origin), scale, offset));
    }
}

WK_KERNEL void WK_ISA(fill)(float *to, uint32_t count, float value) {
    for (uint32_t i = 0; i < count; i += WK_LANES) {
        vf_store(to + i, vf_set(value));
    }
}

/// A share of 0 gives the point itself, whatever lies after it.
WK_VECTOR vf WK_ISA(value_at)(const float *values, vg segments, vf shares) {
    const vf first = vf_gather(values, segments);
    return vf_select(vf_less(vf_set(0), shares),
                     vf_lerp(first, vf_gather(values + 1, segments), shares), first);
}

WK_KERNEL void WK_ISA(resample)(wk_path *to, const wk_path *from, const wk_places *places) {
    const size_t to_stride = to->stride, from_stride = from->stride;
    const uint64_t channels = from->channels;
    const uint32_t count = places->count;
    const float *source = from->data;
    float *target = to->data;
    vf_store((float *)(void *)(places->segments + count), vi_set(places->segments[count - 1]));
    for (uint32_t i = 0; i < count; i += WK_LANES) {
        const vg segments = vg_of(places->segments + i);
        const vf shares = vf_load(places->shares + i);
        if (vf_less_bits(vf_set(0), shares) & vf_live(count - i)) {
            for (uint64_t left = channels; left; left &= left - 1) {
                const wk_channel channel = wk_lowest_bit(left);
                vf_store(target + channel * to_stride + i,
                         WK_ISA(value_at)(source + channel * from_stride, segments, shares));
            }
        } else {
            for (uint64_t left = channels; left; left &= left - 1) {
                const wk_channel channel = wk_lowest_bit(left);
                vf_store(target + channel * to_stride + i,
                         vf_gather(source + channel * from_stride, segments));
            }
        }
    }
}
