// Orbit, pan and zoom.

#include "orbit.h"

#include "show/camera.h"
#include "support/vec3.h"

#define RADIANS_PER_HEIGHT 3.1415927f
#define STEEPEST (89 * RADIANS_PER_DEGREE)
#define ZOOM_PER_NOTCH 0.2f
#define MAX_ZOOM 8.0f

static float clamp(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

wake_camera orbit_apply(const orbit *self, wake_camera camera) {
    if (self->yaw == 0 && self->pitch == 0 && self->zoom == 0 && vec3_length(self->shift) == 0)
        return camera;
    camera_axes axes = camera_get_axes(&camera);
    wake_vec3 pole = vec3_unit(camera.up);
    wake_vec3 back = vec3_sub(camera.eye, camera.target);
    float distance = vec3_length(back), scale = exp2f(-self->zoom);
    back = vec3_turn(vec3_turn(back, axes.right, -self->pitch), pole, self->yaw);
    camera.up = vec3_turn(vec3_turn(axes.up, axes.right, -self->pitch), pole, self->yaw);
    camera.target = vec3_add(camera.target, self->shift);

    // The clipping planes make room for wherever the camera has been taken.
    float slack = vec3_length(self->shift);
    if (camera.fov > 0) {
        back = vec3_scale(back, scale);
        camera.z_near *= fminf(scale, 1);
        camera.z_far += distance * scale + slack;
    } else {
        slack += camera.span;
        camera.span *= scale;
        camera.z_near -= slack;
        camera.z_far += slack;
    }
    camera.eye = vec3_add(camera.target, back);
    return camera;
}

void orbit_turn(orbit *self, const wake_camera *camera, float x, float y) {
    wake_vec3 back = vec3_unit(vec3_sub(camera->eye, camera->target));
    float elevation = asinf(clamp(vec3_dot(back, vec3_unit(camera->up)), -1, 1));
    self->yaw -= x * RADIANS_PER_HEIGHT;
    self->pitch =
        clamp(self->pitch - y * RADIANS_PER_HEIGHT, -STEEPEST - elevation, STEEPEST - elevation);
}

void orbit_pan(orbit *self, const wake_camera *camera, float x, float y) {
    wake_camera now = orbit_apply(self, *camera);
    self->shift = vec3_sub(self->shift, vec3_sub(camera_point(&now, x, y), now.target));
}

void orbit_zoom(orbit *self, const wake_camera *camera, float notches, float x, float y) {
    orbit_pan(self, camera, -x, -y);
    self->zoom = clamp(self->zoom + notches * ZOOM_PER_NOTCH, -MAX_ZOOM, MAX_ZOOM);
    orbit_pan(self, camera, x, y);
}
