// Pixels whose values are known: targets, depth, fog, textures, refraction and batches.

#include "stage.h"

static void each_target_blends_in_its_own_space(void **state) {
    SET(add_band(40, 100), "alpha", 0.5);
    const struct {
        uint32_t format, samples;
        float expected;
    } targets[] = {{BYTES, 0, 0.5f},
                   {SRGB_BYTES, 0, 188 / 255.0f},
                   {HALVES, 0, 0.5f},
                   {BYTES, SDL_GPU_SAMPLECOUNT_4, 0.5f}};
    for (size_t i = 0; i < SDL_arraysize(targets); i++) {
        stage.options.color_format = targets[i].format;
        stage.options.sample_count = targets[i].samples;
        assert_ok(render());
        assert_pixel(MIDDLE_X, 100, targets[i].expected, targets[i].expected, targets[i].expected);
        assert_pixel(MIDDLE_X, HEIGHT - 100, 0, 0, 0);
    }
}

static void the_output_can_be_overridden(void **state) {
    SET(add_band(40, 100), "color", 0.5, 0, 0);
    stage.options.output = WAKE_SDL_GPU_OUTPUT_LINEAR;
    assert_ok(render());
    assert_pixel(MIDDLE_X, 100, 0.214f, 0, 0);
    stage.options.output = WAKE_SDL_GPU_OUTPUT_SRGB;
    stage.options.color_format = HALVES;
    assert_ok(render());
    assert_pixel(MIDDLE_X, 100, 0.5f, 0, 0);
}

// ---- Depth

typedef struct convention {
    bool orthographic, gl_range, reversed;
} convention;

// The eye is at z = 5, and a wall fills the view at z = `wall`.
static void look_at_wall(convention how, float wall) {
    const wake_vec3 eye = {0, 0, 5}, origin = {0}, up = {0, 1, 0};
    assert_ok(how.orthographic ? wake_view_orthographic(&stage.view, eye, origin, up, 10, 1, 20)
                               : wake_view_perspective(&stage.view, eye, origin, up, 90, 1, 20));
    float *m = stage.view.matrix;
    for (int z = 2; z < 16; z += 4) {
        m[z] = how.reversed ? -m[z] : m[z];
        m[z] = how.gl_range ? m[z] : 0.5f * (m[z] + m[z + 1]);
    }
    float clip = (m[10] * wall + m[14]) / (m[11] * wall + m[15]);
    stage.depth = how.gl_range ? 0.5f * clip + 0.5f : clip;
    stage.options.gl_depth_range = how.gl_range;
    stage.options.reversed_depth = stage.view.reversed_depth = how.reversed;
    stage.options.color_format = HALVES;
}

static wake_effect add_bar(float z) {
    return add_line(1, (wake_vec3){-3, 0, z}, (wake_vec3){3, 0, z});
}

static void depth_fade_follows_the_gap_in_every_convention(void **state) {
    use_space(WAKE_3D);
    SET(add_bar(0), "depthFade", 2);
    const float gaps[] = {-0.5f, 0.5f, 1.5f, 3}, shares[] = {0, 0.25f, 0.75f, 1};
    for (int bits = 0; bits < 8; bits++)
        for (int i = 0; i < 4; i++) {
            look_at_wall((convention){bits & 1, bits & 2, bits & 4}, -gaps[i]);
            assert_ok(render());
            assert_pixel(MIDDLE_X, MIDDLE_Y, shares[i], shares[i], shares[i]);
        }
}

static void with_no_depth_texture_a_wall_only_hides(void **state) {
    use_space(WAKE_3D);
    stage.gives_copies = false;
    SET(add_bar(0), "depthFade", 2);
    look_at_wall((convention){0}, -0.5f);
    assert_ok(render());
    assert_pixel(MIDDLE_X, MIDDLE_Y, 1, 1, 1);
    look_at_wall((convention){0}, 0.5f);
    assert_ok(render());
    assert_pixel(MIDDLE_X, MIDDLE_Y, 0, 0, 0);
    stage.options.depth_test = 0;
    assert_ok(render());
    assert_pixel(MIDDLE_X, MIDDLE_Y, 1, 1, 1);
}

static void only_what_is_opaque_writes_depth(void **state) {
    use_space(WAKE_3D);
    look_at_wall((convention){0}, -9);
    wake_effect front = add_bar(1), back = add_bar(-1);
    SET(front, "color", 1, 0, 0);
    SET(front, "depthWrite", 1);
    SET(back, "color", 0, 1, 0);
    SET(back, "alpha", 0.5);
    SET(back, "layer", 1);
    assert_ok(render());
    assert_pixel(MIDDLE_X, MIDDLE_Y, 1, 0, 0);
    SET(front, "alpha", 0.5);
    assert_ok(render());
    assert_pixel(MIDDLE_X, MIDDLE_Y, 0.25f, 0.5f, 0);
}

