// Creates a show's mesh for the CPU or the GPU path, and passes it to the painter.

#include "draw.h"

static bool prepare_mesh(show *self, bool gpu, failure *why) {
    wake_mesh_def def = wake_gl_mesh_defaults();
    if (self->mesh && wake_mesh_get_def(self->mesh, &def) == WAKE_OK && def.gpu == gpu)
        return true;
    wake_mesh_destroy(self->mesh);
    def.gpu = def.gpu_extended = gpu;
    self->mesh = wake_mesh_create(self->world, &def);
    return self->mesh || failure_set(why, "%s", wake_world_error(self->world));
}

bool show_draw(show *self, painter *by, const wake_camera *camera, drawing how, failure *why) {
    if (!prepare_mesh(self, how.gpu, why))
        return false;
    wake_subject subject = {self->name,
                            self->world,
                            self->mesh,
                            self->player,
                            &self->settings,
                            camera,
                            how.width,
                            how.height,
                            self->options.lod_pixels,
                            self->options.vertex_budget,
                            .wireframe = how.wireframe};
    return painter_draw(by, &subject, why);
}
