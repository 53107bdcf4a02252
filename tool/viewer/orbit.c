// Orbit, pan and zoom.

#include "orbit.h"

#include "common/vector.h"
#include "preview/camera.h"

#define RADIANS_PER_HEIGHT 3.1415927f
#define STEEPEST (89 * WK_RADIANS_PER_DEGREE)
#define ZOOM_PER_NOTCH 0.2f
#define MAX_ZOOM 8.0f

// Counter-clockwise about a unit axis.
static wake_vec3 turn_about(wake_vec3 a, wake_vec3 axis, float radians) {
    wake_vec3 part = wk_scale(axis, sinf(radians / 2));
    return wk_rotate((wake_quat){part.x, part.y, part.z, cosf(radians / 2)}, a);
}

wake_camera orbit_apply(const orbit *self, wake_camera camera) {
    if (self->yaw == 0 && self->pitch == 0 && self->zoom == 0 && wk_length(self->shift) == 0)
        return camera;
    camera_axes axes = camera_get_axes(&camera);
    wake_vec3 pole = wk_unit(camera.up);
    wake_vec3 back = wk_sub(camera.eye, camera.target);
    float distance = wk_length(back), scale = exp2f(-self->zoom);
    back = turn_about(turn_about(back, axes.right, -self->pitch), pole, self->yaw);
    camera.up = turn_about(turn_about(axes.up, axes.right, -self->pitch), pole, self->yaw);
    camera.target = wk_add(camera.target, self->shift);

    // The clipping planes make room for wherever the camera has been taken.
    float slack = wk_length(self->shift);
    if (camera.fov > 0) {
        back = wk_scale(back, scale);
        camera.z_near *= fminf(scale, 1);
        camera.z_far += distance * scale + slack;
    } else {
        slack += camera.span;
        camera.span *= scale;
        camera.z_near -= slack;
        camera.z_far += slack;
    }
    camera.eye = wk_add(camera.target, back);
    return camera;
}

void orbit_turn(orbit *self, const wake_camera *camera, float x, float y) {
    wake_vec3 back = wk_unit(wk_sub(camera->eye, camera->target));
    float elevation = asinf(wk_clamp(wk_dot(back, wk_unit(camera->up)), -1, 1));
    self->yaw -= x * RADIANS_PER_HEIGHT;
    self->pitch =
        wk_clamp(self->pitch - y * RADIANS_PER_HEIGHT, -STEEPEST - elevation, STEEPEST - elevation);
}

void orbit_pan(orbit *self, const wake_camera *camera, float x, float y) {
    wake_camera now = orbit_apply(self, *camera);
    self->shift = wk_sub(self->shift, wk_sub(camera_point(&now, x, y), now.target));
}

void orbit_zoom(orbit *self, const wake_camera *camera, float notches, float x, float y) {
    orbit_pan(self, camera, -x, -y);
    self->zoom = wk_clamp(self->zoom + notches * ZOOM_PER_NOTCH, -MAX_ZOOM, MAX_ZOOM);
    orbit_pan(self, camera, x, y);
}
