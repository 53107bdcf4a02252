// Plays a scene for 120 frames, and prints the world's hash and its number of vertices.
// With a prefab's name, it spawns that at the origin in place of the scene's entities.
// Usage: play_natively SCENE [PREFAB]

#include <inttypes.h>
#include <stdio.h>
#include <wakefx/scene.h>

static wake_status play(wake_scene *scene, wake_world *world, const char *prefab) {
    wake_status status = WAKE_OK;
    wake_player *player = prefab ? NULL : wake_player_create(scene, world, NULL);
    if (prefab ? !wake_spawn(world, wake_scene_prefab(scene, world, prefab, NULL), NULL) : !player)
        return WAKE_ERROR_VALUE;
    for (int frame = 1; frame <= 120 && status == WAKE_OK; frame++)
        status = player ? wake_player_advance(player, frame / 60.0) : wake_step(world, 1 / 60.0);

    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_mesh_data data = {sizeof data};
    wake_build(world, NULL, mesh);
    wake_mesh_get_data(mesh, &data);
    printf("%016" PRIx64 " %" PRIu32 "\n", wake_world_hash(world), data.vertex_count);
    wake_mesh_destroy(mesh);
    wake_player_destroy(player);
    return status;
}

int main(int count, char **arguments) {
    wake_scene *scene = wake_scene_create();
    wake_scene_settings settings = {sizeof settings};
    wake_status status = wake_scene_load(scene, count > 1 ? arguments[1] : NULL);
    wake_scene_get_settings(scene, &settings);
    wake_world *world = wake_world_create(settings.space, NULL);
    if (status == WAKE_OK)
        status = play(scene, world, count > 2 ? arguments[2] : NULL);
    if (status != WAKE_OK)
        (void)fprintf(stderr, "failed: %s\n", wake_scene_error(scene));
    wake_world_destroy(world);
    wake_scene_destroy(scene);
    return status != WAKE_OK;
}
