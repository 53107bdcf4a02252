// Ribs, and the strokes and caps that need no joins.
#include "mesh/ribs.h"

#include <string.h>

void wk_ribs_begin(wk_ribs *ribs, wk_stroker *stroker, const wk_path *path, bool has_middle) {
    memset(ribs, 0, sizeof *ribs);
    ribs->stroker = stroker;
    ribs->path = path;
    ribs->soft = stroker->shading.style->def.feather > 0 || stroker->shading.paint->softness > 0;
    ribs->has_middle = has_middle;
    ribs->lane_count = (ribs->soft ? 4u : 2u) + has_middle;
}

static bool faces_eye(const wk_ribs *ribs) {
    return ribs->stroker->shading.style->def.shape == WAKE_SHAPE_FLAT && !ribs->path->traits.blade;
}

wake_vec3 wk_ribs_plane(const wk_ribs *ribs, wake_vec3 center) {
    const wk_shading *shading = &ribs->stroker->shading;
    return wk_ribs_on_screen(ribs) ? wk_scale(shading->camera->forward, -1)
                                   : wk_unit(wk_facing_at(shading, center));
}

wake_vec3 wk_ribs_flatten(const wk_ribs *ribs, wake_vec3 center, wake_vec3 step) {
    wake_vec3 normal = wk_ribs_plane(ribs, center);
    if (!wk_ribs_on_screen(ribs)) {
        return wk_reject(step, normal);
    }
    wake_vec3 to_eye = wk_facing_at(&ribs->stroker->shading, wk_add(center, step));
    return wk_confine(
        wk_along(step, to_eye, -wk_ratio(wk_dot(step, normal), wk_dot(to_eye, normal))));
}

static float half_feather(const wk_shading *shading, float pixel) {
    return shading->style->def.feather / 2 * (shading->pixel_widths ? pixel : 1);
}

// A soft edge needs no margin.
float wk_ribs_outer(const wk_ribs *ribs, uint32_t point) {
    const wk_shading *shading = &ribs->stroker->shading;
    float pixel = wk_pixel_size(shading->camera, wk_path_point(ribs->path, point));
    return wk_channel_of(ribs->path, WK_HALF_WIDTH)[point] +
           (ribs->soft ? half_feather(shading, pixel) : shading->margin * pixel);
}

static void set_frame(wk_ribs *ribs, uint32_t point, wake_vec3 side) {
    wake_vec3 facing =
        wk_unit_or(wk_facing_at(&ribs->stroker->shading, ribs->center), wk_perpendicular(side));
    wake_vec3 tangent = wk_path_tangent(ribs->path, point);
    wake_vec3 normal = wk_unit_or(wk_cross(side, tangent), facing);
    ribs->shared.extra.normal =
        faces_eye(ribs) && wk_dot(normal, facing) < 0 ? wk_scale(normal, -1) : normal;
    ribs->shared.extra.tangent = wk_unit_or(tangent, wk_perpendicular(normal));
}

bool wk_ribs_visit(wk_ribs *ribs, uint32_t point, wake_vec3 side, uint32_t count) {
    const wk_shading *shading = &ribs->stroker->shading;
    wk_vertex_at(&ribs->shared, ribs->path, shading, point);
    ribs->center = wk_path_point(ribs->path, point);
    float half_width = ribs->shared.detail.half_width;
    ribs->opacity = 1;
    ribs->edge = ribs->inner = half_width;
    ribs->outer = wk_ribs_outer(ribs, point);
    if (ribs->soft) { // it dims where it is thinner than its feather
        ribs->feather = half_feather(shading, wk_pixel_size(shading->camera, ribs->center));
        ribs->edge = ribs->shared.detail.half_width = ribs->outer;
        ribs->inner = wk_max(half_width * (1 - shading->paint->softness) - ribs->feather, 0);
        ribs->opacity = half_width < ribs->feather ? 2 * half_width / ribs->outer : 1;
    }
    if (ribs->stroker->geometry.has_extras) {
        set_frame(ribs, point, side);
    }
    return wk_stroker_fit(ribs->stroker, (uint64_t)count * WK_MOST_LANES,
                          (uint64_t)count * WK_MOST_LANES * 6);
}

static void tint_bytes(uint8_t *bytes, wake_rgba tint) {
    const float factors[4] = {tint.r, tint.g, tint.b, tint.a};
    for (int32_t c = 0; c < 4; c++) {
        bytes[c] = wk_to_byte((float)bytes[c] / 255 * factors[c]);
    }
}

