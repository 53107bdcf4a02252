// The commonest case, fused: a stroke of two rails, in the default vertex. It is made of the same
// pieces as the stages, and gives the same bits, but its values never leave the registers.
// Included once for each instruction set.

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

/// With `finds_arms` it also shades the widths and finds the arms, and gives up, returning false,
/// if they need mending.
WK_VECTOR bool WK_ISA(write_ribbon)(const wk_stroke *stroke, const wk_vertex_target *target,
                                    bool finds_arms) {
    const wk_path *rows = stroke->rows;
    const wake_mesh_def *layout = &stroke->plan->layout->def;
    const wake_rect *rect = &stroke->plan->style->def.texture_rect;
    const vf_widths widths = WK_ISA(widths_of)(stroke);
    const vf_paint paint = WK_ISA(paint_of)(stroke);
    const size_t stride = rows->stride;
    const float *at = rows->data;
    float *vertices = (float *)target->buffers[0] + 6 * (size_t)target->first_vertex;
    float *details = layout->detail.buffer == 1
                         ? (float *)target->buffers[1] + 8 * (size_t)target->first_vertex
                         : NULL;
    vf_box box = {v3_load(target->bounds->min[0], WK_MAX_LANES),
                  v3_load(target->bounds->max[0], WK_MAX_LANES)};
    vf_arms arms = {v3_set(wk_zero()), 0, 0, 0};
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES, at += WK_LANES) {
        const v3 center = v3_load(at, stride);
        const vf along = WK_ISA(along_at)(&rows->traits.along, at, stride);
        const vf pixel =
            finds_arms ? WK_ISA(pixel_at)(&widths, center) : vf_load(at + WK_PIXEL * stride);
        const vf half_width = finds_arms ? WK_ISA(half_width_at)(&widths, at, stride, along, pixel)
                                         : vf_load(at + WK_HALF_WIDTH * stride);
        const v3 arm = finds_arms
                           ? WK_ISA(next_arms)(&arms, stroke, at, stride, wk_breaks_at(rows, i),
                                               vf_live(count - i), half_width, pixel)
                           : v3_load(at + WK_ARM * stride, stride);
        const vf outer = WK_ISA(only_live)(
            vf_add(half_width, WK_ISA(fringe_of)(stroke->pass, pixel)), count - i);
        const v3 offset = v3_scale(arm, outer), low = v3_sub(center, offset),
                 high = v3_add(center, offset);
        box.low = v3_min(v3_min(low, high), box.low);
        box.high = v3_max(v3_max(low, high), box.high);
        vf color[4];
        WK_ISA(color_at)(&paint, at, stride, along, color);
        if (layout->premultiply) {
            WK_ISA(premultiply)(color);
        }
        const vf bytes = WK_ISA(color_bytes)(color);
        const vf u = WK_ISA(into_range)(WK_ISA(source_at)(&stroke->texturing.u, at, stride),
                                        rect->x, rect->width);
        const vf columns[12] = {low.x,
                                low.y,
                                low.z,
                                u,
                                vf_set(rect->y),
                                bytes,
                                high.x,
                                high.y,
                                high.z,
                                u,
                                vf_set(rect->y + rect->height),
                                bytes};
        WK_ISA(put_records)(vertices + 12 * (size_t)i, columns, 12, count - i);
        if (details) {
            WK_ISA(put_ribbon_details)
            (stroke, at, stride, details + 16 * (size_t)i, count - i, along, half_width, outer);
        }
    }
    if (arms.unknown | arms.may_fold) {
        return false;
    }
    v3_store(target->bounds->min[0], WK_MAX_LANES, box.low);
    v3_store(target->bounds->max[0], WK_MAX_LANES, box.high);
    return true;
}
