// Texture coordinates, baked profiles and the built-in textures.

#include "rig.h"

static void each_mode_maps_u_along_and_v_across(void **state) {
    const struct {
        const char *fields;
        double u;
    } cases[] = {{"textureMode=stretch", 0.6},
                 {"textureMode=tile tileLength=25", 2.4},
                 {"textureMode=tile texture=7 textureWidth=40", 1.5},
                 {"textureMode=static tileLength=25", 2.4},
                 {"textureMode=perSegment", 1.5},
                 {"textureRect=0.5,0,0.25,1", 0.65}};
    for (int i = 0; i < COUNT(cases); i++) {
        rig r = open_rig(WAKE_2D);
        set_fields(r, add_line(r, "width=10", POINTS({0}, {20}, {100})), "%s", cases[i].fields);
        built mesh = draw_flat(r);
        assert_near(mesh_sample(&mesh, 60, 0).u, cases[i].u, 1e-5);
        // With y down, a picture on a line drawn to the right is upright.
        assert_near(mesh_sample(&mesh, 60, -2.5).v, 0.25, 1e-5);
        close_rig(r);
    }
}

static void a_static_texture_is_pinned_to_the_world(void **state) {
    const char *const others[] = {"", "smoothing=0.1 join=round", "maxLength=45"};
    for (int i = 0; i < COUNT(others); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect trail = add(r, WAKE_TRAIL, "textureMode=static tileLength=20 width=4");
        set_fields(r, trail, "%s", others[i]);
        glide(r, trail, vec(0, 0, 0), vec(60, 0, 0), 0.6, 36);
        built mesh = draw_flat(r);
        assert_near(fraction(mesh_sample(&mesh, 50, 0).u), 0.5, 1e-4);
        glide(r, trail, vec(60, 0, 0), vec(80, 0, 0), 0.2, 29);
        mesh = draw_flat(r);
        assert_near(fraction(mesh_sample(&mesh, 50, 0).u), 0.5, 1e-4);
        assert_near(fraction(mesh_sample(&mesh, 45, 0).u), 0.25, 1e-4);
        close_rig(r);
    }
}

static void a_static_texture_holds_still_after_a_long_way(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "textureMode=static tileLength=20 width=4 lifetime=0.1");
    double before = 0;
    for (int frame = 0; frame < 50000; frame++) {
        move_to(r, trail, vec(300 * cos(frame / 10.0), 300 * sin(frame / 10.0), 0), 1.0 / 60);
        if (frame < 45000)
            continue;
        built mesh = draw_flat(r);
        if (frame > 45000)
            assert_near(remainder(mesh.vertices[2].u - before, 1), 0, 1e-4);
        before = mesh.vertices[0].u;
    }
    close_rig(r);
}

static void scrolling_is_even_after_months(void **state) {
    const double days[] = {0, 7, 60};
    for (int i = 0; i < COUNT(days); i++) {
        rig r = open_rig(WAKE_2D);
        add_line(r, "scroll=3 textureMode=tile", POINTS({0}, {100}));
        assert_ok(wake_step(r.world, 86400 * days[i]));
        for (int frame = 0; frame < 100; frame++) {
            double before = draw_flat(r).vertices[0].u;
            assert_ok(wake_step(r.world, 1.0 / 60));
            assert_near(fraction(draw_flat(r).vertices[0].u - before), 0.05, 1e-4);
        }
        close_rig(r);
    }
}

static void assert_tiles(const built *mesh, wake_rect rect, double tile, double phase) {
    for (uint32_t i = 0; i < mesh->data.vertex_count; i++) {
        assert_near(mesh->vertices[i].u, rect.x + rect.width / 2, rect.width / 2 + 1e-6);
        assert_near(mesh->vertices[i].v, rect.y + rect.height / 2, rect.height / 2 + 1e-6);
    }
    for (int step = 0; step < 100; step++) {
        double x = step + 0.31;
        assert_near(mesh_sample(mesh, x, 0.2).u, rect.x + rect.width * fraction(x / tile + phase),
                    1e-4);
    }
    assert_near(mesh_area(mesh), 400, 0.01);
    assert_false(draw_at(mesh->mesh, 0).repeats);
}

