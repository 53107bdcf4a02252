// A track: keyframes, and the easing between them.
#include "prefab/track.h"

#include <string.h>

static int32_t keys_until(const wake_track *track, double seconds) {
    int32_t low = 0, high = track->count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (track->keys[middle].time <= seconds) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static wk_wide key_value(const wake_track_key *key) {
    return wk_wide_of(key->value[0], key->value[1], key->value[2], key->value[3]);
}

static bool keys_are_level(const wake_track_key *a, const wake_track_key *b) {
    return wk_wide_same(key_value(a), key_value(b));
}

// A spline never reaches across a cut, and comes to rest where a value is repeated.
static wk_wide slope_at_key(const wake_track *track, int32_t index) {
    const wake_track_key *key = &track->keys[index];
    const wake_track_key *before = index > 0 && key[-1].time < key->time ? key - 1 : key;
    const wake_track_key *after =
        index + 1 < track->count && key[1].time > key->time ? key + 1 : key;
    if ((before != key && keys_are_level(before, key)) ||
        (after != key && keys_are_level(after, key))) {
        return wk_wide_of(0, 0, 0, 0);
    }
    return wk_wide_scale(wk_wide_sub(key_value(after), key_value(before)),
                         1 / fmax(after->time - before->time, 1e-30));
}

wk_wide wk_track_at(const wake_track *track, wk_moment time) {
    if (track->count <= 0) {
        return wk_wide_of(0, 0, 0, 0);
    }
    const int32_t passed = keys_until(track, time.seconds + time.side * WK_MOMENT);
    if (passed == 0) {
        return key_value(track->keys);
    }
    const wake_track_key *from = &track->keys[passed - 1], *to = from + 1;
    if (passed == track->count || track->ease == WAKE_EASE_HOLD) {
        return key_value(from);
    }
    const double span = to->time - from->time;
    const double s = fmin(fmax((time.seconds - from->time) / span, 0), 1);
    const wk_wide eased = wk_wide_mix(key_value(from), key_value(to),
                                      track->ease == WAKE_EASE_LINEAR ? s : s * s * (3 - 2 * s));
    if (track->ease != WAKE_EASE_SMOOTH) {
        return eased;
    }
    const wk_wide leaving =
        wk_wide_scale(slope_at_key(track, passed - 1), span * s * (1 - s) * (1 - s));
    const wk_wide arriving = wk_wide_scale(slope_at_key(track, passed), span * s * s * (s - 1));
    return wk_wide_add(eased, wk_wide_add(leaving, arriving));
}

bool wk_track_jumps_at(const wake_track *track, int32_t key) {
    return key > 0 && (track->ease == WAKE_EASE_HOLD ||
                       track->keys[key].time - track->keys[key - 1].time < WK_MOMENT);
}

bool wk_track_cuts_at(const wake_track *track, double seconds) {
    return keys_until(track, seconds + WK_MOMENT) - keys_until(track, seconds - WK_MOMENT) > 1;
}

wake_status wake_track_at(const wake_track *track, double time, double *value) {
    if (!track || !value || isnan(time) || (track->count > 0 && !track->keys)) {
        return WAKE_ERROR_VALUE;
    }
    const wk_wide found = wk_track_at(track, wk_moment_at(time, WK_AFTER));
    memcpy(value, &found, sizeof found);
    return WAKE_OK;
}
