// Where a blade is.
#ifndef WK_POSE_H
#define WK_POSE_H

#include "base/maths.h"

/// How far from its base, in lengths, the point that a blade turns about is taken to be.
#define WK_LEAST_PIVOT (-2.0f)
#define WK_MOST_PIVOT 1.0f

typedef struct wk_pose {
    wake_vec3 base, tip;
} wk_pose;

/// A blade part of the way from one pose to another. The point of it that moves least goes
/// straight, and the rest turns about that point, which is exact for a pure rotation.
static inline wk_pose wk_pose_between(wk_pose from, wk_pose to, float share) {
    const wake_vec3 first = wk_sub(from.tip, from.base), last = wk_sub(to.tip, to.base);
    const wake_vec3 turn = wk_sub(last, first), step = wk_sub(to.base, from.base);
    const float pivot =
        wk_clamp(wk_ratio(-wk_dot(step, turn), wk_dot(turn, turn)), WK_LEAST_PIVOT, WK_MOST_PIVOT);
    const wake_vec3 direction =
        wk_unit_or(wk_mix(wk_unit(first), wk_unit(last), share), wk_perpendicular(first));
    const wake_vec3 reach = wk_scale(direction, wk_lerp(wk_length(first), wk_length(last), share));
    const wake_vec3 base = wk_along(wk_along(from.base, step, share),
                                    wk_sub(wk_along(first, turn, share), reach), pivot);
    wk_pose pose = {wk_confine(base), wk_confine(wk_add(base, reach))};
    return pose;
}

#endif
