// A 3D host with its own OpenGL scene, depth buffer and physics. Its effects are prefabs from
// effects.json: save that file, and the live effects change. `host3d FILE.bmp` saves one frame.

#include "fight.h"

#include <gl_window.h>
#include <stdio.h>
#include <sys/stat.h>
#include <wakefx/gl.h>

// st_mtime counts whole seconds, so the size is compared too, in case the file was half written.
static bool was_saved(struct stat *seen) {
    struct stat now;
    if (stat(EFFECTS_PATH, &now) != 0 ||
        (now.st_mtime == seen->st_mtime && now.st_size == seen->st_size))
        return false;
    *seen = now;
    return true;
}

// A bad file changes nothing, so the game goes on.
static void reload(wake_scene *effects, wake_world *world) {
    if (wake_scene_load(effects, EFFECTS_PATH) != WAKE_OK ||
        wake_scene_reload(effects, world, NULL) != WAKE_OK)
        fprintf(stderr, "%s\n", wake_scene_error(effects));
}

static void draw(const fight *game, wake_gl *gl, wake_mesh *mesh) {
    // An engine would copy its camera's matrix into view.matrix instead.
    wake_view view = wake_view_defaults(WIDTH, HEIGHT);
    wake_view_perspective(&view, (wake_vec3){0.5f, 3.4f, 8.5f}, (wake_vec3){1, 1.8f, 0},
                          (wake_vec3){0, 1, 0}, 40, 0.1f, 100);
    box boxes[MAX_BOXES];
    boxes_draw(view.matrix, boxes, fight_boxes(game, boxes));
    wake_build(game->world, &view, mesh);
    if (wake_gl_draw(gl, mesh, view.matrix) != WAKE_OK)
        fail(wake_gl_error(gl));
}

static bool is_open(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
    return true;
}

static wake_gl *create_renderer(void) {
    wake_gl *gl = wake_gl_create(SDL_GL_GetProcAddress, NULL);
    if (!gl)
        fail("OpenGL 3.3 is needed");
    wake_gl_options options = wake_gl_options_defaults();
    options.depth_test = options.bloom = options.tone_map = true;
    if (wake_gl_set_options(gl, &options) != WAKE_OK)
        fail(wake_gl_error(gl));
    return gl;
}

int main(int argc, char **argv) {
    SDL_Window *window = open_window("Edit effects.json, and save it");
    boxes_create();
    wake_gl *gl = create_renderer();
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_mesh_def layout = wake_gl_mesh_defaults();
    wake_mesh *mesh = wake_mesh_create(world, &layout);

    wake_scene *effects = wake_scene_create();
    struct stat seen = {0};
    was_saved(&seen);
    fight game;
    if (wake_scene_load(effects, EFFECTS_PATH) != WAKE_OK || !fight_start(&game, world, effects))
        fail(wake_scene_error(effects));

    if (argc > 1) {
        while (wake_world_time(world) < 10 &&
               (game.sword_hits < 3 || wake_world_time(world) < game.stopped_until + 0.02))
            fight_update(&game, 1.0f / 60);
        draw(&game, gl, mesh);
        save_picture(argv[1]);
        printf("sword %d, rockets %d, stopped %.2f s\n", game.sword_hits, game.rocket_hits,
               wake_world_time(world) - wake_clock_time(world, game.melee));
    }
    for (Uint64 before = SDL_GetTicks64(); argc == 1 && is_open();) {
        if (was_saved(&seen))
            reload(effects, world);
        Uint64 now = SDL_GetTicks64();
        fight_update(&game, fminf((float)(now - before) / 1000, 0.05f));
        before = now;
        draw(&game, gl, mesh);
        SDL_GL_SwapWindow(window);
    }

    wake_scene_destroy(effects);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
    wake_gl_destroy(gl);
    SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
    SDL_Quit();
    return 0;
}
