// Questions about where an effect is.
#include "base/sized.h"
#include "prefab/instance.h"
#include "query/collector.h"

wake_status wake_query_paths(wake_world *world, wake_effect effect, wake_paths *paths) {
    wk_ref ref;
    WK_TRY(wk_collect_id(world, effect, &ref));
    const wk_collector *collector = world->collector;
    wake_paths ours = {sizeof ours, collector->path_count, WK_ITEMS(int32_t, collector->starts),
                       WK_ITEMS(wake_vec3, collector->points)};
    return wk_sized_write(&world->error, paths, &ours, sizeof ours, "wake_paths");
}

wake_status wake_query_length(wake_world *world, wake_effect effect, float *length) {
    wk_ref ref;
    WK_TRY(wk_collect_id(world, effect, &ref));
    if (!length) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "length is a null pointer");
    }
    int32_t count = world->collector->point_count;
    *length = count ? WK_ITEMS(wk_point_info, world->collector->infos)[count - 1].distance : 0;
    return WAKE_OK;
}

// A blade's edges lie on the line from base to tip, as far out as its width factor takes them.
static void add_blade_edges(wake_box *box, wake_vec3 tip, const wk_point_info *info,
                            const wk_style *style) {
    float factor = 2 * style->half_width * info->width_factor,
          glow = wk_max(style->def.glow_width, 1);
    float beyond = wk_max(factor - 1, 0) + factor * (glow - 1) / 2;
    wake_box edges = wk_box_empty();
    wk_box_add(&edges, wk_mix(info->base, tip, -beyond));
    wk_box_add(&edges, wk_mix(info->base, tip, 1 + beyond));
    if (style->def.blend == WAKE_BLEND_ADDITIVE) {
        edges =
            wk_box_padded(edges, WK_JITTER_SHARE * (1 + 2 * beyond) * wk_distance(info->base, tip));
    }
    wk_box_merge(box, &edges);
}

static wake_box collected_bounds(const wk_collector *collector) {
    const wake_vec3 *points = WK_ITEMS(wake_vec3, collector->points);
    const wk_point_info *infos = WK_ITEMS(wk_point_info, collector->infos);
    const wk_style *style = collector->tracer.style;
    wake_box box = wk_box_empty();
    float widest = 0;
    for (int32_t i = 0; i < collector->point_count; i++) {
        wk_box_add(&box, points[i]);
        if (collector->is_blade) {
            add_blade_edges(&box, points[i], &infos[i], style);
            widest = wk_max(widest, style->half_width * infos[i].width_factor *
                                        wk_max(style->def.glow_width, 1));
        } else {
            widest = wk_max(widest, infos[i].width_factor);
        }
    }
    bool in_pixels = style->def.width_unit == WAKE_WIDTH_PIXELS && !collector->is_blade;
    // A distant view picks other points of the spline. A blade's edges swing further than its
    // ends, most of all where it turns back between two samples.
    float stray = style->def.smoothing * (collector->is_blade ? 4 + 8 * widest : 1);
    return wk_box_padded(
        box, stray + (in_pixels ? 0 : wk_style_reach(style, collector->is_blade ? 0 : widest)));
}

static wake_status instance_bounds(wake_world *world, uint32_t index, wake_box *bounds) {
    wake_box all = wk_box_empty();
    for (uint32_t i = 0; i < wk_prefab_of(world, index)->part_count; i++) {
        const wake_id id = wk_parts_of(world, index)[i].id;
        wake_box one = {{0, 0, 0}, {0, 0, 0}};
        if (wk_holds(world, id) && wk_id_kind(id) != WAKE_COLLIDER) {
            WK_TRY(wake_query_bounds(world, id, &one));
        }
        if (!wk_is_zero(one.min) || !wk_is_zero(one.max)) {
            wk_box_merge(&all, &one);
        }
    }
    *bounds = wk_box_padded(all, 0);
    return WAKE_OK;
}

wake_status wake_query_bounds(wake_world *world, wake_effect effect, wake_box *bounds) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_DRIVEN, &ref));
    if (!bounds) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "bounds is a null pointer");
    }
    if (ref.kind == WAKE_INSTANCE) {
        return instance_bounds(world, ref.index, bounds);
    }
    world->collector->tracer.keeps_dots = true;
    const wake_status collected = wk_collect(world, ref, 0);
    world->collector->tracer.keeps_dots = false;
    WK_TRY(collected);
    const wk_kind_geometry *geometry = &wk_kind_at(ref.kind)->geometry;
    *bounds = geometry->bounds ? wk_box_padded(geometry->bounds(world, ref), 0)
                               : collected_bounds(world->collector);
    return WAKE_OK;
}

wake_status wake_query_point_at(wake_world *world, wake_effect effect, float distance,
                                wake_path_point *point) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_EFFECT, &ref));
    if (isnan(distance)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "distance is NaN");
    }
    world->collector->tracer.reach = wk_max(distance, FLT_MIN);
    const wake_status collected = wk_collect(world, ref, 0);
    world->collector->tracer.reach = 0;
    WK_TRY(collected);
    const wk_collector *collector = world->collector;
    const wk_point_info *infos = WK_ITEMS(wk_point_info, collector->infos);
    wake_path_point found = wk_no_point();
    for (int32_t path = 0, i = -1; !found.found && wk_next_segment(collector, &path, &i);) {
        if (distance <= infos[i + 1].distance || i + 2 == collector->point_count) {
            float share =
                wk_ratio(distance - infos[i].distance, infos[i + 1].distance - infos[i].distance);
            found = wk_collected_at(collector, path, i, wk_saturate(share));
        }
    }
    return wk_sized_write(&world->error, point, &found, sizeof found, "wake_path_point");
}

wake_status wake_query_nearest(wake_world *world, wake_effect effect, wake_vec3 position,
                               wake_path_point *point) {
    wk_ref ref;
    WK_TRY(wk_collect_id(world, effect, &ref));
    WK_TRY(wk_check_vector(&world->error, position, "position"));
    const wake_vec3 *points = WK_ITEMS(wake_vec3, world->collector->points);
    wake_path_point found = wk_no_point();
    float least = HUGE_VALF;
    for (int32_t path = 0, i = -1; wk_next_segment(world->collector, &path, &i);) {
        float share = wk_nearest_share(points[i], points[i + 1], position);
        float squared = wk_distance_squared(position, wk_mix(points[i], points[i + 1], share));
        if (squared < least) {
            least = squared;
            found = wk_collected_at(world->collector, path, i, share);
        }
    }
    return wk_sized_write(&world->error, point, &found, sizeof found, "wake_path_point");
}
