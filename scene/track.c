// A value over time: a constant, or keys with a way of passing between them.
#include "track.h"

static int32_t keys_until(const wks_track *track, double seconds) {
    int32_t low = 0, high = track->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (track->keys[middle].time <= seconds)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool same_value(const wks_key *a, const wks_key *b) {
    wks_vec change = wks_sub(a->value, b->value);
    return wks_dot(change, change) == 0 && change.w == 0;
}

// A spline never reaches across a cut, and comes to rest where a value is repeated.
static wks_vec slope_at(const wks_track *track, int32_t index) {
    const wks_key *key = &track->keys[index];
    const wks_key *before = index > 0 && key[-1].time < key->time ? key - 1 : key;
    const wks_key *after = index + 1 < track->count && key[1].time > key->time ? key + 1 : key;
    if ((before != key && same_value(before, key)) || (after != key && same_value(after, key)))
        return (wks_vec){0};
    return wks_scale(wks_sub(after->value, before->value), 1 / (after->time - before->time));
}

wks_vec wks_track_at(const wks_track *track, wks_time time) {
    if (track->count == 0)
        return track->constant;
    int32_t passed = keys_until(track, time.seconds + time.side * WKS_MOMENT);
    if (passed == 0)
        return track->keys[0].value;
    const wks_key *from = &track->keys[passed - 1], *to = from + 1;
    if (passed == track->count || track->ease == WKS_HOLD)
        return from->value;

    double span = to->time - from->time;
    double s = fmin(fmax((time.seconds - from->time) / span, 0), 1);
    if (track->ease == WKS_LINEAR)
        return wks_mix(from->value, to->value, s);
    wks_vec eased = wks_mix(from->value, to->value, s * s * (3 - 2 * s));
    if (track->ease == WKS_IN_OUT)
        return eased;
    wks_vec leaving = wks_scale(slope_at(track, passed - 1), span * s * (1 - s) * (1 - s));
    wks_vec arriving = wks_scale(slope_at(track, passed), span * s * s * (s - 1));
    return wks_add(eased, wks_add(leaving, arriving));
}

bool wks_track_jumps_at(const wks_track *track, int32_t key) {
    return key > 0 && (track->ease == WKS_HOLD ||
                       track->keys[key].time - track->keys[key - 1].time < WKS_MOMENT);
}

bool wks_track_cuts_at(const wks_track *track, double seconds) {
    return keys_until(track, seconds + WKS_MOMENT) - keys_until(track, seconds - WKS_MOMENT) > 1;
}
