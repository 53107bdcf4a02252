// Lays a trajectory into an effect, as it stands at one moment.

#ifndef WAKEFX_TOOL_REPLAY_H
#define WAKEFX_TOOL_REPLAY_H

#include "trajectory.h"

/// `time` is the file's, and becomes the world's present. `second` is as in playback_frame.
wake_status replay_trajectory(wake_world *world, wake_effect effect, const trajectory *path,
                              double time, double second);

#endif
