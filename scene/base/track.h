// A value over time, as a file gives it: a constant, or keys. The core plays it.
#ifndef WKS_TRACK_H
#define WKS_TRACK_H

#include "pose.h"

#include <stdbool.h>

/// Times closer than this count as equal, as in the core.
#define WKS_TIME_EPSILON 1e-7

typedef struct wks_track {
    bool given;
    int32_t ease;
    int32_t count;        ///< 0 for a constant
    wake_track_key *keys; ///< in order of time
    wake_track_key constant;
} wks_track;

static inline wks_vec wks_key_value(const wake_track_key *key) {
    return (wks_vec){key->value[0], key->value[1], key->value[2], key->value[3]};
}

static inline wake_track_key wks_key_of(double time, wks_vec v) {
    return (wake_track_key){time, {v.x, v.y, v.z, v.w}};
}

/// It has no keys if it was not given.
static inline wake_track wks_to_track(const wks_track *track) {
    return track->count ? (wake_track){track->keys, track->count, (wake_ease)track->ease}
                        : (wake_track){&track->constant, track->given, WAKE_EASE_LINEAR};
}

static inline wks_vec wks_track_at(const wks_track *track, double seconds) {
    wake_track_key found = track->constant;
    wake_track keys = wks_to_track(track);
    if (track->count)
        wake_track_at(&keys, seconds, found.value);
    return wks_key_value(&found);
}

#endif
