// The material, against its formulas.

#include "stage.h"

// With a full edge fade, the density at s half-widths from the middle is 1 - s^2.
static wake_effect add_body(void) {
    wake_effect line = add_line(100, POINTS({0, 64}, {2, 64}, {SIDE - 2, 64}, {SIDE, 64}));
    SET(line, "edgeFade", 1);
    return line;
}

static void a_ramps_band_lies_at_its_density(void **state) {
    wake_effect line = add_body();
    SET(line, "ramp", 0.64, 1, 0, 0, 1, 2, 0.64, 0, 1, 0, 1, 7);
    render_light();
    assert_near(column_channel(64, 1) / 7, 100 * sqrt(1 - 0.64), 0.3);
    assert_near(stage.light[64 - 28][64][1], 7, 0.02);
    assert_near(stage.light[64 - 33][64][0], 2, 0.01);
    assert_near(stage.light[64 - 33][64][1], 0, 0.01);

    SET(line, "peak", 0.5);
    render_light();
    double middle = 0;
    for (int y = 0; y < SIDE; y++)
        middle += (y + 0.5 - 64) * stage.light[y][64][1] / column_channel(64, 1);
    // The band runs from 0.5 - 0.6 * 1.5 to 0.5 + 0.6 * 0.5.
    assert_near(fabs(middle), 50 * 0.2, 0.3);
}

static void a_hard_band_is_anti_aliased(void **state) {
    wake_effect line = add_body();
    SET(line, "ramp", 0.64, 0, 0, 0, 1, 1, 0.64, 1, 1, 1, 1, 1);
    for (int step = 0; step < 8; step++) {
        SET(line, "offset", 0, step / 8.0);
        render_light();
        assert_near(column_light(64), 60, 0.15);
    }
}

// The fade at a crisp edge is 1.5 pixels wide, and lies inside it.
static void erosion_narrows_a_stroke_as_it_ages(void **state) {
    wake_effect line = add_body();
    SET(line, "erodeHead", 0.1);
    SET(line, "erodeTail", 0.9);
    SET(line, "erodePower", 2);
    render_light();
    for (int x = 4; x < SIDE; x += 12) {
        double t = (x + 0.5) / SIDE, slope = 1.6 * t / SIDE, s = sqrt(0.9 - 0.8 * t * t);
        assert_near(column_light(x), 100 * s - 1.5 * (1 + slope / (2 * s / 50)), 0.5);
    }
}

static void a_trail_erodes_by_age_whatever_its_curves_follow(void **state) {
    wake_effect trail = wake_trail_create(stage.world, NULL);
    SET(trail, "width", 100);
    SET(trail, "alpha", 1);
    SET(trail, "lifetime", 2);
    SET(trail, "edgeFade", 1);
    SET(trail, "erodeTail", 1);
    SET_WORD(trail, "curveBy", "length");
    for (int i = 0; i <= 32; i++) {
        assert_ok(wake_move(stage.world, trail, 4.0f * (float)i, 64, 0));
        assert_ok(wake_step(stage.world, 1.0 / 32));
    }
    render_light();
    assert_near(column_light(32), 100 * sqrt(1 - 0.75 / 2) - 1.7, 0.6);
}

static void the_side_toward_the_sun_is_lit(void **state) {
    const wake_vec3 suns[] = {{0, -1, 0}, {0, 1, 0}, {0, 0, -1}};
    stage.options.sun = (wake_rgb){1, 1, 1};
    stage.options.ambient = (wake_rgb){0, 0, 0};
    for (int reversed = 0; reversed < 2; reversed++) {
        use_space(WAKE_2D);
        float start = reversed ? SIDE : 0;
        SET(add_line(100, POINTS({start, 64}, {SIDE - start, 64})), "lit", 1);
        for (size_t i = 0; i < COUNT(suns); i++) {
            stage.options.sun_direction = suns[i];
            render_light();
            for (int y = 20; y < 108; y += 7) {
                double down = (y + 0.5 - 64) / 50;
                double facing = down * suns[i].y - sqrt(1 - down * down) * suns[i].z;
                double sunlit = fmin(fmax((facing + 0.4) / 1.4, 0), 1);
                assert_near(stage.light[y][64][0], 1.5 * sunlit * sunlit * 0.85, 0.02);
            }
        }
    }
}

