// Trails and blades: a ring of timed samples, newest first.
//
// The newest sample is the live head. It follows the emitter until it is min_distance and
// min_interval from the sample before. Then it is kept, and the next position adds a new one. The
// oldest may be past the lifetime, so that the tail can be clipped between two.
#ifndef WK_HISTORY_H
#define WK_HISTORY_H

#include "path/pose.h"
#include "sim/frame.h"
#include "sim/kind.h"

enum {
    WK_EMITTING = 1 << 0,
    WK_PLACED = 1 << 1,    ///< the emitter has been given a position
    WK_MOVED = 1 << 2,     ///< since the last step
    WK_OPEN = 1 << 3,      ///< the next position continues the newest strip
    WK_LIVE_HEAD = 1 << 4, ///< the newest sample is not yet kept
    WK_BROKEN = 1 << 5,    ///< the ring holds more than one strip
    WK_RETIRED = 1 << 6,   ///< if it is emitting too, it has one last move to record
    WK_GROWS = 1 << 7,
    // The rest repeat facts of the cold part, so that a plain trail never reads it.
    WK_DRIFTS = 1 << 8,
    WK_JUMPS = 1 << 9,
    WK_HAS_EXTRAS = 1 << 10,
    WK_POINT_STYLES = 1 << 11, ///< some point has had a width or a tint of its own
    WK_TINTED = 1 << 12,
    WK_RESHAPED = 1 << 13, ///< not drawn as recorded: it has drift, a frame or a max_length
    WK_TIP_PLACED = 1 << 14,
    WK_FIXED_RATE = 1 << 15 ///< a blade with a sample_rate
};

/// One cache line: all that a plain trail needs to move, step and be built.
typedef struct wk_history {
    wk_effect effect;
    wake_vec3 emitter; ///< of a blade, the tip
    uint16_t flags;
    uint16_t ring_bits;
    wk_block ring; ///< the samples, then their distances
    uint32_t head; ///< falls by one for each new sample, and is masked only when used
    uint32_t count, limit;
    int32_t lifetime, min_interval; ///< in ticks
    float min_distance_squared;
    uint16_t sample_edits, def_edits; ///< tell a GPU's copy that it is stale
} wk_history;

/// A blade's last move, kept exactly for hit tests, since its ring keeps only the samples that
/// drawing needs.
typedef struct wk_swing {
    wk_pose from, to;
    int64_t start, end; ///< in ticks
    bool happened;
    bool is_posed; ///< `to` is where the next one may start
} wk_swing;

/// The side of a tube or a cross at one segment. It is carried on as the trail grows, so that what
/// is already laid does not roll when the head turns.
typedef struct wk_carried_side {
    wake_vec3 side;  ///< zero if there is none yet
    uint32_t number; ///< the `head` of the segment's newer end
} wk_carried_side;

typedef struct wk_history_cold {
    wake_blade_def def; ///< a trail's def is stored here too; the two agree up to point_tint
    wake_vec3 base;
    wk_block extras, frame;
    float point_width; ///< this and the next copy the def's, for fast recording
    uint8_t point_tint[4];
    uint32_t newest_break; ///< the `head` at which the newest strip began
    float widest_point;
    int64_t last_timed;     ///< the tick of the last sample that came with a time
    double distance_origin; ///< what has been taken off the distances to keep them precise
    double laid_origin;     ///< see wk_laid_at
    float laid_rate;
    uint32_t noise_seed;
    wake_vec3 wind;
    wake_vec3 wind_offset; ///< how far the wind has blown; samples are stored relative to it
    int32_t run_out, run_out_left; ///< in ticks: once retired, a trail that never ages shortens
    wk_carried_side carried;
} wk_history_cold;

typedef struct wk_blade_cold {
    wk_history_cold history;
    wk_swing swing;
} wk_blade_cold;

static inline wk_history *wk_history_at(const wake_world *world, wk_ref ref) {
    return WK_ITEMS(wk_history, world->state.pools[ref.kind].hot) + ref.index;
}

static inline wk_history_cold *wk_history_cold_at(const wake_world *world, wk_ref ref) {
    return (wk_history_cold *)wk_cold(world, ref);
}

/// NULL for a trail.
static inline wk_swing *wk_swing_of(const wake_world *world, wk_ref ref) {
    return ref.kind == WAKE_BLADE ? &((wk_blade_cold *)wk_cold(world, ref))->swing : NULL;
}

static inline wk_ring wk_ring_of(const wake_world *world, const wk_history *history) {
    wk_sample *samples = (wk_sample *)wk_block_at(world, history->ring);
    uint32_t capacity = 1u << history->ring_bits;
    wk_ring ring = {samples, (float *)(void *)(samples + capacity), capacity - 1};
    return ring;
}

static inline wk_sample_extra *wk_extras_of(const wake_world *world, wk_ref ref) {
    return (wk_sample_extra *)wk_block_at(world, wk_history_cold_at(world, ref)->extras);
}

static inline void wk_set_flags(wk_history *history, uint32_t flags, bool on) {
    history->flags = (uint16_t)(on ? history->flags | flags : history->flags & ~flags);
}

