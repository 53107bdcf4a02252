// Clocks: their steps, and the effects that use them.
#include "sim/clock.h"

#include "sim/kind.h"

#define FASTEST_CLOCK 1000

// Ticks stay exact as doubles up to here, which is nearly 3,000 years.
#define LAST_TICK ((int64_t)1 << 53)

static wk_pool *clock_pool(wake_world *world) {
    return &world->state.pools[WAKE_CLOCK];
}

// The next clock in use after this one, followers included.
static uint32_t next_clock(wake_world *world, uint32_t index) {
    return wk_pool_next(clock_pool(world), index + 1);
}

static wake_status reserve_clock(wake_world *world) {
    wk_pool *pool = clock_pool(world);
    if (pool->taken >= WAKE_MAX_CLOCKS) {
        return WK_FAIL(&world->error, WAKE_ERROR_LIMIT, "a world has at most %d clocks",
                       WAKE_MAX_CLOCKS);
    }
    return wk_pool_reserve_many(pool, &world->allocator, 1) ? WAKE_OK
                                                            : wk_out_of_memory(&world->error);
}

static uint32_t add_clock(wake_world *world, int64_t now) {
    const uint32_t index = wk_pool_take(clock_pool(world), WAKE_CLOCK);
    wk_clock *clock = wk_clock_at(world, index);
    clock->now = clock->before = now;
    clock->scale = 1;
    clock->leader = index;
    return index;
}

wake_status wk_add_world_clock(wake_world *world) {
    WK_TRY(reserve_clock(world));
    wk_pool_expire(clock_pool(world), add_clock(world, 0));
    return WAKE_OK;
}

static double exact_ticks(const wk_clock *clock, double dt) {
    return clock->remainder + dt * clock->scale * WK_TICKS_PER_SECOND;
}

wake_status wk_clocks_prepare(wake_world *world, double dt) {
    for (uint32_t i = 0; i < clock_pool(world)->count; i = next_clock(world, i)) {
        wk_clock *clock = wk_clock_at(world, i);
        const wk_clock *leader = wk_clock_at(world, clock->leader);
        clock->ticks =
            dt * leader->scale > 0 ? (int64_t)fmax(floor(exact_ticks(leader, dt) + 0.5), 0) : 0;
        if (clock->now + clock->ticks > LAST_TICK) {
            return WK_FAIL(&world->error, WAKE_ERROR_LIMIT,
                           "dt would take the clock past its limit of 9e10 seconds");
        }
    }
    return WAKE_OK;
}

void wk_clocks_advance(wake_world *world, double dt) {
    for (uint32_t i = 0; i < clock_pool(world)->count; i = next_clock(world, i)) {
        wk_clock *clock = wk_clock_at(world, i);
        clock->before = clock->now;
        clock->now += clock->ticks;
        clock->seconds = dt * wk_clock_at(world, clock->leader)->scale;
        if (clock->leader == i) {
            clock->remainder = exact_ticks(clock, dt) - (double)clock->ticks;
        }
    }
}

static void drop_if_unused(wake_world *world, uint32_t index) {
    const wk_clock *clock = wk_clock_at(world, index);
    if (clock->slot.link == 0 && clock->leader != index) {
        wk_pool_give(clock_pool(world), index);
    }
}

void wk_use_clock(wake_world *world, wk_ref ref, uint32_t clock) {
    wk_effect *effect = wk_effect_at(world, ref);
    const uint32_t old = effect->clock;
    if (old != clock) {
        effect->clock = (uint16_t)clock;
        wk_clock_at(world, clock)->slot.link += clock != 0;
        wk_clock_at(world, old)->slot.link -= old != 0;
        drop_if_unused(world, old);
    }
}

// Finds or adds a clock whose time is `now` and which steps with `leader`.
static uint32_t find_follower(wake_world *world, uint32_t leader, int64_t now) {
    for (uint32_t i = 0; i < clock_pool(world)->count; i = next_clock(world, i)) {
        if (wk_clock_at(world, i)->leader == leader && wk_clock_at(world, i)->now == now) {
            return i;
        }
    }
    const uint32_t index = add_clock(world, now);
    wk_pool_expire(clock_pool(world), index);
    wk_clock_at(world, index)->leader = leader;
    return index;
}

static bool holds_ages(const wake_world *world, wk_ref ref) {
    const wk_kind_steps *steps = &wk_kind_at(ref.kind)->steps;
    return steps->has_ages && steps->has_ages(world, ref);
}

