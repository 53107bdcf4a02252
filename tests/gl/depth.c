// Depth: writing it, sorting by it, and fading by it.

#include "stage.h"

static void look_at_origin(void) {
    use_space(WAKE_3D);
    look_from((wake_vec3){0, 0, 5});
    stage.options.depth_test = 1;
}

static void assert_centre(int red, int green, int blue) {
    assert_int_equal(stage.shown.at[64][64][0] > 128, red);
    assert_int_equal(stage.shown.at[64][64][1] > 128, green);
    assert_int_equal(stage.shown.at[64][64][2] > 128, blue);
}

static void an_opaque_tube_hides_its_own_far_part(void **state) {
    look_at_origin();
    const wake_rgba colors[] = {
        {1, 0, 0, 1}, {1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 1, 1}, {0, 0, 1, 1}};
    wake_points points =
        wake_points_of(POINTS({2, 0, 1}, {-2, 0, 1}, {-2, 2, 0}, {0, 2, -1}, {0, -2, -1}));
    points.colors = colors;
    wake_effect tube = add_line(0.5, points.positions, points.count);
    assert_ok(wake_line_set_points(stage.world, tube, &points));
    SET_WORD(tube, "shape", "tube");
    SET(tube, "depthWrite", 1);
    for (stage.options.hdr = 0; stage.options.hdr < 2; stage.options.hdr++) {
        assert_true(headless_resize(stage.context, SIDE, SIDE));
        render();
        assert_centre(1, 0, 0);
    }
}

static void only_the_opaque_part_of_a_stroke_writes_depth(void **state) {
    look_at_origin();
    wake_effect near = add_line(2, POINTS({-4, 0, 1}, {4, 0, 1}));
    SET(near, "color", 1, 0, 0);
    SET(near, "alphaTail", 0);
    SET(near, "depthWrite", 1);
    wake_effect far = add_line(2, POINTS({-9, 0, -1}, {9, 0, -1}));
    SET(far, "color", 0, 1, 0);
    SET(far, "layer", 1);
    render_light();
    assert_near(stage.light[64][0][1], 0, 0);
    assert_near(stage.light[64][120][1], 1, 0.01);
}

static void an_additive_stroke_can_be_sorted_behind_an_opaque_one(void **state) {
    look_at_origin();
    SET(add_line(0.5, POINTS({-2, 0, 1}, {2, 0, 1})), "color", 1, 0, 0);
    wake_effect behind = add_line(0.5, POINTS({0, -2, -1}, {0, 2, -1}));
    SET(behind, "color", 0, 1, 0);
    SET_WORD(behind, "blend", "additive");
    render();
    assert_centre(1, 1, 0);
    wake_view sorted = *stage.view;
    sorted.sort_across_blends = 1;
    stage.view = &sorted;
    render();
    assert_centre(1, 0, 0);
}

static void near_ghosts_are_painted_over_far_ones(void **state) {
    for (int way = -1; way <= 1; way += 2) {
        look_at_origin();
        wake_effect ghosts = wake_create(stage.world, WAKE_GHOSTS);
        SET(ghosts, "alpha", 1);
        SET(ghosts, "interval", 0.1);
        SET(ghosts, "tint", 1, 1, 1, 1);
        SET(ghosts, "gradient", 0.05, 1, 0, 0, 1, 0.05, 0, 0, 1, 1); // only the newest is red
        for (int i = -1; i <= 1; i += 2) {
            assert_ok(wake_move(stage.world, ghosts, 0, 0, (float)(i * way)));
            assert_ok(wake_step(stage.world, 0.1));
        }
        render();
        assert_centre(way > 0, 0, way < 0);
    }
}

// What the depth buffer holds for a distance ahead of the eye.
static float depth_value(double distance) {
    const float *m = stage.view->matrix;
    return (float)(0.5 + 0.5 * (m[10] * (5 - distance) + m[14]) / (m[11] * (5 - distance) + m[15]));
}

static void a_stroke_fades_with_the_gap_to_the_scene(void **state) {
    look_at_origin();
    SET(add_line(2, POINTS({-4, 0, 0}, {4, 0, 0})), "depthFade", 2);
    stage.options.output = WAKE_GL_OUTPUT_LINEAR;
    for (int i = 0; i < 20; i++) {
        const double gap = (i % 5) * 0.6 + 0.1;
        const wake_view perspective = *stage.view;
        wake_view view = perspective;
        stage.options.hdr = i / 5 % 2;
        if (i >= 10)
            assert_ok(wake_view_orthographic(&view, (wake_vec3){0, 0, 5}, (wake_vec3){0},
                                             (wake_vec3){0, 1, 0}, 10, 0.1f, 100));
        stage.view = &view;
        clear_to(0, 0, 0);
        glClearBufferfv(GL_DEPTH, 0, &(float){depth_value(5 + gap)});
        render_over();
        assert_near(stage.shown.at[64][64][0], 255 * fmin(gap / 2, 1), 1.5);
        look_from((wake_vec3){0, 0, 5});
    }
}

static void the_hosts_depth_texture_serves_for_the_fade(void **state) {
    look_at_origin();
    SET(add_line(2, POINTS({-4, 0, 0}, {4, 0, 0})), "depthFade", 2);
    static float depths[SIDE][SIDE];
    for (int i = 0; i < PIXELS; i++)
        depths[i / SIDE][i % SIDE] = depth_value(i % SIDE < 64 ? 5.5 : 6.5);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, depths);
    stage.options.depth_test = 0;
    stage.options.depth_texture = texture;
    render_light();
    glDeleteTextures(1, &texture);
    assert_near(stage.light[64][60][0], 0.25, 0.005);
    assert_near(stage.light[64][70][0], 0.75, 0.005);
}

static void a_stroke_fades_near_the_eye(void **state) {
    look_at_origin();
    wake_effect line = add_line(2, POINTS({-4, 0, 0}, {4, 0, 0}));
    for (int start = 4; start <= 12; start += 2) {
        SET(line, "nearFade", start);
        render_light();
        assert_near(stage.light[64][64][0], fmin(fmax(2 * 5.0 / start - 1, 0), 1), 0.005);
    }
}

static void fog_replaces_light_with_distance_and_only_dims_what_is_additive(void **state) {
    look_at_origin();
    wake_effect line = add_line(2, POINTS({-4, 0, 0}, {4, 0, 0}));
    SET(line, "color", 1, 0, 0);
    stage.options.fog_color = (wake_rgb){0, 0, 1};
    stage.options.fog_density = 0.2f;
    for (int additive = 0; additive < 2; additive++) {
        SET_WORD(line, "blend", additive ? "additive" : "alpha");
        render_light();
        assert_near(stage.light[64][64][0], exp(-1), 0.003);
        assert_near(stage.light[64][64][2], additive ? 0 : 1 - exp(-1), 0.003);
    }
}

int test_depth(void) {
    const struct CMUnitTest depth[] = {
        STAGE_TEST(an_opaque_tube_hides_its_own_far_part),
        STAGE_TEST(only_the_opaque_part_of_a_stroke_writes_depth),
        STAGE_TEST(an_additive_stroke_can_be_sorted_behind_an_opaque_one),
        STAGE_TEST(near_ghosts_are_painted_over_far_ones),
        STAGE_TEST(a_stroke_fades_with_the_gap_to_the_scene),
        STAGE_TEST(the_hosts_depth_texture_serves_for_the_fade),
        STAGE_TEST(a_stroke_fades_near_the_eye),
        STAGE_TEST(fog_replaces_light_with_distance_and_only_dims_what_is_additive),
    };
    return cmocka_run_group_tests(depth, NULL, NULL);
}
