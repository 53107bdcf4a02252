// One rope of a batch while it is being solved, for the work that is done a rope at a time:
// contacts (rope_contact.c) and a heavy load (rope_load.c).
#ifndef WK_ROPE_LANE_H
#define WK_ROPE_LANE_H

#include "sim/rope.h"

typedef struct wk_rope_lane {
    const wake_world *world;
    wk_ref ref;
    wk_rope_batch *batch;
    uint32_t lane, lanes;
    float radius;
    wk_sphere range; ///< all that it can touch in this step
    uint64_t nearby; ///< bit (index % 64) of each collider in range, to skip the rest quickly
    bool collides;
    wake_vec3 pull_so_far; ///< the batch's sum, as of the last substep
} wk_rope_lane;

static inline float *wk_lane_value(const wk_rope_lane *lane, uint32_t node, size_t row) {
    return lane->batch->rows + ((size_t)node * WK_ROPE_ROWS + row) * lane->lanes + lane->lane;
}

static inline wake_vec3 wk_lane_vector(const wk_rope_lane *lane, uint32_t node, size_t row) {
    return wk_vec(*wk_lane_value(lane, node, row), *wk_lane_value(lane, node, row + 1),
                  *wk_lane_value(lane, node, row + 2));
}

static inline void wk_lane_add(const wk_rope_lane *lane, uint32_t node, size_t row, wake_vec3 v) {
    *wk_lane_value(lane, node, row) += v.x;
    *wk_lane_value(lane, node, row + 1) += v.y;
    *wk_lane_value(lane, node, row + 2) += v.z;
}

static inline wake_vec3 wk_lane_position(const wk_rope_lane *lane, uint32_t node) {
    return wk_lane_vector(lane, node, WK_ROW_POSITION);
}

static inline float wk_lane_weight(const wk_rope_lane *lane, uint32_t node) {
    return *wk_lane_value(lane, node, WK_ROW_WEIGHT);
}

static inline float wk_lane_rest(const wk_rope_lane *lane) {
    return lane->batch->rest[lane->lane];
}

static inline wk_rope_hold *wk_lane_holds(const wk_rope_lane *lane) {
    return wk_rope_holds(lane->world, wk_rope_at(lane->world, lane->ref));
}

/// Sets the radius and the range. False if there is nothing to collide with.
bool wk_rope_may_collide(wk_rope_lane *lane, uint32_t substeps);

/// After each substep: pushes the rope out of colliders and known surfaces. True if it touches any.
bool wk_rope_collide(const wk_rope_lane *lane);

/// After that: keeps any load within reach and its rope taut, and forgets the touches.
void wk_rope_hold_load(wk_rope_lane *lane, bool touches);

/// After the last substep: asks the host's callback what the nodes have passed through.
void wk_rope_probe(const wk_rope_lane *lane);

#endif
