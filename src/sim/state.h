// What a world holds.
#ifndef WK_STATE_H
#define WK_STATE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/pool.h"
#include "base/ticks.h"
#include "path/tracer.h"

#define WK_KINDS (WAKE_PARTICLES + 1)

/// The most tasks that a step or a build is split into.
#define WK_MOST_TASKS 32

/// All that a snapshot holds. Nothing in its buffers is a pointer.
typedef struct wk_state {
    wk_pool pools[WK_KINDS];
    wk_arena arena;
    int64_t now;      ///< in ticks
    double remainder; ///< the part of a tick that steps have left over
    uint64_t created; ///< effects, ever
    uint32_t style_edits;
    uint32_t longest_rope; ///< in nodes, ever
    uint32_t
        full_rings; ///< a bit for each kind with a ring that may have to grow for the next step
    bool has_solid_styles; ///< some style has been a tube or a cross
} wk_state;

struct wake_world {
    wk_state state;
    wk_allocator allocator;
    wake_space space;
    wake_kernel kernel;
    wake_parallel_for_fn *parallel_for;
    void *parallel_user;
    wake_ray_cast_fn *ray_cast;
    void *ray_cast_user;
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

/// Every effect's hot part begins with this, and its cold part with its def.
typedef struct wk_effect {
    wk_slot slot;    ///< its link is the index of the style
    uint64_t serial; ///< creation order
} wk_effect;

static inline wk_ref wk_ref_to(wake_kind kind, uint32_t index) {
    wk_ref ref = {kind, index};
    return ref;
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
static inline double wk_now(const wake_world *world) {
    return wk_seconds(world->state.now);
}

static inline const wk_style *wk_style_at(const wake_world *world, uint32_t index) {
    return (const wk_style *)wk_cold(world, wk_ref_to(WAKE_STYLE, index));
}

static inline const wk_style *wk_style_of(const wake_world *world, wk_ref ref) {
    return wk_style_at(world, ((const wk_slot *)wk_hot(world, ref))->link);
}

/// Moves to the next living thing of a kind: for (ref = wk_before(kind); wk_next(world, &ref);)
static inline wk_ref wk_before(wake_kind kind) {
    return wk_ref_to(kind, UINT32_MAX);
}

static inline bool wk_next(const wake_world *world, wk_ref *ref) {
    const wk_pool *pool = &world->state.pools[ref->kind];
    for (ref->index = ref->index == UINT32_MAX ? 0 : ref->index + 1; ref->index < pool->count;
         ref->index++) {
        if (wk_slot_alive(wk_pool_hot(pool, ref->index))) {
            return true;
        }
    }
    return false;
}

#define WK_KIND(kind) (1u << (kind))
#define WK_ANY_HISTORY (WK_KIND(WAKE_TRAIL) | WK_KIND(WAKE_BLADE))
#define WK_ANY_KIND (WK_KIND(WK_KINDS) - 1)
#define WK_ANY_EFFECT (WK_ANY_KIND & ~(WK_KIND(WAKE_STYLE) | WK_KIND(WAKE_COLLIDER)))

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

// A moving frame is a wake_transform in a block of its own.
wake_status wk_frame_set(wake_world *world, wk_block *frame, const wake_transform *transform);
void wk_frame_shift(wake_world *world, wk_block frame, wake_vec3 offset);
wk_sphere wk_frame_sphere(const wake_world *world, wk_block frame, wk_sphere local);

/// NULL if there is none.
static inline const wake_transform *wk_frame_at(const wake_world *world, wk_block frame) {
    return frame ? (const wake_transform *)wk_block_at(world, frame) : NULL;
}

static inline wake_vec3 wk_frame_point(const wake_world *world, wk_block frame, wake_vec3 local) {
    return frame ? wk_confine(wk_transform(wk_frame_at(world, frame), local)) : local;
}

#endif
