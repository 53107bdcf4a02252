// The commonest cases, with stages fused: a stroke of two rails, in the default vertex. It is made
// of the same pieces as the stages, and gives the same bits, but its values never leave the
// registers. Included once for each instruction set.

#define vf_ribs WK_ISA(ribs)
#define vf_lookahead WK_ISA(lookahead)

/// What a loop needs to write ribs, spread over the lanes once.
typedef struct vf_ribs {
    vf_paint paint;
    vf_box box;
    const float *us;
    vf u_scale, u_offset;
    wake_rect rect;
    float *vertices, *details, *materials; ///< the last two may be NULL
    bool premultiplies;
} vf_ribs;

/// `even_color` and `bare` are constants in each caller, so the compiler removes the tests for what
/// they rule out. Bare vertices have no margin, no premultiplying and no other stream.
WK_VECTOR vf_ribs WK_ISA(begin_ribs)(const wk_stroke *stroke, const wk_vertex_target *target,
                                     bool even_color, bool bare) {
    const wake_mesh_def *layout = &stroke->plan->layout->def;
    const wk_source *u = &stroke->texturing.u;
    const size_t first = target->first_vertex;
    vf_ribs ribs = {WK_ISA(paint_of)(stroke),
                    WK_ISA(load_box)(target->bounds),
                    wk_channel_of(stroke->rows, u->channel),
                    vf_set(u->scale),
                    vf_set(u->offset),
                    stroke->plan->style->def.texture_rect,
                    (float *)target->buffers[0] + 6 * first,
                    !bare && layout->detail.buffer == 1 ? (float *)target->buffers[1] + 8 * first
                                                        : NULL,
                    !bare && stroke->plan->writes_material
                        ? (float *)target->buffers[layout->material.buffer] + 4 * first
                        : NULL,
                    !bare && layout->premultiply};
    if (even_color) {
        ribs.paint.gradient = NULL;
        ribs.paint.tinted = 0;
    }
    return ribs;
}

/// `across` and `slides` have a value for each rail. The second is NULL unless the arms are free.
WK_VECTOR void WK_ISA(put_rib_details)(const wk_stroke *stroke, const vf_ribs *ribs,
                                       const float *at, size_t stride, uint32_t i, uint32_t left,
                                       vf along, vf half_width, const vf *across,
                                       const vf *slides) {
    const vf from_head = WK_ISA(source_at)(&stroke->from_ends[WK_HEAD], at, stride);
    const vf from_tail = WK_ISA(source_at)(&stroke->from_ends[WK_TAIL], at, stride);
    vf words[16];
    WK_UNROLL
    for (size_t rail = 0; rail < 2; rail++) {
        vf *detail = words + 8 * rail;
        detail[0] = across[rail];
        detail[1] = half_width;
        detail[2] = along;
        detail[3] = vf_set(1);
        detail[4] = slides ? vf_add(from_head, slides[rail]) : from_head;
        detail[5] = slides ? vf_sub(from_tail, slides[rail]) : from_tail;
        detail[6] = vf_set(ribs->rect.y);
        detail[7] = vf_set(ribs->rect.y + ribs->rect.height);
    }
    WK_ISA(put_records)(ribs->details + 16 * (size_t)i, words, 16, left);
}

/// `slides` is as for put_rib_details.
WK_VECTOR void WK_ISA(put_rib_materials)(const wk_stroke *stroke, const vf_ribs *ribs,
                                         const float *at, size_t stride, uint32_t i, uint32_t left,
                                         vf side, const vf *slides) {
    const vf laid = WK_ISA(source_at)(&stroke->laid, at, stride),
             life = WK_ISA(along_at)(&stroke->life, at, stride),
             row = vi_set(stroke->material_word);
    const vf words[8] = {slides ? vf_sub(laid, slides[0]) : laid, life, side, row,
                         slides ? vf_sub(laid, slides[1]) : laid, life, side, row};
    WK_ISA(put_records)(ribs->materials + 8 * (size_t)i, words, 8, left);
}

