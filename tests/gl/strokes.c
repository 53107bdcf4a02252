// Coverage, profiles and blending, measured in pixels.

#include "stage.h"

static const double PI = 3.14159265358979;
static const double HALF = 128.0 / 255; // an alpha of 0.5, as a byte holds it

static void alpha_is_applied_once(void **state) {
    SET(add_band(20, 64), "alpha", 0.5);
    render();
    assert_near(stage.shown.at[64][64][0], 127.5, 1);
    assert_int_equal(stage.shown.at[64][64][3], 255);
    render_light();
    assert_near(stage.light[64][64][0], 0.5, 1.0 / 255);
    assert_int_equal(stage.shown.at[64][64][0], 188);
}

static void blends_cover_or_add(void **state) {
    wake_effect line = add_band(20, 64);
    SET(line, "color", 1, 0, 0);
    SET(line, "alpha", 0.2);
    const char *blends[] = {"alpha", "premultiplied", "additive"};
    for (int i = 0; i < 3; i++) {
        SET_WORD(line, "blend", blends[i]);
        clear_to(0.4f, 0.4f, 0.4f);
        render_over();
        double kept = i == 2 ? 102 : 102 * 0.8;
        assert_near(stage.shown.at[64][64][0], kept + 51, 1);
        assert_near(stage.shown.at[64][64][1], kept, 1);
    }
}

static void thin_lines_keep_their_coverage(void **state) {
    // With its margins it is 2.3 pixels high, and its vertices snap to the driver's grid.
    GLint bits;
    glGetIntegerv(GL_SUBPIXEL_BITS, &bits);
    const double snapping = 0.3 * ldexp(1, -bits) / 2.3;
    wake_effect line = add_band(0.3, 64);
    for (int step = 0; step < 10; step++) {
        SET(line, "offset", 0, step * 0.1);
        render_light();
        assert_near(column_light(64), 0.3, fmax(0.005, snapping));
    }
}

static void slanted_lines_keep_their_coverage(void **state) {
    add_line(0.3, POINTS({0, 30}, {128, 94}));
    render_light();
    for (int x = 10; x < 118; x++)
        assert_near(column_light(x), 0.3 * hypot(1, 0.5), 0.005);
    assert_near(total_light(), 0.3 * hypot(128, 64), 0.5);
}

static void edges_and_ends_are_box_filtered(void **state) {
    add_line(10.5, POINTS({20.25f, 64}, {100.5f, 64}));
    render_light();
    assert_near(stage.light[58][64][0], 0.25, 0.01);
    assert_near(stage.light[69][64][0], 0.25, 0.01);
    assert_near(stage.light[64][20][0], 0.75, 0.01);
    assert_near(stage.light[64][100][0], 0.5, 0.01);
    assert_near(total_light(), 10.5 * 80.25, 0.5);
}

static void round_caps_have_a_circles_area(void **state) {
    SET_WORD(add_line(30, POINTS({40, 64}, {90, 64})), "cap", "round");
    render_light();
    assert_near(total_light(), 30 * 50 + PI * 15 * 15, 15);
}

static void edges_are_whole_without_a_margin(void **state) {
    add_line(10.4, POINTS({20.3f, 64.3f}, {99.7f, 64.3f}));
    wake_mesh_def layout = wake_gl_mesh_defaults();
    layout.edge_margin = 0;
    const wake_mesh_def *layouts[] = {&layout, NULL};
    add_band(10.2, 20);
    for (int i = 0; i < 2; i++) {
        use_layout(layouts[i]);
        render_light();
        assert_near(stage.light[59][64][0], 1, 0);
        assert_near(stage.light[64][20][0], 1, 0);
        assert_near(column_light(5), 10, 0);
    }
}

// The red and the other channels of pure red neon, d half-widths from the centre.
static void neon_reference(double d, double intensity, double core, double *red, double *rest) {
    double g = exp(-core * d * d);
    double sum = 0.45 * g + 0.35 * exp(-core / 4 * d * d) + 0.2 * exp(-0.8 * d * d);
    *red = intensity * (1 + 2 * g) * sum;
    *rest = *red * 0.7 * g;
}

static wake_effect add_red_neon(double width, float y) {
    wake_effect line = add_band(width, y);
    SET_WORD(line, "profile", "neon");
    SET_WORD(line, "blend", "additive");
    SET(line, "color", 1, 0, 0);
    SET(line, "intensity", 5);
    return line;
}

static void neon_has_a_white_hot_centre(void **state) {
    add_red_neon(80, 64.5f);
    for (int plain = 0; plain < 2; plain++) {
        if (plain)
            use_layout(NULL);
        render_light();
        assert_near(stage.light[64][64][0], 15, 0.02);
        assert_near(stage.light[64][64][1], 10.5, 0.02);
        assert_near(stage.light[64][64][2], 10.5, 0.02);
        for (int rows = 4; rows <= 30; rows += 2) {
            double red, rest;
            neon_reference(rows / 40.0, 5, 12, &red, &rest);
            assert_near(stage.light[64 + rows][64][0], red, 0.02);
            assert_near(stage.light[64 - rows][64][1], rest, 0.02);
        }
        assert_near(stage.light[64 + 39][64][0], 0, 0.03);
    }
}

