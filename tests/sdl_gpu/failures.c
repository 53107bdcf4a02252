// Bad arguments give messages, and memory is counted, refused and given back.

#include "stage.h"

#include "../common/allocations.h"

static void assert_says(const char *message, const char *words) {
    if (!strstr(message, words))
        fail_msg("'%s' does not say '%s'", message, words);
}

#define assert_refused(call, status, words)                                                        \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_says(wake_sdl_gpu_error(stage.gpu), words);                                         \
    } while (0)

static void creation_says_why_it_failed(void **state) {
    char why[200];
    wake_sdl_gpu_def def = {sizeof def, sizeof why, why};
    assert_null(wake_sdl_gpu_create(NULL, &def));
    assert_says(why, "the device is NULL");
    def.allocate = counted_allocate;
    assert_null(wake_sdl_gpu_create(stage.device, &def));
    assert_says(why, "set together");
    assert_null(wake_sdl_gpu_create(stage.device, &(wake_sdl_gpu_def){0}));
}

static void null_is_refused_everywhere(void **state) {
    assert_says(wake_sdl_gpu_error(NULL), "NULL");
    assert_null(wake_sdl_gpu_batch_create(NULL));
    assert_int_equal(wake_sdl_gpu_prepare(NULL, NULL, NULL), WAKE_ERROR_VALUE);
    assert_int_equal(wake_sdl_gpu_draw(NULL, NULL, NULL, NULL, NULL), WAKE_ERROR_VALUE);
    assert_int_equal(wake_sdl_gpu_texture_create(NULL, 1, 1, (uint8_t[4]){0}), 0);
    assert_int_equal(wake_sdl_gpu_texture_destroy(NULL, 1), WAKE_ERROR_VALUE);
    wake_sdl_gpu_batch_destroy(NULL);
    wake_sdl_gpu_destroy(NULL);

    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(stage.device);
    assert_refused(wake_sdl_gpu_prepare(stage.batch, NULL, stage.mesh), WAKE_ERROR_VALUE,
                   "command buffer is NULL");
    assert_refused(wake_sdl_gpu_prepare(stage.batch, commands, NULL), WAKE_ERROR_VALUE,
                   "mesh is NULL");
    assert_refused(
        wake_sdl_gpu_draw(stage.batch, commands, NULL, stage.view.matrix, &stage.options),
        WAKE_ERROR_VALUE, "render pass is NULL");
    SDL_CancelGPUCommandBuffer(commands);
}

static void bad_options_are_named(void **state) {
    SDL_GPUTexture *target = make_texture(BYTES, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET, 8, 8, 0);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(stage.device);
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(
        commands, &(SDL_GPUColorTargetInfo){target, .load_op = SDL_GPU_LOADOP_CLEAR}, 1, NULL);
#define REFUSES(change, words)                                                                     \
    do {                                                                                           \
        wake_sdl_gpu_options options = stage.options;                                              \
        options.change;                                                                            \
        assert_refused(                                                                            \
            wake_sdl_gpu_draw(stage.batch, commands, pass, stage.view.matrix, &options),           \
            WAKE_ERROR_VALUE, words);                                                              \
    } while (0)
    REFUSES(size = 0, "wake_sdl_gpu_options_defaults");
    REFUSES(color_format = 0, "color_format is 0");
    REFUSES(color_format = 9999, "color_format is 9999");
    REFUSES(depth_format = BYTES, "depth_format");
    REFUSES(sample_count = 4, "SDL_GPUSampleCount");
    REFUSES(output = 3, "output is 3");
    REFUSES(sun.g = -1, "sun is -1");
    REFUSES(fog_density = NAN, "fog_density");
    stage.view.matrix[5] = INFINITY;
    REFUSES(depth_test = 1, "projection[5]");
    SDL_EndGPURenderPass(pass);
    assert_true(SDL_SubmitGPUCommandBuffer(commands));
    SDL_ReleaseGPUTexture(stage.device, target);
}