/// How many samples the strip has that begins `first` samples from the head.
static inline uint32_t wk_strip_length(const wk_history *history, const wk_ring *ring,
                                       uint32_t first) {
    uint32_t last = history->flags & WK_BROKEN ? first : history->count - 1;
    while (last + 1 < history->count &&
           !signbit(ring->distances[(history->head + last) & ring->mask])) {
        last++;
    }
    return last + 1 - first;
}

/// A material's noise is pinned by the distance that the emitter had gone when a point was laid.
/// Drift adds its speed to that, or the smoke of an emitter at rest would be one long smear.
static inline double wk_laid_at(const wake_world *world, wk_ref ref, float recorded_distance) {
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    return cold->distance_origin + fabsf(recorded_distance) + cold->laid_origin +
           cold->laid_rate * wk_time_of(world, ref);
}

/// The present limit on its length, or infinity.
static inline float wk_history_max_length(const wk_history_cold *cold) {
    const float share = cold->run_out ? (float)cold->run_out_left / (float)cold->run_out : 1;
    return cold->def.max_length > 0 ? cold->def.max_length * share : HUGE_VALF;
}

/// From where a sample is stored to the world, without its drift.
static inline wake_vec3 wk_history_point(const wake_world *world, const wk_history_cold *cold,
                                         wake_vec3 stored) {
    return wk_frame_point(world, cold->frame, wk_add(stored, cold->wind_offset));
}

static inline void wk_history_move(wk_history *history, wake_vec3 position) {
    history->emitter = position;
    history->flags |= WK_PLACED | WK_MOVED;
}

/// Either end may be NULL.
static inline void wk_blade_move(wake_world *world, wk_ref ref, const wake_vec3 *base,
                                 const wake_vec3 *tip) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    // Until an end is placed it keeps the local segment's distance from the other, not the
    // origin's.
    if (base) {
        cold->base = *base;
    } else if (tip && !(history->flags & (WK_PLACED | WK_TIP_PLACED))) {
        cold->base = wk_confine(wk_sub(*tip, wk_sub(cold->def.tip, cold->def.base)));
    }
    if (tip) {
        history->flags |= WK_TIP_PLACED;
        history->emitter = *tip;
    } else if (!(history->flags & WK_TIP_PLACED)) {
        history->emitter = wk_confine(wk_add(cold->base, wk_sub(cold->def.tip, cold->def.base)));
    }
    history->flags |= WK_PLACED | WK_MOVED;
}

/// How many places behind the head the newest kept sample is.
static inline uint32_t wk_newest_kept(const wk_history *history) {
    return (history->flags & WK_LIVE_HEAD) != 0;
}

static inline void wk_history_close(wk_history *history) {
    wk_set_flags(history, WK_OPEN | WK_LIVE_HEAD, false);
}

// history.c

void wk_history_transform_samples(wake_world *world, wk_ref ref, const wake_transform *change);

// ring_memory.c

/// Gives a history a ring that suits a def, with its samples kept. On failure nothing has changed.
wake_status wk_history_fit_ring(wake_world *world, wk_ref ref, const wake_blade_def *def,
                                bool with_extras);
wk_blocks wk_history_list_blocks(void *hot, void *cold);

/// Grows an automatic ring to hold this many more samples.
wake_status wk_history_reserve(wake_world *world, wk_ref ref, uint64_t more);

/// Rounded down, so that frames exactly one interval apart all count.
static inline int32_t wk_interval_ticks(const wake_blade_def *def) {
    double seconds =
        def->sample_rate > 0 ? fmin(1.0 / def->sample_rate, WAKE_MAX_LIFETIME) : def->min_interval;
    return (int32_t)(seconds * WK_TICKS_PER_SECOND);
}

// record.c

wake_status wk_history_prepare_step(wake_world *world, wake_kind kind);
bool wk_history_step(wake_world *world, wake_kind kind);

/// Records one timed sample, which the ring must have room for.
void wk_history_add(wake_world *world, wk_ref ref, wk_pose pose, int64_t tick);
void wk_history_expire(wake_world *world, wk_ref ref);

static inline bool wk_history_has_faded(const wk_history *history) {
    return (history->flags & WK_RETIRED) && history->count < 2;
}

// trace.c

void wk_history_trace(const wake_world *world, wk_ref ref, wk_tracer *tracer);
void wk_history_prefetch(const wake_world *world, wk_ref ref);

/// The side at the segment that begins `newest` samples from the head.
wk_carried_side wk_carry_side(const wake_world *world, wk_ref ref, uint32_t newest);

// extent.c

wake_vec3 wk_history_head(const wake_world *world, wk_ref ref);
wake_vec3 wk_history_center(const wake_world *world, wk_ref ref);
wk_extent wk_history_extent(const wake_world *world, wk_ref ref);

/// Where a blade was last recorded, in the world. Returns whether it is still emitting from there.
bool wk_blade_pose(const wake_world *world, wk_ref ref, wk_pose *pose);

#endif
