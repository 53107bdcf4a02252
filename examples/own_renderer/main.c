// Plays a 3D scene with a renderer of its own, which includes the installed wakefx.glsl.
// `own_renderer SCENE.json FILE.bmp` saves the scene's last frame.

#include "renderer.h"

#include <gl_window.h>

static void show(wake_player *player, const wake_world *world, wake_mesh *mesh,
                 const wake_scene_settings *settings) {
    wake_view view = wake_view_defaults(WIDTH, HEIGHT);
    wake_camera camera = {sizeof camera};
    wake_player_get_view(player, &view);
    wake_player_get_camera(player, &camera);
    if (wake_build(world, &view, mesh) != WAKE_OK)
        fail(wake_mesh_error(mesh));
    renderer_draw(mesh, &view, camera.eye, settings);
}

int main(int argc, char **argv) {
    SDL_Window *window = open_window("wakefx.glsl in another renderer");
    renderer_create();

    wake_scene *scene = wake_scene_create();
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_status loaded = wake_scene_load(scene, argc > 1 ? argv[1] : OWN_DIR "/scene.json");
    wake_player *player = loaded == WAKE_OK ? wake_player_create(scene, world, NULL) : NULL;
    if (!player)
        fail(wake_scene_error(scene));
    wake_scene_settings settings = {sizeof settings};
    wake_scene_get_settings(scene, &settings);
    wake_mesh_def layout = renderer_layout();
    wake_mesh *mesh = wake_mesh_create(world, &layout);

    if (argc > 2) {
        wake_player_advance(player, settings.duration);
        show(player, world, mesh, &settings);
        save_picture(argv[2]);
    }
    while (argc <= 2 && !SDL_QuitRequested()) {
        wake_player_advance(player, (double)SDL_GetTicks64() / 1000);
        show(player, world, mesh, &settings);
        SDL_GL_SwapWindow(window);
    }

    wake_mesh_destroy(mesh);
    wake_player_destroy(player);
    wake_world_destroy(world);
    wake_scene_destroy(scene);
    SDL_Quit();
    return 0;
}
