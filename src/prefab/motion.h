// A node's own time and motion, as functions of its instance's time.
#ifndef WK_MOTION_H
#define WK_MOTION_H

#include "prefab/prefab.h"

/// One copy of a node.
typedef struct wk_node_copy {
    const wake_world *world;
    const wk_prefab *prefab;
    const wk_node *node;
    const wk_variant *copy;
} wk_node_copy;

/// Whether its delay has passed.
static inline bool wk_has_started(const wk_variant *copy, wk_moment time) {
    return time.seconds + time.side * WK_MOMENT >= copy->delay;
}

/// How many times it has looped.
static inline double wk_cycle_at(const wk_node_copy *m, wk_moment time) {
    const double seconds = (time.seconds - m->copy->delay) * m->copy->speed;
    return m->node->loop > 0
               ? floor((seconds + time.side * WK_MOMENT * fmax(1, m->copy->speed)) / m->node->loop)
               : 0;
}

static inline wk_moment wk_node_time(const wk_node_copy *m, wk_moment time) {
    return wk_moment_at((time.seconds - m->copy->delay) * m->copy->speed -
                            m->node->loop * wk_cycle_at(m, time),
                        time.side);
}

/// The time `ahead` seconds after `now`, but always more than WK_MOMENT after it.
static inline double wk_later(double now, double ahead) {
    return now + fmax(ahead, 2 * WK_MOMENT + fabs(now) * DBL_EPSILON);
}

/// Its first jump after `now`, in its instance's time.
double wk_next_jump(const wk_node_copy *m, double now);

/// Its position in its parent's frame. `time` is the node's own time.
wk_wide wk_path_at(const wk_node_copy *m, wk_moment time);

/// Degrees about x, then y, then z.
wake_quat wk_turn_by(wk_wide degrees);

/// Takes +x to `way`. In 3D it yaws and pitches, so that y stays as near to up as it can.
wake_quat wk_turn_toward(wk_wide way, wake_space space);

#endif
