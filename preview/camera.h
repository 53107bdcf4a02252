// A camera's axes, its view, and the point under a pixel.

#ifndef WAKEFX_PREVIEW_CAMERA_H
#define WAKEFX_PREVIEW_CAMERA_H

#include "common/failure.h"

#include <wakefx/scene.h>

typedef struct camera_axes {
    wake_vec3 right, up, forward; ///< unit vectors in world space
} camera_axes;

camera_axes camera_get_axes(const wake_camera *camera);

/// The world height that the picture shows at the target.
float camera_span(const wake_camera *camera);

bool camera_get_view(const wake_camera *camera, int width, int height, wake_view *view,
                     failure *why);

/// The point that lies x picture heights right of the picture's middle and y above it, in the
/// plane through the target.
wake_vec3 camera_point(const wake_camera *camera, float x, float y);

#endif
