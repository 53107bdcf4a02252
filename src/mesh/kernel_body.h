// The stroker's vector loops, along the path. Included once for each instruction set.
// Rare cases only raise a flag here; sides.c mends them afterwards.

WK_VECTOR void WK_ISA(unpack_ring)(wk_path *path, const wk_ring_run *run) {
    // Whole groups of a ring never wrap. What they hold before the head lands in the slack.
    const uint32_t lead = run->first & (WK_LANES - 1), mask = run->mask, now = run->now;
    const size_t stride = path->stride;
    const wk_sample *samples = run->samples;
    const float *distances = run->distances;
    const vf head = vf_set(fabsf(distances[run->first & mask]));
    float *to = path->data - lead;
    path->count = run->count;
    for (uint32_t at = run->first - lead, left = run->count + lead + WK_LANES - 1; left >= WK_LANES;
         at += WK_LANES, left -= WK_LANES, to += WK_LANES) {
        vf columns[4];
        vf_load_records(&samples[at & mask].position.x, columns);
        vf ticks = vf_max(vf_ticks_since(now, columns[3]), vf_set(0));
        v3 position = {columns[0], columns[1], columns[2]};
        v3_store(to, stride, position);
        vf_store(to + WK_DISTANCE * stride, vf_sub(head, vf_abs(vf_load(distances + (at & mask)))));
        vf_store(to + WK_AGE * stride, vf_mul(ticks, vf_set(wk_age_seconds(1))));
    }
}

WK_TARGET static void WK_ISA(gather)(wk_path *path, const wk_ring_run *run) {
    WK_ISA(unpack_ring)(path, run);
}

// The ends come from the ring, since reading back what was just stored would stall.
WK_TARGET static void WK_ISA(gather_sealed)(wk_path *path, const wk_ring_run *run) {
    const size_t stride = path->stride;
    const uint32_t head = run->first & run->mask, last = (run->first + run->count - 1) & run->mask,
                   inner = (last - 1) & run->mask;
    const float ages[2] = {wk_max(wk_age_seconds(wk_age(run->now, run->samples[inner].tick)), 0),
                           wk_max(wk_age_seconds(wk_age(run->now, run->samples[last].tick)), 0)};
    const float beyond = ages[1] > path->traits.lifetime
                             ? (ages[1] - path->traits.lifetime) / (ages[1] - ages[0])
                             : 0;
    const wake_vec3 tail =
        wk_mix(run->samples[last].position, run->samples[inner].position, beyond);
    const float length = fabsf(run->distances[head]) -
                         wk_lerp(fabsf(run->distances[last]), fabsf(run->distances[inner]), beyond);
    const float values[5] = {tail.x, tail.y, tail.z, length,
                             wk_min(ages[1], path->traits.lifetime)};
    WK_ISA(unpack_ring)(path, run);
    float *end = path->data + run->count - 1;
    WK_UNROLL
    for (size_t channel = 0; channel < 5; channel++) {
        end[channel * stride] = values[channel];
        vf_store(end + channel * stride + 1, vf_set(values[channel]));
    }
    wk_path_set_vec(path, WK_X, -1, run->samples[head].position);
    wk_channel_of(path, WK_DISTANCE)[0] = 0;
}

WK_TARGET static void WK_ISA(seal)(wk_path *path) {
    const size_t stride = path->stride;
    const uint32_t count = path->count;
    float *last = path->data + count - 1;
    for (uint32_t left = path->channels; left; left >>= 1, last += stride) {
        if (left & 1) {
            vf_store(last + 1, vf_set(*last));
        }
    }
    if (WK_UNLIKELY(path->traits.closed || path->is_slice)) {
        wk_path_set_vec(path, WK_X, -1,
                        path->is_slice ? path->neighbors[WK_HEAD] : wk_path_point(path, count - 2));
        wk_path_set_vec(path, WK_X, count,
                        path->is_slice ? path->neighbors[WK_TAIL] : wk_path_point(path, 1));
    } else {
        wk_path_set_vec(path, WK_X, -1, wk_path_point(path, 0));
    }
    wk_channel_of(path, WK_DISTANCE)[-1] = wk_channel_of(path, WK_DISTANCE)[0];
}

