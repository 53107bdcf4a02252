// Adds points along a spline wherever a path's straight segments stray too far from it.
#ifndef WK_SMOOTH_H
#define WK_SMOOTH_H

#include "path/tracer.h"

/// Works on tracer->path. False if memory was refused.
bool wk_smooth(wk_tracer *tracer);

typedef struct wk_pose {
    wake_vec3 base, tip;
} wk_pose;

/// A blade part of the way from one pose to another, turning as it goes.
wk_pose wk_pose_between(wk_pose from, wk_pose to, float share);

#endif
