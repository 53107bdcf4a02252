// Chooses where to look at a recording from.

#ifndef WAKEFX_TOOL_FRAMING_H
#define WAKEFX_TOOL_FRAMING_H

#include "trajectory.h"

typedef struct framing {
    wake_vec3 toward_eye; ///< a unit vector
    wake_vec3 up;         ///< the recording's vertical, unless that is the line of sight
    wake_vec3 middle;     ///< of all that is seen
    float width, height, depth;
} framing;

framing framing_choose(const recording *rec, const trajectory *trajectories, size_t count,
                       bool y_up);

/// The world height of a picture that just holds it. Never 0.
float framing_span(const framing *seen, double aspect);

/// `clearance` is how far strokes reach beyond their centre lines.
playback_camera framing_camera(const framing *seen, double aspect, float clearance);

#endif
