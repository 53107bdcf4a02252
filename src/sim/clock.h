// Clocks. An effect reads its time from one, by index.
//
// Ticks seed eddies, bolts and scrolling, so an effect's time must not jump when it changes clocks.
// It gets a follower instead: a clock with no id, which keeps the effect's time and takes the new
// clock's steps. Effects that change together share one, and it goes with the last of them.
#ifndef WK_CLOCK_H
#define WK_CLOCK_H

#include "sim/state.h"

wake_status wk_add_world_clock(wake_world *world);

/// Sets each clock's `ticks` for the coming step, but does not advance it.
wake_status wk_clocks_prepare(wake_world *world, double dt);
void wk_clocks_advance(wake_world *world, double dt);

/// A null id is the world's clock.
wake_status wk_find_clock(const wake_world *world, wk_error *error, wake_clock id, uint32_t *index);

/// Puts an effect on the clock `leader`.
wake_status wk_follow_clock(wake_world *world, wk_ref ref, uint32_t leader);

/// After this, wk_follow_clock allocates nothing while it puts any effects on one leader.
wake_status wk_reserve_followers(wake_world *world);

/// Sets an effect's clock directly, with no follower, so its time may jump.
void wk_use_clock(wake_world *world, wk_ref ref, uint32_t clock);

void wk_clock_destroy(wake_world *world, uint32_t index);

/// Converts a world time to an effect's own time, at its clock's present scale.
static inline double wk_own_time(const wake_world *world, wk_ref ref, double time) {
    const wk_clock *clock = wk_clock_of(world, ref);
    if (clock == wk_clock_at(world, 0)) {
        return time;
    }
    const double ahead = fmin(fmax(time - wk_world_time(world), -1e12), 1e12);
    return wk_seconds(clock->now) + ahead * wk_clock_at(world, clock->leader)->scale;
}

#endif
