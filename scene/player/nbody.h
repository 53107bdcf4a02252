// Bodies under each other's gravity. They are integrated with a fixed time step,
// so their paths do not depend on the frame rate.
#ifndef WKS_NBODY_H
#define WKS_NBODY_H

#include "scene/base/pose.h"

enum { WKS_NBODY_RATE = 1000 };

typedef struct wks_point_mass {
    wks_vec position, velocity, acceleration;
    double mass;
} wks_point_mass;

typedef struct wks_nbody {
    wks_point_mass *bodies;
    int32_t count;
    double constant, softening;
    int64_t step; ///< the bodies are as at step / WKS_NBODY_RATE seconds
} wks_nbody;

/// Takes the bodies' positions and velocities as those of time 0.
void wks_nbody_start(wks_nbody *system);

/// Integrates, forward or back, to the last step at or before a time.
void wks_nbody_seek(wks_nbody *system, double seconds);

/// A body's position at a time close to the last seek.
wks_vec wks_nbody_position(const wks_nbody *system, int32_t index, double seconds);

#endif
