// Makes trajectories from tracks, and interpolates them.

#include "trajectory.h"

#include "common/vector.h"
#include "quote.h"

#include <stdlib.h>
#include <string.h>

bool trajectory_is_break(const wake_sample *sample) {
    return isnan(sample->position.x);
}

const recording_track *trajectory_find_track(const recording *rec, const char *name, failure *why) {
    name_list names = {""};
    for (size_t i = 0; i < rec->track_count; i++) {
        if (strcmp(rec->tracks[i].name, name) == 0)
            return &rec->tracks[i];
        name_list_add(&names, rec->tracks[i].name);
    }
    failure_set(why, "%s: has no track %s; its tracks are %s", rec->path, quote(name).text,
                names.text);
    return NULL;
}

static wake_vec3 to_world(const double position[3], const playback_frame *frame) {
    return (wake_vec3){(float)((position[0] - frame->origin[0]) / frame->unit),
                       (float)((position[1] - frame->origin[1]) / frame->unit),
                       (float)((position[2] - frame->origin[2]) / frame->unit)};
}

static void add_break(trajectory *path) {
    if (path->count == 0 || trajectory_is_break(&path->samples[path->count - 1]))
        return;
    path->samples[path->count] = (wake_sample){path->samples[path->count - 1].time, {NAN, 0, 0}};
    path->count++;
}

static void sample_trail(const recording_track *track, const playback_frame *frame,
                         trajectory *path) {
    for (const recording_sample *s = track->samples; s < track->samples + track->count; s++) {
        if (s->starts_strip)
            add_break(path);
        path->samples[path->count++] = (wake_sample){s->time, to_world(s->position, frame)};
    }
}

typedef struct track_cursor {
    const recording_sample *next, *end;
} track_cursor;

// Where the track is at `time`, which is no later than its next sample. False inside a break.
static bool take_position(track_cursor *track, double time, const playback_frame *frame,
                          wake_vec3 *position, bool *starts_strip) {
    const recording_sample *next = track->next;
    *position = to_world(next->position, frame);
    *starts_strip |= next->starts_strip;
    if (next->time == time) {
        track->next++;
        return true;
    }
    if (next->starts_strip)
        return false;
    wake_vec3 back = wk_sub(to_world(next[-1].position, frame), *position);
    float fraction = (float)((next->time - time) / (next->time - next[-1].time));
    *position = wk_along(*position, back, fraction);
    return true;
}

static void sample_blade(const recording_track *base, const recording_track *tip,
                         const playback_frame *frame, trajectory *path) {
    track_cursor bases = {base->samples, base->samples + base->count};
    track_cursor tips = {tip->samples, tip->samples + tip->count};
    while (bases.next < bases.end && tips.next < tips.end) {
        wake_sample sample = {fmin(bases.next->time, tips.next->time)};
        bool starts_strip = false;
        bool has_base = take_position(&bases, sample.time, frame, &sample.position, &starts_strip);
        bool has_tip = take_position(&tips, sample.time, frame, &sample.tip, &starts_strip);
        if (starts_strip)
            add_break(path);
        if (has_base && has_tip)
            path->samples[path->count++] = sample;
    }
}

bool trajectory_make(const recording *rec, const recording_track *base, const recording_track *tip,
                     const playback_frame *frame, trajectory *out, failure *why) {
    size_t room = base->count + base->strips + (tip ? tip->count + tip->strips : 0);
    *out = (trajectory){malloc(room * sizeof(wake_sample)), 0, tip != NULL};
    if (!out->samples)
        return failure_set(why, "%s: out of memory", rec->path);
    if (!tip) {
        sample_trail(base, frame, out);
        return true;
    }
    sample_blade(base, tip, frame, out);
    return out->count > 0 ||
           failure_set(why,
                       "%s: %s and %s never have a position at the same time, so they make "
                       "no blade; choose two other tracks",
                       rec->path, quote(base->name).text, quote(tip->name).text);
}

// False if either is a break.
static bool within(const wake_sample *a, const wake_sample *b, float spacing) {
    return wk_distance(a->position, b->position) < spacing && wk_distance(a->tip, b->tip) < spacing;
}

void trajectory_thin(trajectory *path, float spacing) {
    size_t kept = 1;
    for (size_t i = 1; i < path->count; i++) {
        // The last sample of a pause is kept, so that the pause keeps its duration.
        const wake_sample *last = &path->samples[kept - 1], *sample = &path->samples[i];
        if (i + 1 == path->count || !within(last, sample, spacing) ||
            !within(last, sample + 1, spacing))
            path->samples[kept++] = *sample;
    }
    path->count = kept;
    wake_sample *smaller = realloc(path->samples, kept * sizeof *smaller);
    path->samples = smaller ? smaller : path->samples;
}

size_t trajectory_count_until(const trajectory *path, double time) {
    size_t low = 0, high = path->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (path->samples[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The weights of four samples in a cubic Hermite spline through the middle two. Each tangent is the
// slope between that sample's neighbours.
static void spline_weights(const wake_sample *const points[4], double fraction, float weights[4]) {
    double span = points[2]->time - points[1]->time, rest = 1 - fraction;
    double out_tangent = fraction * rest * rest * span / (points[2]->time - points[0]->time);
    double in_tangent = fraction * fraction * rest * span / (points[3]->time - points[1]->time);
    double eased = fraction * fraction * (3 - 2 * fraction);
    weights[0] = (float)-out_tangent;
    weights[1] = (float)(1 - eased + in_tangent);
    weights[2] = (float)(eased + out_tangent);
    weights[3] = (float)-in_tangent;
}

wake_sample trajectory_between(const trajectory *path, size_t next, double time, bool smooth) {
    const wake_sample *after = &path->samples[next], *before = after - 1;
    const wake_sample *const points[4] = {
        next >= 2 && !trajectory_is_break(before - 1) ? before - 1 : before, before, after,
        next + 1 < path->count && !trajectory_is_break(after + 1) ? after + 1 : after};
    double fraction = (time - before->time) / (after->time - before->time);
    float weights[4] = {0, (float)(1 - fraction), (float)fraction, 0};
    if (smooth)
        spline_weights(points, fraction, weights);
    wake_sample between = {time, before->position};
    wake_vec3 to_tip = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        wake_vec3 offset = wk_sub(points[i]->position, before->position);
        between.position = wk_along(between.position, offset, weights[i]);
        to_tip = wk_along(to_tip, wk_sub(points[i]->tip, points[i]->position), weights[i]);
    }
    // A turning blade keeps its length, where a blend of its tips would cut the corner.
    double length = (1 - fraction) * wk_distance(before->tip, before->position) +
                    fraction * wk_distance(after->tip, after->position);
    float blended = wk_length(to_tip);
    if (path->is_blade)
        between.tip = wk_along(between.position, to_tip,
                               smooth && blended > 1e-6 * length ? (float)length / blended : 1);
    return between;
}
