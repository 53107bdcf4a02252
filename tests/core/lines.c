// Lines: kept in the world or added for one frame, open or closed, straight or smoothed.

#include "rig.h"

static const wake_vec3 square[] = {{0, 0, 0}, {100, 0, 0}, {100, 100, 0}, {0, 100, 0}, {0, 0, 0}};

static void repeated_points_add_no_area(void **state) {
    const char *const styles[] = {"join=smooth", "join=miter", "join=bevel", "join=round",
                                  "smoothing=0.1"};
    for (int i = 0; i < COUNT(styles); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect line = add_line(r, "width=4", POINTS({0}, {0}, {10}, {10}, {10}, {20}, {20}));
        set_fields(r, line, "%s", styles[i]);
        built mesh = draw_flat(r);
        assert_near(mesh_area(&mesh), 80, 1e-3);
        close_rig(r);
    }
}

static void too_few_points_draw_nothing(void **state) {
    rig r = open_rig(WAKE_2D);
    add(r, WAKE_LINE, "");
    add_line(r, "", NULL, 0);
    add_line(r, "closed=true", POINTS({5, 5}));
    add_line(r, "closed=true smoothing=1", POINTS({5, 5}, {5, 5}, {5, 5}));
    built mesh = draw_flat(r);
    assert_int_equal(mesh.data.draw_count, 0);
    assert_memory_equal(&mesh.data.bounds, &(wake_box){0}, sizeof(wake_box));
    close_rig(r);
}

static void a_closed_line_has_a_join_at_its_seam(void **state) {
    const struct {
        const char *fields;
        double area;
    } cases[] = {{"join=miter cap=round", 8000},
                 {"join=bevel cap=square", 8000 - 4 * 50},
                 {"join=round", 8000 - 400 + 100 * PI}};
    for (int i = 0; i < 2 * COUNT(cases); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect line = add_line(r, "width=20 closed=true", square, 4 + i % 2);
        set_fields(r, line, "%s", cases[i / 2].fields);
        built mesh = draw_flat(r);
        assert_near(mesh_area(&mesh), cases[i / 2].area, i / 2 == 2 ? 5 : 0.01);
        assert_int_equal(mesh_coverage(&mesh, -3, -4), 1);
        assert_int_equal(mesh_coverage(&mesh, 4, 6), 1);
        assert_near(length_of(r, line), 400, 1e-3);
        close_rig(r);
    }
}

static void points_have_their_own_width_and_colour(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line = add(r, WAKE_LINE, "width=10 color=1,1,0.5 offset=0,30");
    wake_points points = wake_points_of(POINTS({0}, {100}, {200}));
    points.widths = (const float[]){1, 3, 0};
    points.colors = (const wake_rgba[]){{1, 0, 1, 1}, {0, 1, 1, 1}, {0, 1, 1, 0}};
    assert_ok(wake_line_set_points(r.world, line, &points));
    built mesh = draw_flat(r);
    assert_near(mesh_width_at(&mesh, 50), 20, 1e-3);
    assert_near(mesh_width_at(&mesh, 150), 15, 1e-3);
    fragment early = mesh_sample(&mesh, 25, 30);
    assert_near_point(vec(early.r, early.g, early.b), vec(0.75, 0.25, 0.5), 0.005);
    assert_near(mesh_sample(&mesh, 150, 30).a, 0.5, 0.005);
    close_rig(r);
}

static void bad_points_leave_the_old_ones(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line = add_line(r, "", square, 3);
    wake_points points = wake_points_of(POINTS({0}, {NAN}));
    assert_int_equal(wake_line_set_points(r.world, line, &points), WAKE_ERROR_VALUE);
    points.count = WAKE_MAX_POINTS + 1;
    assert_int_equal(wake_line_set_points(r.world, line, &points), WAKE_ERROR_LIMIT);
    assert_near(length_of(r, line), 200, 0);
    close_rig(r);
}

static void a_line_for_one_frame_equals_a_kept_one(void **state) {
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=2", POINTS({0, -50}, {100, -50}));
    wake_effect kept = add_line(r, "width=6 join=round closed=true tint=0,1,0", square, 4);
    built mesh = draw_flat(r);
    uint64_t both = mesh_hash(&mesh);
    wake_line_def def = wake_line_defaults(r.world);
    assert_ok(wake_line_get(r.world, kept, &def));
    assert_ok(wake_clear(r.world, kept));

    wake_points points = wake_points_of(square, 4);
    for (int frame = 0; frame < 2; frame++) {
        mesh = draw_flat(r);
        assert_near(mesh_area(&mesh), 200, 1e-3);
        assert_ok(wake_mesh_add_line(r.world, r.mesh, &def, &points));
        mesh = read_mesh(r.mesh);
        assert_sound(&mesh);
        assert_int_equal(mesh_hash(&mesh), both);
        assert_int_equal(mesh.data.draw_count, 1);
    }
    close_rig(r);
}

