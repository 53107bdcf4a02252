// Gathers all the paths of one effect into plain arrays, for queries.
#include "query/collector.h"

#include <string.h>

static bool collect_path(wk_collector *collector, const wk_path *path) {
    const wk_allocator *allocator = collector->tracer.allocator;
    if (!wk_scratch_fit(&collector->points, allocator, path->count, sizeof(wake_vec3)) ||
        !wk_scratch_fit(&collector->infos, allocator, path->count, sizeof(wk_point_info)) ||
        !wk_buffer_fit(&collector->starts, allocator, (uint64_t)path->piece_count + 1,
                       sizeof(int32_t))) {
        return false;
    }
    wake_vec3 *points = WK_ITEMS(wake_vec3, collector->points);
    double distance = 0;
    for (uint32_t i = 0; i < path->count; i++) {
        points[i] = wk_path_point(path, i);
        distance += i && !wk_is_break(path, i) ? wk_distance(points[i], points[i - 1]) : 0;
        const wk_point_info info = {
            collector->is_blade ? wk_path_vec(path, WK_BASE, i) : points[i], wk_along_at(path, i),
            wk_path_has(path, WK_AGE) ? wk_channel_of(path, WK_AGE)[i] : 0,
            path->traits.width_scale *
                (wk_path_has(path, WK_WIDTH) ? wk_channel_of(path, WK_WIDTH)[i] : 1),
            (float)distance};
        WK_ITEMS(wk_point_info, collector->infos)[i] = info;
    }
    memcpy(collector->starts.data, wk_integers_of(path, WK_STARTS),
           ((size_t)path->piece_count + 1) * sizeof(int32_t));
    collector->point_count = (int32_t)path->count;
    collector->path_count = (int32_t)path->piece_count;
    return true;
}

wake_status wk_collect(wake_world *world, wk_ref ref, float sweep_tolerance) {
    const wk_kind_geometry *geometry = &wk_kind_at(ref.kind)->geometry;
    wk_collector *collector = world->collector;
    wk_tracer *tracer = &collector->tracer;
    if (wk_kind_at(ref.kind)->steps.settle) {
        wk_kind_at(ref.kind)->steps.settle(world, ref);
    }
    collector->point_count = collector->path_count = 0;
    collector->is_blade = geometry->primitive == WK_SWEPT_BLADE;
    wk_tracer_use(tracer, wk_style_of(world, ref));
    tracer->out_of_memory = false;
    if (sweep_tolerance > 0) {
        tracer->as_recorded = true;
        tracer->smoothing = sweep_tolerance;
    }
    geometry->trace(world, ref, tracer);
    const bool collected =
        wk_trace_finish(tracer) ? collect_path(collector, &tracer->path) : !tracer->out_of_memory;
    return collected ? WAKE_OK : wk_out_of_memory(&world->error);
}

wake_status wk_collect_id(wake_world *world, wake_effect effect, wk_ref *ref) {
    WK_TRY(wk_find(world, effect, WK_ANY_EFFECT, ref));
    return wk_collect(world, *ref, 0);
}

wake_path_point wk_collected_at(const wk_collector *collector, int32_t path, int32_t i,
                                float share) {
    const wake_vec3 *points = WK_ITEMS(wake_vec3, collector->points) + i;
    const wk_point_info *infos = WK_ITEMS(wk_point_info, collector->infos) + i;
    const wk_style *style = collector->tracer.style;
    wake_vec3 position = share < 1 ? wk_mix(points[0], points[1], share) : points[1];
    float unit = collector->is_blade
                     ? wk_distance(position, wk_mix(infos[0].base, infos[1].base, share))
                 : style->def.width_unit == WAKE_WIDTH_WORLD ? 1.0f
                                                             : 0.0f;
    float width = wk_style_width_at(style, wk_lerp(infos[0].along, infos[1].along, share)) *
                  wk_lerp(infos[0].width_factor, infos[1].width_factor, share);
    wake_path_point point = {sizeof point, 1,
                             path,         wk_lerp(infos[0].distance, infos[1].distance, share),
                             position,     wk_unit(wk_sub(points[1], points[0])),
                             width * unit, wk_lerp(infos[0].age, infos[1].age, share)};
    return point;
}

wk_collector *wk_collector_create(const wk_allocator *allocator, wake_kernel kernel) {
    wk_collector *collector = (wk_collector *)wk_allocate(allocator, sizeof *collector);
    if (!collector) {
        return NULL;
    }
    wk_tracer_open(&collector->tracer, allocator, wk_path_kernels_for(kernel), NULL);
    if (!wk_buffer_fit(&collector->starts, allocator, 1, sizeof(int32_t))) {
        wk_collector_destroy(collector, allocator);
        return NULL;
    }
    WK_ITEMS(int32_t, collector->starts)[0] = 0;
    return collector;
}

void wk_collector_destroy(wk_collector *collector, const wk_allocator *allocator) {
    if (collector) {
        wk_tracer_free(&collector->tracer);
        wk_buffer_free(&collector->points, allocator);
        wk_buffer_free(&collector->infos, allocator);
        wk_buffer_free(&collector->starts, allocator);
        wk_release(allocator, collector, sizeof *collector);
    }
}