WK_VECTOR void WK_ISA(bound_ribs)(vf_ribs *ribs, v3 low, v3 high) {
    ribs->box.low = v3_min(v3_min(low, high), ribs->box.low);
    ribs->box.high = v3_max(v3_max(low, high), ribs->box.high);
}

WK_VECTOR vf WK_ISA(rib_color)(const vf_ribs *ribs, const float *at, size_t stride, vf along) {
    vf color[4];
    WK_ISA(color_at)(&ribs->paint, at, stride, along, color);
    if (ribs->premultiplies) {
        WK_ISA(premultiply)(color);
    }
    return WK_ISA(color_bytes)(color);
}

/// Writes the vector of rows from row i, of which `left` remain.
WK_VECTOR void WK_ISA(put_rib_vector)(vf_ribs *ribs, const float *at, size_t stride, uint32_t i,
                                      uint32_t left, v3 arm, vf along, vf outer) {
    const wake_rect *rect = &ribs->rect;
    const v3 center = v3_load(at, stride), offset = v3_scale(arm, WK_ISA(only_live)(outer, left));
    const v3 low = v3_sub(center, offset), high = v3_add(center, offset);
    WK_ISA(bound_ribs)(ribs, low, high);
    const vf u = vf_mad(vf_load(ribs->us + i), ribs->u_scale, ribs->u_offset);
    const vf columns[8] = {low.x,  low.y,  low.z,  WK_ISA(into_range)(u, rect->x, rect->width),
                           high.x, high.y, high.z, WK_ISA(rib_color)(ribs, at, stride, along)};
    WK_ISA(put_ribs)
    (ribs->vertices + 12 * (size_t)i, columns, rect->y, rect->y + rect->height, left);
}

WK_VECTOR bool WK_ISA(has_bare_vertices)(const wk_stroke *stroke) {
    const wk_layout *layout = stroke->plan->layout;
    return stroke->pass->fringe_pixels == 0 && !layout->def.premultiply &&
           !wk_layout_wants(layout, WK_VALUE_ACROSS);
}

// ---- Expand and pack

WK_VECTOR void WK_ISA(write_ribs_as)(const wk_stroke *stroke, const wk_vertex_target *target,
                                     bool bare) {
    const size_t stride = stroke->rows->stride;
    const wk_source along_source = stroke->rows->traits.along;
    const wk_pass pass = *stroke->pass;
    vf_ribs ribs = WK_ISA(begin_ribs)(stroke, target, bare, bare);
    const float *at = stroke->rows->data;
    for (uint32_t i = 0, count = stroke->rows->count; i < count; i += WK_LANES, at += WK_LANES) {
        const vf along = WK_ISA(along_at)(&along_source, at, stride),
                 half_width = vf_load(at + WK_HALF_WIDTH * stride);
        const vf outer =
            bare ? half_width : vf_add(half_width, WK_ISA(fringe_at)(&pass, at, stride));
        WK_ISA(put_rib_vector)
        (&ribs, at, stride, i, count - i, v3_load(at + WK_ARM * stride, stride), along, outer);
        if (ribs.details) {
            const vf across[2] = {vf_negate(outer), outer};
            WK_ISA(put_rib_details)
            (stroke, &ribs, at, stride, i, count - i, along, half_width, across, NULL);
        }
        if (ribs.materials) {
            WK_ISA(put_rib_materials)
            (stroke, &ribs, at, stride, i, count - i, WK_ISA(flat_side_bytes)(stroke, at, false),
             NULL);
        }
    }
    WK_ISA(store_box)(target->bounds, &ribs.box);
}

