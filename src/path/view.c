// The public calls that make a view and its matrix.
#include "base/sized.h"
#include "path/camera.h"

static void set_matrix_row(float *matrix, int32_t row, wake_vec3 axis, float scale, double offset) {
    matrix[row] = axis.x * scale;
    matrix[4 + row] = axis.y * scale;
    matrix[8 + row] = axis.z * scale;
    matrix[12 + row] = (float)offset;
}

void wake_view_init(wake_view *view, uint32_t size, float width, float height) {
    wake_view ours = {sizeof ours, 1, UINT64_MAX, {0}, width, height, 0.25f, 0, 0, 0};
    set_matrix_row(ours.matrix, 0, wk_vec(1, 0, 0), wk_ratio(2, width), -1);
    set_matrix_row(ours.matrix, 1, wk_vec(0, 1, 0), wk_ratio(-2, height), 1);
    set_matrix_row(ours.matrix, 2, wk_vec(0, 0, 1), 1e-4f, 0);
    ours.matrix[15] = 1;
    (void)wk_sized_init(view, size, &ours, sizeof ours);
}

// clip z = depth * depth_scale + depth_offset, where depth is the distance ahead of the eye.
typedef struct lens {
    double y_scale, depth_scale, depth_offset;
    bool perspective;
} lens;

static wake_status aim_view(wake_view *view, wake_vec3 eye, wake_vec3 target, wake_vec3 up,
                            lens optics) {
    wake_view ours = wake_view_defaults(1, 1);
    WK_TRY(wk_sized_read(NULL, &ours, sizeof ours, view, "wake_view"));
    wake_vec3 forward = wk_unit(wk_sub(target, eye));
    if (!wk_in_range(eye) || !wk_in_range(target) || !wk_in_range(up) || wk_is_zero(forward)) {
        return WAKE_ERROR_VALUE;
    }
    wake_vec3 across = wk_cross(forward, wk_unit(up));
    wake_vec3 right = wk_length(across) > 1e-6f ? wk_unit(across) : wk_perpendicular(forward);
    const wake_vec3 axes[4] = {right, wk_cross(right, forward), forward, forward};
    const double scales[4] = {optics.y_scale * ours.height / ours.width, optics.y_scale,
                              optics.depth_scale, optics.perspective ? 1.0 : 0.0};
    const double offsets[4] = {0, 0, optics.depth_offset, optics.perspective ? 0.0 : 1.0};
    for (int32_t row = 0; row < 4; row++) {
        double ahead =
            (double)axes[row].x * eye.x + (double)axes[row].y * eye.y + (double)axes[row].z * eye.z;
        set_matrix_row(ours.matrix, row, axes[row], (float)scales[row],
                       offsets[row] - scales[row] * ahead);
    }
    WK_TRY(wk_check_view(NULL, &ours));
    return wk_sized_write(NULL, view, &ours, sizeof ours, "wake_view");
}

wake_status wake_view_perspective(wake_view *view, wake_vec3 eye, wake_vec3 target, wake_vec3 up,
                                  float fov, float z_near, float z_far) {
    if (!(fov > 0 && fov < 180 && z_near > 0 && z_far > z_near)) {
        return WAKE_ERROR_VALUE;
    }
    double stretch = 1 / (1 - (double)z_near / z_far); // this way z_far may be infinite
    lens optics = {1 / tan(fov * WK_PI / 360), 2 * stretch - 1, -2.0 * z_near * stretch, true};
    return aim_view(view, eye, target, up, optics);
}

wake_status wake_view_orthographic(wake_view *view, wake_vec3 eye, wake_vec3 target, wake_vec3 up,
                                   float span, float z_near, float z_far) {
    if (!(span > 0 && span <= FLT_MAX && z_far > z_near)) {
        return WAKE_ERROR_VALUE;
    }
    double depth = (double)z_far - z_near;
    lens optics = {2.0 / span, 2 / depth, -((double)z_far + z_near) / depth, false};
    return aim_view(view, eye, target, up, optics);
}
