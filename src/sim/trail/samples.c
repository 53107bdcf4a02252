// Trails and blades: samples that the host gives with times of their own.
#include "sim/clock.h"
#include "sim/trail/history.h"

// A host's sum of steps and the world's clock may round apart by this many ticks.
#define CLOCK_SLACK 2

static int64_t sample_tick(const wake_world *world, wk_ref ref, double time) {
    const double now = wk_time_of(world, ref);
    return wk_ticks(fmin(fmax(wk_own_time(world, ref, time), now - wk_seconds(WK_OLDEST_AGE)),
                         now + WAKE_MAX_LIFETIME));
}

static wake_status check_samples(wake_world *world, wk_ref ref, const wake_sample *samples,
                                 int32_t count) {
    const wk_history *history = wk_history_at(world, ref);
    if (count < 0 || (count > 0 && !samples)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE,
                       "samples is a null pointer, or count is negative");
    }
    int64_t now = wk_tick_of(world, ref), earliest = now - 2 * (int64_t)WK_OLDEST_AGE;
    if (history->count) {
        const wk_ring ring = wk_ring_of(world, history);
        const uint32_t newest_kept = history->head + wk_newest_kept(history);
        earliest =
            now - wk_age((uint32_t)now, ring.samples[newest_kept & ring.mask].tick) - CLOCK_SLACK;
    }
    for (int32_t i = 0; i < count; i++) {
        double time = samples[i].time;
        if (!(time >= -DBL_MAX && time <= wk_world_time(world) + WAKE_MAX_LIFETIME)) {
            return WK_FAIL(&world->error, WAKE_ERROR_VALUE,
                           "time must be finite and at most an hour ahead of the clock, not %g",
                           time);
        }
        if (i > 0 ? time < samples[i - 1].time : sample_tick(world, ref, time) < earliest) {
            return WK_FAIL(
                &world->error, WAKE_ERROR_VALUE,
                "time %.9g is before that of the point ahead of it: give samples oldest first",
                time);
        }
        WK_TRY(wk_check_vector(&world->error, samples[i].position, "position"));
        WK_TRY(ref.kind == WAKE_BLADE ? wk_check_vector(&world->error, samples[i].tip, "tip")
                                      : WAKE_OK);
    }
    return WAKE_OK;
}

wake_status wake_add_samples(wake_world *world, wake_effect effect, const wake_sample *samples,
                             int32_t count) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_HISTORY, &ref));
    WK_TRY(check_samples(world, ref, samples, count));
    // A departure adds a sample only after one that was not kept, or once at the start.
    WK_TRY(wk_history_reserve(world, ref, (uint64_t)count + 1));
    for (int32_t i = 0; i < count; i++) {
        const wake_sample *sample = &samples[i];
        wk_pose pose = {sample->position, ref.kind == WAKE_BLADE ? sample->tip : sample->position};
        wk_history_add(world, ref, pose, sample_tick(world, ref, sample->time));
    }
    wk_history_expire(world, ref);
    world->revision++;
    return WAKE_OK;
}
