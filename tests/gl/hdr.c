// The HDR target: bloom, exposure and tone mapping.

#include "stage.h"

static wake_effect add_light(double width, float y, double value) {
    wake_effect line = add_band(width, y);
    SET_WORD(line, "blend", "additive");
    SET(line, "intensity", value);
    return line;
}

// As a host's own shader might write it: a square of any value, on black.
static void render_square(int side, float red, float green, float blue) {
    assert_ok(wake_gl_set_options(stage.gl, &stage.options));
    assert_ok(wake_gl_begin(stage.gl, &BLACK));
    glEnable(GL_SCISSOR_TEST);
    glScissor(64 - side / 2, 64 - side / 2, side, side);
    clear_to(red, green, blue);
    glDisable(GL_SCISSOR_TEST);
    draw();
    assert_ok(wake_gl_end(stage.gl));
    headless_read(stage.context, stage.shown.at[0][0]);
    assert_ok(wake_gl_read_hdr(stage.gl, stage.light[0][0], (size_t)PIXELS * 3));
}

static void assert_all_finite(void) {
    for (int i = 0; i < PIXELS * 3; i++) {
        float value = stage.light[i / 3 / SIDE][i / 3 % SIDE][i % 3];
        assert_true(isfinite(value) && value >= 0);
    }
}

static void without_tone_mapping_light_is_clamped_and_encoded(void **state) {
    stage.options.hdr = 1;
    stage.options.exposure = 2;
    render_square(8, 3, 0.1f, 0.001f);
    assert_near(stage.light[64][64][0], 6, 0.01);
    assert_int_equal(stage.shown.at[64][64][0], 255);
    assert_near(stage.shown.at[64][64][1], srgb_byte(0.2), 0.6);
    assert_near(stage.shown.at[64][64][2], srgb_byte(0.002), 0.6);
}

static void a_background_comes_out_as_given(void **state) {
    for (int mode = 0; mode < 3; mode++) {
        stage.options.hdr = mode > 0;
        stage.options.bloom = mode > 1;
        assert_ok(wake_gl_set_options(stage.gl, &stage.options));
        assert_ok(wake_gl_begin(stage.gl, &(wake_rgb){0.2f, 0, 1}));
        assert_ok(wake_gl_end(stage.gl));
        headless_read(stage.context, stage.shown.at[0][0]);
        for (int x = 0; x < SIDE; x++)
            assert_memory_equal(stage.shown.at[x][x], ((const uint8_t[]){51, 0, 255, 255}), 4);
    }
}

static void only_light_above_the_threshold_blooms(void **state) {
    stage.options.bloom = 1;
    render_square(16, 1, 1, 1);
    assert_near(total_light(), 16 * 16, 0);
    render_square(16, 3, 3, 3);
    double halo = total_light() - 3 * 16 * 16;
    assert_true(halo > 100);
    stage.options.bloom_strength = 2;
    render_square(16, 3, 3, 3);
    assert_near(total_light() - 3 * 16 * 16, 2 * halo, 0.02 * halo);
    stage.options.bloom_threshold = 3;
    render_square(16, 3, 3, 3);
    assert_near(total_light(), 3 * 16 * 16, 0);
}

static void a_halo_is_round_and_falls_smoothly(void **state) {
    stage.options.bloom = 1;
    stage.options.bloom_radius = 0.8f;
    render_square(2, 200, 200, 200);
    for (int x = 66; x < 120; x++)
        assert_true(stage.light[64][x + 1][0] < stage.light[64][x][0]);
    // Pixels as far along an axis as along a slant of 3 to 4.
    for (int unit = 2; unit <= 7; unit++) {
        double along_axis = stage.light[64][64 + 5 * unit][0];
        assert_near(stage.light[64 + 3 * unit][64 + 4 * unit][0] / along_axis, 1, 0.15);
        assert_near(stage.light[64][63 - 5 * unit][0] / along_axis, 1, 0.02);
    }
}

static void the_radius_moves_light_outward(void **state) {
    stage.options.bloom = 1;
    double far_light = -1;
    for (int step = 0; step <= 4; step++) {
        stage.options.bloom_radius = (float)step / 4;
        render_square(4, 50, 50, 50);
        double beyond = 0;
        for (int x = 72; x < SIDE; x++)
            beyond += column_light(x);
        assert_true(step == 1 ? beyond >= far_light : beyond > far_light);
        far_light = beyond;
    }
}

static void neon_has_a_white_core_and_a_halo_of_its_own_hue(void **state) {
    wake_effect line = add_light(12, 64.5f, 5);
    SET_WORD(line, "profile", "neon");
    SET(line, "color", 1, 0, 0);
    stage.options.bloom = stage.options.tone_map = 1;
    render_light();
    assert_in_range(stage.shown.at[64][64][1], 245, 255);
    const float *halo = stage.light[64 + 12][64];
    assert_true(halo[0] > 0.02f && halo[1] < 0.15f * halo[0]);
    assert_near(halo[1], halo[2], 1e-4);
}

// At the lower intensity, a line between two rows lights neither past the threshold.
static void a_moving_line_keeps_a_steady_halo(void **state) {
    wake_effect line = add_light(1, 60, 3);
    stage.options.bloom = 1;
    for (int intensity = 2; intensity <= 3; intensity++) {
        enum { STEPS = 16 };
        double halos[STEPS];
        double mean = 0;
        SET(line, "intensity", intensity);
        for (int step = 0; step < STEPS; step++) {
            SET(line, "offset", 0, step * 0.25);
            render_light();
            halos[step] = column_light(64) - intensity;
            mean += halos[step] / STEPS;
        }
        assert_true(mean > 0.15);
        for (int step = 0; step < STEPS; step++)
            assert_near(halos[step] / mean, 1, 0.1);
    }
}