static void tiling_an_atlas_splits_at_each_repeat(void **state) {
    const wake_rect rect = {0.25f, 0.5f, 0.5f, 0.125f};
    const char *atlas = "width=4 texture=1 textureRect=0.25,0.5,0.5,0.125 tileLength=10 scroll=1";
    rig r = open_rig(WAKE_2D);
    wake_effect line = add_line(r, atlas, POINTS({0}, {20}, {23}, {50}, {100}));
    set_fields(r, line, "textureMode=tile");
    for (int frame = 0; frame < 10; frame++) {
        built mesh = draw_flat(r);
        assert_tiles(&mesh, rect, 10, 0.1 * frame);
        assert_ok(wake_step(r.world, 0.1));
    }
    assert_ok(wake_destroy(r.world, line));
    wake_effect trail = add(r, WAKE_TRAIL, atlas);
    set_fields(r, trail, "textureMode=static lifetime=9");
    glide(r, trail, vec(0, 0, 0), vec(100, 0, 0), 1.25, 25);
    built mesh = draw_flat(r);
    assert_tiles(&mesh, rect, 10, 0.25);
    close_rig(r);
}

static void a_mesh_can_split_repeats_for_a_renderer_that_cannot_wrap(void **state) {
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=4 texture=1 textureMode=tile tileLength=30", POINTS({0}, {60}, {100}));
    draw_flat(r);
    assert_true(draw_at(r.mesh, 0).repeats);
    wake_mesh_def layout = wake_mesh_defaults();
    layout.split_repeats = 1;
    use_layout(&r, &layout);
    built mesh = draw_flat(r);
    assert_tiles(&mesh, (wake_rect){0, 0, 1, 1}, 30, 0);
    close_rig(r);
}

// Where u steps back to the start of the tile, any area would show the whole tile squeezed.
static void a_repeat_on_a_corner_shows_no_sliver(void **state) {
    const char *const styles[] = {"join=smooth", "join=miter", "join=round", "shape=tube",
                                  "shape=cross"};
    for (int i = 0; i < COUNT(styles); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect line = add_line(r, "width=10 textureMode=perSegment textureRect=0,0,0.5,1",
                                    POINTS({0}, {100}, {180, 60}, {280, 60}));
        set_fields(r, line, "%s", styles[i]);
        built mesh = draw_flat(r);
        for (uint32_t k = 0; k < mesh.data.index_count; k += 3) {
            built one = mesh;
            one.indices += k;
            one.data.index_count = 3;
            wake_box box = mesh_extent(&one);
            float a = mesh.vertices[one.indices[0]].u, b = mesh.vertices[one.indices[1]].u,
                  c = mesh.vertices[one.indices[2]].u;
            if (fmaxf(fabsf(a - b), fabsf(a - c)) > 0.4f && box.max.x - box.min.x < 40)
                assert_near(mesh_area(&one), 0, 1e-3);
        }
        close_rig(r);
    }
}

static void a_baked_sine_is_a_sine_across_and_a_quarter_along(void **state) {
    enum { WIDTH = 16, HEIGHT = 9 };
    uint8_t pixels[HEIGHT][WIDTH][4];
    rig r = open_rig(WAKE_2D);
    wake_style style = add(r, WAKE_STYLE, "profile=sine alpha=1 color=1,0.5,0");
    assert_ok(wake_style_bake(r.world, style, WIDTH, HEIGHT, pixels[0][0]));
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double opacity = sin(PI * (y + 0.5) / HEIGHT) * cos(PI / 2 * (x + 0.5) / WIDTH);
            assert_near(pixels[y][x][3], 255 * opacity, 0.6);
            assert_near(pixels[y][x][1], 127.5, 0.6);
        }
    }
    assert_int_equal(wake_style_bake(r.world, style, 0, 4, pixels[0][0]), WAKE_ERROR_VALUE);
    close_rig(r);
}