wake_status wk_follow_clock(wake_world *world, wk_ref ref, uint32_t leader) {
    WK_TRY(reserve_clock(world));
    const bool is_new = wk_effect_at(world, ref)->serial >= world->state.counters.created_by_step &&
                        !holds_ages(world, ref);
    wk_use_clock(world, ref,
                 is_new ? leader : find_follower(world, leader, wk_tick_of(world, ref)));
    return WAKE_OK;
}

// Each clock in use may need one follower, and wk_follow_clock reserves one more.
wake_status wk_reserve_followers(wake_world *world) {
    wk_pool *pool = clock_pool(world);
    return wk_pool_reserve_many(pool, &world->allocator, pool->taken + 1)
               ? WAKE_OK
               : wk_out_of_memory(&world->error);
}

void wk_clock_destroy(wake_world *world, uint32_t index) {
    wk_pool_expire(clock_pool(world), index);
    for (uint32_t i = 0; i < clock_pool(world)->count; i = next_clock(world, i)) {
        if (wk_clock_at(world, i)->leader == index) {
            wk_clock_at(world, i)->leader = 0;
        }
    }
    drop_if_unused(world, index);
}

wake_status wk_find_clock(const wake_world *world, wk_error *error, wake_clock id,
                          uint32_t *index) {
    wk_ref ref = wk_ref_to(WAKE_CLOCK, 0);
    WK_TRY(id || !world ? wk_look_up(world, error, id, WK_KIND(WAKE_CLOCK), &ref) : WAKE_OK);
    *index = ref.index;
    return WAKE_OK;
}

wake_clock wake_clock_create(wake_world *world) {
    if (!world || reserve_clock(world) != WAKE_OK) {
        return 0;
    }
    const uint32_t index = add_clock(world, wk_clock_at(world, 0)->now);
    wk_clock_at(world, index)->remainder = wk_clock_at(world, 0)->remainder;
    return wk_id_of(world, wk_ref_to(WAKE_CLOCK, index));
}

wake_status wake_clock_set_scale(wake_world *world, wake_clock clock, float scale) {
    wk_ref ref;
    WK_TRY(wk_find(world, clock, WK_KIND(WAKE_CLOCK), &ref));
    if (!(scale >= 0 && scale <= FASTEST_CLOCK)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "scale must be from 0 to %d, not %g",
                       FASTEST_CLOCK, scale);
    }
    wk_clock_at(world, ref.index)->scale = scale;
    return WAKE_OK;
}

float wake_clock_scale(const wake_world *world, wake_clock clock) {
    uint32_t index;
    return wk_find_clock(world, NULL, clock, &index) == WAKE_OK ? wk_clock_at(world, index)->scale
                                                                : 0;
}

double wake_clock_time(const wake_world *world, wake_clock clock) {
    uint32_t index;
    return wk_find_clock(world, NULL, clock, &index) == WAKE_OK
               ? wk_seconds(wk_clock_at(world, index)->now)
               : 0;
}

wake_status wake_clock_set_time(wake_world *world, wake_clock clock, double seconds) {
    uint32_t index;
    WK_TRY(wk_find_clock(world, world ? &world->error : NULL, clock, &index));
    if (!(seconds >= 0 && seconds <= 9e10)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "seconds must be from 0 to 9e10, not %g",
                       seconds);
    }
    WK_TRY(reserve_clock(world));
    wk_clock *set = wk_clock_at(world, index);
    const int64_t old = set->now;
    set->now = set->before = wk_ticks(seconds);
    set->remainder = 0;
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        for (wk_ref ref = wk_before((wake_kind)kind);
             (WK_KIND(kind) & WK_ANY_DRIVEN) && wk_next(world, &ref);) {
            const wk_clock *own = wk_clock_of(world, ref);
            if (own->leader == index && !holds_ages(world, ref)) {
                wk_use_clock(world, ref, index);
            } else if (own == set) {
                wk_use_clock(world, ref, find_follower(world, index, old));
            }
        }
    }
    world->revision++;
    return WAKE_OK;
}

wake_clock wake_clock_of(const wake_world *world, wake_effect effect) {
    wk_ref ref;
    const uint32_t leader = wk_look_up(world, NULL, effect, WK_ANY_DRIVEN, &ref) == WAKE_OK
                                ? wk_clock_of(world, ref)->leader
                                : 0;
    return leader ? wk_id_of(world, wk_ref_to(WAKE_CLOCK, leader)) : 0;
}

const wk_kind wk_clock_kind = {{sizeof(wk_clock), 1}, {NULL}, {NULL}, {WK_CENTER_LINE}};
