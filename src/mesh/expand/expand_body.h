// Expand: from a block of rows to columns of vertex values, for flat strokes and for what all
// shapes share. Included once for each instruction set.

#define vf_box WK_ISA(box)
#define vf_section WK_ISA(section)

typedef struct vf_box {
    v3 low, high;
} vf_box;

WK_VECTOR vf_box WK_ISA(load_box)(const wk_lane_bounds *bounds) {
    vf_box box = {v3_load(bounds->min[0], WK_MAX_LANES), v3_load(bounds->max[0], WK_MAX_LANES)};
    return box;
}

WK_VECTOR void WK_ISA(store_box)(wk_lane_bounds *bounds, const vf_box *box) {
    v3_store(bounds->min[0], WK_MAX_LANES, box->low);
    v3_store(bounds->max[0], WK_MAX_LANES, box->high);
}

WK_VECTOR void WK_ISA(put_value)(float *to, uint32_t column, vf value) {
    vf_store(to + column * WK_COLUMN_STRIDE, value);
}

WK_VECTOR void WK_ISA(put_vector)(float *to, uint32_t column, v3 value) {
    v3_store(to + column * WK_COLUMN_STRIDE, WK_COLUMN_STRIDE, value);
}

/// Makes the lanes past the last row NaN, which bounds pass over.
WK_VECTOR vf WK_ISA(only_live)(vf value, uint32_t left) {
    return left >= WK_LANES ? value : vf_select(vm_of(vf_live(left)), value, vi_set(0x7FC00000));
}

WK_VECTOR void WK_ISA(put_position)(float *to, vf_box *box, v3 position) {
    WK_ISA(put_vector)(to, WK_VALUE_POSITION, position);
    box->low = v3_min(position, box->low);
    box->high = v3_max(position, box->high);
}

WK_VECTOR void WK_ISA(put_color)(const wake_mesh_def *layout, float *to, vf *color) {
    if (layout->premultiply) {
        WK_ISA(premultiply)(color);
    }
    if (!layout->float_color) {
        WK_ISA(put_value)(to, WK_VALUE_COLOR, WK_ISA(color_bytes)(color));
        return;
    }
    WK_UNROLL
    for (uint32_t c = 0; c < 4; c++) {
        WK_ISA(put_value)(to, WK_VALUE_COLOR + c, color[c]);
    }
}

WK_VECTOR vf WK_ISA(channel_or)(const wk_path *rows, const float *at, wk_channel channel,
                                float absent) {
    return wk_path_has(rows, channel) ? vf_load(at + channel * rows->stride) : vf_set(absent);
}

WK_VECTOR vf WK_ISA(into_range)(vf share, float first, float size) {
    return vf_mad(share, vf_set(size), vf_set(first));
}

/// The values that only some layouts want, and that are the same all the way across a row. With
/// `own_v`, a shader is to use the vertex's v and not work it out.
WK_VECTOR void WK_ISA(put_extras)(const wk_stroke *stroke, const float *at, float *to,
                                  vf half_width, bool own_v) {
    const wk_layout *layout = stroke->plan->layout;
    const wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    if (wk_layout_wants(layout, WK_VALUE_AGE)) {
        WK_ISA(put_value)(to, WK_VALUE_AGE, WK_ISA(channel_or)(rows, at, WK_AGE, 0));
    }
    if (wk_layout_wants(layout, WK_VALUE_DISTANCE)) {
        WK_ISA(put_value)
        (to, WK_VALUE_DISTANCE,
         wk_path_has(rows, WK_PIECE_DISTANCE) ? vf_load(at + WK_PIECE_DISTANCE * stride)
                                              : WK_ISA(channel_or)(rows, at, WK_DISTANCE, 0));
    }
    if (wk_layout_wants(layout, WK_VALUE_TANGENT) && wk_path_has(rows, WK_TANGENT)) {
        WK_ISA(put_vector)(to, WK_VALUE_TANGENT, v3_load(at + WK_TANGENT * stride, stride));
    }
    if (wk_layout_wants(layout, WK_VALUE_ACROSS)) {
        const wake_rect *rect = &stroke->plan->style->def.texture_rect;
        WK_ISA(put_value)(to, WK_VALUE_HALF_WIDTH, half_width);
        WK_ISA(put_value)(to, WK_VALUE_ALONG, WK_ISA(along_at)(&rows->traits.along, at, stride));
        WK_ISA(put_value)(to, WK_VALUE_FACING, vf_set(1));
        WK_ISA(put_value)
        (to, WK_VALUE_FROM_HEAD, WK_ISA(source_at)(&stroke->from_ends[WK_HEAD], at, stride));
        WK_ISA(put_value)
        (to, WK_VALUE_FROM_TAIL, WK_ISA(source_at)(&stroke->from_ends[WK_TAIL], at, stride));
        WK_ISA(put_value)(to, WK_VALUE_V_MIN, vf_set(own_v ? 0 : rect->y));
        WK_ISA(put_value)(to, WK_VALUE_V_MAX, vf_set(own_v ? 0 : rect->y + rect->height));
    }
}