static void a_line_can_be_added_to_a_mesh_never_built(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_line_def def = wake_line_defaults(r.world);
    def.style = add(r, WAKE_STYLE, "width=3");
    wake_points points = wake_points_of(square, 2);
    assert_ok(wake_mesh_add_line(r.world, r.mesh, &def, &points));
    built mesh = read_mesh(r.mesh);
    assert_sound(&mesh);
    assert_near(mesh_area(&mesh), 300, 1e-3);
    close_rig(r);
}

// Barry and Goldman's pyramid, between the second and the third of four points.
static wake_vec3 centripetal_spline(const wake_vec3 *points, double share) {
    double knots[4] = {0};
    wake_vec3 p[4] = {points[0], points[1], points[2], points[3]};
    for (int i = 1; i < 4; i++)
        knots[i] = knots[i - 1] + sqrt(vec_distance(p[i], p[i - 1]));
    double t = knots[1] + share * (knots[2] - knots[1]);
    for (int level = 1; level <= 3; level++) {
        for (int i = 0; i + level < 4; i++) {
            double from = knots[level < 3 ? i : 1], to = knots[level < 3 ? i + level : 2];
            p[i] = vec_add(p[i], vec_scale(vec_sub(p[i + 1], p[i]), (t - from) / (to - from)));
        }
    }
    return p[0];
}

static void smoothing_stays_within_its_distance_of_the_spline(void **state) {
    const wake_vec3 points[] = {{0, 0, 0},    {80, 10, 0},  {95, 40, 20}, {60, 120, 0},
                                {70, 125, 0}, {200, 90, 9}, {260, 200, 0}};
    const double tolerances[] = {2, 0.3, 0.02};
    int fewer = COUNT(points);
    for (int i = 0; i < COUNT(tolerances); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect line = add_line(r, "", points, COUNT(points));
        set_fields(r, line, "smoothing=%g", tolerances[i]);
        wake_paths paths = paths_of(r, line);
        for (int k = 0; k < 50 * (COUNT(points) - 3); k++) {
            wake_vec3 exact = centripetal_spline(points + k / 50, k % 50 / 50.0);
            assert_at_most(distance_to_path(exact, paths.points, paths.starts[1]), tolerances[i]);
        }
        assert_in_range(paths.starts[1], fewer + 1, 5 * fewer);
        fewer = paths.starts[1];
        close_rig(r);
    }
}

static void smoothing_rounds_the_outer_edge_of_a_wide_stroke(void **state) {
    wake_vec3 ring[12];
    for (int i = 0; i < COUNT(ring); i++)
        ring[i] = vec(2 * cos(i * PI / 6), 2 * sin(i * PI / 6), 0);
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=60 smoothing=0.1 join=smooth closed=true", ring, COUNT(ring));
    built mesh = draw_flat(r);
    for (int degrees = 0; degrees < 360; degrees++)
        assert_true(
            mesh_coverage(&mesh, 31.8 * cos(degrees * PI / 180), 31.8 * sin(degrees * PI / 180)));
    close_rig(r);
}

static void smoothing_leaves_straights_and_reversals_alone(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect straight = add_line(r, "smoothing=0.01", POINTS({0}, {1}, {50}, {52}, {300}));
    wake_effect hairpin = add_line(r, "smoothing=0.01", POINTS({0}, {50}, {100}, {50, 1}, {0, 2}));
    assert_int_equal(paths_of(r, straight).starts[1], 5);
    assert_int_equal(paths_of(r, hairpin).starts[1], 5);
    close_rig(r);
}

static void a_smoothed_loop_has_no_seam(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line = add_line(r, "smoothing=0.05 closed=true", square, 4);
    wake_paths paths = paths_of(r, line);
    for (int i = 0; i < paths.starts[1]; i++) {
        wake_vec3 turned = vec(100 - paths.points[i].y, paths.points[i].x, 0);
        assert_near(distance_to_path(turned, paths.points, paths.starts[1]), 0, 1e-3);
    }
    close_rig(r);
}

static void width_survives_far_from_the_origin(void **state) {
    rig r = open_rig(WAKE_3D);
    add_line(r, "width=4", POINTS({5e5f, 5e6f, 0}, {5e5f + 32, 5e6f, 0}, {5e5f + 64, 5e6f, 0}));
    built mesh = draw_for(r, perspective_view(vec(5e5, 5e6, 200), vec(5e5, 5e6, 0), 60, 800, 600));
    assert_near(mesh_area(&mesh), 256, 1);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeated_points_add_no_area),
        cmocka_unit_test(too_few_points_draw_nothing),
        cmocka_unit_test(a_closed_line_has_a_join_at_its_seam),
        cmocka_unit_test(points_have_their_own_width_and_colour),
        cmocka_unit_test(bad_points_leave_the_old_ones),
        cmocka_unit_test(a_line_for_one_frame_equals_a_kept_one),
        cmocka_unit_test(a_line_can_be_added_to_a_mesh_never_built),
        cmocka_unit_test(smoothing_stays_within_its_distance_of_the_spline),
        cmocka_unit_test(smoothing_rounds_the_outer_edge_of_a_wide_stroke),
        cmocka_unit_test(smoothing_leaves_straights_and_reversals_alone),
        cmocka_unit_test(a_smoothed_loop_has_no_seam),
        cmocka_unit_test(width_survives_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