/// A bit for each of the first `count` lanes.
WK_VECTOR uint32_t WK_ISA(first_lanes)(uint32_t count) {
    return count >= WK_LANES ? UINT32_MAX : (1u << count) - 1;
}

WK_VECTOR v3 WK_ISA(previous_point)(v3 before, v3 a) {
    v3 r = {vf_previous(before.x, a.x), vf_previous(before.y, a.y), vf_previous(before.z, a.z)};
    return r;
}

/// The unit side of the points from `x` on, or of their segments; zero where there is no telling.
WK_VECTOR v3 WK_ISA(side_at)(const float *x, size_t stride, const wk_shading *shading,
                             bool at_points, bool on_screen) {
    const v3 point = v3_load(x, stride), eye = v3_set(&shading->eye.x);
    const vf perspective = vf_set(shading->perspective);
    v3 tangent = v3_sub(v3_load(x + 1, stride), at_points ? v3_load(x - 1, stride) : point);
    v3 to_eye = {vf_fnma(point.x, perspective, eye.x), vf_fnma(point.y, perspective, eye.y),
                 vf_fnma(point.z, perspective, eye.z)};
    v3 side = v3_cross_fused(tangent, to_eye);
    if (on_screen) {
        v3 forward = v3_set(&shading->camera->forward.x);
        side = v3_sub(side, v3_scale(forward, v3_dot_fused(side, forward)));
    }
    // Within a milliradian of end-on, the side is mostly rounding error.
    vf squared = v3_dot_fused(side, side);
    vf least = vf_fma(vf_mul(v3_dot_fused(tangent, tangent), vf_set(1e-6f)),
                      v3_dot_fused(to_eye, to_eye), vf_set(1e-30f));
    return v3_scale(side, vf_select(vf_less(least, squared),
                                    vf_rsqrt(vf_min(squared, vf_set(1e38f))), vf_set(0)));
}

/// A bit for each of the lanes in use whose side is zero or opposes that of `other`.
WK_VECTOR uint32_t WK_ISA(troubled_lanes)(v3 side, v3 other, uint32_t in_use) {
    return (vm_bits(vf_less(vf_set(0), v3_dot_fused(side, other))) ^ ((1u << WK_LANES) - 1)) &
           WK_ISA(first_lanes)(in_use);
}

WK_VECTOR bool WK_ISA(find_sides)(wk_path *path, const wk_shading *shading, bool at_points,
                                  bool on_screen) {
    const size_t stride = path->stride;
    const uint32_t count = path->count - !at_points;
    const float *x = path->data;
    float *sides = wk_channel_of(path, WK_SIDE_X);
    v3 before = {vf_set(0), vf_set(0), vf_set(0)};
    uint32_t trouble = 0, skipped = at_points;
    for (uint32_t i = 0; i < count; i += WK_LANES, skipped = 0) {
        v3 side = WK_ISA(side_at)(x + i, stride, shading, at_points, on_screen);
        v3_store(sides + i, stride, side);
        trouble |= WK_ISA(troubled_lanes)(
                       side, at_points ? WK_ISA(previous_point)(before, side) : side, count - i) &
                   ~skipped;
        before = side;
    }
    return trouble == 0;
}

WK_TARGET static bool WK_ISA(point_sides)(wk_path *path, const wk_shading *shading) {
    if (WK_UNLIKELY(shading->pixel_widths && shading->perspective != 0)) {
        return WK_ISA(find_sides)(path, shading, true, true);
    }
    return WK_ISA(find_sides)(path, shading, true, false);
}

WK_TARGET static bool WK_ISA(segment_sides)(wk_path *path, const wk_shading *shading) {
    return WK_ISA(find_sides)(path, shading, false,
                              shading->pixel_widths && shading->perspective != 0);
}

