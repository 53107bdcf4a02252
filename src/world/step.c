// A step of the whole world.
#include "sim/clock.h"
#include "sim/thing.h"

#define LONGEST_STEP 1e9

static void step_kind(wake_world *world, wake_kind kind) {
    const wk_kind_steps *steps = &wk_kind_at(kind)->steps;
    if (!steps->step || !steps->step(world, kind)) {
        return;
    }
    for (wk_ref ref = wk_before(kind); wk_next(world, &ref);) {
        if (steps->has_faded(world, ref)) {
            wk_remove(world, ref);
        }
    }
}

wake_status wake_step(wake_world *world, double dt) {
    if (!world) {
        return WAKE_ERROR_VALUE;
    }
    if (!(dt >= 0 && dt <= LONGEST_STEP)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE,
                       "dt must be from 0 to 1e9 seconds, not %g; to go back, restore a snapshot",
                       dt);
    }
    // All that can fail comes first, so that a failed step changes nothing. Instances are prepared
    // first, since they move the other kinds. Only they may have played part of a step that fails.
    WK_TRY(wk_clocks_prepare(world, dt));
    for (int32_t kind = WK_KINDS; kind-- > 0;) {
        const wk_kind_steps *steps = &wk_kind_at((wake_kind)kind)->steps;
        WK_TRY(steps->prepare ? steps->prepare(world, (wake_kind)kind) : WAKE_OK);
    }
    wk_clocks_advance(world, dt);
    world->state.counters.created_by_step = world->state.counters.created;
    world->state.counters.steps++;
    world->revision++;
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        step_kind(world, (wake_kind)kind);
    }
    return WAKE_OK;
}
