// The geometry of one collider. In a 2D world every solid is infinite along z.
#ifndef WK_SOLID_H
#define WK_SOLID_H

#include "base/maths.h"

/// Further than any position.
#define WK_BOUNDLESS (16 * WAKE_MAX_COORDINATE)

/// How far outside the solid a point is, negative within, and the outward normal.
float wk_collider_distance(const wake_collider_def *collider, wake_space space, wake_vec3 point,
                           wake_vec3 *normal);

/// How far a ray goes before it enters; infinite if it misses, or starts inside.
float wk_collider_ray(const wake_collider_def *collider, wake_space space, const wake_ray *ray,
                      wake_vec3 *normal);

/// In 2D its z is 0.
wake_box wk_collider_box(const wake_collider_def *collider, wake_space space);

/// How far a point can sink in before the nearest way out is the other side.
float wk_collider_depth(const wake_collider_def *collider, wake_space space);

#endif