WK_TARGET static bool WK_ISA(miter)(wk_path *path, float half_width, float limit) {
    const size_t stride = path->stride;
    const uint32_t count = path->count;
    const float *distance = wk_channel_of(path, WK_DISTANCE);
    float *sides = wk_channel_of(path, WK_SIDE_X);
    const wake_vec3 first = wk_path_vec(path, WK_SIDE_X, 0),
                    last = wk_path_vec(path, WK_SIDE_X, count - 2);
    const vf one = vf_set(1), width_squared = vf_set(4 * half_width * half_width);
    const vf sharpest = vf_set(2 / (limit * limit));
    v3_store(sides + count - 1, stride, v3_set(&last.x));
    v3 before = v3_set(&first.x);
    uint32_t trouble = 0, skipped = 1;
    for (uint32_t i = 0; i < count; i += WK_LANES, skipped = 0) {
        v3 out = v3_load(sides + i, stride), in = WK_ISA(previous_point)(before, out);
        before = out;
        vf cosine = v3_dot_fused(in, out), straightness = vf_add(one, cosine);
        v3_store(sides + i, stride,
                 v3_scale(v3_add(in, out), vf_div(one, vf_max(straightness, sharpest))));
        // The inner vertex slides back by half_width * tan(turn / 2), and may use half a segment.
        vf here = vf_load(distance + i);
        vf room = vf_min(vf_sub(here, vf_load(distance + i - 1)),
                         vf_sub(vf_load(distance + i + 1), here));
        vm cramped = vf_less(vf_mul(straightness, vf_mul(room, room)),
                             vf_mul(vf_sub(vf_set(0.99999f), cosine), width_squared));
        trouble |= (vm_bits(cramped) | vm_bits(vf_less(straightness, sharpest))) & ~skipped &
                   WK_ISA(first_lanes)(count - 1 - i);
    }
    return trouble == 0;
}

#define vf_brush WK_ISA(brush)
#define vf_look WK_ISA(look)

/// A path's shading, spread over the lanes once.
typedef struct vf_brush {
    const float *along, *u;
    vf along_scale, u_scale, u_offset;
    vf half_width, half_width_change, color[4], color_change[4];
} vf_brush;

typedef struct vf_look {
    vf along, u, color, half_width;
    vf pixel; ///< set only by the rich form
} vf_look;

WK_VECTOR void WK_ISA(load_brush)(vf_brush *brush, const wk_path *path, const wk_shading *shading) {
    const wk_paint *paint = shading->paint;
    const wk_traits *traits = &path->traits;
    const float tint[4] = {traits->tint.r, traits->tint.g, traits->tint.b, traits->tint.a};
    brush->along = wk_channel_of(path, shading->course.channel);
    brush->u = wk_channel_of(path, shading->u_channel);
    brush->along_scale = vf_set(shading->course.scale);
    brush->u_scale = vf_set(shading->u_scale);
    brush->u_offset = vf_set(shading->u_offset);
    brush->half_width = vf_set(paint->half_width * traits->width_scale);
    brush->half_width_change = vf_set(paint->half_width_change * traits->width_scale);
    WK_UNROLL
    for (int32_t c = 0; c < 4; c++) {
        brush->color[c] = vf_set(paint->color[c] * tint[c]);
        brush->color_change[c] = vf_set(paint->color_change[c] * tint[c]);
    }
}

WK_VECTOR vf WK_ISA(saturate)(vf a) {
    return vf_min(vf_max(a, vf_set(0)), vf_set(1));
}

WK_VECTOR void WK_ISA(ramps_at)(const wk_ramps *ramps, vf along, vf *values, int32_t channels) {
    WK_UNROLL
    for (int32_t c = 0; c < channels; c++) {
        values[c] = vf_set(ramps->first[c]);
    }
    for (int32_t k = 0; k + 1 < ramps->count; k++) {
        vf share = WK_ISA(saturate)(
            vf_mul(vf_sub(along, vf_set(ramps->start[k])), vf_set(ramps->steepness[k])));
        WK_UNROLL
        for (int32_t c = 0; c < channels; c++) {
            values[c] = vf_fma(share, vf_set(ramps->rise[k][c]), values[c]);
        }
    }
}

