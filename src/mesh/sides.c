// The directions in which a stroke spreads, where a kernel's plain cross product will not do.
#include "mesh/stroker.h"

void wk_mend_sides(wk_path *path, const wk_shading *shading, uint32_t count, bool align) {
    uint32_t first_good = 0;
    while (first_good < count && wk_is_zero(wk_path_vec(path, WK_SIDE_X, first_good))) {
        first_good++;
    }
    wake_vec3 before = first_good < count
                           ? wk_path_vec(path, WK_SIDE_X, first_good)
                           : wk_perpendicular(wk_facing_at(shading, wk_path_point(path, 0)));
    for (uint32_t i = 0; i < count; i++) {
        wake_vec3 side = wk_path_vec(path, WK_SIDE_X, i);
        if (wk_is_zero(side)) {
            side = before;
        } else if (align && wk_dot(side, before) < 0) {
            side = wk_scale(side, -1);
        }
        wk_path_set_vec(path, WK_SIDE_X, i, side);
        before = side;
    }
}

void wk_unfold_sides(wk_path *path) {
    const float hairpin = -0.875f; // a mitre past the default limit
    float sign = 1;
    for (uint32_t i = 1; i + 1 < path->count; i++) {
        wake_vec3 side = wk_scale(wk_path_vec(path, WK_SIDE_X, i), sign),
                  point = wk_path_point(path, i);
        if (wk_dot(side, wk_path_vec(path, WK_SIDE_X, i - 1)) < hairpin &&
            wk_dot(wk_sub(point, wk_path_neighbor(path, i, -1)),
                   wk_sub(wk_path_point(path, i + 1), point)) > 0) {
            sign = -sign;
            side = wk_scale(side, -1);
        }
        wk_path_set_vec(path, WK_SIDE_X, i, side);
    }
}

void wk_weld_sides(wk_path *path) {
    const float close = 0.3f; // as a share of the segments on either side
    const float *distance = wk_channel_of(path, WK_DISTANCE);
    for (uint32_t first = 1, last; first + 2 < path->count; first = last + 1) {
        float before = distance[first] - distance[first - 1];
        last = first;
        while (last + 2 < path->count && distance[last + 1] - distance[first] < close * before) {
            last++;
        }
        float after = distance[last + 1] - distance[last];
        if (last == first || distance[last] - distance[first] >= close * after) {
            continue;
        }
        wake_vec3 side = wk_path_vec(path, WK_SIDE_X, first);
        side = wk_unit_or(
            wk_along(side, wk_path_vec(path, WK_SIDE_X, last), wk_ratio(after, before)), side);
        for (uint32_t i = first; i <= last; i++) {
            wk_path_set_vec(path, WK_SIDE_X, i, side);
        }
    }
}

// Carries a side from one tangent to the next by the least rotation.
static wake_vec3 carry_side(wake_vec3 side, wake_vec3 from, wake_vec3 to) {
    float straightness = 1 + wk_dot(from, to);
    if (straightness > 1e-3f) {
        side = wk_along(side, wk_add(from, to), -wk_dot(side, to) / straightness);
    }
    return wk_unit_or(wk_reject(side, to), wk_perpendicular(to));
}

// Around a loop a side comes back turned. Spreading that turn evenly hides the seam.
static void close_frames(wk_path *path) {
    uint32_t last = path->count - 1;
    wake_vec3 start = wk_path_vec(path, WK_SIDE_X, 0), end = wk_path_vec(path, WK_SIDE_X, last);
    float turn = atan2f(wk_dot(wk_cross(end, start), wk_path_tangent(path, 0)), wk_dot(end, start));
    for (uint32_t i = 1; i <= last; i++) {
        float angle = turn * wk_ratio(wk_channel_of(path, WK_DISTANCE)[i], wk_path_length(path));
        wake_vec3 side = wk_path_vec(path, WK_SIDE_X, i);
        wk_path_set_vec(path, WK_SIDE_X, i,
                        wk_along(wk_scale(side, cosf(angle)),
                                 wk_cross(wk_path_tangent(path, i), side), sinf(angle)));
    }
}

void wk_transport_sides(wk_path *path, wake_vec3 up) {
    wake_vec3 tangent = wk_unit_or(wk_path_tangent(path, 0), wk_vec(1, 0, 0));
    wake_vec3 across = wk_cross(tangent, wk_unit(up));
    wake_vec3 side = wk_length(across) > 1e-3f ? wk_unit(across) : wk_perpendicular(tangent);
    for (uint32_t i = 0; i < path->count; i++) {
        wake_vec3 next = wk_unit_or(wk_path_tangent(path, i), tangent);
        side = carry_side(side, tangent, next);
        tangent = next;
        wk_path_set_vec(path, WK_SIDE_X, i, side);
    }
    if (path->traits.closed) {
        close_frames(path);
    }
}

void wk_center_blade(wk_path *path, const wk_shading *shading) {
    const wk_style *style = shading->style;
    float *half_width = wk_channel_of(path, WK_HALF_WIDTH);
    float anchor = 0.5f * (float)path->traits.blade->taper;
    // A glow spreads evenly about the tapered blade.
    float glow = shading->paint == &style->glow ? style->def.glow_width : 1;
    for (uint32_t i = 0; i < path->count; i++) {
        wake_vec3 base = wk_path_vec(path, WK_BASE_X, i),
                  reach = wk_sub(wk_path_point(path, i), base);
        float middle = anchor + (0.5f - anchor) * wk_min(wk_ratio(2 * half_width[i], glow), 1e12f);
        wk_path_set_vec(path, WK_X, i, wk_along(base, reach, middle));
        wk_path_set_vec(path, WK_SIDE_X, i, wk_unit(reach));
        half_width[i] *= wk_length(reach);
    }
    wk_path_set_vec(path, WK_X, -1, wk_path_point(path, 0));
    wk_path_set_vec(path, WK_X, path->count, wk_path_point(path, path->count - 1));
}