static void every_shape_is_lit_from_the_sun(void **state) {
    const char *const shapes[] = {"flat", "tube", "cross"};
    stage.options.sun = (wake_rgb){1, 1, 1};
    stage.options.sun_direction = (wake_vec3){0, 1, 0};
    for (size_t i = 0; i < 2 * COUNT(shapes); i++) {
        use_space(WAKE_3D);
        look_from((wake_vec3){0, 0, i % 2 ? -5 : 5});
        wake_effect line = add_line(3, POINTS({-4, 0, 0}, {4, 0, 0}));
        SET_WORD(line, "shape", shapes[i / 2]);
        SET(line, "lit", 1);
        render_light();
        assert_true(stage.light[64 - 10][64][0] > 2 * stage.light[64 + 10][64][0]);
        assert_true(stage.light[64 + 10][64][0] > 0);
    }
}

static wake_effect add_noisy_trail(void) {
    wake_effect trail = wake_trail_create(stage.world, NULL);
    SET(trail, "width", 60);
    SET(trail, "alpha", 1);
    SET(trail, "lifetime", 1);
    SET_WORD(trail, "noise", "clouds");
    SET(trail, "noiseHead", 1);
    SET(trail, "noiseTail", 1);
    SET(trail, "detail", 0.5);
    SET(trail, "warp", 0.5);
    SET(trail, "softHead", 1);
    SET(trail, "softTail", 1);
    return trail;
}

static void fly(wake_effect trail, int first, int end) {
    for (int i = first; i < end; i++) {
        assert_ok(wake_move(stage.world, trail, -100.0f + 5.3f * (float)i, 64, 0));
        assert_ok(wake_step(stage.world, 1.0 / 90));
    }
}

static void noise_stays_where_it_was_laid(void **state) {
    wake_effect trail = add_noisy_trail();
    fly(trail, 0, 50);
    render();
    const picture before = stage.shown;
    fly(trail, 50, 100); // the head runs on, and the tail starts to go
    render();
    assert_in_range(difference(&before, &stage.shown), 0, 2);
    SET(trail, "noiseSeed", 1);
    render();
    assert_true(difference(&before, &stage.shown) > 100);
}

static void positive_scroll_flows_to_the_tail(void **state) {
    wake_effect trail = add_noisy_trail();
    SET(trail, "lifetime", 100);
    SET(trail, "detail", 0);
    SET(trail, "noiseScroll", 0.25, 0);
    fly(trail, 0, 60);
    render();
    const picture before = stage.shown;
    assert_ok(wake_step(stage.world, 0.4)); // a tenth of a tile of 100
    render();
    for (int x = 0; x < SIDE - 10; x++)
        assert_near(stage.shown.at[60][x][0], before.at[60][x + 10][0], 3);
}

