// Expand: four corners for each sprite. Included once for each instruction set.

#define vf_quad WK_ISA(quad)

typedef struct vf_quad {
    v3 top_left, right, down;
    vf rect[4]; ///< as a wake_rect, within the style's
    vf color[4];
    vf seed; ///< raw, in the upper half: added to the effect's
} vf_quad;

WK_VECTOR void WK_ISA(put_sprite_normals)(float *to, v3 right, v3 down) {
    const v3 tangent = v3_unit_or(v3_confine(right), v3_set(wk_vec(1, 0, 0)));
    v3 any, other;
    WK_ISA(basis_of)(tangent, &any, &other);
    WK_ISA(put_vector)(to, WK_VALUE_TANGENT, tangent);
    WK_ISA(put_vector)(to, WK_VALUE_NORMAL, v3_unit_or(v3_cross(v3_confine(down), tangent), any));
}

/// To a material, a sprite is a short stroke whose head is on its left.
WK_VECTOR void WK_ISA(put_sprite_extent)(float *to, const vf_quad *quad) {
    const vf half_width = vf_mul(v3_length(v3_confine(quad->down)), vf_set(0.5f)),
             length = v3_length(v3_confine(quad->right));
    WK_ISA(put_value)(to, WK_VALUE_HALF_WIDTH, half_width);
    WK_UNROLL
    for (uint32_t corner = 0; corner < 4; corner++) {
        float *vertex = to + corner * WK_RAIL_STRIDE;
        WK_ISA(put_value)(vertex, WK_VALUE_ACROSS, corner % 2 ? half_width : vf_negate(half_width));
        WK_ISA(put_value)(vertex, WK_VALUE_FROM_HEAD, corner / 2 ? length : vf_set(0));
        WK_ISA(put_value)(vertex, WK_VALUE_FROM_TAIL, corner / 2 ? vf_set(0) : length);
    }
}

WK_VECTOR void WK_ISA(put_sprite_material)(const wk_stroke *stroke, const float *at, float *to,
                                           const vf_quad *quad) {
    const uint32_t is_sprite = (uint32_t)WAKE_SURFACE_SPRITE << 24;
    const vf side = WK_ISA(side_bytes)(v3_unit_or(v3_confine(quad->down), v3_set(wk_zero())));
    WK_ISA(put_value)(to, WK_VALUE_LAID, vf_set(0));
    WK_ISA(put_value)(to, WK_VALUE_LIFE, WK_ISA(along_at)(&stroke->life, at, stroke->rows->stride));
    WK_ISA(put_value)(to, WK_VALUE_SIDE, vi_or(side, vi_set(is_sprite)));
    WK_ISA(put_value)(to, WK_VALUE_ROW, vi_add(vi_set(stroke->material_word), quad->seed));
}

WK_VECTOR void WK_ISA(put_quad)(const wk_stroke *stroke, const float *at, float *to, vf_box *box,
                                vf_quad *quad) {
    const wk_plan *plan = stroke->plan;
    const wake_rect *atlas = &plan->style->def.texture_rect;
    WK_ISA(put_color)(&plan->layout->def, to, quad->color);
    if (plan->layout->values >> WK_VALUE_NORMAL) {
        WK_ISA(put_extras)(stroke, at, to, vf_set(1), true);
        WK_ISA(put_value)(to, WK_VALUE_ACROSS, vf_set(0));
        if (plan->layout->values & WK_VALUES(WK_VALUE_NORMAL, 6)) {
            WK_ISA(put_sprite_normals)(to, quad->right, quad->down);
        }
        if (wk_has_material(plan->style)) {
            WK_ISA(put_sprite_extent)(to, quad);
        }
        if (plan->writes_material) {
            WK_ISA(put_sprite_material)(stroke, at, to, quad);
        }
    }
    const vf *rect = quad->rect;
    WK_UNROLL
    for (uint32_t corner = 0; corner < 4; corner++) {
        float *vertex = to + corner * WK_RAIL_STRIDE;
        const v3 top = corner / 2 ? v3_add(quad->top_left, quad->right) : quad->top_left;
        const vf u = corner / 2 ? vf_add(rect[0], rect[2]) : rect[0],
                 v = corner % 2 ? vf_add(rect[1], rect[3]) : rect[1];
        WK_ISA(put_position)(vertex, box, corner % 2 ? v3_add(top, quad->down) : top);
        WK_ISA(put_value)(vertex, WK_VALUE_U, WK_ISA(into_range)(u, atlas->x, atlas->width));
        WK_ISA(put_value)(vertex, WK_VALUE_V, WK_ISA(into_range)(v, atlas->y, atlas->height));
    }
}