static void another_layout_is_refused_and_empties_the_batch(void **state) {
    stage.gives_copies = false;
    add_band(20, 100);
    assert_ok(render());
    use_layout(NULL);
    assert_refused(render(), WAKE_ERROR_VALUE, "detail must be as in wake_sdl_gpu_mesh_defaults");
    assert_pixel(MIDDLE_X, 100, 0, 0, 0);
    wake_mesh_def layout = wake_sdl_gpu_mesh_defaults();
    layout.gpu_extended = 1;
    use_layout(&layout);
    assert_refused(render(), WAKE_ERROR_VALUE, "gpu_extended");
}

static void bad_textures_are_refused(void **state) {
    const uint8_t pixel[4] = {0};
    assert_refused(wake_sdl_gpu_texture_create(stage.gpu, 0, 1, pixel), 0, "at least 1");
    assert_refused(wake_sdl_gpu_noise_create(stage.gpu, 20000, 1, pixel), 0, "20000 x 1");
    assert_refused(wake_sdl_gpu_texture_borrow(stage.gpu, NULL, 0), 0, "texture is NULL");
    assert_refused(wake_sdl_gpu_texture_destroy(stage.gpu, 0), WAKE_ERROR_ID, "texture 0");
}

static void a_destroyed_texture_leaves_out_only_its_draw(void **state) {
    stage.gives_copies = false;
    uint64_t handle = wake_sdl_gpu_texture_create(stage.gpu, 1, 1, (uint8_t[]){255, 0, 0, 255});
    SET(add_band(20, 100), "texture", (double)handle);
    add_band(20, 200);
    assert_ok(render());
    assert_pixel(MIDDLE_X, 100, 1, 0, 0);
    assert_ok(wake_sdl_gpu_texture_destroy(stage.gpu, handle));
    assert_refused(render(), WAKE_ERROR_ID, "is not a handle");
    assert_pixel(MIDDLE_X, 100, 0, 0, 0);
    assert_pixel(MIDDLE_X, 200, 1, 1, 1);
}

// Draws three frames with a renderer of its own, which must recover from one refusal.
static void draw_frames(allocations *counts) {
    char why[200];
    wake_sdl_gpu_def def = {sizeof def, sizeof why, why, counted_allocate, counted_release, counts};
    wake_sdl_gpu *gpu = wake_sdl_gpu_create(stage.device, &def);
    wake_sdl_gpu_batch *batch = wake_sdl_gpu_batch_create(gpu);
    if (!batch)
        assert_says(gpu ? wake_sdl_gpu_error(gpu) : why, "the allocator refused");
    for (int i = 0; batch && i < 3; i++) {
        int calls = counts->calls;
        SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(stage.device);
        wake_status prepared = wake_sdl_gpu_prepare(batch, commands, stage.mesh);
        wake_status drawn = render_batches(commands, &batch, 1, BYTES);
        bool was_refused = calls < counts->refuse_at && counts->refuse_at <= counts->calls;
        assert_int_equal(prepared != WAKE_OK ? prepared : drawn,
                         was_refused ? WAKE_ERROR_MEMORY : WAKE_OK);
        if (i == 2)
            assert_int_equal(counts->calls, calls);
    }
    wake_sdl_gpu_destroy(gpu);
    assert_int_equal(counts->held, 0);
}

static void a_steady_frame_allocates_nothing_and_any_allocation_may_fail(void **state) {
    SET_WORD(add_band(20, 100), "texture", "rope");
    assert_ok(wake_build(stage.world, &stage.view, stage.mesh));
    allocations whole = {0};
    draw_frames(&whole);
    assert_true(whole.calls >= 5);
    for (int call = 1; call <= whole.calls; call++)
        draw_frames(&(allocations){.refuse_at = call});
}

int run_failures(void) {
    const struct CMUnitTest tests[] = {
        STAGED(creation_says_why_it_failed),
        STAGED(null_is_refused_everywhere),
        STAGED(bad_options_are_named),
        STAGED(another_layout_is_refused_and_empties_the_batch),
        STAGED(bad_textures_are_refused),
        STAGED(a_destroyed_texture_leaves_out_only_its_draw),
        STAGED(a_steady_frame_allocates_nothing_and_any_allocation_may_fail),
    };
    return cmocka_run_group_tests_name("failures", tests, NULL, NULL);
}
