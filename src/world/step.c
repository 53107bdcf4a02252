// The clock.
#include "world/world.h"

#define LONGEST_STEP 1e9

// Ticks stay exact as doubles up to here, which is nearly 3,000 years.
#define LAST_TICK ((int64_t)1 << 53)

static void step_kind(wake_world *world, wake_kind kind, int64_t before) {
    const wk_kind_steps *steps = &wk_kind_at(kind)->steps;
    if (!steps->step || !steps->step(world, kind, before)) {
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
    wk_state *state = &world->state;
    const double exact = state->remainder + dt * WK_TICKS_A_SECOND;
    const int64_t before = state->now, ticks = dt > 0 ? (int64_t)fmax(floor(exact + 0.5), 0) : 0;
    if (before + ticks > LAST_TICK) {
        return WK_FAIL(&world->error, WAKE_ERROR_LIMIT,
                       "dt would take the clock past its limit of 9e10 seconds");
    }
    // All that can fail comes first, so that a failed step changes nothing.
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        const wk_kind_steps *steps = &wk_kind_at((wake_kind)kind)->steps;
        WK_TRY(steps->prepare ? steps->prepare(world, (wake_kind)kind, ticks) : WAKE_OK);
    }
    state->now += ticks;
    state->remainder = exact - (double)ticks;
    world->revision++;
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        step_kind(world, (wake_kind)kind, before);
    }
    return WAKE_OK;
}