static void thin_neon_does_not_sparkle(void **state) {
    wake_effect line = add_red_neon(40, 64);
    render_light();
    double per_pixel_of_width = column_light(64) / 40;
    for (int step = 0; step < 15; step++) {
        double width = (const double[]){0.5, 2, 5}[step / 5];
        SET(line, "width", width);
        SET(line, "offset", 0, step * 0.2);
        render_light();
        assert_near(column_light(64) / width / per_pixel_of_width, 1, 0.04);
    }
}

static void sine_fades_across_and_along(void **state) {
    SET_WORD(add_band(80, 64), "profile", "sine");
    for (int plain = 0; plain < 2; plain++) {
        if (plain)
            use_layout(NULL);
        render_light();
        // The margin moves each end of the fade out by a pixel.
        double tolerance = plain ? 0.002 : PI / 2 / SIDE;
        for (int y = 25; y < 104; y += 6)
            for (int x = 1; x < SIDE; x += 9)
                assert_near(stage.light[y][x][0],
                            sin(PI * (y + 0.5 - 24) / 80) * cos(PI / 2 * (x + 0.5) / SIDE),
                            tolerance);
    }
}

static void a_taper_keeps_its_core_straight(void **state) {
    wake_effect line = add_red_neon(60, 64.5f);
    SET(line, "widthTail", 20);
    render_light();
    for (int x = 2; x < SIDE - 2; x++) {
        assert_near(stage.light[64][x][0], 15, 0.2);
        assert_near(stage.light[60][x][0], stage.light[68][x][0], 0.05);
    }
}

static void a_pixel_width_line_stops_at_the_near_plane(void **state) {
    use_space(WAKE_3D);
    SET_WORD(add_line(4, POINTS({1, 0, -5}, {1, 0, 5})), "widthUnit", "pixels");
    wake_view view = wake_view_defaults(SIDE, SIDE);
    assert_ok(wake_view_perspective(&view, (wake_vec3){0}, (wake_vec3){0, 0, -1},
                                    (wake_vec3){0, 1, 0}, 90, 0.1f, 100));
    stage.view = &view;
    render_light();
    // The far end is at 0.2 of the half-width, which is x = 76.8.
    for (int x = 0; x < 76; x++)
        assert_near(column_light(x), 0, 0);
    for (int x = 78; x < SIDE; x++)
        assert_near(column_light(x), 4, 0.3);
}

static double distance_to_path(double x, double y, const wake_vec3 *points, int count) {
    double least = INFINITY;
    for (const wake_vec3 *a = points, *b = a + 1; b < points + count; a++, b++) {
        double dx = b->x - a->x;
        double dy = b->y - a->y;
        double t = fmin(1, fmax(0, ((x - a->x) * dx + (y - a->y) * dy) / (dx * dx + dy * dy)));
        least = fmin(least, hypot(x - a->x - t * dx, y - a->y - t * dy));
    }
    return least;
}

static void a_stroke_can_blend_once(void **state) {
    // It crosses itself, and ends in a zigzag much tighter than its width.
    static const wake_vec3 path[] = {{15, 20},  {110, 90}, {110, 25}, {25, 100}, {60, 100},
                                     {54, 106}, {66, 104}, {62, 110}, {80, 108}};
    wake_effect line = add_line(20, path, 9);
    SET(line, "alpha", 0.5);
    SET_WORD(line, "join", "round");
    SET_WORD(line, "cap", "round");
    render_light();
    assert_near(stage.light[55][68][0], 0.75, 0.01);

    SET(line, "blendOnce", 1);
    for (int hdr = 1; hdr >= 0; hdr--) {
        stage.options.hdr = hdr;
        hdr ? render_light() : render();
        int soft = 0;
        for (int i = 0; i < PIXELS; i++) {
            int x = i % SIDE;
            int y = i / SIDE;
            double inside = 10 - distance_to_path(x + 0.5, y + 0.5, path, 9);
            double value = hdr ? stage.light[y][x][0] : stage.shown.at[y][x][0] / 255.0;
            double cover = fmin(1, fmax(0, inside + 0.5));
            assert_near(value, HALF * cover, fabs(inside) > 1 ? 0.005 : 0.15);
            soft += value > 0.1 && value < 0.4;
        }
        assert_true(soft > 200);
    }
}

static void strokes_that_blend_once_still_blend_with_each_other(void **state) {
    wake_effect lines[] = {add_band(20, 64), add_line(20, POINTS({64, 0}, {64, 128}))};
    for (int i = 0; i < 2; i++) {
        SET(lines[i], "alpha", 0.5);
        SET(lines[i], "blendOnce", 1);
    }
    render_light();
    assert_near(stage.light[64][64][0], 1 - (1 - HALF) * (1 - HALF), 0.003);
    assert_near(stage.light[64][10][0], HALF, 0.003);
    assert_near(stage.light[10][64][0], HALF, 0.003);
}