/// Curves, per-point values and pixel sizes: what only the rich form pays for.
WK_VECTOR void WK_ISA(enrich)(vf_look *look, vf *color, const wk_path *path,
                              const wk_shading *shading, uint32_t i) {
    const wk_plane *pixel = &shading->camera->pixel;
    vf size = vf_add(v3_dot_fused(v3_load(path->data + i, path->stride), v3_set(&pixel->normal.x)),
                     vf_set(pixel->offset));
    look->pixel = vf_max(size, vf_set(0));
    vf values[4];
    if (shading->pixel_widths) {
        look->half_width = vf_mul(look->half_width, look->pixel);
    }
    if (shading->style->width_curve.count) {
        WK_ISA(ramps_at)(&shading->style->width_curve, look->along, values, 1);
        look->half_width = vf_mul(look->half_width, vf_max(values[0], vf_set(0)));
    }
    if (path->channels & WK_BIT(WK_WIDTH)) {
        look->half_width = vf_mul(look->half_width, vf_load(wk_channel_of(path, WK_WIDTH) + i));
    }
    look->half_width = vf_min(look->half_width, vf_set(1e3f * WAKE_MAX_COORDINATE));
    if (shading->style->gradient.count) {
        WK_ISA(ramps_at)(&shading->style->gradient, look->along, values, 4);
        WK_UNROLL
        for (int32_t c = 0; c < 4; c++) {
            color[c] = shading->paint->graded[c] != 0 ? vf_mul(color[c], values[c]) : color[c];
        }
    }
    if (path->channels & WK_TINT_CHANNELS) {
        WK_UNROLL
        for (int32_t c = 0; c < 4; c++) {
            color[c] = vf_mul(color[c], vf_load(wk_channel_of(path, WK_RED + c) + i));
        }
    }
}

WK_VECTOR vf_look WK_ISA(look_at)(const vf_brush *brush, const wk_path *path,
                                  const wk_shading *shading, uint32_t i, bool rich) {
    vf_look look;
    vf color[4];
    look.along = WK_ISA(saturate)(vf_mul(vf_load(brush->along + i), brush->along_scale));
    look.u = vf_fma(vf_load(brush->u + i), brush->u_scale, brush->u_offset);
    look.half_width = vf_fma(look.along, brush->half_width_change, brush->half_width);
    look.pixel = vf_set(0);
    WK_UNROLL
    for (int32_t c = 0; c < 4; c++) {
        color[c] = vf_fma(look.along, brush->color_change[c], brush->color[c]);
    }
    if (rich) {
        WK_ISA(enrich)(&look, color, path, shading, i);
    }
    look.color = vf_pack_color(color[0], color[1], color[2], color[3]);
    return look;
}

WK_TARGET static void WK_ISA(shade)(wk_path *path, const wk_shading *shading, uint32_t first,
                                    uint32_t count) {
    vf_brush brush;
    WK_ISA(load_brush)(&brush, path, shading);
    for (uint32_t i = first; i < first + count; i += WK_LANES) {
        vf_look look = WK_ISA(look_at)(&brush, path, shading, i, true);
        vf_store(wk_channel_of(path, WK_HALF_WIDTH) + i, look.half_width);
        vf_store(wk_channel_of(path, WK_COLOR) + i, look.color);
        vf_store(wk_channel_of(path, WK_TEXTURE_U) + i, look.u);
        vf_store(wk_channel_of(path, WK_ALONG) + i, look.along);
    }
}

/// Writes a record for each lane, or for only the first `left` of them.
WK_VECTOR void WK_ISA(put_records)(float *to, const vf *columns, size_t count, uint32_t left,
                                   bool stream) {
    if (left >= WK_LANES) {
        if (stream) {
            vf_stream_records(to, columns, count);
        } else {
            vf_store_records(to, columns, count);
        }
        return;
    }
    float staged[16 * WK_LANES];
    vf_store_records(staged, columns, count);
    for (size_t at = 0; at < left * count; at += count) {
        WK_UNROLL
        for (size_t quad = at; quad < at + count; quad += 4) {
            if (stream) {
                vf_stream_quad(to + quad, staged + quad);
            } else {
                memcpy(to + quad, staged + quad, 16);
            }
        }
    }
}

