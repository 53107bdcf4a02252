// Decides how each path is stroked.
#include "mesh/stroker.h"

#include <string.h>

bool wk_stroker_fit(wk_stroker *stroker, uint64_t vertices, uint64_t indices) {
    bool fits = wk_geometry_fit(&stroker->geometry, stroker->tracer.allocator, vertices, indices);
    stroker->tracer.out_of_memory |= !fits;
    return fits;
}

void wk_vertex_at(wk_full_vertex *full, const wk_path *path, const wk_shading *shading,
                  uint32_t i) {
    float distance = wk_channel_of(path, WK_DISTANCE)[i];
    full->vertex.u = wk_channel_of(path, WK_TEXTURE_U)[i];
    memcpy(full->vertex.color, wk_channel_of(path, WK_COLOR) + i, sizeof full->vertex.color);
    wake_vertex_detail detail = {0,
                                 wk_channel_of(path, WK_HALF_WIDTH)[i],
                                 wk_channel_of(path, WK_ALONG)[i],
                                 1,
                                 distance - shading->cut_ends[WK_HEAD],
                                 shading->cut_ends[WK_TAIL] - distance,
                                 shading->v_min,
                                 shading->v_max};
    wk_vertex_extra extra = {{0, 0, 0}, {0, 0, 0}, wk_channel_of(path, WK_AGE)[i], distance};
    full->detail = detail;
    full->extra = extra;
}

// Moves the cut ends out: by half the width for square caps, and by the margin for anti-aliasing.
static void extend_ends(wk_stroker *stroker, wk_path *path) {
    wk_shading *shading = &stroker->shading;
    const wake_style_def *style = &shading->style->def;
    wake_cap cap = path->traits.blade ? WAKE_CAP_BUTT : style->cap;
    bool hard = style->feather == 0 && style->shape != WAKE_SHAPE_TUBE;
    if (path->traits.closed || cap == WAKE_CAP_ROUND) {
        return;
    }
    const wake_vec3 outward[2] = {wk_scale(wk_path_tangent(path, 0), -1),
                                  wk_path_tangent(path, path->count - 1)};
    for (int32_t end = WK_HEAD; end <= WK_TAIL; end++) {
        uint32_t i = wk_end_index(path, (wk_end)end);
        wake_vec3 point = wk_path_point(path, i);
        float *distance = wk_channel_of(path, WK_DISTANCE) + i;
        float sign = end == WK_HEAD ? -1.0f : 1.0f, extension = 0;
        if (cap == WAKE_CAP_SQUARE) {
            stroker->tracer.kernels->shade(path, shading, i, 1);
            extension = wk_channel_of(path, WK_HALF_WIDTH)[i];
        }
        if (hard && shading->margin > 0) {
            shading->cut_ends[end] = *distance + sign * extension;
            extension += shading->margin * wk_pixel_size(shading->camera, point);
        }
        *distance += sign * extension;
        wk_path_set_vec(path, WK_X, i, wk_along(point, outward[end], extension));
        if (path->traits.blade) {
            wk_path_set_vec(path, WK_BASE_X, i,
                            wk_along(wk_path_vec(path, WK_BASE_X, i), outward[end], extension));
        }
    }
}

static void find_point_sides(wk_stroker *stroker, wk_path *path) {
    if (WK_UNLIKELY(!stroker->tracer.kernels->point_sides(path, &stroker->shading))) {
        wk_mend_sides(path, &stroker->shading, path->count, true);
    }
    if (WK_UNLIKELY(stroker->shading.splits_tiles || stroker->shading.style->key_count)) {
        wk_weld_sides(path);
    }
}

static void find_segment_sides(wk_stroker *stroker, wk_path *path) {
    if (!stroker->tracer.kernels->segment_sides(path, &stroker->shading)) {
        wk_mend_sides(path, &stroker->shading, path->count - 1, false);
    }
}

