// A track: keyframes, and the easing between them.
#ifndef WK_TRACK_H
#define WK_TRACK_H

#include "base/maths.h"

/// Times closer than this count as equal. It absorbs the rounding of clocks.
#define WK_MOMENT 1e-7

/// Four doubles: a key's value, or a point before it reaches the world.
typedef struct wk_wide {
    double x, y, z, w;
} wk_wide;

static inline wk_wide wk_wide_of(double x, double y, double z, double w) {
    const wk_wide wide = {x, y, z, w};
    return wide;
}

#define VECTOR_REAL double
#define VECTOR_TYPE wk_wide
#define VECTOR_OF wk_wide_of
#define VECTOR_FN(name) wk_wide_##name
#define VECTOR_SQRT sqrt
#include "common/vector_body.h"

static inline bool wk_wide_same(wk_wide a, wk_wide b) {
    const wk_wide change = wk_wide_sub(a, b);
    return wk_wide_dot(change, change) == 0 && change.w == 0;
}

static inline wk_wide wk_widen(wake_vec3 v) {
    return wk_wide_of(v.x, v.y, v.z, 0);
}

static inline float wk_narrow_one(double number) {
    return (float)(number < -WAKE_MAX_COORDINATE  ? -WAKE_MAX_COORDINATE
                   : number < WAKE_MAX_COORDINATE ? number
                                                  : WAKE_MAX_COORDINATE);
}

static inline wake_vec3 wk_narrow(wk_wide v) {
    return wk_vec(wk_narrow_one(v.x), wk_narrow_one(v.y), wk_narrow_one(v.z));
}

/// Where a value jumps, which side of the jump is meant.
enum { WK_BEFORE = -1, WK_AFTER = 1 };

typedef struct wk_moment {
    double seconds;
    int32_t side;
} wk_moment;

static inline wk_moment wk_moment_at(double seconds, int32_t side) {
    const wk_moment moment = {seconds, side};
    return moment;
}

/// Zeros if it has no keys.
wk_wide wk_track_at(const wake_track *track, wk_moment time);

/// Whether the value may jump at a key: it is held, or shares its time with another.
bool wk_track_jumps_at(const wake_track *track, int32_t key);

/// Whether two keys lie at this moment.
bool wk_track_cuts_at(const wake_track *track, double seconds);

#endif
