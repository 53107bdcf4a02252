// Trails and blades: a ring of timed samples, newest first.
//
// The newest sample is the live head. It follows the emitter until it is far and
// old enough to keep; only then does the next position take a new place. The
// oldest may be past the lifetime, so that the tail can be clipped between two.
#ifndef WK_HISTORY_H
#define WK_HISTORY_H

#include "path/smooth.h"
#include "sim/state.h"

enum {
    WK_EMITTING = 1 << 0,
    WK_PLACED = 1 << 1,    ///< the emitter has been given a position
    WK_MOVED = 1 << 2,     ///< since the last step
    WK_OPEN = 1 << 3,      ///< the next position continues the newest strip
    WK_LIVE_HEAD = 1 << 4, ///< the newest sample is not yet kept
    WK_BROKEN = 1 << 5,    ///< the ring holds more than one strip
    WK_RETIRED = 1 << 6,
    WK_GROWS = 1 << 7,
    // Each of the rest means that the cold part has a say.
    WK_DRIFTS = 1 << 8,
    WK_JUMPS = 1 << 9,
    WK_HAS_EXTRAS = 1 << 10,
    WK_HAS_PEN = 1 << 11, ///< some point has had a width or a tint of its own
    WK_TINTED = 1 << 12,
    WK_RESHAPED = 1 << 13, ///< drawn otherwise than recorded: drift, a frame, a greatest length
    WK_TIP_PLACED = 1 << 14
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

/// A blade's last move, kept exactly for hit tests, since its ring keeps only what looks need.
typedef struct wk_swing {
    wk_pose from, to;
    int64_t start, end; ///< in ticks
    bool happened;
} wk_swing;

typedef struct wk_history_cold {
    wake_blade_def def; ///< a trail's def is the first part of a blade's
    wake_vec3 base;
    wk_block extras, frame;
    uint32_t newest_break; ///< the `head` at which the newest strip began
    float widest_point;
    int64_t last_timed;     ///< the tick of the last sample that came with a time
    double distance_origin; ///< what has been taken off the distances to keep them precise
    wk_swing swing;
} wk_history_cold;

typedef struct wk_sample_extra {
    wake_vec3 base;
    float width;
    uint8_t tint[4];
} wk_sample_extra;

#define WK_RING_BYTES_A_SAMPLE (sizeof(wk_sample) + sizeof(float))

typedef struct wk_ring {
    wk_sample *samples;
    float *distances; ///< running totals; the first sample of a strip has its sign bit set
    uint32_t mask;
} wk_ring;

static inline wk_history *wk_history_at(const wake_world *world, wk_ref ref) {
    return WK_ITEMS(wk_history, world->state.pools[ref.kind].hot) + ref.index;
}

static inline wk_history_cold *wk_history_cold_at(const wake_world *world, wk_ref ref) {
    return WK_ITEMS(wk_history_cold, world->state.pools[ref.kind].cold) + ref.index;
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

/// Whether it is drawn as recorded: two vertices a sample, for a style that is plain.
static inline bool wk_history_is_plain(const wk_history *history) {
    return !(history->flags & WK_RESHAPED);
}

static inline void wk_history_move(wk_history *history, wake_vec3 position) {
    history->emitter = position;
    history->flags |= WK_PLACED | WK_MOVED;
}

/// Either end may be NULL.
void wk_blade_move(wake_world *world, wk_ref ref, const wake_vec3 *base, const wake_vec3 *tip);

static inline void wk_history_close(wk_history *history) {
    wk_set_flags(history, WK_OPEN | WK_LIVE_HEAD, false);
}

/// Ends the strip for a teleport, after which the old position must not start the next.
static inline void wk_history_cut(wk_history *history) {
    wk_history_close(history);
    wk_set_flags(history, WK_PLACED, history->flags & WK_MOVED);
}

void wk_history_retire(wake_world *world, wk_ref ref);
wake_status wk_history_set_frame(wake_world *world, wk_ref ref, const wake_transform *frame);

/// Grows an automatic ring to hold this many more samples.
wake_status wk_history_reserve(wake_world *world, wk_ref ref, uint64_t more);

// record.c

/// What a run of slots needs after a step, which its own task may not do.
enum { WK_NEEDS_GROWTH = 1, WK_NEEDS_FREEING = 2 };

wake_status wk_history_prepare_step(wake_world *world, int64_t ticks);
uint32_t wk_history_step(wake_world *world, wake_kind kind, uint32_t first, uint32_t end,
                         int64_t before);
void wk_history_expire(wake_world *world, wk_ref ref);

/// Holds ages below WK_OLDEST_AGE as the clock goes to `later`, before 32 bits can wrap.
void wk_history_saturate(wake_world *world, wk_ref ref, int64_t later);

static inline bool wk_history_has_faded(const wk_history *history) {
    return (history->flags & WK_RETIRED) && history->count < 2;
}

// history_path.c

void wk_history_trace(const wake_world *world, wk_ref ref, wk_tracer *tracer);
/// One unbroken strip, drawn as recorded, with nothing per point.
static inline bool wk_history_is_simple(const wk_history *history) {
    return !(history->flags & (WK_RESHAPED | WK_BROKEN | WK_HAS_EXTRAS));
}

/// The finished, sealed path of a simple trail of two samples or more. False if memory was refused.
bool wk_history_gather_simple(const wake_world *world, wk_ref ref, const wk_style *style,
                              const wk_allocator *allocator, wk_path *path);

wk_extent wk_history_extent(const wake_world *world, wk_ref ref);

/// Where a blade was last recorded, in the world. Returns whether it is still emitting from there.
bool wk_blade_pose(const wake_world *world, wk_ref ref, wk_pose *pose);

#endif
