// Expand: four corners for each sprite. Included once for each instruction set.

/// As wk_rotate, with the quaternion in four channels.
WK_VECTOR v3 WK_ISA(rotate)(const float *quaternion, size_t stride, v3 a) {
    const v3 axis = v3_load(quaternion, stride);
    const vf w = vf_load(quaternion + 3 * stride);
    const v3 turn =
        v3_scale(v3_cross(axis, a), vf_ratio(vf_set(2), vf_mad(w, w, v3_dot(axis, axis))));
    return v3_add(v3_along(a, turn, w), v3_cross(axis, turn));
}

/// The directions of a sprite's right and of its bottom, before it is turned in that plane.
WK_VECTOR void WK_ISA(sprite_axes)(const wk_stroke *stroke, const float *at, v3 *axes) {
    const wake_transform *frame = stroke->rows->traits.frame;
    const size_t stride = stroke->rows->stride;
    WK_UNROLL
    for (int32_t k = 0; k < 2; k++) {
        v3 axis = v3_set(stroke->plan->sprite_axes[k]);
        if (wk_path_has(stroke->rows, WK_SPRITE_ATTITUDE)) {
            axis = WK_ISA(rotate)(at + WK_SPRITE_ATTITUDE * stride, stride, axis);
            if (frame) {
                axis = v3_along(v3_along(v3_scale(v3_set(frame->x_axis), axis.x),
                                         v3_set(frame->y_axis), axis.y),
                                v3_set(frame->z_axis), axis.z);
            }
        }
        axes[k] = axis;
    }
}

WK_VECTOR void WK_ISA(put_sprite_normals)(float *to, v3 right, v3 down) {
    const v3 tangent = v3_unit_or(v3_confine(right), v3_set(wk_vec(1, 0, 0)));
    v3 any, other;
    WK_ISA(basis_of)(tangent, &any, &other);
    WK_ISA(put_vector)(to, WK_VALUE_TANGENT, tangent);
    WK_ISA(put_vector)(to, WK_VALUE_NORMAL, v3_unit_or(v3_cross(v3_confine(down), tangent), any));
}

WK_VECTOR void WK_ISA(expand_sprites)(const wk_stroke *stroke, const float *at, uint32_t count,
                                      float *to, vf_box *box) {
    const size_t stride = stroke->rows->stride;
    const wk_layout *layout = stroke->plan->layout;
    const wake_rect atlas = stroke->plan->style->def.texture_rect;
    const vf_paint paint = WK_ISA(paint_of)(stroke);
    for (uint32_t i = 0; i < count; i += WK_LANES, at += WK_LANES, to += WK_LANES) {
        const float *size = at + WK_SPRITE_SIZE * stride, *origin = at + WK_SPRITE_ORIGIN * stride,
                    *rect = at + WK_SPRITE_RECT * stride;
        const vf cosine = WK_ISA(only_live)(vf_load(at + WK_SPRITE_TURN * stride), count - i),
                 sine = vf_load(at + (WK_SPRITE_TURN + 1) * stride);
        v3 axes[2];
        WK_ISA(sprite_axes)(stroke, at, axes);
        const v3 right =
            v3_scale(v3_along(v3_scale(axes[0], cosine), axes[1], sine), vf_load(size));
        const v3 down = v3_scale(v3_along(v3_scale(axes[1], cosine), axes[0], vf_negate(sine)),
                                 vf_load(size + stride));
        const v3 top_left = v3_sub(v3_load(at, stride), v3_along(v3_scale(right, vf_load(origin)),
                                                                 down, vf_load(origin + stride)));
        vf color[4];
        WK_ISA(color_at)
        (&paint, at, stride, WK_ISA(along_at)(&stroke->rows->traits.along, at, stride), color);
        WK_ISA(put_color)(&layout->def, to, color);
        WK_ISA(put_extras)(stroke, at, to, vf_set(1), true);
        if (layout->values & WK_VALUES(WK_VALUE_NORMAL, 6)) {
            WK_ISA(put_sprite_normals)(to, right, down);
        }
        WK_ISA(put_value)(to, WK_VALUE_ACROSS, vf_set(0));
        WK_UNROLL
        for (uint32_t corner = 0; corner < 4; corner++) {
            float *vertex = to + corner * WK_RAIL_STRIDE;
            const v3 top = corner / 2 ? v3_add(top_left, right) : top_left;
            const vf u =
                corner / 2 ? vf_add(vf_load(rect), vf_load(rect + 2 * stride)) : vf_load(rect);
            const vf v = corner % 2 ? vf_add(vf_load(rect + stride), vf_load(rect + 3 * stride))
                                    : vf_load(rect + stride);
            WK_ISA(put_position)(vertex, box, corner % 2 ? v3_add(top, down) : top);
            WK_ISA(put_value)(vertex, WK_VALUE_U, WK_ISA(into_range)(u, atlas.x, atlas.width));
            WK_ISA(put_value)(vertex, WK_VALUE_V, WK_ISA(into_range)(v, atlas.y, atlas.height));
        }
    }
}
