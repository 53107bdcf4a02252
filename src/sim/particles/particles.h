// Particles: a ring of births, oldest first. Nothing moves them; see path/particle.h.
#ifndef WK_PARTICLES_H
#define WK_PARTICLES_H

#include "sim/kind.h"

/// One more than a beam's bounces.
#define WK_MOST_HITS 65

/// The hits of the source at the end of the last step.
typedef struct wk_hits {
    wake_vec3 points[WK_MOST_HITS], velocities[WK_MOST_HITS];
    uint64_t targets[WK_MOST_HITS]; ///< what each one hit
} wk_hits;

/// Boxes that hold the positions and the velocities of some births.
typedef struct wk_births {
    wake_box positions, velocities;
} wk_births;

typedef struct wk_emitter {
    wake_particles_def def;
    wake_effect source;
    wk_block ring, hits;
    uint32_t room;          ///< in the ring: a power of two, or 0
    uint32_t oldest, count; ///< `oldest` rises by one for each that goes, and is masked when used
    uint32_t edits;         ///< tells a GPU's copy that it is stale
    int32_t hit_count;
    wake_vec3 position; ///< at the end of the next step
    wake_vec3 origin;   ///< at the end of the last
    wake_vec3 velocity;

    // Each way of being born has its own counter, so that none changes another's random numbers.
    int64_t timed, spaced, bursts; ///< how many so far
    int64_t rate_start;            ///< the tick at which `rate` last changed, or emitting began
    double rate_phase;             ///< the births that were due by then
    double spacing_phase;          ///< the share of the way to the next birth by distance

    /// Bounds of the births before number `newer_from`, and of the rest. `older` is dropped when
    /// its last particle dies, which keeps the bounds tight with no loop over the ring.
    wk_births older, newer;
    uint32_t newer_from;
    wake_vec3 wind_offset; ///< how far the wind has blown; positions are stored relative to it
    bool placed, continuous, running, retired;

    /// The ticks of the next step at which emitting begins and ends, counted from its start.
    /// While `ends` is not 0, it emits until then though `emitting` is off.
    int64_t begins, ends;
} wk_emitter;

static inline wk_emitter *wk_emitter_at(const wake_world *world, wk_ref ref) {
    return (wk_emitter *)wk_cold(world, ref);
}

static inline wk_particle *wk_particles_of(const wake_world *world, const wk_emitter *emitter) {
    return (wk_particle *)wk_block_at(world, emitter->ring);
}

/// Counted from the oldest.
static inline wk_particle *wk_particle_at(const wake_world *world, const wk_emitter *emitter,
                                          uint32_t i) {
    return wk_particles_of(world, emitter) + ((emitter->oldest + i) & (emitter->room - 1));
}

static inline wk_hits *wk_hits_of(const wake_world *world, const wk_emitter *emitter) {
    return (wk_hits *)wk_block_at(world, emitter->hits);
}

static inline uint32_t wk_particle_limit(const wake_particles_def *def) {
    return def->capacity == WAKE_AUTO ? WAKE_MAX_PARTICLES : (uint32_t)def->capacity;
}

static inline void wk_drop_particles(wk_emitter *emitter, uint32_t count) {
    emitter->oldest += count;
    emitter->count -= count;
}

static inline wk_births wk_no_births(void) {
    const wk_births none = {wk_box_empty(), wk_box_empty()};
    return none;
}

// ring.c

/// Gives the ring room for this many. On failure nothing has changed.
wake_status wk_reserve_particles(wake_world *world, wk_ref ref, uint32_t count);

/// Drops those that are past their lifetime. None of them was born after the tick `before`.
void wk_expire_particles(wake_world *world, wk_emitter *emitter, int64_t before, int64_t now);

/// Moves every particle's place of birth.
void wk_shift_births(wake_world *world, wk_emitter *emitter, wake_vec3 offset);

/// Adds one, in place of the oldest if the ring is full.
void wk_add_particle(wake_world *world, wk_emitter *emitter, const wk_particle *particle);

/// Removes those that were born at one hit.
void wk_remove_particles_at(wake_world *world, wk_emitter *emitter, int32_t hit);

// step.c

wake_status wk_prepare_particles(wake_world *world, wake_kind kind);
bool wk_step_particles(wake_world *world, wake_kind kind);

static inline bool wk_emitter_has_faded(const wk_emitter *emitter) {
    return emitter->retired && emitter->count == 0;
}

// birth.c

/// Where and when one is born.
typedef struct wk_birthplace {
    wake_vec3 position, velocity; ///< of the source
    wake_vec3 normal;             ///< the cone's axis if the def has none
    int64_t tick, now;
    int32_t hit;
} wk_birthplace;

/// Moves a birthplace to a random point of the path that the world's tracer holds, as that was at
/// its tick. False if there was none yet.
bool wk_place_on_path(const wake_world *world, uint64_t key, wk_birthplace *place);

wk_particle wk_launch_particle(const wake_world *world, const wake_particles_def *def, uint64_t key,
                               const wk_birthplace *place);

// trace.c

void wk_trace_particles(const wake_world *world, wk_ref ref, wk_tracer *tracer);
wake_vec3 wk_particles_head(const wake_world *world, wk_ref ref);
wk_extent wk_particles_extent(const wake_world *world, wk_ref ref);
wake_box wk_particles_bounds(const wake_world *world, wk_ref ref);

#endif
