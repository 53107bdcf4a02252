// Expand: a ring of vertices for each row of a tube. Included once for each instruction set.

/// In perspective each vertex is seen along a ray of its own.
WK_VECTOR void WK_ISA(put_tube_details)(const wk_camera *camera, float *to, v3 position, v3 offset,
                                        v3 normal, v3 tangent, v3 side) {
    const v3 to_eye =
        v3_unit_or(WK_ISA(toward)(camera->eye, camera->perspective, position), v3_set(wk_zero()));
    WK_ISA(put_value)
    (to, WK_VALUE_ACROSS, v3_dot(offset, v3_unit_or(v3_cross(tangent, to_eye), side)));
    WK_ISA(put_value)(to, WK_VALUE_FACING, v3_dot(normal, to_eye));
}

WK_VECTOR void WK_ISA(expand_tube)(const wk_stroke *stroke, const wk_packer *packer,
                                   const float *at, uint32_t count, float *to, vf_box *box) {
    const wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    const wk_layout *layout = stroke->plan->layout;
    const wake_rect rect = stroke->plan->style->def.texture_rect;
    const vf_paint paint = WK_ISA(paint_of)(stroke);
    const bool bends = wk_path_has(rows, WK_RING_BEND),
               has_details = wk_layout_wants(layout, WK_VALUE_ACROSS);
    const bool has_normals = has_details || wk_layout_wants(layout, WK_VALUE_NORMAL);
    const float domed = stroke->plan->cap == WAKE_CAP_ROUND ? 1.0f : 0.0f,
                v_step = rect.height / (float)(stroke->rails - 1);
    for (uint32_t i = 0; i < count; i += WK_LANES, at += WK_LANES, to += WK_LANES) {
        const vf half_width = vf_load(at + WK_HALF_WIDTH * stride);
        const vf outer = WK_ISA(only_live)(
            vf_add(half_width, WK_ISA(fringe_at)(stroke->pass, at, stride)), count - i);
        const vf radius = vf_mul(outer, WK_ISA(channel_or)(rows, at, WK_RING_SPREAD, 1)),
                 lean = WK_ISA(channel_or)(rows, at, WK_RING_LEAN, 0);
        const vf upright = vf_sqrt(vf_max(vf_sub(vf_set(1), vf_mul(lean, lean)), vf_set(0)));
        const v3 tangent = v3_load(at + WK_TANGENT * stride, stride);
        const v3 center =
            v3_along(v3_load(at, stride), tangent, vf_mul(vf_mul(lean, outer), vf_set(domed)));
        const v3 side = v3_load(at + WK_RING_SIDE * stride, stride),
                 other = v3_load(at + WK_RING_OTHER * stride, stride);
        vf color[4];
        WK_ISA(color_at)
        (&paint, at, stride, WK_ISA(along_at)(&stroke->rows->traits.along, at, stride), color);
        WK_ISA(put_color)(&layout->def, to, color);
        WK_ISA(put_value)
        (to, WK_VALUE_U,
         WK_ISA(into_range)(WK_ISA(source_at)(&stroke->texturing.u, at, stride), rect.x,
                            rect.width));
        WK_ISA(put_extras)(stroke, at, to, half_width, true);
        vf seen_side = vi_set(0);
        if (stroke->plan->writes_material) {
            const wk_camera *camera = stroke->plan->camera;
            const v3 to_eye = WK_ISA(toward)(camera->eye, camera->perspective, center);
            seen_side = WK_ISA(side_bytes)(v3_unit_or(v3_cross(tangent, to_eye), side));
            WK_ISA(put_material)(stroke, at, to, seen_side);
        }
        for (uint32_t rail = 0; rail < stroke->rails; rail++) {
            float *vertex = to + rail * WK_RAIL_STRIDE;
            const vf cosine = vf_set(packer->circle[rail].x), sine = vf_set(packer->circle[rail].y);
            const v3 radial = v3_along(v3_scale(side, cosine), other, sine),
                     offset = v3_scale(radial, radius);
            v3 position = v3_add(center, offset);
            if (bends) {
                const float *inward = at + WK_RING_INWARD * stride;
                const vf inside =
                    vf_mad(cosine, vf_load(inward), vf_mul(sine, vf_load(inward + stride)));
                const vf moved =
                    vf_min(vf_mul(inside, vf_load(at + WK_RING_OUTSIDE * stride)), vf_set(0));
                position = v3_along(position, v3_load(at + WK_RING_BEND * stride, stride),
                                    vf_mul(vf_max(inside, moved), radius));
            }
            WK_ISA(put_position)(vertex, box, position);
            WK_ISA(put_value)(vertex, WK_VALUE_V, vf_set(rect.y + (float)rail * v_step));
            if (stroke->plan->writes_material) { // there and back, so that the noise has no seam
                const uint32_t sides = stroke->rails - 1,
                               around = 1 + 252 * wk_min_u32(rail, sides - rail) / sides;
                WK_ISA(put_value)(vertex, WK_VALUE_SIDE, vi_or(seen_side, vi_set(around << 24)));
            }
            if (has_normals) {
                const v3 normal = v3_along(v3_scale(radial, upright), tangent, lean);
                WK_ISA(put_vector)(vertex, WK_VALUE_NORMAL, normal);
                if (has_details) {
                    WK_ISA(put_tube_details)
                    (stroke->plan->camera, vertex, position, offset, normal, tangent, side);
                }
            }
        }
    }
}
