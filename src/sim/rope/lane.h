// One rope of a batch while it is being solved, for the work that is done a rope at a time:
// finding colliders (nearby.c), contacts (contact.c) and a heavy load (load.c).
#ifndef WK_ROPE_LANE_H
#define WK_ROPE_LANE_H

#include "sim/rope/rope.h"

/// Past this many, colliders are looked up again in every substep.
#define WK_MOST_NEARBY 48

typedef struct wk_nearby {
    uint32_t index;
    float clear_until; ///< the `travel` of the rope up to which it cannot be touched
} wk_nearby;

/// A collider over one substep, from the rope's origin.
typedef struct wk_sweep {
    wake_collider_def solid; ///< at the end
    wake_vec3 last_position; ///< at the start
    wake_quat last_rotation;
    bool moves;
    bool pushes;     ///< it gives a rope its own motion
    bool may_tunnel; ///< it and the rope have moved too far for the end alone to tell
} wk_sweep;

typedef struct wk_rope_lane {
    const wake_world *world;
    wk_ref ref;
    wk_rope_batch *batch;
    uint32_t lane, lanes;
    float radius;
    float travel; ///< no node has gone further in this step
    float reach;  ///< the travel up to which `nearby` holds all that it can touch
    float share;  ///< of the step that has been swept
    uint32_t nearby_count;
    wk_nearby nearby[WK_MOST_NEARBY];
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

static inline void wk_rope_open_lane(wk_rope_lane *rope, const wake_world *world, wk_ref ref,
                                     wk_rope_batch *batch, uint32_t lane, uint32_t lanes) {
    rope->world = world;
    rope->ref = ref;
    rope->batch = batch;
    rope->lane = lane;
    rope->lanes = lanes;
    rope->pull_so_far = wk_zero();
}

/// Finds the radius and the colliders in reach. False if there is nothing to collide with.
bool wk_rope_may_collide(wk_rope_lane *lane, uint32_t substeps);

/// After each substep, which ends `share` of the way through the step: pushes the rope out of
/// colliders and known surfaces. True if it touches any.
bool wk_rope_collide(wk_rope_lane *lane, float share);

/// These two return whether it touches. `least_gap` is set to a lower bound on the gap between any
/// link and the solid.
bool wk_rope_meet_collider(const wk_rope_lane *lane, const wk_sweep *sweep, float *least_gap);
bool wk_rope_meet_surfaces(const wk_rope_lane *lane);

/// After that: keeps any load within reach and its rope taut, and forgets the touches.
void wk_rope_hold_load(wk_rope_lane *lane, bool touches);

/// After the last substep: asks the host's callback what the nodes have passed through.
void wk_rope_probe(const wk_rope_lane *lane);

#endif
