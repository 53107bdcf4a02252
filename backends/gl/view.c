// Turns the host's matrix and options into uniforms.

#include "view.h"

#include "backends/common/shading.h"

wkgl_view wkgl_view_of(const float *projection, const wkgl_state *host,
                       const wake_gl_options *options) {
    wake_view pixels =
        wake_view_defaults((float)host->viewport.width, (float)host->viewport.height);
    wkgl_view view = {.sun = wk_to_linear(options->sun),
                      .ambient = wk_to_linear(options->ambient),
                      .fog_color = wk_to_linear(options->fog_color),
                      .sun_direction = wk_unit(options->sun_direction),
                      .fog_density = options->fog_density};
    memcpy(view.projection, projection ? projection : pixels.matrix, sizeof view.projection);
    for (int i = 1; projection && host->clip_origin == GL_UPPER_LEFT && i < 16; i += 4)
        view.projection[i] = -view.projection[i];
    wk_depth_curve(view.projection, host->clip_depth == GL_ZERO_TO_ONE, options->reversed_depth,
                   view.depth_curve);
    return view;
}

void wkgl_set_view(const wkgl_device *device, const wkgl_program *program, const wkgl_view *view,
                   const wake_gpu_data *build) {
    const wkgl_driver *gl = &device->driver;
    wake_vec3 direction = wk_sun_direction(view->sun_direction, view->projection, build);
    wake_rgb fog = view->fog_color;
    gl->UniformMatrix4fv(program->projection, 1, 0, view->projection);
    gl->Uniform4f(program->eye, build->eye.x, build->eye.y, build->eye.z, build->perspective);
    gl->Uniform4fv(program->depth_curve, 1, view->depth_curve);
    gl->Uniform4f(program->fog, fog.r, fog.g, fog.b, view->fog_density);
    gl->Uniform3f(program->sun_direction, direction.x, direction.y, direction.z);
    gl->Uniform3f(program->sun, view->sun.r, view->sun.g, view->sun.b);
    gl->Uniform3f(program->ambient, view->ambient.r, view->ambient.g, view->ambient.b);
}