static double linear_of(uint8_t byte) {
    return byte <= 10 ? byte / 255.0 / 12.92 : pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

static void a_baked_neon_gives_the_light_of_its_three_gaussians(void **state) {
    enum { HEIGHT = 41 };
    uint8_t pixels[HEIGHT][4];
    rig r = open_rig(WAKE_2D);
    wake_style style = add(r, WAKE_STYLE, "profile=neon alpha=1 color=1,0,0 core=8 intensity=0.3");
    assert_ok(wake_style_bake(r.world, style, 1, HEIGHT, pixels[0]));
    for (int y = 5; y < HEIGHT - 5; y++) {
        double d = 2 * (y + 0.5) / HEIGHT - 1, core = exp(-8 * d * d);
        double coverage = 0.45 * core + 0.35 * exp(-2 * d * d) + 0.2 * exp(-0.8 * d * d);
        assert_near(pixels[y][3], 255 * coverage, 0.6);
        assert_near(linear_of(pixels[y][0]), 0.3 * (1 + 2 * core), 0.005);
        assert_near(linear_of(pixels[y][1]), 0.3 * (1 + 2 * core) * 0.7 * core, 0.005);
    }
    assert_at_most(pixels[0][3], 2);
    close_rig(r);
}

static void a_draw_bakes_as_its_style_would_in_white(void **state) {
    const char *const looks[] = {"profile=flat intensity=0.5", "profile=sine",
                                 "profile=neon core=5 intensity=3"};
    uint8_t of_draw[9][4][4], of_style[9][4][4];
    for (int i = 0; i < COUNT(looks); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect line = add_line(r, looks[i], POINTS({0}, {100}));
        set_fields(r, line, "color=1,0,0 alphaTail=0");
        draw_flat(r);
        wake_draw draw = draw_at(r.mesh, 0);
        assert_ok(wake_draw_bake(&draw, 4, 9, of_draw[0][0]));
        set_fields(r, line, "color=1,1,1 alpha=1");
        assert_ok(wake_style_bake(r.world, line, 4, 9, of_style[0][0]));
        assert_memory_equal(of_draw, of_style, sizeof of_draw);

        assert_int_equal(wake_draw_bake(&draw, 4, 0, of_draw[0][0]), WAKE_ERROR_VALUE);
        assert_int_equal(wake_draw_bake(&draw, 4, 9, NULL), WAKE_ERROR_VALUE);
        assert_int_equal(wake_draw_bake(NULL, 4, 9, of_draw[0][0]), WAKE_ERROR_VALUE);
        draw.intensity = NAN;
        assert_int_equal(wake_draw_bake(&draw, 4, 9, of_draw[0][0]), WAKE_ERROR_VALUE);
        close_rig(r);
    }
}

static uint8_t *generate(wake_builtin texture, int32_t *width, int32_t *height) {
    assert_ok(wake_builtin_size(texture, width, height));
    size_t bytes = (size_t)*width * (size_t)*height * 4;
    uint8_t *pixels = malloc(bytes);
    assert_int_not_equal(wake_builtin_pixels(texture, pixels, bytes - 1), WAKE_OK);
    assert_ok(wake_builtin_pixels(texture, pixels, bytes));
    return pixels;
}

// Colours are weighted by opacity.
static wake_rgba mean_color(const uint8_t *pixels, int count) {
    wake_rgba sum = {0};
    for (int i = 0; i < count; i++, pixels += 4) {
        float weight = (float)pixels[3] / (255.0f * 255 * (float)count);
        sum = (wake_rgba){sum.r + weight * (float)pixels[0], sum.g + weight * (float)pixels[1],
                          sum.b + weight * (float)pixels[2], sum.a + weight * 255};
    }
    return sum;
}

static void built_in_textures_have_their_looks(void **state) {
    for (wake_builtin texture = WAKE_BUILTIN_FIRE; wake_builtin_name(texture); texture++) {
        int32_t width, height;
        uint8_t *pixels = generate(texture, &width, &height);
        wake_rgba mean = mean_color(pixels, width * height);
        assert_at_least(mean.a, texture < WAKE_BUILTIN_DOT ? 0.05 : 0.01);
        if (texture == WAKE_BUILTIN_FIRE)
            assert_true(mean.r > mean.g && mean.g > mean.b);
        if (texture == WAKE_BUILTIN_ICE)
            assert_true(mean.b > mean.r && mean.r > mean.b / 2);
        if (texture <= WAKE_BUILTIN_BEAM && texture != WAKE_BUILTIN_ICE) {
            assert_at_most(mean_color(pixels, width).a, 0.03);
            assert_at_most(mean_color(pixels + 4 * width * (height - 1), width).a, 0.03);
        }
        free(pixels);
    }
}

static void a_tile_defaults_to_the_width_of_a_built_in_texture(void **state) {
    int32_t width, height;
    assert_ok(wake_builtin_size(WAKE_BUILTIN_CHAIN, &width, &height));
    for (wake_space space = WAKE_2D; space <= WAKE_3D; space++) {
        rig r = open_rig(space);
        add_line(r, "texture=chain textureMode=tile", POINTS({0}, {100}));
        built mesh = draw_flat(r);
        assert_near(mesh_sample(&mesh, 50, 0).u, space == WAKE_2D ? 50.0 / width : 50, 1e-4);
        assert_int_equal(draw_at(r.mesh, 0).builtin_texture, WAKE_BUILTIN_CHAIN);
        close_rig(r);
    }
}

static void a_corner_does_not_shear_the_texture_along_its_legs(void **state) {
    const char *const joins[] = {"miter", "bevel", "round"};
    for (int i = 0; i < COUNT(joins); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect line = add_line(r, "width=30 texture=1 textureMode=tile tileLength=40",
                                    POINTS({0}, {300}, {300, -200}));
        set_fields(r, line, "join=%s", joins[i]);
        built mesh = draw_flat(r);
        for (int across = -14; across <= 14; across += 7) {
            assert_near(mesh_sample(&mesh, 270, across + 0.1).u * 40, 270, 0.01);
            assert_near(mesh_sample(&mesh, 300.1 + across, -30).u * 40, 330, 0.01);
        }
        close_rig(r);
    }
}

static double sprite_formula(wake_builtin sprite, double x, double y) {
    const double r = hypot(x, y);
    switch (sprite) {
    case WAKE_BUILTIN_DOT: return pow(fmax(1 - r * r, 0), 3);
    case WAKE_BUILTIN_GLOW: return pow(fmax(1 - r, 0), 2) / (1 + 30 * r * r);
    case WAKE_BUILTIN_STAR: return pow(fmax(1 - sqrt(fabs(x)) - sqrt(fabs(y)), 0), 2);
    default: return pow(fmax(1 - fabs(r - 0.9) / 0.1, 0), 2);
    }
}

static void sprites_follow_their_formulas(void **state) {
    for (wake_builtin sprite = WAKE_BUILTIN_DOT; sprite <= WAKE_BUILTIN_RING; sprite++) {
        int32_t width, height;
        uint8_t *pixels = generate(sprite, &width, &height);
        for (int i = 0; i < width * height; i++) {
            const int row = i / width;
            const double x = (i % width + 0.5) * 2 / width - 1, y = (row + 0.5) * 2 / height - 1;
            const double light = linear_of(pixels[4 * i]);
            assert_near(light * pixels[4 * i + 3] / 255, sprite_formula(sprite, x, y), 0.01);
        }
        free(pixels);
    }
}

// White at half alpha is half the light, which sRGB encodes as 188.
static void premultiplying_works_in_linear_light(void **state) {
    uint8_t pixels[] = {255, 255, 0, 128, 9, 99, 199, 255, 200, 100, 50, 0};
    const uint8_t expected[] = {188, 188, 0, 128, 9, 99, 199, 255, 0, 0, 0, 0};
    assert_int_equal(wake_premultiply_pixels(pixels, sizeof pixels - 1), WAKE_ERROR_VALUE);
    assert_int_equal(wake_premultiply_pixels(pixels, sizeof pixels), WAKE_OK);
    assert_memory_equal(pixels, expected, sizeof pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_maps_u_along_and_v_across),
        cmocka_unit_test(a_static_texture_is_pinned_to_the_world),
        cmocka_unit_test(a_static_texture_holds_still_after_a_long_way),
        cmocka_unit_test(scrolling_is_even_after_months),
        cmocka_unit_test(tiling_an_atlas_splits_at_each_repeat),
        cmocka_unit_test(a_mesh_can_split_repeats_for_a_renderer_that_cannot_wrap),
        cmocka_unit_test(a_repeat_on_a_corner_shows_no_sliver),
        cmocka_unit_test(a_baked_sine_is_a_sine_across_and_a_quarter_along),
        cmocka_unit_test(a_baked_neon_gives_the_light_of_its_three_gaussians),
        cmocka_unit_test(a_draw_bakes_as_its_style_would_in_white),
        cmocka_unit_test(built_in_textures_have_their_looks),
        cmocka_unit_test(a_tile_defaults_to_the_width_of_a_built_in_texture),
        cmocka_unit_test(a_corner_does_not_shear_the_texture_along_its_legs),
        cmocka_unit_test(sprites_follow_their_formulas),
        cmocka_unit_test(premultiplying_works_in_linear_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