/// For rows whose two arms are free, as joins and caps leave them.
WK_VECTOR void WK_ISA(write_free_ribs_as)(const wk_stroke *stroke, const wk_vertex_target *target,
                                          bool bare) {
    const wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    const wk_source along_source = rows->traits.along;
    const wk_pass pass = *stroke->pass;
    const bool clamps_u = stroke->plan->clamps_u;
    vf_ribs ribs = WK_ISA(begin_ribs)(stroke, target, bare, bare);
    const wake_rect *rect = &ribs.rect;
    const float *at = rows->data;
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES, at += WK_LANES) {
        const vf along = WK_ISA(along_at)(&along_source, at, stride),
                 half_width = vf_load(at + WK_HALF_WIDTH * stride);
        const vf outer = WK_ISA(only_live)(
            bare ? half_width : vf_add(half_width, WK_ISA(fringe_at)(&pass, at, stride)),
            count - i);
        const vf u = vf_mad(vf_load(ribs.us + i), ribs.u_scale, ribs.u_offset),
                 color = WK_ISA(rib_color)(&ribs, at, stride, along);
        const vf gain = WK_ISA(channel_or)(rows, at, WK_U_GAIN, stroke->texturing.u_per_length);
        vf words[12], signs[2], slides[2];
        v3 ends[2];
        WK_UNROLL
        for (size_t rail = 0; rail < 2; rail++) {
            const float *arms = at + (rail ? 0 : WK_ARM_CHANNELS * stride);
            vf *vertex = words + 6 * rail;
            ends[rail] =
                v3_along(v3_load(at, stride), v3_load(arms + WK_ARM * stride, stride), outer);
            signs[rail] = vf_load(arms + WK_SIGN * stride);
            slides[rail] = vf_mul(vf_load(arms + WK_SLIDE * stride), outer);
            vertex[0] = ends[rail].x;
            vertex[1] = ends[rail].y;
            vertex[2] = ends[rail].z;
            vertex[3] = WK_ISA(slid_u)(u, slides[rail], gain, clamps_u, rect);
            vertex[4] = WK_ISA(into_range)(vf_mad(signs[rail], vf_set(0.5f), vf_set(0.5f)), rect->y,
                                           rect->height);
            vertex[5] = color;
        }
        WK_ISA(bound_ribs)(&ribs, ends[0], ends[1]);
        WK_ISA(put_records)(ribs.vertices + 12 * (size_t)i, words, 12, count - i);
        if (ribs.details) {
            const vf across[2] = {vf_mul(signs[0], outer), vf_mul(signs[1], outer)};
            WK_ISA(put_rib_details)
            (stroke, &ribs, at, stride, i, count - i, along, half_width, across, slides);
        }
        if (ribs.materials) {
            WK_ISA(put_rib_materials)
            (stroke, &ribs, at, stride, i, count - i, WK_ISA(flat_side_bytes)(stroke, at, true),
             slides);
        }
    }
    WK_ISA(store_box)(target->bounds, &ribs.box);
}

WK_KERNEL void WK_ISA(write_ribs)(const wk_stroke *stroke, const wk_vertex_target *target) {
    const bool bare = WK_ISA(has_even_color)(stroke) && WK_ISA(has_bare_vertices)(stroke);
    if (wk_path_has(stroke->rows, WK_MIN_ARM)) {
        bare ? WK_ISA(write_free_ribs_as)(stroke, target, true)
             : WK_ISA(write_free_ribs_as)(stroke, target, false);
    } else {
        bare ? WK_ISA(write_ribs_as)(stroke, target, true)
             : WK_ISA(write_ribs_as)(stroke, target, false);
    }
}

// ---- Shade, expand and pack

/// The sides of a vector of points, which are found while the vector before is written, so that
/// their long chain of dependent steps overlaps other work.
typedef struct vf_lookahead {
    v3 across;
    vf squared;
    uint32_t opposed, unknown;
} vf_lookahead;

WK_VECTOR void WK_ISA(look_ahead)(vf_lookahead *ahead, const vf_facing *facing, const float *at,
                                  size_t stride, uint32_t breaks, uint32_t left) {
    const vf_side side = WK_ISA(point_side)(facing, at, stride, breaks, left, ahead->across,
                                            &ahead->opposed, &ahead->unknown);
    ahead->across = side.across;
    ahead->squared = side.squared;
}

