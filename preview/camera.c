// Camera geometry.

#include "camera.h"

#include "common/vector.h"

camera_axes camera_get_axes(const wake_camera *camera) {
    wake_vec3 forward = wk_unit(wk_sub(camera->target, camera->eye));
    // The axes are read back from the library's matrix, which handles a camera that looks along
    // its own `up`.
    wake_view view = wake_view_defaults(2, 2);
    wake_view_orthographic(&view, camera->eye, camera->target, camera->up, 2, -1, 1);
    const float *m = view.matrix;
    return (camera_axes){{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, forward};
}

float camera_span(const wake_camera *camera) {
    float distance = wk_length(wk_sub(camera->target, camera->eye));
    return camera->fov > 0 ? 2 * distance * tanf(camera->fov * WK_RADIANS_PER_DEGREE / 2)
                           : camera->span;
}

bool camera_get_view(const wake_camera *camera, int width, int height, wake_view *view,
                     failure *why) {
    *view = wake_view_defaults((float)width, (float)height);
    wake_status status = camera->fov > 0
                             ? wake_view_perspective(view, camera->eye, camera->target, camera->up,
                                                     camera->fov, camera->z_near, camera->z_far)
                             : wake_view_orthographic(view, camera->eye, camera->target, camera->up,
                                                      camera->span, camera->z_near, camera->z_far);
    return status == WAKE_OK ||
           failure_set(why, "the camera gives no view; check its eye, target and up");
}

wake_vec3 camera_point(const wake_camera *camera, float x, float y) {
    camera_axes axes = camera_get_axes(camera);
    float span = camera_span(camera);
    return wk_along(wk_along(camera->target, axes.right, x * span), axes.up, y * span);
}
