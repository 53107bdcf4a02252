// A value over time: a constant, or keys with a way of passing between them.
#ifndef WKS_TRACK_H
#define WKS_TRACK_H

#include "pose.h"

#include <stdbool.h>

/// Times closer than this are one moment. It absorbs the rounding of clocks.
#define WKS_MOMENT 1e-7

typedef enum wks_ease { WKS_LINEAR, WKS_SMOOTH, WKS_IN_OUT, WKS_HOLD } wks_ease;

/// Where a value jumps, which side of the jump is meant.
enum { WKS_BEFORE = -1, WKS_AFTER = 1 };

typedef struct wks_time {
    double seconds;
    int side;
} wks_time;

typedef struct wks_key {
    double time;
    wks_vec value;
} wks_key;

typedef struct wks_track {
    bool given;
    int32_t ease;
    int32_t count; ///< 0 for a constant
    wks_key *keys; ///< times never fall
    wks_vec constant;
} wks_track;

wks_vec wks_track_at(const wks_track *track, wks_time time);

/// Whether the value may jump at a key: it is held, or shares its time with another.
bool wks_track_jumps_at(const wks_track *track, int32_t key);

/// Whether two keys lie at this moment.
bool wks_track_cuts_at(const wks_track *track, double seconds);

#endif
