// A ring of recorded samples, newest first. Its length is a power of two, 16 at the least.
#ifndef WK_RING_H
#define WK_RING_H

#include "base/maths.h"

/// Position and tick lie together, so that recording touches few cache lines.
typedef struct wk_sample {
    wake_vec3 position;
    uint32_t tick;
} wk_sample;

/// Recorded only by blades, and by trails that have a width or a tint for each point.
typedef struct wk_sample_extra {
    wake_vec3 base;
    float width;
} wk_sample_extra;

/// A block of samples is followed by their distances, and a block of extras by RGBA8 tints.
#define WK_RING_BYTES_PER_SAMPLE (sizeof(wk_sample) + sizeof(float))

typedef struct wk_ring {
    wk_sample *samples;
    float *distances; ///< running totals; the oldest sample of a strip has its sign bit set
    uint32_t mask;
} wk_ring;

static inline uint8_t *wk_ring_tint(wk_sample_extra *extras, uint32_t mask, uint32_t place) {
    return (uint8_t *)(extras + mask + 1) + 4 * (size_t)place;
}

/// The samples in use.
typedef struct wk_ring_span {
    wk_ring ring;
    wk_sample_extra *extras; ///< or NULL
    uint32_t head, count;
    uint32_t now;
} wk_ring_span;

/// How points move as they age.
typedef struct wk_drift {
    wake_vec3 velocity, gravity;
    float inherit_velocity, turbulence;
    float half_width, half_width_change; ///< at birth, and from then to the end of a point's life
    uint64_t seed;
    bool flat;      ///< turbulence keeps to the xy plane
    wake_vec3 wind; ///< this and the next are only for WK_MOTION
    float last_step;
} wk_drift;

#endif