WK_VECTOR bool WK_ISA(write_thin_ribbon_as)(const wk_stroke *stroke, const wk_vertex_target *target,
                                            bool bare) {
    const size_t stride = stroke->rows->stride;
    const uint32_t count = stroke->rows->count, *breaks = wk_integers_of(stroke->rows, WK_BREAKS);
    const vf_facing facing = WK_ISA(facing_of)(stroke->plan, false);
    const vf_widths widths = WK_ISA(widths_of)(stroke, true);
    const wk_pass pass = *stroke->pass;
    const float *at = stroke->rows->data;
    vf_ribs ribs = WK_ISA(begin_ribs)(stroke, target, true, bare);
    vf_lookahead ahead = {v3_set(wk_zero()), vf_set(0), 0, 0};
    uint32_t flips = 0;
    WK_ISA(look_ahead)(&ahead, &facing, at, stride, breaks[0], count);
    for (uint32_t i = 0, next = WK_LANES; i < count; i = next, next += WK_LANES, at += WK_LANES) {
        if (WK_UNLIKELY(ahead.unknown)) {
            return false;
        }
        const v3 side = ahead.across;
        const vf sign =
            ahead.opposed | flips ? WK_ISA(flip_signs)(ahead.opposed, 0, &flips) : vf_set(1);
        const vf scale = vf_div(sign, vf_sqrt(ahead.squared));
        const vf_width width = WK_ISA(width_at)(&widths, at, stride);
        if (next < count) {
            WK_ISA(look_ahead)
            (&ahead, &facing, at + WK_LANES, stride, breaks[next / 16] >> next % 16, count - next);
        }
        const vf outer =
            bare ? width.half : vf_add(width.half, WK_ISA(fringe_of)(&pass, width.pixel));
        const v3 arm = v3_scale(side, scale);
        WK_ISA(put_rib_vector)(&ribs, at, stride, i, count - i, arm, width.along, outer);
        if (ribs.materials) {
            WK_ISA(put_rib_materials)
            (stroke, &ribs, at, stride, i, count - i,
             vi_or(WK_ISA(side_bytes)(arm), WK_ISA(ribbon_surface)(vf_less(sign, vf_set(0)))),
             NULL);
        }
        if (ribs.details) {
            const vf across[2] = {vf_negate(outer), outer};
            WK_ISA(put_rib_details)
            (stroke, &ribs, at, stride, i, count - i, width.along, width.half, across, NULL);
        }
    }
    WK_ISA(store_box)(target->bounds, &ribs.box);
    return true;
}

/// Whether no fold could show in a ribbon of even width. A point's distances to the two ends add up
/// to at most the path's length, and a spline adds less than half to that.
WK_VECTOR bool WK_ISA(is_thin)(const wk_stroke *stroke) {
    const wk_path *rows = stroke->rows;
    const wk_camera *camera = stroke->plan->camera;
    const wk_piece all = {0, rows->count - 1};
    const float least_pixel =
        wk_pixel_size(camera, wk_mix(wk_path_point(rows, 0), wk_path_point(rows, all.last), 0.5f)) -
        0.75f * wk_piece_length(rows, all) * stroke->plan->pixel_slope;
    return !rows->traits.displaced && stroke->plan->style->half_width * rows->traits.width_scale <
                                          WK_UNSEEN_FOLD * least_pixel;
}

WK_KERNEL bool WK_ISA(write_thin_ribbon)(const wk_stroke *stroke, const wk_vertex_target *target) {
    return WK_ISA(has_even_width)(stroke) && WK_ISA(has_even_color)(stroke) &&
           WK_ISA(is_thin)(stroke) &&
           (WK_ISA(has_bare_vertices)(stroke)
                ? WK_ISA(write_thin_ribbon_as)(stroke, target, true)
                : WK_ISA(write_thin_ribbon_as)(stroke, target, false));
}
