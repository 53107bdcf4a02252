// Gathers all the paths of one effect into plain arrays, for queries.
#ifndef WK_COLLECTOR_H
#define WK_COLLECTOR_H

#include "sim/kind.h"

/// What is known of a point besides its position.
typedef struct wk_point_info {
    wake_vec3 base; ///< blades only
    float along, age;
    float width_factor;
    float distance; ///< along all the paths
} wk_point_info;

typedef struct wk_collector {
    wk_tracer tracer;
    wk_buffer points, infos, starts;
    int32_t point_count, path_count;
    bool is_blade;
} wk_collector;

wk_collector *wk_collector_create(const wk_allocator *allocator, wake_kernel kernel);
void wk_collector_destroy(wk_collector *collector, const wk_allocator *allocator);

/// Fills world->collector. A sweep takes a blade's whole ring, along its arcs.
wake_status wk_collect(wake_world *world, wk_ref ref, float sweep_tolerance);

/// Finds the effect and collects it as it is drawn.
wake_status wk_collect_id(wake_world *world, wake_effect effect, wk_ref *ref);

/// The place that lies `share` of the way from point i to the next.
wake_path_point wk_collected_at(const wk_collector *collector, int32_t path, int32_t i,
                                float share);

/// Moves to the next segment: for (path = 0, i = -1; wk_next_segment(collector, &path, &i);)
static inline bool wk_next_segment(const wk_collector *collector, int32_t *path, int32_t *i) {
    if (++*i + 1 >= collector->point_count) {
        return false;
    }
    if (*i + 1 == WK_ITEMS(int32_t, collector->starts)[*path + 1]) {
        ++*path;
        ++*i;
    }
    return true;
}

static inline wake_path_point wk_no_point(void) {
    wake_path_point point = {sizeof point, 0, 0, 0, {0, 0, 0}, {0, 0, 0}, 0, 0};
    return point;
}

#endif
