// What a world holds.
#ifndef WK_STATE_H
#define WK_STATE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/pool.h"
#include "base/ticks.h"
#include "path/tracer.h"

#define WK_KINDS (WAKE_INSTANCE + 1)

/// The most tasks that a step or a build is split into.
#define WK_MOST_TASKS 32

/// The state that is in no pool.
typedef struct wk_counters {
    uint64_t created; ///< effects, ever
    uint64_t steps;
    uint64_t created_by_step; ///< the value of `created` at the last step
    uint32_t style_edits;
    uint32_t longest_rope;     ///< in nodes, ever
    uint32_t full_rings;       ///< a bit for each kind with a ring that may have to grow
    uint32_t fading;           ///< a bit for each kind of which some may be fading out
    uint32_t tree_roots[2];    ///< of the colliders that have bounds, and of planes
    uint32_t moved_collider;   ///< the first of a list, plus 1
    bool has_tubes_or_crosses; ///< true once any style has had such a shape
} wk_counters;

/// All that a snapshot holds. Nothing in its buffers is a pointer.
typedef struct wk_state {
    wk_pool pools[WK_KINDS];
    wk_arena arena;
    wk_counters counters;
} wk_state;

void wk_state_free(wk_state *state, const wk_allocator *allocator);

struct wake_world {
    wk_state state;
    wk_allocator allocator;
    wake_space space;
    wake_kernel kernel;
    wake_parallel_for_fn *parallel_for;
    void *parallel_user;
    wake_ray_cast_fn *ray_cast;
    void *ray_cast_user;
    bool keeps_motion; ///< some mesh has asked for motion vectors
    uint64_t revision; ///< rises whenever rings or styles may have changed
    uint64_t restores;
    wk_buffer rope_lanes;
    wk_tracer tracer;               ///< the scratch of particles
    struct wk_collector *collector; ///< the scratch of queries
    wk_error error;
};

typedef struct wk_ref {
    wake_kind kind;
    uint32_t index;
} wk_ref;

/// The hot part of an effect or an instance begins with this. An effect's cold part begins with its
/// def.
typedef struct wk_effect {
    wk_slot slot;         ///< its link is the index of the style
    uint64_t serial : 48; ///< creation order
    uint64_t clock : 16;
} wk_effect;

#define WK_SERIAL_MASK (((uint64_t)1 << 48) - 1)

/// Clock 0 is the world's. See clock.h.
typedef struct wk_clock {
    wk_slot slot;        ///< its link counts its effects
    int64_t now, before; ///< in ticks, at the end and the start of the last step
    int64_t ticks;       ///< of the step that is being prepared
    double remainder;    ///< the part of a tick that steps have left over
    double seconds;      ///< of the last step, unrounded
    float scale;
    uint32_t leader; ///< the clock whose steps it takes: itself, if the host holds it
} wk_clock;

static inline wk_ref wk_ref_to(wake_kind kind, uint32_t index) {
    wk_ref ref = {kind, index};
    return ref;
}

static inline wk_ref wk_ref_of(wake_id id) {
    return wk_ref_to((wake_kind)wk_id_kind(id), wk_id_index(id));
}

static inline void *wk_hot(const wake_world *world, wk_ref ref) {
    return wk_pool_hot(&world->state.pools[ref.kind], ref.index);
}
static inline void *wk_cold(const wake_world *world, wk_ref ref) {
    return wk_pool_cold(&world->state.pools[ref.kind], ref.index);
}
static inline wake_id wk_id_of(const wake_world *world, wk_ref ref) {
    return wk_pool_id(&world->state.pools[ref.kind], ref.index);
}
static inline void *wk_block_at(const wake_world *world, wk_block block) {
    return wk_arena_at(&world->state.arena, block);
}

static inline wk_effect *wk_effect_at(const wake_world *world, wk_ref ref) {
    return (wk_effect *)wk_hot(world, ref);
}
static inline wk_clock *wk_clock_at(const wake_world *world, uint32_t index) {
    return WK_ITEMS(wk_clock, world->state.pools[WAKE_CLOCK].hot) + index;
}
static inline const wk_clock *wk_clock_of(const wake_world *world, wk_ref ref) {
    return wk_clock_at(world, wk_effect_at(world, ref)->clock);
}

