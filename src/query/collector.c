// Gathers all the paths of one effect into plain arrays, for queries.
#include "query/collector.h"

static void collect_path(wk_tracer *tracer, wk_path *path) {
    wk_collector *collector = (wk_collector *)(void *)tracer;
    uint64_t first = (uint64_t)collector->point_count, total = first + path->count;
    if (total > INT32_MAX ||
        !wk_buffer_fit(&collector->points, tracer->allocator, total, sizeof(wake_vec3)) ||
        !wk_buffer_fit(&collector->marks, tracer->allocator, total, sizeof(wk_mark)) ||
        !wk_buffer_fit(&collector->starts, tracer->allocator, (uint64_t)collector->path_count + 2,
                       sizeof(int32_t))) {
        tracer->out_of_memory = true;
        return;
    }
    wake_vec3 *points = WK_ITEMS(wake_vec3, collector->points) + first;
    wk_mark *marks = WK_ITEMS(wk_mark, collector->marks) + first;
    wk_course course = wk_course_of(path, tracer->style);
    double distance = first ? marks[-1].distance : 0;
    for (uint32_t i = 0; i < path->count; i++) {
        points[i] = wk_path_point(path, i);
        distance += i ? wk_distance(points[i], points[i - 1]) : 0;
        wk_mark mark = {collector->is_blade ? wk_path_vec(path, WK_BASE_X, i) : points[i],
                        wk_saturate(wk_channel_of(path, course.channel)[i] * course.scale),
                        wk_channel_of(path, WK_AGE)[i],
                        path->traits.width_scale * (path->channels & WK_BIT(WK_WIDTH)
                                                        ? wk_channel_of(path, WK_WIDTH)[i]
                                                        : 1),
                        (float)distance};
        marks[i] = mark;
    }
    collector->point_count = (int32_t)total;
    WK_ITEMS(int32_t, collector->starts)[++collector->path_count] = collector->point_count;
}

wake_status wk_collect(wake_world *world, wk_ref ref, float sweep_tolerance) {
    wk_collector *collector = world->collector;
    wk_tracer *tracer = &collector->tracer;
    collector->point_count = collector->path_count = 0;
    collector->is_blade = ref.kind == WAKE_BLADE;
    tracer->style = wk_style_of(world, ref);
    tracer->ignores_limits = sweep_tolerance > 0;
    tracer->smoothing = sweep_tolerance > 0 ? sweep_tolerance : tracer->style->def.smoothing;
    tracer->kernels = world->kernels;
    tracer->out_of_memory = false;
    wk_type_of(ref.kind)->trace(world, ref, tracer);
    return tracer->out_of_memory ? wk_out_of_memory(&world->error) : WAKE_OK;
}

wake_status wk_collect_id(wake_world *world, wake_effect effect, wk_ref *ref) {
    WK_TRY(wk_find(world, effect, WK_ANY_EFFECT, ref));
    return wk_collect(world, *ref, 0);
}

wake_path_point wk_collected_at(const wk_collector *collector, int32_t path, int32_t i,
                                float share) {
    const wake_vec3 *points = WK_ITEMS(wake_vec3, collector->points) + i;
    const wk_mark *marks = WK_ITEMS(wk_mark, collector->marks) + i;
    const wk_style *style = collector->tracer.style;
    wake_vec3 position = share < 1 ? wk_mix(points[0], points[1], share) : points[1];
    float unit = collector->is_blade
                     ? wk_distance(position, wk_mix(marks[0].base, marks[1].base, share))
                 : style->def.width_unit == WAKE_WIDTH_WORLD ? 1.0f
                                                             : 0.0f;
    float width = wk_style_width_at(style, wk_lerp(marks[0].along, marks[1].along, share)) *
                  wk_lerp(marks[0].width_factor, marks[1].width_factor, share);
    wake_path_point point = {sizeof point, 1,
                             path,         wk_lerp(marks[0].distance, marks[1].distance, share),
                             position,     wk_unit(wk_sub(points[1], points[0])),
                             width * unit, wk_lerp(marks[0].age, marks[1].age, share)};
    return point;
}

wk_collector *wk_collector_create(const wk_allocator *allocator) {
    wk_collector *collector = (wk_collector *)wk_allocate(allocator, sizeof *collector);
    if (!collector) {
        return NULL;
    }
    collector->tracer.allocator = allocator;
    collector->tracer.visit = collect_path;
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
        wk_buffer_free(&collector->marks, allocator);
        wk_buffer_free(&collector->starts, allocator);
        wk_release(allocator, collector, sizeof *collector);
    }
}