static void fog_follows_the_depth(void **state) {
    use_space(WAKE_3D);
    look_at_wall((convention){0}, -9);
    SET(add_bar(0), "color", 1, 0, 0);
    stage.options.fog_color = (wake_rgb){0, 0, 1};
    stage.options.fog_density = 0.2f;
    assert_ok(render());
    assert_pixel(MIDDLE_X, MIDDLE_Y, expf(-1), 0, 1 - expf(-1));
}

// ---- Textures

static const uint8_t RED_AND_GREY[] = {255, 0, 0, 255, 128, 128, 128, 255};

static SDL_GPUTexture *upload_red_and_grey(uint32_t format) {
    SDL_GPUTexture *texture = make_texture(format, SDL_GPU_TEXTUREUSAGE_SAMPLER, 2, 1, 0);
    SDL_GPUTransferBufferCreateInfo room = {SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                            sizeof RED_AND_GREY};
    SDL_GPUTransferBuffer *transfer = SDL_CreateGPUTransferBuffer(stage.device, &room);
    memcpy(SDL_MapGPUTransferBuffer(stage.device, transfer, false), RED_AND_GREY, room.size);
    SDL_UnmapGPUTransferBuffer(stage.device, transfer);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(stage.device);
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    SDL_UploadToGPUTexture(copy, &(SDL_GPUTextureTransferInfo){transfer},
                           &(SDL_GPUTextureRegion){texture, .w = 2, .h = 1, .d = 1}, false);
    SDL_EndGPUCopyPass(copy);
    assert_true(SDL_SubmitGPUCommandBuffer(commands));
    SDL_ReleaseGPUTransferBuffer(stage.device, transfer);
    return texture;
}

static void a_host_texture_is_drawn_and_stays_the_hosts(void **state) {
    wake_effect band = add_band(40, 100);
    for (int linear = 0; linear < 2; linear++) {
        SDL_GPUTexture *texture = upload_red_and_grey(linear ? SRGB_BYTES : BYTES);
        for (int nearest = 0; nearest < 2; nearest++) {
            uint64_t handle = wake_sdl_gpu_texture_borrow(
                stage.gpu, texture,
                linear * WAKE_SDL_GPU_TEXTURE_LINEAR | nearest * WAKE_SDL_GPU_TEXTURE_NEAREST);
            SET(band, "texture", (double)handle);
            assert_ok(render());
            assert_pixel(20, 100, 1, 0, 0);
            assert_pixel(WIDTH - 20, 100, 0.5f, 0.5f, 0.5f);
            assert_int_equal(stage.shown[100][MIDDLE_X - 5][1] == 0, nearest);
            assert_ok(wake_sdl_gpu_texture_destroy(stage.gpu, handle));
        }
        SDL_ReleaseGPUTexture(stage.device, texture);
    }
}

// The two renderers' handles differ, so each draws a build of its own.
static void assert_alike(const char *name, wake_effect effect, const char *field, uint64_t ours,
                         uint64_t theirs) {
    SET(effect, field, (double)ours);
    assert_ok(render());
    SET(effect, field, (double)theirs);
    assert_ok(wake_build(stage.world, &stage.view, stage.mesh));
    render_gl();
    difference found = compare(name);
    assert_true(found.drawn_pixels > 5000);
    assert_near(found.drawn, 0, 0.01f);
}

static void made_textures_and_noises_match_wakefx_gl(void **state) {
    uint8_t pixels[16][64][4];
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 64; x++) {
            uint8_t wave = (uint8_t)(128 + 127 * sin(x * SDL_PI_D / 8) * cos(y * SDL_PI_D / 8));
            memcpy(pixels[y][x], (uint8_t[]){wave, 4 * x, 16 * y, 255 - wave / 2}, 4);
        }
    wake_effect band = add_band(80, 100);
    uint64_t ours = wake_sdl_gpu_texture_create(stage.gpu, 64, 16, pixels[0][0]);
    uint64_t theirs = wake_gl_texture_create(stage.gl, 64, 16, pixels[0][0]);
    assert_alike("texture", band, "texture", ours, theirs);
    SET_WORD(band, "blend", "premultiplied");
    assert_alike("premultiplied", band, "texture", ours, theirs);
    SET(band, "textureRect", 0.25, 0.25, 0.5, 0.5);
    assert_alike("atlas", band, "texture", ours, theirs);

    use_space(WAKE_2D);
    band = add_band(80, 100);
    assert_ok(wake_preset_apply(stage.world, band, "plume"));
    assert_alike("noise", band, "noise", wake_sdl_gpu_noise_create(stage.gpu, 64, 16, pixels[0][0]),
                 wake_gl_noise_create(stage.gl, 64, 16, pixels[0][0]));
}

