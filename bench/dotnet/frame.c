// The benchmark's frame in C, which Program.cs loads so that both run in one process.

#include <stdlib.h>
#include <wakefx/wakefx.h>

typedef struct stage {
    wake_world *world;
    wake_mesh *mesh;
    int32_t count;
    wake_effect trails[];
} stage;

stage *stage_create(int32_t count, float lifetime) {
    stage *self = malloc(sizeof *self + (size_t)count * sizeof *self->trails);
    if (!self)
        abort();
    self->world = wake_world_create(WAKE_3D, NULL);
    self->mesh = wake_mesh_create(self->world, NULL);
    self->count = count;
    wake_trail_def def = wake_trail_defaults(self->world);
    def.lifetime = lifetime;
    def.min_distance = 0;
    for (int32_t i = 0; i < count; i++)
        self->trails[i] = wake_trail_create(self->world, &def);
    return self;
}

uint32_t stage_frame(stage *self, const wake_vec3 *positions, double dt, const wake_view *view) {
    wake_mesh_data data = {sizeof data};
    wake_move_many(self->world, self->trails, 0, &positions->x, 0, (size_t)self->count);
    wake_step(self->world, dt);
    wake_build(self->world, view, self->mesh);
    wake_mesh_get_data(self->mesh, &data);
    return data.vertex_count;
}
