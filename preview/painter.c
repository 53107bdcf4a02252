// One frame: the background, the props, the effects, then bloom and tone mapping.

#include "painter.h"

#include "camera.h"
#include "program.h"
#include "props.h"

bool painter_init(painter *self, wake_gl_loader_fn *loader, failure *why) {
    char error[512] = "";
    wake_gl_def def = wake_gl_defaults();
    def.error = error;
    def.error_size = sizeof error;
    *self = (painter){.gl = wake_gl_create(loader, &def)};
    if (!self->gl)
        return failure_set(why, "%s", error);
    self->props = props_create();
    return self->props || failure_set(why, "out of memory");
}

void painter_free(painter *self) {
    props_destroy(self->props);
    wake_gl_destroy(self->gl);
}

static bool gl_ok(const painter *self, wake_status status, failure *why) {
    return status == WAKE_OK || failure_set(why, "%s", wake_gl_error(self->gl));
}

static wake_status set_options(const painter *self, const wake_subject *shown) {
    const wake_scene_settings *settings = shown->settings;
    wake_gl_options options = wake_gl_options_defaults();
    options.hdr = 1;
    options.bloom = settings->bloom;
    options.bloom_threshold = settings->bloom_threshold;
    options.bloom_strength = settings->bloom_strength;
    options.bloom_radius = settings->bloom_radius;
    options.exposure = settings->exposure;
    options.tone_map = settings->tone_map;
    options.depth_test = settings->space == WAKE_3D; // in 2D, effects lie over the props
    options.sun = settings->sun;
    options.ambient = settings->ambient;
    options.sun_direction = settings->sun_direction;
    options.fog_color = settings->fog_color;
    options.fog_density = settings->fog_density;
    options.wireframe = shown->wireframe;
    options.output = WAKE_GL_OUTPUT_SRGB;
    return wake_gl_set_options(self->gl, &options);
}

typedef struct effects {
    const painter *by;
    wake_mesh *mesh;
    const wake_view *view;
} effects;

static bool draw_effects(const void *context, failure *why) {
    const effects *all = context;
    return gl_ok(all->by, wake_gl_draw(all->by->gl, all->mesh, all->view->matrix), why);
}

bool painter_draw(painter *self, const wake_subject *shown, failure *why) {
    wake_view view;
    glViewport(0, 0, shown->width, shown->height);
    if (!camera_get_view(shown->camera, shown->width, shown->height, &view, why) ||
        !gl_ok(self, set_options(self, shown), why) ||
        !gl_ok(self, wake_gl_begin(self->gl, &shown->settings->background), why))
        return false;
    view.cull = 1;
    view.sort_across_blends = shown->settings->sort_across_blends;
    view.lod_pixels = shown->lod_pixels;
    view.vertex_budget = shown->vertex_budget;
    wake_status built = wake_build(shown->world, &view, shown->mesh);
    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(shown->mesh, &data);
    self->vertices = data.vertex_count;
    self->draws = data.draw_count;
    self->dropped = data.effects_dropped;
    if (self->dropped > self->most_dropped)
        self->most_dropped = self->dropped;

    bool drawn = props_draw(self->props, shown, &view, draw_effects,
                            &(effects){self, shown->mesh, &view}, why);
    wake_status ended = wake_gl_end(self->gl);
    return drawn && gl_ok(self, ended, why) &&
           (built == WAKE_OK ||
            failure_set(why, "%s: %s", shown->name, wake_mesh_error(shown->mesh)));
}
