// Turbulence: a velocity for each moment, which the point laid at that moment keeps.
#ifndef WK_TURBULENCE_H
#define WK_TURBULENCE_H

#include "base/random.h"

/// An eddy is one random velocity. Turbulence eases from one to the next about three times a
/// second. The interval is a power of two, so that ticks may wrap.
#define WK_EDDY_BITS 15
#define WK_EDDY_TICKS (1u << WK_EDDY_BITS)

/// Eddies smaller than a trail is wide cannot move its middle, and would only fold it over itself.
/// So a point takes the mean velocity of those within its half-width, up to this many each way.
#define WK_EDDY_NEIGHBORS 16

/// The velocity at tick number * WK_EDDY_TICKS, at most 1 in each axis.
static inline wake_vec3 wk_eddy(uint64_t seed, uint32_t number, bool flat) {
    const uint64_t key = wk_hash(seed, number & UINT32_MAX >> WK_EDDY_BITS);
    return wk_vec(wk_random_signed(key, 0), wk_random_signed(key, 1),
                  flat ? 0 : wk_random_signed(key, 2));
}

#endif
