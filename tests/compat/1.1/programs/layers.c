// A game of release 1.1: a prefab with a material and particles, on a clock, edited and reloaded.

#include <wakefx/scene.h>

#include "../../1.0/programs/expect.h"

#include <string.h>

static const char library[] =
    "{\"wakefx\": 1, \"space\": \"3d\", \"prefabs\": {\"shot\": {\"parameters\": {\"size\": 1},"
    " \"entities\": [{\"name\": \"fire\", \"trail\": {\"preset\": \"flame\", \"lifetime\": 0.5,"
    " \"widthScale\": {\"parameter\": \"size\"}}, \"particles\": {\"rate\": 100}}]}}}";

static float length_of(wake_world *world, wake_effect effect) {
    float length = 0;
    EXPECT(wake_query_length(world, effect, &length) == WAKE_OK);
    return length;
}

int main(void) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_scene *scene = wake_scene_create();
    EXPECT(wake_scene_parse(scene, library, strlen(library), NULL) == WAKE_OK);
    wake_effect shot = wake_spawn(world, wake_scene_prefab(scene, world, "shot", NULL), NULL);
    wake_clock slow = wake_clock_create(world);
    EXPECT(wake_set_number(world, shot, "size", 2) == WAKE_OK);
    EXPECT(wake_set_clock(world, shot, slow) == WAKE_OK);
    EXPECT(wake_clock_set_scale(world, slow, 0.5f) == WAKE_OK);
    for (int frame = 1; frame <= 180; frame++) {
        wake_move(world, shot, (float)frame / 6, 0, 0);
        wake_step(world, 1.0 / 60);
    }
    wake_effect fire = wake_instance_find(world, shot, "fire", WAKE_TRAIL);
    EXPECT(fabsf(length_of(world, fire) - 10) < 0.5f);
    EXPECT(
        abs(wake_particles_count(world, wake_instance_find(world, shot, "fire", WAKE_PARTICLES)) -
            50) <= 1);

    // The streams and the table that the shaders read.
    wake_mesh_def layout = wake_mesh_defaults();
    layout.detail = (wake_attribute){1, 0};
    layout.material = (wake_attribute){2, 0};
    layout.strides[1] = 32;
    layout.strides[2] = 16;
    wake_mesh *mesh = wake_mesh_create(world, &layout);
    wake_mesh_data data = {sizeof data};
    EXPECT(wake_build(world, NULL, mesh) == WAKE_OK && wake_mesh_get_data(mesh, &data) == WAKE_OK);
    EXPECT(data.carries_materials && data.material_count == 1 && data.materials[0].has_noise == 1);
    EXPECT(sizeof(wake_material) == 18 * 16 && sizeof(wake_vertex_material) == 16);

    EXPECT(wake_scene_edit(scene, "[{\"set\": [\"prefabs\", \"shot\", \"entities\", 0, \"trail\","
                                  " \"lifetime\"], \"to\": 0.25}]") == WAKE_OK);
    EXPECT(strstr(wake_scene_text(scene), "0.25") &&
           wake_scene_reload(scene, world, NULL) == WAKE_OK);
    wake_step(world, 0);
    EXPECT(fabsf(length_of(world, fire) - 5) < 0.5f);
    wake_retire(world, shot);
    wake_step(world, 10);
    wake_step(world, 10);
    EXPECT(wake_kind_of(world, shot) == WAKE_NOTHING);

    wake_mesh_destroy(mesh);
    wake_scene_destroy(scene);
    wake_world_destroy(world);
    return 0;
}
