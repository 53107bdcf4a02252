// Time as whole ticks of 10 microseconds.
#ifndef WK_TICKS_H
#define WK_TICKS_H

#include "base/compiler.h"

#include <math.h>

#define WK_TICKS_PER_SECOND 100000

/// Points keep 32 bits of the clock. Ages are held below this, which is past any lifetime.
#define WK_OLDEST_AGE (1 << 29)
#define WK_NEVER INT32_MAX

static inline int64_t wk_ticks(double seconds) {
    return (int64_t)floor(seconds * WK_TICKS_PER_SECOND + 0.5);
}

static inline double wk_seconds(int64_t ticks) {
    return (double)ticks / WK_TICKS_PER_SECOND;
}

/// An age in seconds, rounded as the kernels round it.
static inline float wk_age_seconds(int32_t ticks) {
    return (float)ticks * (1.0f / WK_TICKS_PER_SECOND);
}

/// Negative for a tick that is yet to come.
static inline int32_t wk_age(uint32_t now, uint32_t tick) {
    return (int32_t)(now - tick);
}

#endif
