// What every renderer gives to shaders/wakefx.glsl: a vertex layout, depths and light.
#ifndef WK_COMMON_SHADING_H
#define WK_COMMON_SHADING_H

#include "common/sized.h"
#include "common/srgb.h"
#include "common/vector.h"

// ---- The layout

/// The material stream is last, so that a host's own attributes can follow the detail stream.
enum { WK_DETAIL_BUFFER = 1, WK_MATERIAL_BUFFER = WAKE_MAX_BUFFERS - 1 };

static inline void wk_shaded_layout_init(wake_mesh_def *def, uint32_t size) {
    wake_mesh_def defaults = wake_mesh_defaults();
    defaults.detail = (wake_attribute){.buffer = WK_DETAIL_BUFFER};
    defaults.strides[WK_DETAIL_BUFFER] = sizeof(wake_vertex_detail);
    defaults.edge_margin = 1;
    if (size >= offsetof(wake_mesh_def, material) + sizeof defaults.material) {
        defaults.material.buffer = WK_MATERIAL_BUFFER;
        defaults.strides[WK_MATERIAL_BUFFER] = sizeof(wake_vertex_material);
    }
    wk_struct_init(def, size, &defaults, sizeof defaults);
}

/// One past the last vertex that has the material stream.
static inline uint32_t wk_material_end(const wake_mesh *mesh, const wake_mesh_data *data) {
    uint32_t end = 0;
    for (uint32_t i = 0; data->carries_materials && data->material_count && i < data->draw_count;
         i++) {
        wake_draw draw = {sizeof draw};
        wake_mesh_get_draw(mesh, i, &draw);
        if (draw.material_uses && draw.index_count && draw.first_vertex + draw.vertex_count > end)
            end = draw.first_vertex + draw.vertex_count;
    }
    return end;
}

/// How a texture's samples are read, as in backends/common/shaders/pixel.glsl.
typedef enum wk_texels {
    WK_TEXELS_SRGB,
    WK_TEXELS_LINEAR,
    WK_TEXELS_WEIGHTED ///< linear, and premultiplied by the renderer for filtering
} wk_texels;

// ---- Depth

static inline wake_vec3 wk_matrix_axis(const float *matrix, int row) {
    return wk_vec(matrix[row], matrix[4 + row], matrix[8 + row]);
}

/// Writes a, b, c and d, which turn a depth buffer's z into a distance: (a + b * z) / (c + d * z).
/// A perspective matrix has clip z = slope * w + offset, and its w grows with the depth. An
/// orthographic one has no eye, so its depth starts at the near plane.
static inline void wk_depth_curve(const float *matrix, bool zero_to_one, bool reversed,
                                  float curve[4]) {
    wake_vec3 z = wk_matrix_axis(matrix, 2);
    wake_vec3 w = wk_matrix_axis(matrix, 3);
    float range = zero_to_one ? 1 : 2;
    if (wk_is_zero(w)) {
        float span = wk_ratio(range * matrix[15], wk_length(z));
        memcpy(curve, (const float[]){reversed ? span : 0, reversed ? -span : span, 1, 0},
               4 * sizeof *curve);
        return;
    }
    double slope = (double)wk_dot(z, w) / wk_dot(w, w);
    curve[0] = (float)((matrix[14] - slope * matrix[15]) / wk_length(w));
    curve[1] = 0;
    curve[2] = (float)(1 - range - slope);
    curve[3] = range;
}

// ---- Light

#define WK_DEFAULT_SUN ((wake_rgb){0.8f, 0.78f, 0.74f})
#define WK_DEFAULT_AMBIENT ((wake_rgb){0.3f, 0.32f, 0.38f})

static inline wake_rgb wk_to_linear(wake_rgb color) {
    return (wake_rgb){wk_srgb_decode(color.r), wk_srgb_decode(color.g), wk_srgb_decode(color.b)};
}

/// `given` is unit, or zero for a sun at the viewer's upper left.
static inline wake_vec3 wk_sun_direction(wake_vec3 given, const float *matrix,
                                         const wake_gpu_data *build) {
    if (!wk_is_zero(given))
        return given;
    wake_vec3 back =
        build->perspective != 0 ? wk_scale(wk_unit(build->pixel_slope), -1) : build->eye;
    wake_vec3 right = wk_unit(wk_matrix_axis(matrix, 0));
    wake_vec3 up = wk_unit(wk_matrix_axis(matrix, 1));
    return wk_unit(wk_along(wk_along(back, right, -0.5f), up, 0.75f));
}

#endif
