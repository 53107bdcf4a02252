// Expand: the quads of ghosts. Included once for each instruction set.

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

WK_VECTOR void WK_ISA(expand_sprites)(const wk_stroke *stroke, const float *at, uint32_t count,
                                      float *to, vf_box *box) {
    const size_t stride = stroke->rows->stride;
    const vf_paint paint = WK_ISA(paint_of)(stroke);
    for (uint32_t i = 0; i < count; i += WK_LANES, at += WK_LANES, to += WK_LANES) {
        const float *size = at + WK_SPRITE_SIZE * stride, *origin = at + WK_SPRITE_ORIGIN * stride,
                    *rect = at + WK_SPRITE_RECT * stride;
        const vf cosine = WK_ISA(only_live)(vf_load(at + WK_SPRITE_TURN * stride), count - i),
                 sine = vf_load(at + (WK_SPRITE_TURN + 1) * stride);
        v3 axes[2];
        WK_ISA(sprite_axes)(stroke, at, axes);
        vf_quad quad;
        quad.right = v3_scale(v3_along(v3_scale(axes[0], cosine), axes[1], sine), vf_load(size));
        quad.down = v3_scale(v3_along(v3_scale(axes[1], cosine), axes[0], vf_negate(sine)),
                             vf_load(size + stride));
        quad.top_left = v3_sub(v3_load(at, stride), v3_along(v3_scale(quad.right, vf_load(origin)),
                                                             quad.down, vf_load(origin + stride)));
        WK_UNROLL
        for (size_t k = 0; k < 4; k++) {
            quad.rect[k] = vf_load(rect + k * stride);
        }
        quad.seed = vi_set(0);
        WK_ISA(color_at)
        (&paint, at, stride, WK_ISA(along_at)(&stroke->rows->traits.along, at, stride), quad.color);
        WK_ISA(put_quad)(stroke, at, to, box, &quad);
    }
}
