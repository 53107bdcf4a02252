// Solids and rays. In a 2D world every solid runs on without end along z.
#ifndef WK_COLLIDER_H
#define WK_COLLIDER_H

#include "sim/state.h"

static inline wake_collider_def *wk_collider_at(const wake_world *world, wk_ref ref) {
    return (wake_collider_def *)wk_cold(world, ref);
}

/// How far outside the solid a point is, negative within, and the way out.
float wk_collider_distance(const wake_collider_def *collider, wake_space space, wake_vec3 point,
                           wake_vec3 *normal);

/// Asks the host's callback alone. Answers that make no sense count as misses.
bool wk_cast_host(const wake_world *world, const wake_ray *ray, wake_hit *hit);

/// The nearest hit of colliders and the callback. A ray that starts inside a collider leaves it
/// freely.
bool wk_cast(const wake_world *world, const wake_ray *ray, wake_hit *hit);

#endif