// Whether every corner is so mild that two mitred vertices make it; if so, those are the sides.
static bool find_miters(wk_stroker *stroker, wk_path *path) {
    const wk_shading *shading = &stroker->shading;
    const wk_style *style = shading->style;
    if (path->traits.closed || shading->pixel_widths || (path->channels & WK_BIT(WK_WIDTH))) {
        return false;
    }
    float widest = style->half_width * path->traits.width_scale *
                   (shading->paint == &style->glow ? style->def.glow_width : 1);
    find_segment_sides(stroker, path);
    return stroker->tracer.kernels->miter(path, widest, style->def.miter_limit);
}

void wk_stage_ribbon(wk_stroker *stroker, wk_path *path) {
    wk_geometry *geometry = &stroker->geometry;
    if (!wk_stroker_fit(stroker, 2 * (uint64_t)path->count, 6 * (uint64_t)path->count)) {
        return;
    }
    uint32_t first = geometry->vertex_count;
    wk_ribbon_target target = {
        WK_ITEMS(wake_vertex, geometry->vertices) + first,
        geometry->has_details ? WK_ITEMS(wake_vertex_detail, geometry->details) + first : NULL,
        false, &stroker->lane_bounds};
    stroker->tracer.kernels->ribbon(path, &stroker->shading, &target);
    wk_ribbon_indices(WK_ITEMS(uint32_t, geometry->indices) + geometry->index_count, first,
                      path->count);
    geometry->vertex_count += 2 * path->count;
    geometry->index_count += 6 * (path->count - 1);
    if (stroker->shading.style->def.cap == WAKE_CAP_ROUND && !path->traits.closed) {
        stroker->tracer.kernels->shade(path, &stroker->shading, 0, 1);
        stroker->tracer.kernels->shade(path, &stroker->shading, path->count - 1, 1);
        wk_cap_ribbon(stroker, path);
    }
}

// False if the path turns out to need more than a kernel can do.
static bool stroke_by_kernel(wk_stroker *stroker, wk_path *path) {
    const wake_style_def *style = &stroker->shading.style->def;
    if (style->join == WAKE_JOIN_SMOOTH || path->count == 2) {
        find_point_sides(stroker, path);
    } else if (!find_miters(stroker, path)) {
        return false;
    }
    if (stroker->shading.margin > 0 || style->cap == WAKE_CAP_SQUARE) {
        extend_ends(stroker, path);
    }
    if (path->traits.sole && style->cap != WAKE_CAP_ROUND && style->glow_width == 0) {
        stroker->deferred = true;
    } else {
        wk_stage_ribbon(stroker, path);
    }
    return true;
}

static void stroke_solid(wk_stroker *stroker, wk_path *path) {
    wk_transport_sides(path, stroker->shading.style->def.up);
    extend_ends(stroker, path);
    stroker->tracer.kernels->shade(path, &stroker->shading, 0, path->count);
    if (stroker->shading.style->def.shape == WAKE_SHAPE_TUBE) {
        wk_stroke_tube(stroker, path);
        return;
    }
    wk_stroke_smooth(stroker, path);
    for (uint32_t i = 0; i < path->count; i++) {
        wake_vec3 side = wk_path_vec(path, WK_SIDE_X, i);
        wk_path_set_vec(
            path, WK_SIDE_X, i,
            wk_unit_or(wk_cross(wk_path_tangent(path, i), side), wk_perpendicular(side)));
    }
    wk_stroke_smooth(stroker, path);
}

WK_NOINLINE static void stroke_by_ribs(wk_stroker *stroker, wk_path *path) {
    const wake_style_def *style = &stroker->shading.style->def;
    bool blade = path->traits.blade != NULL;
    bool joined = !blade && style->join != WAKE_JOIN_SMOOTH && path->count > 2;
    if (!blade && style->shape != WAKE_SHAPE_FLAT) {
        stroke_solid(stroker, path);
        return;
    }
    if (joined) {
        find_segment_sides(stroker, path);
        if (style->join != WAKE_JOIN_ROUND && !path->traits.closed) {
            wk_unfold_sides(path);
        }
    } else if (!blade) {
        find_point_sides(stroker, path);
    }
    extend_ends(stroker, path);
    stroker->tracer.kernels->shade(path, &stroker->shading, 0, path->count);
    if (blade) {
        wk_center_blade(path, &stroker->shading);
    }
    if (joined) {
        wk_stroke_joined(stroker, path);
    } else {
        wk_stroke_smooth(stroker, path);
    }
}