// The light a seventh of the picture's height below the middle of a bright square.
static double halo_at_height(int height) {
    const int width = height / 2;
    const wake_view view = wake_view_defaults(180, 360);
    float *light = malloc(sizeof(float[3]) * width * height);
    assert_true(headless_resize(stage.context, width, height));
    assert_ok(wake_gl_set_options(stage.gl, &stage.options));
    assert_ok(wake_build(stage.world, &view, stage.mesh));
    assert_ok(wake_gl_draw(stage.gl, stage.mesh, view.matrix));
    assert_ok(wake_gl_read_hdr(stage.gl, light, (size_t)3 * width * height));
    const double row = 205.0 * height / 360 - 0.5, share = row - floor(row);
    const float *above = light + 3 * ((size_t)row * width + width / 2);
    const double halo = above[0] * (1 - share) + above[3 * width] * share;
    free(light);
    return halo;
}

static void a_halo_reaches_the_same_share_of_any_picture(void **state) {
    SET(add_line(20, POINTS({80, 180}, {100, 180})), "intensity", 6);
    stage.options.bloom = 1;
    const double usual = halo_at_height(720);
    assert_true(usual > 0.03);
    assert_near(halo_at_height(360) / usual, 1, 0.06);
    assert_near(halo_at_height(540) / usual, 1, 0.06);
    assert_near(halo_at_height(2160) / usual, 1, 0.06);
}

static void bad_pixels_do_not_spread(void **state) {
    add_light(4, 58, 8);
    stage.options.bloom = stage.options.tone_map = 1;
    render_square(1, 0, 0, 0);
    picture clean = stage.shown;
    // A driver that stores infinity as NaN leaves no way to tell them apart, and light wins.
    float stored[4];
    framebuffer halves = {GL_RGBA16F};
    open_framebuffer(&halves);
    clear_to(INFINITY, 0, 0);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, stored);
    close_framebuffer(&halves);
    const float dark[] = {NAN, -NAN, -5, -INFINITY};
    for (int i = isnan(stored[0]) ? 1 : 0; i < 4; i++) {
        render_square(1, dark[i], dark[i], dark[i]);
        assert_all_finite();
        assert_int_equal(difference(&clean, &stage.shown), 0);
    }
    render_square(1, INFINITY, INFINITY, INFINITY);
    assert_all_finite();
    assert_int_equal(stage.shown.at[63][64][1], 255);
    assert_in_range(stage.shown.at[120][5][1], 0, 20);
}

static void thousands_of_additive_layers_stay_finite(void **state) {
    wake_style_def look = wake_style_defaults(stage.world, WAKE_LINE);
    look.blend = WAKE_BLEND_ADDITIVE;
    look.intensity = 50;
    look.width_head = look.width_tail = 4;
    wake_line_def def = wake_line_defaults(stage.world);
    def.style = wake_style_create(stage.world, &look);
    wake_points points = wake_points_of(POINTS({62, 64}, {66, 64}));
    for (int i = 0; i < 5000; i++)
        assert_ok(wake_line_set_points(stage.world, wake_line_create(stage.world, &def), &points));
    stage.options.bloom = stage.options.tone_map = 1;
    render_light();
    assert_all_finite();
    assert_int_equal(stage.shown.at[64][64][0], 255);
    assert_true(stage.shown.at[64][72][0] > 50);
}

static void tone_mapping_spares_the_dark_and_never_turns_back(void **state) {
    stage.options.tone_map = 1;
    stage.options.dither = 0;
    render_square(8, 0.5f, 0.2f, 0.05f);
    assert_near(stage.shown.at[64][64][0], srgb_byte(0.5), 0.6);
    assert_near(stage.shown.at[64][64][2], srgb_byte(0.05), 0.6);
    uint8_t last[4] = {0};
    for (int step = 0; step < 24; step++) {
        float value = 0.3f * powf(1.4f, (float)step);
        render_square(8, value, 0.3f * value, 0);
        const uint8_t *now = stage.shown.at[64][64];
        assert_true(now[0] >= now[1] && now[1] >= now[2]);
        for (int channel = 0; channel < 3; channel++)
            assert_true(now[channel] >= last[channel]);
        memcpy(last, now, 4);
    }
    assert_in_range(last[2], 250, 255);
}

static void dither_shows_levels_between_bytes(void **state) {
    stage.options.tone_map = 1;
    render_square(SIDE, 0.00264f, 0, 0); // 8.7 as a byte
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            sum += stage.shown.at[y][x][0];
    assert_near(sum / PIXELS, srgb_byte(stage.light[0][0][0]), 0.1);
}

int test_hdr(void) {
    const struct CMUnitTest hdr[] = {
        STAGE_TEST(without_tone_mapping_light_is_clamped_and_encoded),
        STAGE_TEST(a_background_comes_out_as_given),
        STAGE_TEST(only_light_above_the_threshold_blooms),
        STAGE_TEST(a_halo_is_round_and_falls_smoothly),
        STAGE_TEST(the_radius_moves_light_outward),
        STAGE_TEST(neon_has_a_white_core_and_a_halo_of_its_own_hue),
        STAGE_TEST(a_moving_line_keeps_a_steady_halo),
        STAGE_TEST(a_halo_reaches_the_same_share_of_any_picture),
        STAGE_TEST(bad_pixels_do_not_spread),
        STAGE_TEST(thousands_of_additive_layers_stay_finite),
        STAGE_TEST(tone_mapping_spares_the_dark_and_never_turns_back),
        STAGE_TEST(dither_shows_levels_between_bytes),
    };
    return cmocka_run_group_tests(hdr, NULL, NULL);
}
