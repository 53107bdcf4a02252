// Takes the host's matrix and options apart into what the shaders want.

#include "view.h"

#include "common/srgb.h"
#include "common/vector.h"

#include <string.h>

static wake_vec3 matrix_axis(const float *matrix, int row) {
    return wk_vec(matrix[row], matrix[4 + row], matrix[8 + row]);
}

// A perspective matrix has clip z = slope * w + offset, and its w grows with the depth. An
// orthographic one has no eye, so its depth starts at the near plane.
static void find_depth_curve(wkgl_view *view, bool zero_to_one, bool reversed) {
    const float *matrix = view->projection;
    wake_vec3 z = matrix_axis(matrix, 2);
    wake_vec3 w = matrix_axis(matrix, 3);
    float range = zero_to_one ? 1 : 2;
    float *curve = view->depth_curve;
    if (wk_is_zero(w)) {
        float span = wk_ratio(range * matrix[15], wk_length(z));
        memcpy(curve, (const float[]){reversed ? span : 0, reversed ? -span : span, 1, 0},
               sizeof view->depth_curve);
        return;
    }
    double slope = (double)wk_dot(z, w) / wk_dot(w, w);
    curve[0] = (float)((matrix[14] - slope * matrix[15]) / wk_length(w));
    curve[2] = (float)(1 - range - slope);
    curve[3] = range;
}

static wake_rgb to_light(wake_rgb color) {
    return (wake_rgb){wk_srgb_decode(color.r), wk_srgb_decode(color.g), wk_srgb_decode(color.b)};
}

wkgl_view wkgl_view_of(const float *projection, const wkgl_state *host,
                       const wake_gl_options *options) {
    wake_view pixels =
        wake_view_defaults((float)host->viewport.width, (float)host->viewport.height);
    wkgl_view view = {.sun = to_light(options->sun),
                      .ambient = to_light(options->ambient),
                      .fog_color = to_light(options->fog_color),
                      .sun_direction = wk_unit(options->sun_direction),
                      .fog_density = options->fog_density};
    memcpy(view.projection, projection ? projection : pixels.matrix, sizeof view.projection);
    for (int i = 1; projection && host->clip_origin == GL_UPPER_LEFT && i < 16; i += 4)
        view.projection[i] = -view.projection[i];
    find_depth_curve(&view, host->clip_depth == GL_ZERO_TO_ONE, options->reversed_depth);
    return view;
}

static wake_vec3 sun_direction_for(const wkgl_view *view, const wake_gpu_data *build) {
    if (!wk_is_zero(view->sun_direction))
        return view->sun_direction;
    wake_vec3 back =
        build->perspective != 0 ? wk_scale(wk_unit(build->pixel_slope), -1) : build->eye;
    wake_vec3 right = wk_unit(matrix_axis(view->projection, 0));
    wake_vec3 up = wk_unit(matrix_axis(view->projection, 1));
    return wk_unit(wk_along(wk_along(back, right, -0.5f), up, 0.75f));
}

void wkgl_set_view(const wkgl_device *device, const wkgl_program *program, const wkgl_view *view,
                   const wake_gpu_data *build) {
    const wkgl_driver *gl = &device->driver;
    wake_vec3 way = sun_direction_for(view, build);
    wake_rgb fog = view->fog_color;
    gl->UniformMatrix4fv(program->projection, 1, 0, view->projection);
    gl->Uniform4f(program->eye, build->eye.x, build->eye.y, build->eye.z, build->perspective);
    gl->Uniform4fv(program->depth_curve, 1, view->depth_curve);
    gl->Uniform4f(program->fog, fog.r, fog.g, fog.b, view->fog_density);
    gl->Uniform3f(program->sun_direction, way.x, way.y, way.z);
    gl->Uniform3f(program->sun, view->sun.r, view->sun.g, view->sun.b);
    gl->Uniform3f(program->ambient, view->ambient.r, view->ambient.g, view->ambient.b);
}
