// Dash patterns.

#include "rig.h"

static void a_pattern_runs_on_across_points(void **state) {
    wake_vec3 points[21];
    for (int i = 0; i < COUNT(points); i++)
        points[i] = vec(5 * i, 0, 0);
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=1 dash=true", points, COUNT(points));
    built mesh = draw_flat(r);
    assert_int_equal(mesh_islands(&mesh), 8);
    assert_near(mesh_area(&mesh), 58, 0.01);
    for (int x = 0; x < 100; x++)
        assert_int_equal(mesh_coverage(&mesh, x + 0.5, 0.1), x % 14 < 8);
    close_rig(r);
}

static void a_dash_turns_a_corner_with_a_join(void **state) {
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=4 dash=30,10", POINTS({0}, {50}, {50, 50}));
    built mesh = draw_flat(r);
    assert_int_equal(mesh_islands(&mesh), 3);
    assert_near(mesh_area(&mesh), 80 * 4, 0.01);
    assert_int_equal(mesh_coverage(&mesh, 51.5, -1.4), 1);
    assert_int_equal(mesh_coverage(&mesh, 50, 25), 0);
    close_rig(r);
}

static void offset_and_speed_slide_the_pattern(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line = add_line(r, "width=1 dash=5,2,1 dashOffset=-29", POINTS({0}, {64}));
    const char *inked = "#####..#.....##.";
    for (int second = 0; second < 3; second++) {
        built mesh = draw_flat(r);
        for (int x = 0; x < 64; x++)
            assert_int_equal(mesh_coverage(&mesh, x + 0.5, 0.1),
                             inked[(x + 64 - 29 - 3 * second) % 16] == '#');
        set_fields(r, line, "dashSpeed=3");
        assert_ok(wake_step(r.world, 1));
    }
    close_rig(r);
}

static void a_trails_dashes_stay_where_they_were_laid(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "width=1 dash=8,6");
    move_to(r, trail, vec(0, 0, 0), 0);
    for (int frame = 1; frame < 3000; frame++) {
        move_to(r, trail, vec(3 * frame, 0, 0), 0.02);
        built mesh = draw_flat(r);
        for (int x = 3 * frame - 60; frame % 97 == 0 && x < 3 * frame; x++)
            assert_int_equal(mesh_coverage(&mesh, x + 0.5, 0.1), x % 14 < 8);
    }
    close_rig(r);
}

static void empty_dashes_with_round_caps_are_dots(void **state) {
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=10 dash=0,20 cap=round", POINTS({0}, {30}, {90}));
    built mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 5 * 25 * PI, 11);
    for (int x = -4; x < 90; x++)
        assert_int_equal(mesh_coverage(&mesh, x + 0.3, 0.2), (x + 5) % 20 < 10);
    close_rig(r);
}

static void a_pattern_of_no_length_is_refused(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line = add_line(r, "width=1", POINTS({0}, {100}));
    assert_int_equal(wake_set(r.world, line, "dash", (const double[]){0, 0}, 2), WAKE_ERROR_VALUE);
    assert_non_null(strstr(wake_world_error(r.world), "dash"));
    set_fields(r, line, "dash=7,0");
    built mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 100, 1e-3);
    close_rig(r);
}

static void too_many_pieces_give_a_status_and_a_whole_line(void **state) {
    const char *const patterns[] = {"dash=true", "dash=1e-30,1e-30",
                                    "textureMode=tile textureRect=0,0,0.5,1"};
    for (int i = 0; i < COUNT(patterns); i++) {
        rig r = open_rig(WAKE_2D);
        set_fields(r, add_line(r, "width=1", POINTS({0}, {1e9f})), "%s", patterns[i]);
        assert_int_equal(wake_build(r.world, NULL, r.mesh), WAKE_ERROR_LIMIT);
        assert_non_null(strstr(wake_mesh_error(r.mesh), "dash"));
        built mesh = read_mesh(r.mesh);
        assert_sound(&mesh);
        assert_near(mesh_area(&mesh), 1e9, 1e3);
        close_rig(r);
    }
}

static void a_dash_runs_through_the_seam_of_a_closed_line(void **state) {
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=10 closed=true dash=60,20 dashOffset=30",
             POINTS({0}, {120}, {120, 80}, {0, 80}));
    built mesh = draw_flat(r);
    assert_int_equal(mesh_coverage(&mesh, -4.1, -3.7), 1);
    assert_int_equal(mesh_coverage(&mesh, 3.1, 3.7), 1);
    assert_near(mesh_area(&mesh), 5 * 60 * 10, 0.1);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_runs_on_across_points),
        cmocka_unit_test(a_dash_turns_a_corner_with_a_join),
        cmocka_unit_test(offset_and_speed_slide_the_pattern),
        cmocka_unit_test(a_trails_dashes_stay_where_they_were_laid),
        cmocka_unit_test(empty_dashes_with_round_caps_are_dots),
        cmocka_unit_test(a_pattern_of_no_length_is_refused),
        cmocka_unit_test(too_many_pieces_give_a_status_and_a_whole_line),
        cmocka_unit_test(a_dash_runs_through_the_seam_of_a_closed_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