static wake_rgba edge_tint(const wake_blade_def *blade, float share) {
    wake_rgba a = blade->base_color, b = blade->tip_color;
    wake_rgba tint = {wk_lerp(a.r, b.r, share), wk_lerp(a.g, b.g, share), wk_lerp(a.b, b.b, share),
                      wk_lerp(a.a, b.a, share)};
    return tint;
}

// `sign` is -1 or 1 for a lane to one side, and between those for the middle.
static uint32_t add_lane(wk_ribs *ribs, wake_vec3 arm, float sign, bool is_edge) {
    const wk_shading *shading = &ribs->stroker->shading;
    wk_full_vertex full = ribs->shared;
    float radius = is_edge ? ribs->outer : ribs->inner;
    sign = wk_is_zero(arm) ? 0 : sign;
    float share = 0.5f + 0.5f * sign * (is_edge ? 1 : wk_ratio(ribs->inner, ribs->edge));
    wk_place_vertex(&full, wk_along(ribs->center, arm, radius));
    full.vertex.v = share == 1 ? shading->v_max : wk_lerp(shading->v_min, shading->v_max, share);
    full.detail.across = sign * radius;
    if (ribs->path->traits.blade) {
        tint_bytes(full.vertex.color, edge_tint(ribs->path->traits.blade, share));
    }
    if (ribs->soft) {
        full.vertex.color[3] =
            is_edge ? 0 : wk_to_byte((float)full.vertex.color[3] / 255 * ribs->opacity);
    }
    return wk_add_vertex(&ribs->stroker->geometry, &full);
}

void wk_ribs_add(wk_ribs *ribs, wake_vec3 min_arm, wake_vec3 max_arm, wk_hinge hinge) {
    uint32_t count = ribs->lane_count, lanes[WK_MOST_LANES];
    for (uint32_t lane = 0; lane < count; lane++) {
        bool is_edge = lane == 0 || lane == count - 1;
        if (2 * lane + 1 == count) {
            lanes[lane] = hinge != WK_HINGE_NONE ? ribs->last[lane]
                                                 : add_lane(ribs, wk_scale(max_arm, ribs->middle),
                                                            ribs->middle, false);
        } else if (lane < count / 2) {
            lanes[lane] =
                hinge == WK_HINGE_MIN ? ribs->last[lane] : add_lane(ribs, min_arm, -1, is_edge);
        } else {
            lanes[lane] =
                hinge == WK_HINGE_MAX ? ribs->last[lane] : add_lane(ribs, max_arm, 1, is_edge);
        }
    }
    const uint32_t *headward = ribs->backward ? lanes : ribs->last,
                   *tailward = ribs->backward ? ribs->last : lanes;
    for (uint32_t lane = 0; ribs->open && lane + 1 < count; lane++) {
        wk_add_quad(&ribs->stroker->geometry, headward[lane], headward[lane + 1], tailward[lane],
                    tailward[lane + 1]);
    }
    memcpy(ribs->last, lanes, count * sizeof *lanes);
    ribs->open = true;
}

// At right angles to the side, in the plane of the stroke, so that a cap is whole even end-on.
static wake_vec3 outward_at(const wk_ribs *ribs, wk_end end, wake_vec3 side) {
    wake_vec3 tangent = wk_path_tangent(ribs->path, wk_end_index(ribs->path, end));
    wake_vec3 ahead = tangent;
    if (faces_eye(ribs)) {
        ahead = wk_unit(wk_cross(wk_ribs_plane(ribs, ribs->center), side));
        tangent = wk_ribs_flatten(ribs, ribs->center, wk_scale(tangent, ribs->outer));
    }
    return wk_scale(ahead, (wk_dot(ahead, tangent) < 0) == (end == WK_HEAD) ? 1.0f : -1.0f);
}

// The body has no vertex in the middle of its end. Setting the cap's a little way
// out, behind a triangle of its own, leaves no T-junction to sparkle.
static void stitch_cap(wk_ribs *cap, wake_vec3 outward) {
    uint32_t middle = cap->lane_count / 2;
    wake_vertex *vertex =
        WK_ITEMS(wake_vertex, cap->stroker->geometry.vertices) + cap->last[middle];
    wake_vec3 moved = wk_along(cap->center, outward, 0.02f * (cap->soft ? cap->inner : cap->outer));
    vertex->x = moved.x;
    vertex->y = moved.y;
    vertex->z = moved.z;
    uint32_t low = cap->last[middle - 1], high = cap->last[middle + 1];
    wk_add_triangle(&cap->stroker->geometry, cap->backward ? high : low, cap->backward ? low : high,
                    cap->last[middle]);
}

