// The colliders of a world, and rays against them all.
#ifndef WK_COLLIDER_H
#define WK_COLLIDER_H

#include "sim/collider/solid.h"
#include "sim/state.h"

/// Ropes run ahead of the clock, and extrapolate a collider by up to this many of its steps.
#define WK_MOST_LEAD 2

typedef struct wk_collider {
    wake_collider_def def;
    wake_vec3 last_position; ///< at the end of the last step
    wake_quat last_rotation;
    wake_vec3 last_move; ///< over the last step
    wake_vec3 trend,
        last_trend; ///< its predicted move in one more step: for this step, and for the last
    float travel, turn_travel; ///< no point of it goes further in this step, or by turning alone
    uint32_t earlier, later;   ///< in the list of those that move, plus 1
    uint64_t steps_at_birth;   ///< until it has been stepped, it has no earlier position
    bool is_listed, was_moving, teleports;
} wk_collider;

static inline wk_collider *wk_collider_at(const wake_world *world, uint32_t index) {
    return WK_ITEMS(wk_collider, world->state.pools[WAKE_COLLIDER].cold) + index;
}

/// Asks the host's callback alone. Answers that make no sense count as misses.
bool wk_cast_host(const wake_world *world, const wake_ray *ray, wake_hit *hit);

/// The nearest hit of colliders and the callback. A ray that starts inside a collider leaves it
/// freely.
bool wk_cast(const wake_world *world, const wake_ray *ray, wake_hit *hit);

#endif
