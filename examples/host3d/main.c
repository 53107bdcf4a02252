// A 3D host with its own OpenGL scene and depth buffer. The effects pass behind its pillars, and
// their looks come from effects.json: edit it and press R. `host3d FILE.bmp` saves one moment.

#include "pillars.h"

#include <gl_window.h>
#include <stdbool.h>
#include <stdio.h>
#include <wakefx/gl.h>
#include <wakefx/scene.h>

typedef struct effects {
    wake_world *world;
    wake_effect comet, ember, arc;
} effects;

// Every field is live, so this restyles what is already on screen.
static bool load_presets(const effects *fx) {
    wake_scene *file = wake_scene_create();
    bool loaded = wake_scene_load(file, PRESETS_PATH) == WAKE_OK &&
                  wake_scene_preset_apply(file, fx->world, fx->comet, "comet", NULL) == WAKE_OK &&
                  wake_scene_preset_apply(file, fx->world, fx->ember, "ember", NULL) == WAKE_OK &&
                  wake_scene_preset_apply(file, fx->world, fx->arc, "spark", NULL) == WAKE_OK;
    if (!loaded)
        fprintf(stderr, "%s\n", wake_scene_error(file));
    wake_scene_destroy(file);
    return loaded;
}

static void update(const effects *fx, double dt) {
    float t = (float)(wake_world_time(fx->world) + dt);
    wake_vec3 comet = {2 * cosf(3 * t), 1.6f + 0.6f * sinf(2 * t), 2 * sinf(3 * t)};
    wake_move(fx->world, fx->comet, comet.x, comet.y, comet.z);
    wake_move(fx->world, fx->ember, 4 * sinf(2.2f * t), 1 + 0.5f * cosf(5 * t), 4 * cosf(2.2f * t));
    wake_move(fx->world, fx->arc, 0, 3, 0);
    wake_move_end(fx->world, fx->arc, comet.x, comet.y, comet.z);
    wake_step(fx->world, dt);
}

static void draw(const effects *fx, wake_gl *gl, wake_mesh *mesh) {
    // An engine would copy its camera's matrix into view.matrix instead.
    wake_view view = wake_view_defaults(WIDTH, HEIGHT);
    wake_view_perspective(&view, (wake_vec3){0, 4, 9}, (wake_vec3){0, 1.2f, 0},
                          (wake_vec3){0, 1, 0}, 40, 0.1f, 100);
    pillars_draw(view.matrix);
    wake_build(fx->world, &view, mesh);
    if (wake_gl_draw(gl, mesh, view.matrix) != WAKE_OK)
        fail(wake_gl_error(gl));
}

static bool handle_events(const effects *fx) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return false;
        if (key == SDLK_r)
            load_presets(fx);
    }
    return true;
}

int main(int argc, char **argv) {
    SDL_Window *window = open_window("R reloads effects.json");
    pillars_create();

    wake_gl *gl = wake_gl_create(SDL_GL_GetProcAddress, NULL);
    if (!gl)
        fail("OpenGL 3.3 is needed");
    wake_gl_options options = wake_gl_options_defaults();
    options.depth_test = true;
    options.bloom = true;
    if (wake_gl_set_options(gl, &options) != WAKE_OK)
        fail(wake_gl_error(gl));

    wake_world *world = wake_world_create(WAKE_3D, NULL);
    effects fx = {.world = world};
    fx.comet = wake_create(world, WAKE_TRAIL);
    fx.ember = wake_create(world, WAKE_TRAIL);
    fx.arc = wake_create(world, WAKE_LIGHTNING);
    if (!load_presets(&fx))
        fail("cannot start without the presets");
    wake_mesh_def layout = wake_gl_mesh_defaults();
    wake_mesh *mesh = wake_mesh_create(world, &layout);

    if (argc > 1) {
        for (int frame = 0; frame < 135; frame++)
            update(&fx, 1.0 / 60);
        draw(&fx, gl, mesh);
        save_picture(argv[1]);
    }
    for (Uint64 before = SDL_GetTicks64(); argc == 1 && handle_events(&fx);) {
        Uint64 now = SDL_GetTicks64();
        update(&fx, (double)(now - before) / 1000);
        before = now;
        draw(&fx, gl, mesh);
        SDL_GL_SwapWindow(window);
    }

    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
    wake_gl_destroy(gl);
    SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
    SDL_Quit();
    return 0;
}
