// Expand: where each vertex was before the last step. Included once for each instruction set.

/// It runs after the block's positions are written.
WK_KERNEL void WK_ISA(expand_previous)(const wk_stroke *stroke, const float *at, uint32_t count,
                                       float *to) {
    const wk_path *rows = stroke->rows;
    const wake_transform *back = rows->traits.back;
    for (uint32_t i = 0; i < count; i += WK_LANES, at += WK_LANES, to += WK_LANES) {
        const v3 motion = wk_path_has(rows, WK_MOTION)
                              ? v3_load(at + WK_MOTION * rows->stride, rows->stride)
                              : v3_set(wk_zero());
        for (uint32_t rail = 0; rail < stroke->rails; rail++) {
            float *vertex = to + rail * WK_RAIL_STRIDE;
            v3 p = v3_sub(v3_load(vertex + WK_VALUE_POSITION * WK_COLUMN_STRIDE, WK_COLUMN_STRIDE),
                          motion);
            if (back) {
                p = v3_along(v3_along(v3_along(v3_set(back->origin), v3_set(back->x_axis), p.x),
                                      v3_set(back->y_axis), p.y),
                             v3_set(back->z_axis), p.z);
            }
            WK_ISA(put_vector)(vertex, WK_VALUE_PREVIOUS, p);
        }
    }
}