static void a_tube_shows_its_near_side_only(void **state) {
    use_space(WAKE_3D);
    look_from((wake_vec3){0, 0, 8});
    wake_effect line = add_line(3, POINTS({-20, 0, 0}, {20, 0, 0}));
    SET_WORD(line, "shape", "tube");
    SET(line, "sides", 24);
    SET(line, "alpha", 0.5);
    render_light();
    assert_near(stage.light[64][64][0], HALF, 0.02);
    assert_true(stage.light[64 + 10][64][0] < 0.85 * stage.light[64][64][0]);

    // Tangents from the eye touch a circle of radius 1.5 at an angle of asin(1.5 / 8).
    SET_WORD(line, "blend", "additive");
    render_light();
    assert_near(column_light(64), HALF * SIDE * tan(asin(1.5 / 8)), 0.4);
}

static void any_layout_draws_the_same(void **state) {
    // Enough vertices for 16-bit indices to need a base vertex.
    enum { COUNT = 20000 };
    static wake_vec3 wave[COUNT];
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < COUNT; i++)
            wave[i] = (wake_vec3){(float)i * 0.05f - 500, 30.0f * (float)(row + 1)};
        wake_effect line = add_line(9.5, wave, COUNT);
        SET_WORD(line, "join", "smooth");
        SET(line, "color", 1, 0.2 * row, 0.6);
        SET(line, "alpha", 0.6);
    }
    render();
    picture usual = stage.shown;
    assert_near(usual.at[90][64][0], 153, 1);

    wake_mesh_def layout = wake_gl_mesh_defaults();
    layout.index_bytes = 2;
    layout.position_floats = 2;
    layout.float_color = layout.premultiply = 1;
    layout.uv.buffer = WAKE_UNUSED;
    layout.color = (wake_attribute){.buffer = 3, .offset = 4};
    layout.strides[0] = 8;
    layout.strides[3] = 20;
    use_layout(&layout);
    render();
    assert_in_range(difference(&usual, &stage.shown), 0, 1);
}

static void sixteen_bit_formats_draw_the_same(void **state) {
    // Half floats hold every corner exactly. Blending once also reads the positions on the CPU.
    wake_effect line = add_line(30, POINTS({-20, 40}, {90, 40}, {90, 110}));
    SET_WORD(line, "texture", "fire");
    SET(line, "blendOnce", 1);
    render();
    picture usual = stage.shown;
    assert_true(difference(&usual, &(picture){0}) > 100);

    for (wake_vertex_format uv = WAKE_FORMAT_HALF; uv <= WAKE_FORMAT_SNORM16; uv++) {
        wake_mesh_def layout = wake_gl_mesh_defaults();
        layout.position_format = WAKE_FORMAT_HALF;
        layout.position_floats = uv == WAKE_FORMAT_UNORM16 ? 2 : 3;
        layout.uv_format = uv;
        layout.uv.offset = 8;
        layout.color.offset = 12;
        layout.strides[0] = 16;
        use_layout(&layout);
        render();
        assert_in_range(difference(&usual, &stage.shown), 0, 3);
    }
}

static void a_wireframe_shows_edges_only(void **state) {
    use_layout(NULL);
    add_line(60, POINTS({20.5f, 64.5f}, {100.5f, 64.5f}));
    stage.options.wireframe = 1;
    render();
    assert_int_equal(stage.shown.at[34][60][0], 255);
    assert_int_equal(stage.shown.at[64][20][0], 255);
    assert_int_equal(stage.shown.at[44][60][0], 0);
}

int test_strokes(void) {
    const struct CMUnitTest strokes[] = {
        STAGE_TEST(alpha_is_applied_once),
        STAGE_TEST(blends_cover_or_add),
        STAGE_TEST(thin_lines_keep_their_coverage),
        STAGE_TEST(slanted_lines_keep_their_coverage),
        STAGE_TEST(edges_and_ends_are_box_filtered),
        STAGE_TEST(round_caps_have_a_circles_area),
        STAGE_TEST(edges_are_whole_without_a_margin),
        STAGE_TEST(neon_has_a_white_hot_centre),
        STAGE_TEST(thin_neon_does_not_sparkle),
        STAGE_TEST(sine_fades_across_and_along),
        STAGE_TEST(a_taper_keeps_its_core_straight),
        STAGE_TEST(a_pixel_width_line_stops_at_the_near_plane),
        STAGE_TEST(a_stroke_can_blend_once),
        STAGE_TEST(strokes_that_blend_once_still_blend_with_each_other),
        STAGE_TEST(a_tube_shows_its_near_side_only),
        STAGE_TEST(any_layout_draws_the_same),
        STAGE_TEST(sixteen_bit_formats_draw_the_same),
        STAGE_TEST(a_wireframe_shows_edges_only),
    };
    return cmocka_run_group_tests(strokes, NULL, NULL);
}