WK_VECTOR void WK_ISA(put_material)(const wk_stroke *stroke, const float *at, float *to, vf side) {
    const size_t stride = stroke->rows->stride;
    WK_ISA(put_value)(to, WK_VALUE_LAID, WK_ISA(source_at)(&stroke->laid, at, stride));
    WK_ISA(put_value)(to, WK_VALUE_LIFE, WK_ISA(along_at)(&stroke->life, at, stride));
    WK_ISA(put_value)(to, WK_VALUE_SIDE, side);
    WK_ISA(put_value)(to, WK_VALUE_ROW, vi_set(stroke->material_word));
}

/// A flat row's cross-section, as distances from its point.
typedef struct vf_section {
    vf outer;       ///< of the edge vertices
    vf inner;       ///< where it is still fully opaque
    vf edge;        ///< where v reaches its ends
    vf inner_share; ///< inner / edge
    vf opacity;
} vf_section;

WK_VECTOR vf_section WK_ISA(section_at)(const wk_pass *pass, const float *at, size_t stride,
                                        bool soft) {
    const vf half_width = vf_load(at + WK_HALF_WIDTH * stride),
             fringe = WK_ISA(fringe_at)(pass, at, stride);
    vf_section section = {vf_add(half_width, fringe), half_width, half_width, vf_set(1), vf_set(1)};
    if (soft) { // it dims where it is thinner than its feather
        const vf scale = vf_ratio(vf_set(1), section.outer);
        section.edge = section.outer;
        section.inner = vf_max(
            vf_sub(vf_mul(half_width, vf_set(1 - pass->paint->softness)), fringe), vf_set(0));
        section.inner_share = vf_mul(section.inner, scale);
        section.opacity = vf_select(vf_less(half_width, fringe),
                                    vf_mul(vf_add(half_width, half_width), scale), section.opacity);
    }
    return section;
}

/// Where a rail between the edges lies, from -1 to 1 of the inner radius.
WK_VECTOR vf WK_ISA(rail_place)(const wk_stroke *stroke, const float *at, uint32_t rail, vf inner) {
    const uint32_t pivots = stroke->pivot_rails, first_pivot = (stroke->rails - pivots) / 2;
    if (rail - first_pivot >= pivots) {
        return vf_set(rail < first_pivot ? -1.0f : 1.0f);
    }
    // Each keeps to its own part of the width, so the one whose part holds the pivot runs through
    // it.
    const float part = 2 / (float)pivots, low = (float)(rail - first_pivot) * part - 1;
    return vf_clamp(vf_div(vf_load(at + WK_PIVOT * stroke->rows->stride), inner), low, low + part);
}

WK_VECTOR void WK_ISA(put_rail_color)(const wk_stroke *stroke, float *to, const vf *shared,
                                      vf share, vf opacity) {
    vf color[4] = {shared[0], shared[1], shared[2], vf_mul(shared[3], opacity)};
    const wake_blade_def *blade = stroke->rows->traits.blade;
    if (blade) {
        const wake_rgba base = blade->base_color, tip = blade->tip_color;
        color[0] = vf_mul(color[0], WK_ISA(into_range)(share, base.r, tip.r - base.r));
        color[1] = vf_mul(color[1], WK_ISA(into_range)(share, base.g, tip.g - base.g));
        color[2] = vf_mul(color[2], WK_ISA(into_range)(share, base.b, tip.b - base.b));
        color[3] = vf_mul(color[3], WK_ISA(into_range)(share, base.a, tip.a - base.a));
    }
    WK_ISA(put_color)(&stroke->plan->layout->def, to, color);
}

WK_VECTOR vf WK_ISA(slid_u)(vf u, vf slide, vf gain, bool clamps, const wake_rect *rect) {
    const vf slid = vf_mad(slide, gain, u);
    return WK_ISA(into_range)(clamps ? vf_saturate(slid) : slid, rect->x, rect->width);
}