WK_VECTOR void WK_ISA(put_details)(const wk_path *path, const wk_shading *shading,
                                   const vf_look *look, vf extent, uint32_t i, float *to,
                                   bool stream) {
    const vf distance = vf_load(wk_channel_of(path, WK_DISTANCE) + i), one = vf_set(1);
    const vf from_head = vf_sub(distance, vf_set(shading->cut_ends[WK_HEAD]));
    const vf from_tail = vf_sub(vf_set(shading->cut_ends[WK_TAIL]), distance);
    const vf v_min = vf_set(shading->v_min), v_max = vf_set(shading->v_max);
    const vf columns[16] = {vf_sub(vf_set(0), extent),
                            look->half_width,
                            look->along,
                            one,
                            from_head,
                            from_tail,
                            v_min,
                            v_max,
                            extent,
                            look->half_width,
                            look->along,
                            one,
                            from_head,
                            from_tail,
                            v_min,
                            v_max};
    WK_ISA(put_records)(to, columns, 16, path->count - i, stream);
}

#define vf_pen WK_ISA(pen)

/// A ribbon that is being written.
typedef struct vf_pen {
    vf_brush brush;
    v3 low, high;
    vf v_min, v_max;
    const float *x;
    size_t stride;
    float *vertices;
    uint32_t count;
    bool stream;
} vf_pen;

WK_VECTOR void WK_ISA(lower_pen)(vf_pen *pen, const wk_path *path, const wk_shading *shading,
                                 const wk_ribbon_target *target) {
    WK_ISA(load_brush)(&pen->brush, path, shading);
    pen->low = v3_load(target->bounds->min[0], WK_MAX_LANES);
    pen->high = v3_load(target->bounds->max[0], WK_MAX_LANES);
    pen->v_min = vf_set(shading->v_min);
    pen->v_max = vf_set(shading->v_max);
    pen->x = path->data;
    pen->stride = path->stride;
    pen->vertices = &target->vertices->x;
    pen->count = path->count;
    pen->stream = target->stream && (uintptr_t)pen->vertices % 16 == 0;
}

WK_VECTOR void WK_ISA(lift_pen)(const vf_pen *pen, const wk_ribbon_target *target) {
    v3_store(target->bounds->min[0], WK_MAX_LANES, pen->low);
    v3_store(target->bounds->max[0], WK_MAX_LANES, pen->high);
}

WK_VECTOR v3 WK_ISA(lower)(v3 a, v3 b) {
    v3 r = {vf_min(a.x, b.x), vf_min(a.y, b.y), vf_min(a.z, b.z)};
    return r;
}

WK_VECTOR v3 WK_ISA(upper)(v3 a, v3 b) {
    v3 r = {vf_max(a.x, b.x), vf_max(a.y, b.y), vf_max(a.z, b.z)};
    return r;
}

WK_VECTOR void WK_ISA(put_vertices)(vf_pen *pen, uint32_t i, v3 offset, const vf_look *look,
                                    bool bounded) {
    const v3 point = v3_load(pen->x + i, pen->stride), a = v3_sub(point, offset),
             b = v3_add(point, offset);
    if (bounded) {
        pen->low = WK_ISA(lower)(pen->low, WK_ISA(lower)(a, b));
        pen->high = WK_ISA(upper)(pen->high, WK_ISA(upper)(a, b));
    }
    const vf columns[12] = {a.x, a.y, a.z, look->u, pen->v_min, look->color,
                            b.x, b.y, b.z, look->u, pen->v_max, look->color};
    WK_ISA(put_records)(pen->vertices + 12 * (size_t)i, columns, 12, pen->count - i, pen->stream);
}

WK_VECTOR void WK_ISA(put_ribbon)(const wk_path *path, const wk_shading *shading,
                                  const wk_ribbon_target *target, bool rich) {
    const float *sides = wk_channel_of(path, WK_SIDE_X);
    vf_pen pen;
    WK_ISA(lower_pen)(&pen, path, shading, target);
    for (uint32_t i = 0; i < pen.count; i += WK_LANES) {
        vf_look look = WK_ISA(look_at)(&pen.brush, path, shading, i, rich);
        vf extent =
            rich ? vf_fma(look.pixel, vf_set(shading->margin), look.half_width) : look.half_width;
        WK_ISA(put_vertices)
        (&pen, i, v3_scale(v3_load(sides + i, pen.stride), extent), &look, true);
        if (rich && target->details) {
            float *details = &target->details[2 * (size_t)i].across;
            WK_ISA(put_details)
            (path, shading, &look, extent, i, details, pen.stream && (uintptr_t)details % 16 == 0);
        }
    }
    WK_ISA(lift_pen)(&pen, target);
}