void wk_stroke_piece(wk_stroker *stroker, wk_path *path) {
    wk_shading *shading = &stroker->shading;
    shading->cut_ends[WK_HEAD] = -WK_NO_END;
    shading->cut_ends[WK_TAIL] = WK_NO_END;
    stroker->tracer.kernels->seal(path);
    bool suits_kernel = shading->style->is_ribbon && shading->paint->softness == 0 &&
                        !path->traits.blade && !stroker->geometry.has_extras;
    if (!suits_kernel || !stroke_by_kernel(stroker, path)) {
        stroke_by_ribs(stroker, path);
    }
}

// u before the atlas rectangle: a channel times a scale, plus an offset.
WK_INLINE void map_texture(wk_shading *shading, const wk_path *path, double time) {
    const wk_style *style = shading->style;
    double offset = wk_style_scroll(style, time);
    shading->u_channel = WK_DISTANCE;
    switch (style->def.texture_mode) {
    case WAKE_TEXTURE_STRETCH: shading->u_scale = wk_ratio(1, wk_path_length(path)); break;
    case WAKE_TEXTURE_PER_SEGMENT:
        shading->u_channel = WK_U;
        shading->u_scale = 1;
        break;
    default: shading->u_scale = 1 / style->tile_length; break;
    }
    if (style->def.texture_mode == WAKE_TEXTURE_STATIC && path->traits.has_history) {
        shading->u_scale = -shading->u_scale;
        offset += wk_fraction(path->traits.travelled / style->tile_length);
    }
    shading->u_offset = (float)offset;
}

WK_INLINE void fit_to_rectangle(wk_shading *shading) {
    const wake_rect *rect = &shading->style->def.texture_rect;
    shading->u_scale *= rect->width;
    shading->u_offset = rect->x + shading->u_offset * rect->width;
}

void wk_stroke_plain(wk_stroker *stroker, wk_path *path, wake_vertex *vertices, bool stream,
                     const void *upcoming) {
    wk_shading *shading = &stroker->shading;
    const wk_ribbon_target target = {vertices, NULL, stream, &stroker->lane_bounds};
    shading->pixel_widths = false;
    shading->course = wk_course_of(path, shading->style);
    map_texture(shading, path, stroker->time);
    fit_to_rectangle(shading);
    if (WK_UNLIKELY(!stroker->tracer.kernels->plain_ribbon(path, shading, &target,
                                                           (const char *)upcoming))) {
        find_point_sides(stroker, path);
        stroker->tracer.kernels->ribbon(path, shading, &target);
    }
}

static void stroke_path(wk_tracer *tracer, wk_path *path) {
    wk_stroker *stroker = (wk_stroker *)(void *)tracer;
    wk_shading *shading = &stroker->shading;
    const wk_style *style = shading->style;
    shading->pixel_widths = style->def.width_unit == WAKE_WIDTH_PIXELS && !path->traits.blade;
    shading->course = wk_course_of(path, style);
    map_texture(shading, path, stroker->time);
    if ((style->key_count || shading->splits_tiles) && !wk_refine(stroker, path)) {
        tracer->out_of_memory = true;
        return;
    }
    fit_to_rectangle(shading);
    if (style->def.dash_count || shading->pixel_widths) {
        wk_stroke_pieces(stroker, path);
    } else {
        wk_stroke_piece(stroker, path);
    }
}

void wk_stroker_use(wk_stroker *stroker, const wk_style *style, const wk_paint *paint) {
    wk_shading *shading = &stroker->shading;
    bool fixed = style->def.orientation == WAKE_FACE_FIXED;
    stroker->tracer.style = shading->style = style;
    stroker->tracer.smoothing = style->def.smoothing;
    shading->paint = paint;
    shading->splits_tiles = style->splits_tiles || (stroker->split_repeats && style->state.repeats);
    shading->eye = fixed ? style->def.up : shading->camera->eye;
    shading->perspective = fixed ? 0 : shading->camera->perspective;
    shading->v_min = style->def.texture_rect.y;
    shading->v_max = style->def.texture_rect.y + style->def.texture_rect.height;
}

