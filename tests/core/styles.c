// Width and colour along a stroke, the glow pass, and live edits.

#include "rig.h"

static void opacity_is_applied_once_and_the_tail_follows_the_head(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line = add_line(r, "colorHead=1,0.2,0 alpha=0.5", POINTS({0}, {100}));
    built mesh = draw_flat(r);
    for (uint32_t i = 0; i < mesh.data.vertex_count; i++)
        assert_memory_equal(mesh.vertices[i].color, ((uint8_t[]){255, 51, 0, 128}), 4);
    set_fields(r, line, "colorTail=0,0.2,1 alphaTail=0.1");
    mesh = draw_flat(r);
    fragment late = mesh_sample(&mesh, 75, 0);
    assert_near_point(vec(late.r, late.b, late.a), vec(0.25, 0.75, 0.2), 0.005);
    close_rig(r);
}

static void a_key_between_two_points_still_shows(void **state) {
    const char *keys = "width=10 alpha=1 widthCurve=0,0,0.3,2,1,1 "
                       "gradient=0.1,1,0,0,1,0.6,0,1,0,0.5,0.9,0,0,1,1";
    for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_LINE; kind++) {
        rig r = open_rig(WAKE_2D);
        wake_effect effect =
            kind == WAKE_LINE ? add_line(r, keys, POINTS({0}, {100})) : add(r, kind, keys);
        if (kind == WAKE_TRAIL)
            glide(r, effect, vec(100, 0, 0), vec(0, 0, 0), 0.5, 1);
        if (kind == WAKE_BLADE) {
            set_fields(r, effect, "width=1 lifetime=0.5 taper=middle color=1,1,1");
            swing_to(r, effect, vec(100, -5, 0), vec(100, 5, 0), 0);
            swing_to(r, effect, vec(0, -5, 0), vec(0, 5, 0), 0.5);
        }
        built mesh = draw_flat(r);
        assert_near(mesh_width_at(&mesh, 30), 20, 0.01);
        assert_near(mesh_width_at(&mesh, 65), 15, 0.01);
        assert_near(mesh_sample(&mesh, 5, 0).r, 1, 0.005);
        assert_near(mesh_sample(&mesh, 60, 0).g, 1, 0.005);
        assert_near(mesh_sample(&mesh, 60, 0).a, 0.5, 0.005);
        assert_near(mesh_sample(&mesh, 95, 0).b, 1, 0.005);
        close_rig(r);
    }
}

static void two_keys_at_one_place_make_a_step(void **state) {
    rig r = open_rig(WAKE_2D);
    add_line(r, "gradient=0.5,1,0,0,1,0.5,0,0,1,1", POINTS({0}, {100}));
    built mesh = draw_flat(r);
    assert_near(mesh_sample(&mesh, 49.9, 0).r, 1, 0.005);
    assert_near(mesh_sample(&mesh, 50.1, 0).b, 1, 0.005);
    close_rig(r);
}

static void a_key_beside_a_point_of_a_curve_folds_nothing(void **state) {
    wake_vec3 arc[11];
    for (int i = 0; i < COUNT(arc); i++)
        arc[i] = vec(100 * cos(0.1 * i), 100 * sin(0.1 * i), 0);
    const double keys[] = {0.49, 0.4999, 0.50001, 0.503, 0.52};
    rig r = open_rig(WAKE_2D);
    wake_effect line = add_line(r, "width=40 join=smooth", arc, COUNT(arc));
    for (int i = 0; i < COUNT(keys); i++) {
        set_fields(r, line, "widthCurve=0,1,%g,1", keys[i]);
        built mesh = draw_flat(r);
        for (int step = -100; step < 100; step++) {
            double angle = 0.5 + 0.0003 * step;
            assert_int_equal(mesh_coverage(&mesh, 85 * cos(angle), 85 * sin(angle)), 1);
            assert_int_equal(mesh_coverage(&mesh, 115 * cos(angle), 115 * sin(angle)), 1);
        }
    }
    close_rig(r);
}

static void curves_run_by_age_length_or_speed(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "lifetime=4 widthHead=10 speedHead=100 speedTail=0");
    glide(r, trail, vec(0, 0, 0), vec(20, 0, 0), 1, 10);
    glide(r, trail, vec(20, 0, 0), vec(100, 0, 0), 1, 10);
    const struct {
        const char *by;
        double slow, fast;
    } cases[] = {{"age", 6.25, 8.75}, {"length", 1, 6}, {"speed", 2, 8}};
    for (int i = 0; i < COUNT(cases); i++) {
        set_fields(r, trail, "curveBy=%s", cases[i].by);
        built mesh = draw_flat(r);
        assert_near(mesh_width_at(&mesh, 10), cases[i].slow, 0.01);
        assert_near(mesh_width_at(&mesh, 60), cases[i].fast, 0.01);
    }
    close_rig(r);
}