static void a_haze_bends_the_picture_only_if_it_is_given(void **state) {
    for (int y = 0; y < HEIGHT; y += 24)
        SET(add_line(8, (wake_vec3){0, y}, (wake_vec3){WIDTH, y + 60}), "color", 0.2, 0.6, 1);
    wake_effect haze = add_line(1, (wake_vec3){40, 60}, (wake_vec3){600, 300});
    assert_ok(wake_preset_apply(stage.world, haze, "haze"));
    SET(haze, "width", 160);
    SET(haze, "layer", 1);
    assert_ok(render());
    render_gl();
    assert_near(compare("haze").drawn, 0, 0.01f);
    stage.gives_copies = false;
    assert_ok(render());
    assert_true(compare("no-haze").drawn > 0.03);
}

// ---- Batches

static void batches_keep_their_builds_for_one_pass(void **state) {
    wake_sdl_gpu_batch *batches[] = {stage.batch, wake_sdl_gpu_batch_create(stage.gpu)};
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(stage.device);
    for (int i = 0; i < 2; i++) {
        use_space(WAKE_2D);
        SET(add_band(20, 100.0f * (i + 1)), "color", i, 1 - i, 0);
        assert_ok(wake_build(stage.world, &stage.view, stage.mesh));
        assert_ok(wake_sdl_gpu_prepare(batches[i], commands, stage.mesh));
    }
    use_space(WAKE_2D);
    assert_ok(render_batches(commands, batches, 2, BYTES));
    assert_pixel(MIDDLE_X, 100, 0, 1, 0);
    assert_pixel(MIDDLE_X, 200, 1, 0, 0);
    wake_sdl_gpu_batch_destroy(batches[1]);
    assert_ok(render());
    assert_pixel(MIDDLE_X, 100, 0, 0, 0);
}

static void the_table_of_materials_grows_past_one_line(void **state) {
    stage.gives_copies = false;
    for (int i = 0; i < 150; i++) {
        wake_effect band = add_band(2, 2 * i + 1);
        SET(band, "additive", 0.001 * (i + 1));
        SET(band, "color", 0, 0, 0);
    }
    stage.background = (wake_rgb){1, 1, 1};
    assert_ok(render());
    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(stage.mesh, &data);
    assert_int_equal(data.material_count, 150);
    for (int i = 0; i < 150; i++)
        assert_near(stage.shown[2 * i][MIDDLE_X][0], 0.001f * (i + 1), 0.004f);
}

static void short_indices_reach_past_65535_vertices(void **state) {
    wake_mesh_def layout = wake_sdl_gpu_mesh_defaults();
    layout.index_bytes = 2;
    use_layout(&layout);
    for (int i = 0; i < 17000; i++)
        add_line(1, (wake_vec3){10, 10}, (wake_vec3){12, 10});
    SET(add_band(20, 100), "color", 0, 0, 1);
    stage.gives_copies = false;
    assert_ok(render());
    wake_draw last = {sizeof last};
    assert_ok(wake_mesh_get_draw(stage.mesh, 1, &last));
    assert_true(last.base_vertex > 0);
    assert_pixel(MIDDLE_X, 100, 0, 0, 1);
}

int run_drawing(void) {
    const struct CMUnitTest tests[] = {
        STAGED(each_target_blends_in_its_own_space),
        STAGED(the_output_can_be_overridden),
        STAGED(depth_fade_follows_the_gap_in_every_convention),
        STAGED(with_no_depth_texture_a_wall_only_hides),
        STAGED(only_what_is_opaque_writes_depth),
        STAGED(fog_follows_the_depth),
        STAGED(a_host_texture_is_drawn_and_stays_the_hosts),
        STAGED(made_textures_and_noises_match_wakefx_gl),
        STAGED(a_haze_bends_the_picture_only_if_it_is_given),
        STAGED(batches_keep_their_builds_for_one_pass),
        STAGED(the_table_of_materials_grows_past_one_line),
        STAGED(short_indices_reach_past_65535_vertices),
    };
    return cmocka_run_group_tests_name("drawing", tests, NULL, NULL);
}