static void a_hosts_noise_is_its_grey(void **state) {
    const uint8_t greys[2][4] = {{64, 64, 64, 255}, {64, 64, 64, 255}};
    wake_effect line = add_band(100, 64);
    SET(line, "noise", (double)wake_gl_noise_create(stage.gl, 2, 1, greys[0]));
    SET(line, "noiseHead", 1);
    SET(line, "noiseTail", 1);
    SET(line, "ramp", 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    render_light();
    assert_near(stage.light[64][64][0], 64.0 / 255, 0.005);
}

static void additive_is_the_share_of_the_background_that_is_kept(void **state) {
    SET(add_band(100, 64), "color", 0, 0, 1);
    wake_effect over = add_band(20, 64);
    SET(over, "color", 1, 0, 0);
    SET(over, "layer", 1);
    for (int quarters = 0; quarters <= 4; quarters++) {
        SET(over, "additive", quarters / 4.0);
        render_light();
        assert_near(stage.light[64][64][0], 1, 0.002);
        assert_near(stage.light[64][64][2], quarters / 4.0, 0.002);
    }
}

// At s, a lens shows what is at s * (1 - refract): it magnifies.
static void refraction_displaces_what_is_behind(void **state) {
    add_band(4, 64 + 10);
    wake_effect lens = add_band(100, 64);
    SET(lens, "ramp", 0, 0, 0, 0, 0, 1);
    SET(lens, "refract", 0.5);
    SET(lens, "layer", 1);
    render_light();
    assert_near(stage.light[64 + 10][64][0], 0, 0.01);
    assert_near(stage.light[64 + 20][64][0], 1, 0.01);
    assert_near(column_light(64), 8, 0.1);
}

static void effects_with_different_materials_look_the_same_in_one_draw(void **state) {
    const char *const presets[] = {"flame", "frost", "contrail"};
    for (size_t i = 0; i < COUNT(presets); i++) {
        wake_effect line = add_band(1, 22.0f + 42 * (float)i);
        assert_ok(wake_preset_apply(stage.world, line, presets[i]));
        SET(line, "width", 40);
        SET(line, "intensity", 1);
    }
    wake_mesh_data data = {sizeof data};
    render();
    assert_ok(wake_mesh_get_data(stage.mesh, &data));
    assert_int_equal(data.draw_count, 1);
    assert_int_equal(data.material_count, 3);
    assert_true(stage.shown.at[22][30][0] > stage.shown.at[22][30][2] + 20);
    assert_true(stage.shown.at[64][50][2] > stage.shown.at[64][50][0] + 20);
}

static void a_baked_material_is_a_fair_likeness(void **state) {
    static uint8_t baked[100][SIDE][4];
    wake_effect line = add_band(1, 64);
    assert_ok(wake_preset_apply(stage.world, line, "flame"));
    SET(line, "widthCurve", 0, 1);
    SET(line, "width", 100);
    SET(line, "noiseSize", 100, 1);
    render();
    const picture real = stage.shown;
    assert_ok(wake_mesh_bake(stage.mesh, 0, (wake_vec2){SIDE, 100}, SIDE, 100, baked[0][0]));
    use_space(WAKE_2D);
    SET(add_band(100, 64), "texture",
        (double)wake_gl_texture_create(stage.gl, SIDE, 100, baked[0][0]));
    render();
    double gap = 0, sum = 0;
    for (int i = 0; i < PIXELS * 3; i++) {
        int a = real.at[i / 3 / SIDE][i / 3 % SIDE][i % 3],
            b = stage.shown.at[i / 3 / SIDE][i / 3 % SIDE][i % 3];
        gap += abs(a - b);
        sum += a;
    }
    assert_true(sum > 100000);
    assert_near(gap / sum, 0, 0.1);
}

int test_material(void) {
    const struct CMUnitTest material[] = {
        STAGE_TEST(a_ramps_band_lies_at_its_density),
        STAGE_TEST(a_hard_band_is_anti_aliased),
        STAGE_TEST(erosion_narrows_a_stroke_as_it_ages),
        STAGE_TEST(a_trail_erodes_by_age_whatever_its_curves_follow),
        STAGE_TEST(the_side_toward_the_sun_is_lit),
        STAGE_TEST(every_shape_is_lit_from_the_sun),
        STAGE_TEST(noise_stays_where_it_was_laid),
        STAGE_TEST(positive_scroll_flows_to_the_tail),
        STAGE_TEST(a_hosts_noise_is_its_grey),
        STAGE_TEST(additive_is_the_share_of_the_background_that_is_kept),
        STAGE_TEST(refraction_displaces_what_is_behind),
        STAGE_TEST(effects_with_different_materials_look_the_same_in_one_draw),
        STAGE_TEST(a_baked_material_is_a_fair_likeness),
    };
    return cmocka_run_group_tests(material, NULL, NULL);
}
