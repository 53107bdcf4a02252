// The commonest case, with expand and pack fused: a stroke of two rails, in the default vertex. It
// is made of the same pieces as the stages, and gives the same bits, but its values never leave the
// registers. Included once for each instruction set.

WK_VECTOR void WK_ISA(put_ribbon_details)(const wk_stroke *stroke, const float *at, size_t stride,
                                          float *to, uint32_t left, vf along, vf half_width,
                                          vf outer) {
    const wake_rect *rect = &stroke->plan->style->def.texture_rect;
    const vf from_head = WK_ISA(source_at)(&stroke->from_ends[WK_HEAD], at, stride);
    const vf from_tail = WK_ISA(source_at)(&stroke->from_ends[WK_TAIL], at, stride);
    const vf one = vf_set(1), v_min = vf_set(rect->y), v_max = vf_set(rect->y + rect->height);
    const vf columns[16] = {
        vf_negate(outer), half_width, along, one,       from_head, from_tail, v_min, v_max, outer,
        half_width,       along,      one,   from_head, from_tail, v_min,     v_max};
    WK_ISA(put_records)(to, columns, 16, left);
}

/// Compiled twice: with `bare`, the colour is a straight blend, and there is only the one buffer.
WK_VECTOR void WK_ISA(write_ribbon_as)(const wk_stroke *stroke, const wk_vertex_target *target,
                                       bool bare) {
    const wk_path *rows = stroke->rows;
    const wake_mesh_def *layout = &stroke->plan->layout->def;
    const wake_rect rect = stroke->plan->style->def.texture_rect;
    const wk_source u_source = stroke->texturing.u;
    const wk_pass *pass = stroke->pass;
    const size_t stride = rows->stride;
    const float *data = rows->data, *us = wk_channel_of(rows, u_source.channel),
                *alongs = wk_channel_of(rows, rows->traits.along.channel);
    const vf along_scale = vf_set(rows->traits.along.scale);
    const bool has_details = !bare && layout->detail.buffer == 1;
    float *vertices = (float *)target->buffers[0] + 6 * (size_t)target->first_vertex;
    vf_paint paint = WK_ISA(paint_of)(stroke);
    if (bare) {
        paint.gradient = NULL;
        paint.tinted = 0;
    }
    vf_box box = {v3_load(target->bounds->min[0], WK_MAX_LANES),
                  v3_load(target->bounds->max[0], WK_MAX_LANES)};
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        const float *at = data + i;
        const vf along = vf_saturate(vf_mul(vf_load(alongs + i), along_scale));
        const vf half_width = vf_load(at + WK_HALF_WIDTH * stride);
        const vf outer = WK_ISA(only_live)(
            bare ? half_width : vf_add(half_width, WK_ISA(fringe_at)(pass, at, stride)), count - i);
        const v3 center = v3_load(at, stride),
                 offset = v3_scale(v3_load(at + WK_ARM * stride, stride), outer);
        const v3 low = v3_sub(center, offset), high = v3_add(center, offset);
        box.low = v3_min(v3_min(low, high), box.low);
        box.high = v3_max(v3_max(low, high), box.high);
        vf color[4];
        WK_ISA(color_at)(&paint, at, stride, along, color);
        if (layout->premultiply) {
            WK_ISA(premultiply)(color);
        }
        const vf u = vf_mad(vf_load(us + i), vf_set(u_source.scale), vf_set(u_source.offset));
        const vf columns[8] = {low.x,  low.y,  low.z,  WK_ISA(into_range)(u, rect.x, rect.width),
                               high.x, high.y, high.z, WK_ISA(color_bytes)(color)};
        WK_ISA(put_ribs)
        (vertices + 12 * (size_t)i, columns, rect.y, rect.y + rect.height, count - i);
        if (has_details) {
            float *details = (float *)target->buffers[1] + 8 * (size_t)target->first_vertex;
            WK_ISA(put_ribbon_details)
            (stroke, at, stride, details + 16 * (size_t)i, count - i, along, half_width, outer);
        }
    }
    v3_store(target->bounds->min[0], WK_MAX_LANES, box.low);
    v3_store(target->bounds->max[0], WK_MAX_LANES, box.high);
}

WK_KERNEL void WK_ISA(write_ribbon)(const wk_stroke *stroke, const wk_vertex_target *target) {
    if (WK_ISA(has_even_color)(stroke) && stroke->pass->fringe_pixels == 0 &&
        !wk_layout_wants(stroke->plan->layout, WK_VALUE_ACROSS)) {
        WK_ISA(write_ribbon_as)(stroke, target, true);
    } else {
        WK_ISA(write_ribbon_as)(stroke, target, false);
    }
}
