// Checks a view, and derives a camera from its matrix.
#include "path/camera.h"

#include "base/sized.h"

#include <string.h>

static wk_plane matrix_row(const float *matrix, int32_t row) {
    wk_plane plane = {{matrix[row], matrix[4 + row], matrix[8 + row]}, matrix[12 + row]};
    return plane;
}

static wk_plane frustum_plane(wk_plane w, wk_plane row, float sign) {
    wk_plane plane = {wk_along(w.normal, row.normal, sign), w.offset + sign * row.offset};
    return wk_scale_plane(plane, wk_ratio(1, wk_length(plane.normal)));
}

// The eye is the one point whose clip x, y and w are all 0.
static wake_vec3 meeting_point(wk_plane x, wk_plane y, wk_plane w) {
    wake_vec3 sum = wk_scale(wk_cross(y.normal, w.normal), x.offset);
    sum = wk_along(sum, wk_cross(w.normal, x.normal), y.offset);
    sum = wk_along(sum, wk_cross(x.normal, y.normal), w.offset);
    return wk_scale(sum, -1 / wk_dot(x.normal, wk_cross(y.normal, w.normal)));
}

static bool is_positive_size(float size) {
    return size > 0 && size <= WAKE_MAX_COORDINATE;
}

wake_status wk_check_view(wk_error *error, const wake_view *view) {
    if (!is_positive_size(view->width) || !is_positive_size(view->height)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "the view's width and height must be above 0");
    }
    if (!(view->smoothing_pixels >= 0 && view->smoothing_pixels <= 1000)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "the view's smoothing_pixels must be from 0 to 1000");
    }
    if (!(view->lod_pixels >= 0 && view->lod_pixels <= 1000)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "the view's lod_pixels must be from 0 to 1000");
    }
    for (int32_t i = 0; i < 16; i++) {
        if (!(fabsf(view->matrix[i]) <= 1e15f)) {
            return WK_FAIL(error, WAKE_ERROR_VALUE, "the view's matrix[%d] is %g", (int)i,
                           view->matrix[i]);
        }
    }
    return WAKE_OK;
}

static wake_status derive_camera(wk_error *error, wk_camera *camera, const wake_view *view,
                                 wake_space space) {
    wk_plane x = matrix_row(view->matrix, 0), y = matrix_row(view->matrix, 1);
    wk_plane z = matrix_row(view->matrix, 2), w = matrix_row(view->matrix, 3);
    float deeper = view->reversed_depth ? -1.0f : 1.0f;
    wake_vec3 axis = wk_unit(wk_cross(wk_unit(x.normal), wk_unit(y.normal)));
    if (!wk_is_zero(w.normal)) {
        camera->perspective = 1;
        camera->eye = meeting_point(x, y, w);
        camera->forward = wk_unit(w.normal);
    } else if (space == WAKE_3D) {
        camera->forward = wk_scale(axis, deeper * wk_dot(axis, z.normal) > 0 ? 1.0f : -1.0f);
        camera->eye = wk_scale(camera->forward, -1);
    }
    camera->pixel =
        wk_scale_plane(w, 2 / (view->height * wk_length(wk_reject(y.normal, camera->forward))));
    if (wk_is_zero(axis) || !wk_in_range(wk_scale(camera->eye, 0.25f)) ||
        !(wk_length(camera->pixel.normal) <= 1e4f && fabsf(camera->pixel.offset) <= 1e13f)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "the view's matrix is not a projection: it is singular or out of range");
    }
    // OpenGL's depth range contains that of every other API, so it is safe for culling.
    const wk_plane rows[3] = {wk_scale_plane(z, deeper), x, y};
    for (int32_t i = 0; i < 6; i++) {
        camera->planes[i] = frustum_plane(w, rows[i / 2], i % 2 ? -1.0f : 1.0f);
    }
    camera->right = wk_unit(wk_reject(x.normal, camera->forward));
    camera->mirrored = wk_dot(axis, camera->forward) > 0;
    // Level of detail and smoothing both add error, so each may use half of what is allowed.
    camera->smoothing_pixels = wk_max(view->smoothing_pixels, view->lod_pixels / 2);
    camera->lod_pixels = view->lod_pixels;
    camera->vertex_budget = view->vertex_budget;
    camera->layer_mask = view->layer_mask;
    camera->cull = view->cull != 0;
    camera->sort_across_blends = view->sort_across_blends != 0;
    return WAKE_OK;
}

wake_status wk_camera_from(wk_error *error, wk_camera *camera, const wake_view *view,
                           wake_space space) {
    // With y down the viewer is on the side of -z, and with y up on the side of +z.
    memset(camera, 0, sizeof *camera);
    camera->eye = wk_vec(0, 0, space == WAKE_2D ? -1.0f : 1.0f);
    camera->forward = wk_scale(camera->eye, -1);
    camera->right = wk_vec(1, 0, 0);
    camera->pixel.offset = 1;
    camera->layer_mask = UINT64_MAX;
    if (!view) {
        return WAKE_OK;
    }
    wake_view ours = wake_view_defaults(1, 1);
    WK_TRY(wk_sized_read(error, &ours, sizeof ours, view, "wake_view"));
    WK_TRY(wk_check_view(error, &ours));
    return derive_camera(error, camera, &ours, space);
}
