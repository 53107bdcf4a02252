// Ropes: their state (rope.c), stepping (step.c), contacts (lane.h) and controls
// (nodes.c).
#ifndef WK_ROPE_H
#define WK_ROPE_H

#include "sim/fade.h"
#include "sim/rope/solver.h"

/// Where a rope lies against a solid in this substep.
typedef struct wk_rope_touch {
    wake_vec3 point;  ///< from the rope's origin
    wake_vec3 normal; ///< zero if it touches nothing
} wk_rope_touch;

/// A value that the host sets once a step. The solver runs up to a substep ahead of the clock, so
/// it must predict where the value is going.
typedef struct wk_trend {
    wake_vec3 last, velocity; ///< as of the last step
} wk_trend;

/// What holds a node, apart from its links. The pin and the surface are in the world's coordinates.
typedef struct wk_rope_hold {
    wake_vec3 pin;    ///< inner nodes only: the ends' pins are in the def
    wk_trend trend;   ///< of its pin
    wake_vec3 swept;  ///< from the origin: where it was when it last met the colliders
    wk_plane surface; ///< one that the host's callback found; no normal if none
    float friction;
    wk_rope_touch touches[2];      ///< of the node, and of the link after it
    wake_vec3 drawn, drawn_motion; ///< for motion vectors: at the last step, and over it
} wk_rope_hold;

typedef struct wk_rope {
    wake_rope_def def;
    wk_block block; ///< the nodes, then their holds
    wake_vec3 origin;
    float length;          ///< now, on its way to the def's
    wk_trend length_trend; ///< of the def's, in x
    float tension;
    float lag;             ///< how far the nodes are ahead of the clock, in substeps
    float lead, last_lead; ///< the same as a share of the last step, and of the one before
    /// From the origin: the last corner that the rope bends round before a pinned end.
    wake_vec3 bend;
    float wound;  ///< the length up to there; 0 if there is none
    int32_t rate; ///< substeps a second
    uint32_t inner_pins;
    bool started; ///< until then, it is laid anew whenever its ends move
    bool teleports;
    bool was_drawn; ///< `drawn` is set in its holds
} wk_rope;

static inline wk_rope *wk_rope_at(const wake_world *world, wk_ref ref) {
    return (wk_rope *)wk_cold(world, ref);
}
static inline uint32_t wk_rope_last(const wk_rope *rope) {
    return (uint32_t)rope->def.segments;
}
static inline wk_rope_node *wk_rope_nodes(const wake_world *world, const wk_rope *rope) {
    return (wk_rope_node *)wk_block_at(world, rope->block);
}

static inline wk_rope_hold *wk_rope_holds(const wake_world *world, const wk_rope *rope) {
    return (wk_rope_hold *)(void *)(wk_rope_nodes(world, rope) + wk_rope_last(rope) + 1);
}

static inline wake_vec3 wk_rope_pin_of(const wake_world *world, const wk_rope *rope,
                                       uint32_t node) {
    return node == 0                    ? rope->def.from
           : node == wk_rope_last(rope) ? rope->def.to
                                        : wk_rope_holds(world, rope)[node].pin;
}

/// A rope in a 2D world keeps to the plane of its origin.
static inline wake_vec3 wk_rope_vector(const wake_world *world, wake_vec3 v) {
    return wk_in_space(v, world->space);
}

/// Where the clock is in the cycle of substeps, in 100,000ths of a substep. It is one tick ahead,
/// so that frames of equal length get equal counts of substeps although their times are rounded.
static inline int64_t wk_rope_phase(int64_t tick, int32_t rate) {
    return (tick % WK_TICKS_PER_SECOND + 1) * rate;
}

float wk_rope_node_weight(const wk_rope *rope, uint32_t node);
void wk_rope_lay_if_new(const wake_world *world, wk_rope *rope);
void wk_rope_choose_rate(const wake_world *world, wk_rope *rope);

/// Between the last two substeps, or at its pin.
wake_vec3 wk_rope_drawn(const wake_world *world, const wk_rope *rope, uint32_t node);

void wk_rope_note_drawn(const wake_world *world, wk_rope *rope);

/// What `lag` is at the clock's time.
float wk_rope_lag(const wake_world *world, wk_ref ref);

wake_status wk_ropes_prepare_step(wake_world *world, wake_kind kind);
bool wk_ropes_step(wake_world *world, wake_kind kind);

#endif
