// The motion of one emitter, as the library's samples. It comes from one track, or two for a blade.

#ifndef WAKEFX_TOOL_TRAJECTORY_H
#define WAKEFX_TOOL_TRAJECTORY_H

#include "playback_types.h"
#include "recording.h"

/// Positions are in world units, and times in the file's seconds. A sample whose x is NaN breaks
/// the strip.
typedef struct trajectory {
    wake_sample *samples;
    size_t count;
    bool is_blade;
} trajectory;

bool trajectory_is_break(const wake_sample *sample);

/// The track with this name; on failure the message lists the tracks.
const recording_track *trajectory_find_track(const recording *rec, const char *name, failure *why);

/// `tip` is NULL for a trail. A blade has a sample wherever either track has one and the other has
/// a position. Free out->samples whether or not it succeeds.
bool trajectory_make(const recording *rec, const recording_track *base, const recording_track *tip,
                     const playback_frame *frame, trajectory *out, failure *why);

/// Drops samples that stay within `spacing` of the last one kept.
void trajectory_thin(trajectory *path, float spacing);

/// How many samples are at or before `time`.
size_t trajectory_count_until(const trajectory *path, double time);

/// Interpolates between the samples `next - 1` and `next`, on a straight line or a spline.
wake_sample trajectory_between(const trajectory *path, size_t next, double time, bool smooth);

#endif
