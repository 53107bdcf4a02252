// Sets up the fixture and runs every group on it. Given the argument "fault", it breaks a rule of
// Vulkan.

#include "stage.h"

#include <headless.h>
#include <stdio.h>

stage_state stage;

void use_layout(const wake_mesh_def *layout) {
    wake_mesh_destroy(stage.mesh);
    stage.mesh = wake_mesh_create(stage.world, layout);
    assert_non_null(stage.mesh);
}

void use_space(wake_space space) {
    wake_world_destroy(stage.world);
    stage.world = wake_world_create(space, NULL);
    wake_mesh_def layout = wake_sdl_gpu_mesh_defaults();
    use_layout(&layout);
    stage.view = wake_view_defaults(WIDTH, HEIGHT);
    stage.options = wake_sdl_gpu_options_defaults();
    stage.options.color_format = BYTES;
    stage.options.depth_format = space == WAKE_3D ? SDL_GPU_TEXTUREFORMAT_D32_FLOAT : 0;
    stage.options.gl_depth_range = 1;
    stage.background = (wake_rgb){0};
    stage.depth = 1;
    stage.gives_copies = true;
}

int stage_open(void **state) {
    use_space(WAKE_2D);
    return 0;
}

wake_effect add_line(double width, wake_vec3 from, wake_vec3 to) {
    wake_effect line = wake_line_create(stage.world, NULL);
    const wake_vec3 ends[] = {from, to};
    wake_points points = wake_points_of(ends, 2);
    assert_ok(wake_line_set_points(stage.world, line, &points));
    SET(line, "width", width);
    SET(line, "color", 1, 1, 1);
    return line;
}

wake_effect add_band(double width, float y) {
    return add_line(width, (wake_vec3){0, y}, (wake_vec3){WIDTH, y});
}

void assert_pixel(int x, int y, float red, float green, float blue) {
    assert_near(stage.shown[y][x][0], red, 0.01f);
    assert_near(stage.shown[y][x][1], green, 0.01f);
    assert_near(stage.shown[y][x][2], blue, 0.01f);
}

// The pipeline is made for one format, and drawn into another.
static int plant_fault(void) {
    use_space(WAKE_2D);
    add_line(10, (wake_vec3){0, 50}, (wake_vec3){100, 50});
    wake_build(stage.world, &stage.view, stage.mesh);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(stage.device);
    wake_sdl_gpu_prepare(stage.batch, commands, stage.mesh);
    return (int)render_batches(commands, &stage.batch, 1, SRGB_BYTES);
}

static int give_up(const char *why) {
    (void)fprintf(stderr, "%s\n", why);
    return 1;
}

int main(int argc, char **argv) {
    if (SDL_Init(SDL_INIT_VIDEO))
        stage.device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, true, NULL);
    if (!stage.device)
        return give_up(SDL_GetError());
    const char *why = NULL;
    stage.context = headless_create(HEADLESS_GL, &why);
    if (!stage.context)
        return give_up(why);
    stage.gl = wake_gl_create(headless_loader, NULL);
    stage.gpu = wake_sdl_gpu_create(stage.device, NULL);
    stage.batch = wake_sdl_gpu_batch_create(stage.gpu);
    if (!stage.gl || !stage.batch)
        return give_up("a renderer could not be made");

    bool wants_fault = argc > 1 && strcmp(argv[1], "fault") == 0;
    int failures = wants_fault ? plant_fault() : run_drawing() + run_failures() + run_gallery();

    wake_mesh_destroy(stage.mesh);
    wake_world_destroy(stage.world);
    wake_gl_destroy(stage.gl);
    headless_destroy(stage.context);
    // The layers report whatever the renderer has left on the device.
    wake_sdl_gpu_destroy(stage.gpu);
    SDL_DestroyGPUDevice(stage.device);
    SDL_Quit();
    return failures != 0;
}
