// What the user has done to the camera, kept apart from the scene's own, which may be moving.

#ifndef WAKEFX_TOOL_ORBIT_H
#define WAKEFX_TOOL_ORBIT_H

#include <wakefx/scene.h>

/// All zeros leaves the camera exactly as it is.
typedef struct orbit {
    float yaw, pitch; ///< radians
    float zoom;       ///< each 1 doubles the size of things
    wake_vec3 shift;
} orbit;

wake_camera orbit_apply(const orbit *self, wake_camera camera);

/// `camera` is the scene's own. x and y are in picture heights, right and up. For turn and pan they
/// are the pointer's movement. For zoom they are its offset from the middle, and that point stays
/// fixed.
void orbit_turn(orbit *self, const wake_camera *camera, float x, float y);
void orbit_pan(orbit *self, const wake_camera *camera, float x, float y);
void orbit_zoom(orbit *self, const wake_camera *camera, float notches, float x, float y);

#endif
