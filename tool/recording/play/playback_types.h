// Types that playback.h shares with the other files of this folder.

#ifndef WAKEFX_TOOL_PLAYBACK_TYPES_H
#define WAKEFX_TOOL_PLAYBACK_TYPES_H

#include <wakefx/wakefx.h>

typedef struct playback_effect {
    const char *name; ///< of the track; for a blade, of its tip
    wake_effect effect;
} playback_effect;

/// A world point p is origin + p * unit in the file.
typedef struct playback_frame {
    double origin[3];
    double unit;
    double second; ///< how many of the file's seconds one world second is
} playback_frame;

/// An orthographic camera, in the world's coordinates: see wake_view_orthographic.
typedef struct playback_camera {
    wake_vec3 eye, target, up;
    float span, z_near, z_far;
} playback_camera;

#endif
