// Three trails circle a pillar in an SDL_GPU host. The pillar hides them, and the smoke fades into
// the floor. `sdl_gpu FILE.bmp` saves one frame.

#include "host.h"

#include <wakefx/sdl_gpu.h>

typedef struct effects {
    wake_world *world;
    wake_effect smoke, flame, neon;
    wake_mesh *mesh;
    wake_sdl_gpu *gpu;
    wake_sdl_gpu_batch *batch;
} effects;

static wake_effect add_trail(wake_world *world, const char *preset) {
    wake_effect trail = wake_trail_create(world, NULL);
    wake_preset_apply(world, trail, preset);
    wake_set_number(world, trail, "lifetime", 2.6);
    return trail;
}

static effects create_effects(SDL_GPUDevice *device) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_mesh_def layout = wake_sdl_gpu_mesh_defaults();
    effects fx = {world, add_trail(world, "plume"), add_trail(world, "flame"),
                  add_trail(world, "neon"), wake_mesh_create(world, &layout)};
    wake_set_number(world, fx.smoke, "depthFade", 0.8);
    wake_set(world, fx.neon, "color", (const double[]){0.1, 0.5, 1}, 3);

    char why[256];
    wake_sdl_gpu_def def = wake_sdl_gpu_defaults();
    def.error = why;
    def.error_size = sizeof why;
    fx.gpu = wake_sdl_gpu_create(device, &def);
    if (!fx.gpu)
        fail(why);
    fx.batch = wake_sdl_gpu_batch_create(fx.gpu);
    return fx;
}

static void circle(const effects *fx, wake_effect trail, double angle, float radius, float height) {
    wake_move(fx->world, trail, radius * (float)SDL_sin(angle), height,
              radius * (float)SDL_cos(angle));
}

static void step(const effects *fx, double time, double dt) {
    circle(fx, fx->smoke, 2 * time + 1, 2.8f, 0.15f);
    circle(fx, fx->flame, 2 * time + 4, 2.1f, 1.2f);
    circle(fx, fx->neon, 2 * time + 4.5, 1.5f, 2.2f);
    wake_step(fx->world, dt);
}

// wakefx's own matrices give OpenGL's depths of -1 to 1. SDL's run from 0 to 1.
static wake_view make_view(void) {
    wake_view view = wake_view_defaults(WIDTH, HEIGHT);
    wake_view_perspective(&view, (wake_vec3){2, 3.4f, 8}, (wake_vec3){0, 0.9f, 0},
                          (wake_vec3){0, 1, 0}, 36, 0.5f, 50);
    for (int z = 2; z < 16; z += 4)
        view.matrix[z] = 0.5f * (view.matrix[z] + view.matrix[z + 1]);
    return view;
}

static SDL_GPUCommandBuffer *draw(const host *game, const effects *fx) {
    wake_view view = make_view();
    if (wake_build(fx->world, &view, fx->mesh) != WAKE_OK)
        fail(wake_mesh_error(fx->mesh));
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(game->device);
    if (wake_sdl_gpu_prepare(fx->batch, commands, fx->mesh) != WAKE_OK)
        fail(wake_sdl_gpu_error(fx->gpu));
    host_draw(game, commands, view.matrix);

    wake_sdl_gpu_options options = wake_sdl_gpu_options_defaults();
    options.color_format = COLOR_FORMAT;
    options.depth_format = DEPTH_FORMAT;
    options.depth_texture = game->depth_copy;
    SDL_GPUColorTargetInfo color = {game->color, .load_op = SDL_GPU_LOADOP_LOAD};
    SDL_GPUDepthStencilTargetInfo depth = {game->depth, .load_op = SDL_GPU_LOADOP_LOAD};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, &depth);
    if (wake_sdl_gpu_draw(fx->batch, commands, pass, view.matrix, &options) != WAKE_OK)
        fail(wake_sdl_gpu_error(fx->gpu));
    SDL_EndGPURenderPass(pass);
    return commands;
}

static bool wants_to_quit(void) {
    SDL_Event event;
    while (SDL_PollEvent(&event))
        if (event.type == SDL_EVENT_QUIT)
            return true;
    return false;
}

int main(int argc, char **argv) {
    host game = host_open(argc < 2);
    effects fx = create_effects(game.device);

    if (argc > 1) {
        for (int frame = 1; frame <= 200; frame++)
            step(&fx, frame / 60.0, 1 / 60.0);
        host_save(&game, draw(&game, &fx), argv[1]);
    }
    for (double before = 0; argc < 2 && !wants_to_quit();) {
        double now = (double)SDL_GetTicks() / 1000;
        step(&fx, now, now - before);
        host_present(&game, draw(&game, &fx));
        before = now;
    }

    wake_sdl_gpu_destroy(fx.gpu);
    wake_mesh_destroy(fx.mesh);
    wake_world_destroy(fx.world);
    host_close(&game);
    return 0;
}
