// What a build needs of a view, all derived from its matrix.
#ifndef WK_CAMERA_H
#define WK_CAMERA_H

#include "base/error.h"
#include "base/maths.h"

/// Positive on the inside.
typedef struct wk_plane {
    wake_vec3 normal;
    float offset;
} wk_plane;

typedef struct wk_camera {
    wake_vec3 eye;     ///< orthographic: the direction toward the eye
    float perspective; ///< 1 or 0
    wake_vec3 forward, right;
    bool mirrored;          ///< it shows a left-handed world, or its clip space has y down
    wk_plane pixel;         ///< gives the world size of a pixel at a point
    wk_plane planes[6];     ///< the near one first
    float smoothing_pixels; ///< detail finer than this is not worth a vertex
    float lod_pixels;
    uint32_t vertex_budget;
    uint64_t layer_mask;
    bool cull, sort_across_blends;
} wk_camera;

/// `error` may be NULL.
wake_status wk_check_view(wk_error *error, const wake_view *view);

/// `view` may be NULL.
wake_status wk_camera_from(wk_error *error, wk_camera *camera, const wake_view *view,
                           wake_space space);

static inline float wk_plane_at(const wk_plane *plane, wake_vec3 p) {
    return wk_dot(plane->normal, p) + plane->offset;
}

static inline wk_plane wk_scale_plane(wk_plane plane, float scale) {
    plane.normal = wk_scale(plane.normal, scale);
    plane.offset *= scale;
    return plane;
}

static inline float wk_pixel_size(const wk_camera *camera, wake_vec3 p) {
    return wk_max(wk_plane_at(&camera->pixel, p), 0);
}

static inline bool wk_camera_sees(const wk_camera *camera, wake_vec3 center, float radius) {
    bool inside = true;
    for (int32_t i = 0; i < 6; i++) {
        inside &= !(wk_plane_at(&camera->planes[i], center) < -radius);
    }
    return inside;
}

#endif