void wk_stroke_sprite(wk_stroker *stroker, const wk_sprite *sprite) {
    if (!wk_stroker_fit(stroker, 4, 6)) {
        return;
    }
    wake_vec3 tangent = wk_unit_or(sprite->right, wk_vec(1, 0, 0));
    wake_vec3 normal =
        wk_unit_or(wk_cross(wk_unit(sprite->down), tangent), wk_perpendicular(tangent));
    wk_full_vertex full = {{0,
                            0,
                            0,
                            0,
                            0,
                            {wk_to_byte(sprite->color.r), wk_to_byte(sprite->color.g),
                             wk_to_byte(sprite->color.b), wk_to_byte(sprite->color.a)}},
                           {0, 1, sprite->along, 1, WK_NO_END, WK_NO_END, 0, 0},
                           {normal, tangent, sprite->age, 0}};
    uint32_t first = stroker->geometry.vertex_count;
    for (uint32_t corner = 0; corner < 4; corner++) {
        float right = corner >= 2 ? 1.0f : 0.0f, down = (float)(corner & 1);
        wk_place_vertex(
            &full, wk_along(wk_along(sprite->corner, sprite->right, right), sprite->down, down));
        full.vertex.u = sprite->rect.x + right * sprite->rect.width;
        full.vertex.v = sprite->rect.y + down * sprite->rect.height;
        wk_add_vertex(&stroker->geometry, &full);
    }
    wk_add_quad(&stroker->geometry, first, first + 1, first + 2, first + 3);
}

void wk_stroker_open(wk_stroker *stroker, const wk_allocator *allocator, const wk_kernels *kernels,
                     const wk_camera *camera, const wake_mesh_def *layout, double time) {
    stroker->tracer.allocator = allocator;
    stroker->tracer.camera = stroker->shading.camera = camera;
    stroker->tracer.visit = stroke_path;
    stroker->tracer.out_of_memory = stroker->past_limit = false;
    stroker->tracer.kernels = kernels;
    stroker->time = time;
    stroker->split_repeats = layout->split_repeats != 0;
    stroker->shading.paint = NULL;
    stroker->shading.margin = layout->edge_margin;
    stroker->geometry.has_details = layout->detail.buffer != WAKE_UNUSED;
    stroker->geometry.has_extras =
        layout->normal.buffer != WAKE_UNUSED || layout->tangent.buffer != WAKE_UNUSED ||
        layout->age.buffer != WAKE_UNUSED || layout->distance.buffer != WAKE_UNUSED;
    stroker->geometry.bounds = wk_box_empty();
    for (int32_t axis = 0; axis < 3; axis++) {
        for (int32_t lane = 0; lane < WK_MAX_LANES; lane++) {
            stroker->lane_bounds.min[axis][lane] = FLT_MAX;
            stroker->lane_bounds.max[axis][lane] = -FLT_MAX;
        }
    }
}

wake_box wk_stroker_bounds(const wk_stroker *stroker) {
    const wk_lane_bounds *lanes = &stroker->lane_bounds;
    wake_box bounds = stroker->geometry.bounds;
    for (int32_t i = 0; i < WK_MAX_LANES; i++) {
        wake_box lane = {{lanes->min[0][i], lanes->min[1][i], lanes->min[2][i]},
                         {lanes->max[0][i], lanes->max[1][i], lanes->max[2][i]}};
        wk_box_merge(&bounds, &lane);
    }
    return bounds;
}

void wk_stroker_free(wk_stroker *stroker) {
    const wk_allocator *allocator = stroker->tracer.allocator;
    wk_tracer_free(&stroker->tracer);
    wk_geometry_free(&stroker->geometry, allocator);
    wk_buffer_free(&stroker->visible.buffer, allocator);
    wk_buffer_free(&stroker->dash.buffer, allocator);
    wk_buffer_free(&stroker->places, allocator);
}