static void add_round_cap(wk_ribs *cap, wk_end end, wake_vec3 side, bool body_has_middle) {
    const wk_shading *shading = &cap->stroker->shading;
    wake_vec3 outward = outward_at(cap, end, side);
    uint32_t steps = wk_arc_steps(shading, cap->center, cap->outer, (float)WK_PI / 2);
    // A repeating texture runs on through the cap; any other would leave its rectangle.
    bool runs_on = shading->style->state.repeats && !shading->splits_tiles &&
                   shading->u_channel == WK_DISTANCE;
    float u = cap->shared.vertex.u,
          u_gain = runs_on ? shading->u_scale * cap->outer * (end == WK_HEAD ? -1.0f : 1.0f) : 0;
    wk_ribs_add_straight(cap, side);
    if (!body_has_middle) {
        stitch_cap(cap, outward);
    }
    for (uint32_t step = 1; step <= steps; step++) {
        double turn = 0.25 * step / steps;
        wake_vec3 ahead = wk_scale(outward, wk_sine(turn));
        float spread = step < steps ? wk_cosine(turn) : 0;
        cap->shared.vertex.u = u + u_gain * wk_sine(turn);
        wk_ribs_add(cap, wk_along(ahead, side, -spread), wk_along(ahead, side, spread),
                    WK_HINGE_MIDDLE);
    }
}

void wk_ribs_cap(const wk_ribs *body, wk_end end, wake_vec3 side) {
    const wake_style_def *style = &body->stroker->shading.style->def;
    const wk_path *path = body->path;
    bool round = style->cap == WAKE_CAP_ROUND && !path->traits.blade;
    uint32_t point = wk_end_index(path, end);
    if (path->traits.closed || (!round && style->feather == 0) ||
        wk_channel_of(path, WK_HALF_WIDTH)[point] <= 0) {
        return;
    }
    wk_ribs cap;
    wk_ribs_begin(&cap, body->stroker, path, round || body->has_middle);
    cap.backward = end == WK_HEAD;
    if (!wk_ribs_visit(&cap, point, side, WK_MOST_ARC_STEPS)) {
        return;
    }
    if (round) {
        add_round_cap(&cap, end, side, body->has_middle);
        return;
    }
    wk_ribs_add_straight(&cap, side);
    cap.center = wk_along(cap.center, outward_at(&cap, end, side), cap.feather);
    cap.opacity = 0;
    wk_ribs_add_straight(&cap, side);
}

static void cap_both_ends(const wk_ribs *body) {
    wk_ribs_cap(body, WK_HEAD, wk_path_vec(body->path, WK_SIDE_X, 0));
    wk_ribs_cap(body, WK_TAIL, wk_path_vec(body->path, WK_SIDE_X, body->path->count - 1));
}

void wk_cap_ribbon(wk_stroker *stroker, const wk_path *path) {
    wk_ribs ribs;
    wk_ribs_begin(&ribs, stroker, path, false);
    cap_both_ends(&ribs);
}

// How far along its side a blade turns about, from its middle.
static float pivot_at(const wk_path *path, uint32_t i) {
    uint32_t newer = i ? i - 1 : 0, older = wk_min_u32(i + 1, path->count - 1);
    wake_vec3 step = wk_sub(wk_path_point(path, older), wk_path_point(path, newer));
    wake_vec3 turn =
        wk_sub(wk_path_vec(path, WK_SIDE_X, older), wk_path_vec(path, WK_SIDE_X, newer));
    return wk_dot(turn, turn) > 1e-10f ? -wk_dot(step, turn) / wk_dot(turn, turn) : FLT_MAX;
}

// Ribs that cross make bow ties, whose triangles overlap from end to end, unless a lane runs
// through the crossings. Blades that a GPU could draw stay as it would draw them.
static bool needs_pivot_lane(const wk_stroker *stroker, const wk_path *path) {
    bool may = path->traits.blade && !stroker->shading.style->is_plain;
    for (uint32_t i = 0; may && i < path->count; i++) {
        if (fabsf(pivot_at(path, i)) < 0.98f * wk_channel_of(path, WK_HALF_WIDTH)[i]) {
            return true;
        }
    }
    return false;
}

void wk_stroke_smooth(wk_stroker *stroker, const wk_path *path) {
    wk_ribs ribs;
    wk_ribs_begin(&ribs, stroker, path, needs_pivot_lane(stroker, path));
    for (uint32_t i = 0; i < path->count; i++) {
        wake_vec3 side = wk_path_vec(path, WK_SIDE_X, i);
        if (!wk_ribs_visit(&ribs, i, side, 1)) {
            return;
        }
        if (ribs.has_middle) {
            ribs.middle =
                wk_ratio(wk_clamp(pivot_at(path, i), -ribs.inner, ribs.inner), ribs.inner);
        }
        wk_ribs_add_straight(&ribs, side);
    }
    cap_both_ends(&ribs);
}