/// Where an arm slants along the path, this shifts u, the noise and the distances to the ends by
/// the same amount.
WK_VECTOR void WK_ISA(put_slide)(const wk_stroke *stroke, const float *at, float *to, vf slide) {
    const wk_plan *plan = stroke->plan;
    const wake_rect *rect = &plan->style->def.texture_rect;
    const vf gain = WK_ISA(channel_or)(stroke->rows, at, WK_U_GAIN, stroke->texturing.u_per_length);
    const vf u = WK_ISA(source_at)(&stroke->texturing.u, at, stroke->rows->stride);
    WK_ISA(put_value)(to, WK_VALUE_U, WK_ISA(slid_u)(u, slide, gain, plan->clamps_u, rect));
    if (wk_layout_wants(plan->layout, WK_VALUE_ACROSS)) {
        WK_ISA(put_value)
        (to, WK_VALUE_FROM_HEAD,
         vf_add(WK_ISA(source_at)(&stroke->from_ends[WK_HEAD], at, stroke->rows->stride), slide));
        WK_ISA(put_value)
        (to, WK_VALUE_FROM_TAIL,
         vf_sub(WK_ISA(source_at)(&stroke->from_ends[WK_TAIL], at, stroke->rows->stride), slide));
    }
    if (plan->writes_material) {
        WK_ISA(put_value)
        (to, WK_VALUE_LAID,
         vf_sub(WK_ISA(source_at)(&stroke->laid, at, stroke->rows->stride), slide));
    }
}

/// The compiler makes a copy of this for each form that write_vertices names, with the tests of its
/// last three arguments gone. `rails` is 0 for any number.
WK_VECTOR void WK_ISA(expand_flat)(const wk_stroke *stroke, const float *at, uint32_t count,
                                   float *to, vf_box *box, uint32_t rails, bool rail_colors,
                                   bool free_arms) {
    const size_t stride = stroke->rows->stride;
    const wk_layout *layout = stroke->plan->layout;
    const wake_rect rect = stroke->plan->style->def.texture_rect;
    const wk_pass pass = *stroke->pass;
    const vf_paint paint = WK_ISA(paint_of)(stroke);
    const bool soft = rail_colors && pass.is_soft, has_extras = layout->values >> WK_VALUE_NORMAL;
    const wk_source along = stroke->rows->traits.along, u = stroke->texturing.u;
    const uint32_t last = (rails ? rails : stroke->rails) - 1;
    for (uint32_t i = 0; i < count; i += WK_LANES, at += WK_LANES, to += WK_LANES) {
        const vf_section section = WK_ISA(section_at)(&pass, at, stride, soft);
        const vf outer = WK_ISA(only_live)(section.outer, count - i);
        const v3 center = v3_load(at, stride);
        vf color[4];
        WK_ISA(color_at)(&paint, at, stride, WK_ISA(along_at)(&along, at, stride), color);
        if (!rail_colors) {
            WK_ISA(put_color)(&layout->def, to, color);
        }
        if (!free_arms) {
            WK_ISA(put_value)
            (to, WK_VALUE_U,
             WK_ISA(into_range)(WK_ISA(source_at)(&u, at, stride), rect.x, rect.width));
        }
        if (has_extras) {
            WK_ISA(put_extras)(stroke, at, to, section.edge, false);
            if (stroke->plan->writes_material) {
                WK_ISA(put_material)
                (stroke, at, to, WK_ISA(flat_side_bytes)(stroke, at, free_arms));
            }
            if (wk_layout_wants(layout, WK_VALUE_NORMAL)) {
                WK_ISA(put_vector)(to, WK_VALUE_NORMAL, v3_load(at + WK_NORMAL * stride, stride));
            }
        }
        for (uint32_t rail = 0; rail <= last; rail++) {
            float *vertex = to + rail * WK_RAIL_STRIDE;
            const bool is_edge = rail == 0 || rail == last;
            const float *arms = at + (free_arms && 2 * rail < last ? WK_ARM_CHANNELS * stride : 0);
            vf place = vf_set(rail ? 1.0f : -1.0f), radius = outer;
            if (!is_edge) {
                place = WK_ISA(rail_place)(stroke, at, rail, section.inner);
                radius = WK_ISA(only_live)(section.inner, count - i);
            }
            if (free_arms) {
                place = vf_load(arms + WK_SIGN * stride);
                WK_ISA(put_slide)
                (stroke, at, vertex, vf_mul(vf_load(arms + WK_SLIDE * stride), radius));
            }
            const vf across = vf_mul(place, radius);
            const vf share = vf_mad(is_edge ? place : vf_mul(place, section.inner_share),
                                    vf_set(0.5f), vf_set(0.5f));
            const v3 position = v3_along(center, v3_load(arms + WK_ARM * stride, stride),
                                         free_arms ? radius : across);
            WK_ISA(put_position)(vertex, box, position);
            WK_ISA(put_value)(vertex, WK_VALUE_V, WK_ISA(into_range)(share, rect.y, rect.height));
            if (has_extras) {
                WK_ISA(put_value)(vertex, WK_VALUE_ACROSS, across);
            }
            if (rail_colors) {
                WK_ISA(put_rail_color)
                (stroke, vertex, color, share, soft && is_edge ? vf_set(0) : section.opacity);
            }
        }
    }
}
