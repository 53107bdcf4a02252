// The public calls that give a player's camera and view.
#include "player.h"

#include "scene/base/sized.h"

static wake_camera camera_2d(wks_vec size) {
    float x = (float)size.x / 2, y = (float)size.y / 2, distance = (float)fmax(size.x, size.y);
    return (wake_camera){0, {x, y, -distance}, {x, y, 0}, {0, -1, 0},
                         0, (float)size.y,     0,         2 * distance};
}

static wks_vec anchor_now(const wake_player *player, const wks_anchor *anchor) {
    return anchor->entity.name
               ? wks_from_vec3(wks_node_of(player, anchor->entity.index, 0).transform.origin)
               : wks_track_at(&anchor->point, player->time);
}

static wake_camera camera_now(const wake_player *player) {
    const wks_document *document = &player->model->document;
    const wks_camera *camera = &document->camera;
    if (document->space == WAKE_2D)
        return camera_2d(document->size);
    wks_vec target = anchor_now(player, &camera->target), up = wks_unit(camera->up);
    wks_vec back = wks_sub(anchor_now(player, &camera->eye), target);
    back = wks_rotate(wks_rotation_about(up, WKS_RADIANS(camera->orbit * player->time)), back);
    if (wks_length(back) == 0)
        back.z = 1e-3;
    // Looking straight down, the far side of the floor is at the top of the picture.
    if (wks_length(wks_cross(wks_unit(back), up)) < 1e-6)
        up = fabs(up.z) < 0.5 ? (wks_vec){0, 0, -1, 0} : (wks_vec){0, 1, 0, 0};

    double distance = wks_length(back);
    double z_near =
        camera->z_near > 0 ? camera->z_near : fmax(fmin(0.05, distance / 100), distance / 1000);
    double z_far = camera->z_far > 0 ? camera->z_far : fmax(1e4, 100 * fmax(distance, z_near));
    return (wake_camera){0,
                         wks_to_vec3(wks_add(target, back)),
                         wks_to_vec3(target),
                         wks_to_vec3(up),
                         camera->height > 0 ? 0 : (float)camera->fov,
                         (float)camera->height,
                         (float)fmin(z_near, z_far * 0.99),
                         (float)fmin(z_far, WAKE_MAX_COORDINATE)};
}

wake_status wake_player_get_camera(const wake_player *player, wake_camera *camera) {
    if (!player)
        return WAKE_ERROR_VALUE;
    wake_camera all = camera_now(player);
    return wks_write_record(camera, &all, sizeof all);
}

wake_status wake_player_get_view(wake_player *player, wake_view *view) {
    if (!player)
        return WAKE_ERROR_VALUE;
    wake_camera c = camera_now(player);
    wks_vec size = player->model->document.size;
    if (view && view->size >= offsetof(wake_view, smoothing_pixels) && view->width > 0 &&
        player->model->document.space == WAKE_2D)
        c.span = (float)fmax(size.y, size.x * view->height / view->width);
    wake_status status =
        c.fov > 0 ? wake_view_perspective(view, c.eye, c.target, c.up, c.fov, c.z_near, c.z_far)
                  : wake_view_orthographic(view, c.eye, c.target, c.up, c.span, c.z_near, c.z_far);
    if (status == WAKE_OK && view && view->size > offsetof(wake_view, sort_across_blends))
        view->sort_across_blends |= player->model->document.sort_across_blends;
    if (status != WAKE_OK)
        wks_write_failure(
            &player->report, status, WKS_KEY(NULL, "camera"),
            "it gives no view; the view needs a size, and the eye must be clear of the target");
    return status;
}