// A box about the centre line, widened by the greatest half-width, costs half as much as one
// about the vertices, and no registers in the loop that writes them.
WK_VECTOR void WK_ISA(bound_center_line)(const wk_path *path, const wk_shading *shading,
                                         const wk_ribbon_target *target) {
    const vf reach = vf_set(1.001f * shading->style->half_width * path->traits.width_scale);
    const v3 pad = {reach, reach, reach};
    v3 low = v3_load(path->data, path->stride), high = low;
    for (uint32_t i = WK_LANES; i < path->count; i += WK_LANES) {
        const v3 point = v3_load(path->data + i, path->stride);
        low = WK_ISA(lower)(low, point);
        high = WK_ISA(upper)(high, point);
    }
    float *least = target->bounds->min[0], *most = target->bounds->max[0];
    v3_store(least, WK_MAX_LANES, WK_ISA(lower)(v3_load(least, WK_MAX_LANES), v3_sub(low, pad)));
    v3_store(most, WK_MAX_LANES, WK_ISA(upper)(v3_load(most, WK_MAX_LANES), v3_add(high, pad)));
}

// The sides are found one vector ahead of the writing. Their long chain of dependent
// steps then overlaps other work, and memory is kept busy all the while.
WK_TARGET static bool WK_ISA(plain_ribbon)(const wk_path *path, const wk_shading *shading,
                                           const wk_ribbon_target *target, const char *upcoming) {
    vf_pen pen;
    WK_ISA(lower_pen)(&pen, path, shading, target);
    v3 side = WK_ISA(side_at)(pen.x, pen.stride, shading, true, false), before = side;
    uint32_t trouble = 0, skipped = 1;
    for (uint32_t i = 0; i < pen.count; i += WK_LANES, skipped = 0) {
        WK_UNROLL
        for (size_t byte = 0; byte < 20 * (size_t)WK_LANES; byte += WK_CACHE_LINE) {
            WK_PREFETCH(upcoming + 20 * (size_t)i + byte);
        }
        v3 next = i + WK_LANES < pen.count
                      ? WK_ISA(side_at)(pen.x + i + WK_LANES, pen.stride, shading, true, false)
                      : side;
        trouble |=
            WK_ISA(troubled_lanes)(side, WK_ISA(previous_point)(before, side), pen.count - i) &
            ~skipped;
        vf_look look = WK_ISA(look_at)(&pen.brush, path, shading, i, false);
        WK_ISA(put_vertices)(&pen, i, v3_scale(side, look.half_width), &look, false);
        before = side;
        side = next;
    }
    WK_ISA(bound_center_line)(path, shading, target);
    return trouble == 0;
}

WK_TARGET WK_NOINLINE static void WK_ISA(rich_ribbon)(const wk_path *path,
                                                      const wk_shading *shading,
                                                      const wk_ribbon_target *target) {
    WK_ISA(put_ribbon)(path, shading, target, true);
}

WK_TARGET static void WK_ISA(ribbon)(const wk_path *path, const wk_shading *shading,
                                     const wk_ribbon_target *target) {
    const wk_style *style = shading->style;
    if (target->details || shading->margin > 0 || shading->pixel_widths ||
        style->width_curve.count || style->gradient.count ||
        (path->channels & (WK_BIT(WK_WIDTH) | WK_TINT_CHANNELS))) {
        WK_ISA(rich_ribbon)(path, shading, target);
    } else {
        WK_ISA(put_ribbon)(path, shading, target, false);
    }
}

WK_TARGET static void WK_ISA(end_streaming)(void) {
    vf_fence();
}

static const wk_kernels WK_ISA(stroke_kernels) = {
    WK_ISA(gather),      WK_ISA(gather_sealed), WK_ISA(seal),         WK_ISA(fit_spline),
    WK_ISA(point_sides), WK_ISA(segment_sides), WK_ISA(miter),        WK_ISA(shade),
    WK_ISA(ribbon),      WK_ISA(plain_ribbon),  WK_ISA(end_streaming)};
