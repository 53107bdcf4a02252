// Fills an effect with a trajectory's samples, up to one moment.

#ifndef WAKEFX_TOOL_REPLAY_H
#define WAKEFX_TOOL_REPLAY_H

#include "trajectory.h"

/// `time` is in the file's seconds, and maps to the world's current time. `second` is as in
/// playback_frame.
wake_status replay_trajectory(wake_world *world, wake_effect effect, const trajectory *path,
                              double time, double second);

#endif
