// Loads a scene, saves it again, and plays its first frames. Usage: play_scene SCENE COPY

#include "expect.h"

#include <wakefx/scene.h>

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    wake_scene *scene = wake_scene_create();
    if (wake_scene_load(scene, argv[1]) != WAKE_OK || wake_scene_save(scene, argv[2]) != WAKE_OK) {
        fprintf(stderr, "%s\n", wake_scene_error(scene));
        return 1;
    }

    wake_scene_settings settings = {sizeof settings};
    EXPECT_OK(wake_scene_get_settings(scene, &settings));
    wake_world *world = wake_world_create(settings.space, NULL);
    wake_loader loader = wake_loader_defaults();
    wake_player *player = wake_player_create(scene, world, &loader);
    EXPECT(player && wake_player_entity_count(player) > 0);
    EXPECT_OK(wake_player_advance(player, 0.05));
    wake_view view = wake_view_defaults((float)settings.width, (float)settings.height);
    EXPECT_OK(wake_player_get_view(player, &view));
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    EXPECT_OK(wake_build(world, &view, mesh));

    wake_mesh_destroy(mesh);
    wake_player_destroy(player);
    wake_world_destroy(world);
    wake_scene_destroy(scene);
    return 0;
}
