// A game of release 1.1 with the core alone: it makes a prefab in code, and poses an instance.

#include <wakefx/wakefx.h>

#include "../../1.0/programs/expect.h"

int main(void) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_trail_def trail = wake_trail_defaults(world);
    trail.lifetime = 2;
    wake_particles_def sparks = wake_particles_defaults(world);
    sparks.rate = 100;

    const wake_track_key keys[] = {{0, {0, 0, 0}}, {1, {4, 0, 0}}};
    wake_prefab_node node = wake_prefab_node_defaults();
    node.name = "dart";
    node.path = (wake_track){keys, 2, WAKE_EASE_LINEAR};
    const wake_parameter size = {sizeof size, 1, "size", {3}};
    const wake_binding width = {.field = "widthScale", .parameter = "size"};
    wake_prefab_layer layers[] = {wake_prefab_layer_of(0, wake_trail_create(world, &trail)),
                                  wake_prefab_layer_of(0, wake_particles_create(world, &sparks))};
    layers[0].bindings = &width;
    layers[0].binding_count = 1;

    wake_prefab_def def = wake_prefab_defaults();
    def.nodes = &node;
    def.layers = layers;
    def.parameters = &size;
    def.node_count = def.parameter_count = 1;
    def.layer_count = 2;
    wake_prefab prefab = wake_prefab_create(world, &def);
    EXPECT(wake_destroy(world, layers[0].prototype) == WAKE_OK);
    EXPECT(wake_destroy(world, layers[1].prototype) == WAKE_OK);

    wake_effect dart = wake_spawn(world, prefab, NULL);
    for (int frame = 0; frame < 45; frame++)
        wake_step(world, 1.0 / 60);
    wake_instance_node state = {sizeof state};
    EXPECT(wake_instance_get_node(world, dart, 0, 0, &state) == WAKE_OK);
    EXPECT(fabsf(state.transform.origin.x - 3) < 1e-3f);
    EXPECT(wake_trail_get(world, wake_instance_layer(world, dart, 0, 0), &trail) == WAKE_OK);
    EXPECT(trail.width_scale == 3);
    EXPECT(abs(wake_particles_count(world, wake_instance_layer(world, dart, 1, 0)) - 50) <= 1);

    wake_destroy(world, prefab);
    EXPECT(!wake_spawn(world, prefab, NULL) && wake_world_error_status(world) == WAKE_ERROR_ID);
    wake_world_destroy(world);
    return 0;
}