/// An effect's own time, in ticks and in seconds.
static inline int64_t wk_tick_of(const wake_world *world, wk_ref ref) {
    return wk_clock_of(world, ref)->now;
}
static inline double wk_time_of(const wake_world *world, wk_ref ref) {
    return wk_seconds(wk_tick_of(world, ref));
}
static inline double wk_world_time(const wake_world *world) {
    return wk_seconds(wk_clock_at(world, 0)->now);
}

static inline const wk_style *wk_style_at(const wake_world *world, uint32_t index) {
    return (const wk_style *)wk_cold(world, wk_ref_to(WAKE_STYLE, index));
}

static inline const wk_style *wk_style_of(const wake_world *world, wk_ref ref) {
    return wk_style_at(world, wk_effect_at(world, ref)->slot.link);
}

/// Moves to the next living thing of a kind: for (ref = wk_before(kind); wk_next(world, &ref);)
static inline wk_ref wk_before(wake_kind kind) {
    return wk_ref_to(kind, UINT32_MAX);
}

static inline bool wk_next(const wake_world *world, wk_ref *ref) {
    const wk_pool *pool = &world->state.pools[ref->kind];
    while (++ref->index < pool->count) {
        if (wk_slot_alive(wk_pool_hot(pool, ref->index))) {
            return true;
        }
        ref->index = wk_pool_next(pool, ref->index + 1) - 1;
    }
    return false;
}

#define WK_KIND(kind) (1u << (kind))
#define WK_ANY_HISTORY (WK_KIND(WAKE_TRAIL) | WK_KIND(WAKE_BLADE))
#define WK_ANY_KIND (WK_KIND(WK_KINDS) - 1)
#define WK_ANY_EFFECT ((WK_KIND(WAKE_STYLE) - 1) | WK_KIND(WAKE_PARTICLES))

/// The kinds that calls such as wake_emit and wake_retire accept.
#define WK_ANY_DRIVEN (WK_ANY_EFFECT | WK_KIND(WAKE_INSTANCE))

static inline bool wk_is_effect(wake_kind kind) {
    return (uint32_t)kind < WK_KINDS && (WK_ANY_EFFECT & WK_KIND(kind));
}

/// Whether an id names a living thing of any kind.
static inline bool wk_holds(const wake_world *world, wake_id id) {
    return (uint32_t)wk_id_kind(id) < WK_KINDS &&
           wk_pool_holds(&world->state.pools[wk_id_kind(id)], id);
}

wake_status wk_wrong_kind(wk_error *error, wake_kind kind);

/// Looks up an id that must be one of `kinds`. `world` and `error` may be NULL.
wake_status wk_look_up(const wake_world *world, wk_error *error, wake_id id, uint32_t kinds,
                       wk_ref *ref);

/// The same, with the reason left on the world.
static inline wake_status wk_find(wake_world *world, wake_id id, uint32_t kinds, wk_ref *ref) {
    return wk_look_up(world, world ? &world->error : NULL, id, kinds, ref);
}

wake_status wk_check_vector(wk_error *error, wake_vec3 vector, const char *name);
wake_status wk_check_transform(wk_error *error, const wake_transform *transform);

static inline wk_block wk_take_block(wake_world *world, size_t bytes) {
    return wk_arena_take(&world->state.arena, &world->allocator, bytes);
}

/// Runs tasks through the host's hook, or in order if there is none.
void wk_run_tasks(const wake_world *world, wake_task_fn *task, void *context, uint32_t count);

/// How many tasks to split work into, given how many items make one worth while.
static inline uint32_t wk_task_count(const wake_world *world, uint32_t items, uint32_t least_each) {
    return world->parallel_for ? wk_max_u32(wk_min_u32(items / least_each, WK_MOST_TASKS), 1) : 1;
}

static inline uint32_t wk_task_start(uint32_t items, uint32_t tasks, uint32_t task) {
    return (uint32_t)((uint64_t)items * task / tasks);
}

/// Predicts the next move from the last two. It keeps only the part that they share, so that a
/// single jump is not overshot.
static inline wake_vec3 wk_steady_motion(wake_vec3 now, wake_vec3 before) {
    return wk_scale(now, wk_saturate(wk_ratio(1.1f * wk_dot(now, before), wk_dot(now, now))));
}

/// Wind changes one offset, not every point. When the offset is so large that adding one step's
/// wind would lose precision, the caller adds it to the points and resets it.
static inline bool wk_wind_offset_is_large(wake_vec3 wind_offset, wake_vec3 wind_step) {
    return !wk_is_zero(wind_step) &&
           wk_dot(wind_offset, wind_offset) > 1e5f * wk_dot(wind_step, wind_step);
}

#endif