static void a_glow_is_a_wider_dimmer_pass_beneath(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line = add_line(r, "width=4 color=1,0,0 alpha=0.8", POINTS({0}, {50}, {100}));
    set_fields(r, line, "glowWidth=3 glowAlpha=0.25 glowColor=0,1,1 glowSoftness=0");
    built mesh = draw_flat(r);
    assert_int_equal(mesh.data.draw_count, 1);
    assert_near(mesh_area(&mesh), 1600, 0.01);
    assert_int_equal(mesh_coverage(&mesh, 30, 1), 2);
    assert_near(mesh_sample(&mesh, 30, 1).r, 1, 1e-6);
    fragment glow = mesh_sample(&mesh, 30, 5);
    assert_near_point(vec(glow.r, glow.g, glow.a), vec(0, 1, 0.2), 0.005);

    set_fields(r, line, "glowColor=auto glowSoftness=0.5");
    mesh = draw_flat(r);
    glow = mesh_sample(&mesh, 30, 4.5);
    assert_near_point(vec(glow.r, glow.g, glow.a), vec(1, 0, 0.1), 0.005);
    close_rig(r);
}

static void an_edit_restyles_all_who_share_the_style(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_trail_def def = wake_trail_defaults(r.world);
    def.style = add(r, WAKE_STYLE, "width=2 alpha=1");
    def.lifetime = 10;
    for (int i = 0; i < 2; i++) {
        def.width_scale = (float)(1 + i);
        glide(r, wake_trail_create(r.world, &def), vec(0, 50 * i, 0), vec(100, 50 * i, 0), 1, 10);
    }
    built mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 600, 0.01);

    wake_style_def look = wake_style_defaults(r.world, WAKE_TRAIL);
    assert_ok(wake_style_get(r.world, def.style, &look));
    look.width_head = look.width_tail = 5;
    look.color_head = (wake_rgb){0, 1, 0};
    look.texture = 9;
    assert_ok(wake_style_set(r.world, def.style, &look));
    look.width_head = NAN;
    assert_int_equal(wake_style_set(r.world, def.style, &look), WAKE_ERROR_VALUE);
    assert_ok(wake_destroy(r.world, def.style));
    add(r, WAKE_STYLE, "width=99");
    mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 1500, 0.01);
    assert_near(mesh_sample(&mesh, 10, 50).r, 0, 0);
    assert_int_equal(draw_at(r.mesh, 0).texture, 9);
    close_rig(r);
}

static void editing_one_default_effect_spares_the_others(void **state) {
    rig r = open_rig(WAKE_2D);
    add_line(r, "", POINTS({0}, {100}));
    built mesh = draw_flat(r);
    double plain = mesh_area(&mesh);
    wake_effect edited = add_line(r, "width=50", POINTS({0, 100}, {100, 100}));
    mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), plain + 5000, 0.01);
    assert_ok(wake_style_attach(r.world, edited, 0));
    mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 2 * plain, 0.01);
    close_rig(r);
}

// With s from 0 to 1, the integral of s * (1 - s) is 1/6.
static void a_product_of_two_ramps_is_followed_between_points(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line =
        add_line(r, "widthHead=60 widthTail=0 widthCurve=0,0,1,1", POINTS({0}, {300}));
    built mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 300 * 60 / 6.0, 15);

    const wake_vec3 ends[] = {{0, 0, 0}, {300, 0, 0}};
    wake_points points = wake_points_of(ends, 2);
    points.widths = (const float[]){1, 0};
    set_fields(r, line, "widthTail=60");
    assert_ok(wake_line_set_points(r.world, line, &points));
    mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 300 * 60 / 6.0, 15);

    assert_ok(wake_destroy(r.world, line));
    add_line(r, "width=10 alphaHead=1 alphaTail=0 gradient=0,1,1,1,0,1,1,1,1,1", ends, 2);
    mesh = draw_flat(r);
    for (int x = 10; x < 300; x += 20)
        assert_near(mesh_sample(&mesh, x, 1).a, x / 300.0 * (1 - x / 300.0), 1 / 255.0);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opacity_is_applied_once_and_the_tail_follows_the_head),
        cmocka_unit_test(a_key_between_two_points_still_shows),
        cmocka_unit_test(two_keys_at_one_place_make_a_step),
        cmocka_unit_test(a_key_beside_a_point_of_a_curve_folds_nothing),
        cmocka_unit_test(curves_run_by_age_length_or_speed),
        cmocka_unit_test(a_glow_is_a_wider_dimmer_pass_beneath),
        cmocka_unit_test(an_edit_restyles_all_who_share_the_style),
        cmocka_unit_test(editing_one_default_effect_spares_the_others),
        cmocka_unit_test(a_product_of_two_ramps_is_followed_between_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
