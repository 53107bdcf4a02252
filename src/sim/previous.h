// What a value was before the last step, for motion vectors. It is kept only when the value is set,
// so a thing at rest costs nothing.
#ifndef WK_PREVIOUS_H
#define WK_PREVIOUS_H

#include "sim/state.h"

/// The number of the step that a change leads up to, counted from 1. 0 means no change.
typedef uint64_t wk_change;

/// True for the first change since the last step, when the caller must save the old value. An
/// effect that has never been stepped has no old value.
static inline bool wk_note_change(const wake_world *world, wk_ref ref, wk_change *change) {
    const wk_counters *counters = &world->state.counters;
    if (*change > counters->steps ||
        wk_effect_at(world, ref)->serial >= counters->created_by_step) {
        return false;
    }
    *change = counters->steps + 1;
    return true;
}

static inline bool wk_has_just_changed(const wake_world *world, wk_change change) {
    return change && change >= world->state.counters.steps;
}

/// The seconds of an effect's last step.
static inline float wk_last_step(const wake_world *world, wk_ref ref) {
    const wk_clock *clock = wk_clock_of(world, ref);
    return (float)wk_seconds(clock->now - clock->before);
}

#endif
