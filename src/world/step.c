// The clock, and the order in which things are stepped.
#include "sim/beam.h"
#include "sim/ghosts.h"
#include "sim/history.h"
#include "sim/rope.h"
#include "world/world.h"

#define LONGEST_STEP 1e9

// Ticks stay exact as doubles up to here, which is nearly 3,000 years.
#define LAST_TICK ((int64_t)1 << 53)

#define HISTORIES_A_TASK 1024

typedef struct history_job {
    wake_world *world;
    wake_kind kind;
    int64_t before;
    uint32_t slots, tasks;
    uint32_t needs[WK_MOST_TASKS];
} history_job;

static void step_some_histories(void *context, int32_t task) {
    history_job *job = (history_job *)context;
    job->needs[task] = wk_history_step(
        job->world, job->kind, wk_task_start(job->slots, job->tasks, (uint32_t)task),
        wk_task_start(job->slots, job->tasks, (uint32_t)task + 1), job->before);
}

static void step_histories(wake_world *world, wake_kind kind, int64_t before) {
    uint32_t slots = world->state.pools[kind].count, needs = 0;
    history_job job = {world, kind, before, slots, wk_task_count(world, slots, HISTORIES_A_TASK),
                       {0}};
    wk_run_tasks(world, step_some_histories, &job, job.tasks);
    for (uint32_t task = 0; task < job.tasks; task++) {
        needs |= job.needs[task];
    }
    world->state.rings_are_full |= (needs & WK_NEEDS_GROWTH) != 0;
    for (wk_ref ref = wk_before(kind); (needs & WK_NEEDS_FREEING) && wk_next(world, &ref);) {
        if (wk_history_has_faded(wk_history_at(world, ref))) {
            wk_remove(world, ref);
        }
    }
}

static void saturate_ages(wake_world *world, int64_t later) {
    for (int32_t kind = WAKE_TRAIL; kind <= WAKE_BLADE; kind++) {
        for (wk_ref ref = wk_before((wake_kind)kind); wk_next(world, &ref);) {
            wk_history_saturate(world, ref, later);
        }
    }
    world->state.last_saturation = later;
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
    WK_TRY(wk_history_prepare_step(world, ticks));
    WK_TRY(wk_ropes_prepare_step(world));
    if (before + ticks - state->last_saturation > WK_OLDEST_AGE / 2) {
        saturate_ages(world, before + ticks);
    }
    state->now += ticks;
    state->remainder = exact - (double)ticks;
    world->revision++;

    step_histories(world, WAKE_TRAIL, before);
    step_histories(world, WAKE_BLADE, before);
    wk_ropes_step(world, before);
    for (wk_ref ref = wk_before(WAKE_BEAM); wk_next(world, &ref);) {
        wk_beam_step(world, ref);
    }
    for (wk_ref ref = wk_before(WAKE_GHOSTS); wk_next(world, &ref);) {
        if (wk_ghosts_step(world, ref, before)) {
            wk_remove(world, ref);
        }
    }
    return WAKE_OK;
}
