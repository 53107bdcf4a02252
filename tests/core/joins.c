// Corners and ends of flat strokes.

#include "rig.h"

static const char *const joins[] = {"miter", "bevel", "round"};

static void assert_covered_once_within(const built *mesh, const wake_vec3 *points, int count,
                                       double solid) {
    wake_box box = mesh_extent(mesh);
    for (int i = 0; i < 3600; i++) {
        int row = i / 60;
        double x = box.min.x + (box.max.x - box.min.x) * (i % 60 + 0.37) / 60;
        double y = box.min.y + (box.max.y - box.min.y) * (row + 0.61) / 60;
        wake_vec3 p = vec(x, y, 0);
        bool inside = distance_to_path(p, points, count) < solid &&
                      vec_distance(p, points[0]) > 2 * solid &&
                      vec_distance(p, points[count - 1]) > 2 * solid;
        int coverage = mesh_coverage(mesh, x, y);
        if (coverage > 1 || (inside && coverage == 0))
            fail_msg("(%g, %g) is covered %d times", x, y, coverage);
    }
}

static void a_right_angle_keeps_its_width_and_is_covered_once(void **state) {
    const double corners[] = {100, 50, 25 * PI};
    for (int i = 0; i < COUNT(joins); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect line = add_line(r, "width=20 alpha=0.5", POINTS({0}, {100}, {100, 100}));
        set_fields(r, line, "join=%s", joins[i]);
        built mesh = draw_flat(r);
        assert_near(mesh_width_at(&mesh, 1), 20, 1e-3);
        assert_near(mesh_width_at(&mesh, 89), 20, 1e-3);
        assert_int_equal(mesh_coverage(&mesh, 95.3, 4.1), 1);
        assert_int_equal(mesh_coverage(&mesh, 104.2, -3.1), 1);
        assert_near(mesh_area(&mesh), 3900 + corners[i], i == 2 ? 1.2 : 0.01);
        close_rig(r);
    }
}

static void a_corner_of_any_angle_is_covered_once(void **state) {
    for (int i = 0; i < 3 * 16; i++) {
        int turn = i / 3;
        double angle = (20 * turn - 150) * PI / 180;
        const wake_vec3 points[] = {{-100, 0, 0}, {0}, vec(100 * cos(angle), 100 * sin(angle), 0)};
        rig r = open_rig(WAKE_2D);
        set_fields(r, add_line(r, "width=20", points, 3), "join=%s", joins[i % 3]);
        built mesh = draw_flat(r);
        assert_covered_once_within(&mesh, points, 3, i % 3 == 1 ? 9.8 * cos(angle / 2) : 9.8);
        close_rig(r);
    }
}

static void points_close_to_a_corner_do_not_make_it_overlap(void **state) {
    const wake_vec3 plain[] = {{0, 0, 0}, {100, 0, 0}, {100, 100, 0}};
    const wake_vec3 dense[] = {{0, 0, 0},   {92, 0, 0},  {97, 0, 0},   {100, 0, 0},
                               {100, 4, 0}, {100, 8, 0}, {100, 100, 0}};
    const char *const refinements[] = {"", "gradient=0,1,0,0,1,0.48,0,1,0,1,0.51,0,0,1,1",
                                       "textureMode=tile tileLength=7 textureRect=0,0,0.5,1",
                                       "textureMode=perSegment textureRect=0,0,0.5,1"};
    for (int i = 0; i < 3 * COUNT(refinements); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect line =
            i < 3 ? add_line(r, "", dense, COUNT(dense)) : add_line(r, "", plain, COUNT(plain));
        set_fields(r, line, "width=20 join=%s %s", joins[i % 3], refinements[i / 3]);
        built mesh = draw_flat(r);
        assert_covered_once_within(&mesh, plain, 3, 7);
        close_rig(r);
    }
}

static void a_trail_takes_joins_too(void **state) {
    const wake_vec3 path[] = {{0, 0, 0}, {100, 0, 0}, {100, 100, 0}};
    for (int i = 0; i < COUNT(joins); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect trail = add(r, WAKE_TRAIL, "width=20 lifetime=9");
        set_fields(r, trail, "join=%s", joins[i]);
        glide(r, trail, path[0], path[1], 1, 30);
        glide(r, trail, path[1], path[2], 1, 30);
        built mesh = draw_flat(r);
        assert_covered_once_within(&mesh, path, 3, 7);
        close_rig(r);
    }
}

static void a_reversal_keeps_both_legs_and_grows_no_spike(void **state) {
    const float ends[] = {0, 1, -1, 0.001f};
    for (int i = 0; i < 3 * COUNT(ends); i++) {
        const wake_vec3 points[] = {{0}, {100, 0, 0}, {0, ends[i / 3], 0}};
        rig r = open_rig(WAKE_2D);
        set_fields(r, add_line(r, "width=20", points, 3), "join=%s", joins[i % 3]);
        built mesh = draw_flat(r);
        assert_near(mesh_width_at(&mesh, 50), 40, 0.1);
        assert_near(mesh_extent(&mesh).max.x, i % 3 == 2 ? 110 : 100, 0.15);
        close_rig(r);
    }
}

static void a_mitre_past_its_limit_is_bevelled(void **state) {
    const double limits[] = {1, 1.5, 4, 10};
    for (int i = 0; i < 2 * COUNT(limits); i++) {
        double limit = limits[i / 2], reach = limit * (i % 2 ? 1.02 : 0.98);
        double half_angle = asin(fmin(1 / reach, 1)), x = 300 * cos(half_angle);
        float y = (float)(300 * sin(half_angle));
        rig r = open_rig(WAKE_2D);
        wake_effect line = add_line(r, "width=20", POINTS({(float)-x, y}, {0}, {(float)-x, -y}));
        set_fields(r, line, "miterLimit=%g", limit);
        built mesh = draw_flat(r);
        assert_near(mesh_extent(&mesh).max.x, i % 2 ? 10 / reach : 10 * fmax(reach, 1), 0.01);
        close_rig(r);
    }
}

static void a_smooth_join_has_two_vertices_across_its_neighbours(void **state) {
    const wake_vec3 points[] = {{0, 0, 0}, {30, 0, 0}, {40, 50, 0}, {90, 60, 0}};
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=6 join=smooth", points, 4);
    built mesh = draw_flat(r);
    assert_int_equal(mesh.data.vertex_count, 8);
    for (uint32_t i = 0; i < 4; i++) {
        wake_vec3 tangent = vec_unit(vec_sub(points[i + (i < 3)], points[i - (i > 0)]));
        assert_near_point(rib_center(&mesh, i), points[i], 1e-4);
        assert_near(vec_length(rib_span(&mesh, i)), 6, 1e-4);
        assert_near(vec_dot(rib_span(&mesh, i), tangent), 0, 1e-4);
    }
    close_rig(r);
}

static void caps_add_nothing_a_square_or_a_disc(void **state) {
    const char *const caps[] = {"butt", "square", "round"};
    const char *const bodies[] = {"smooth", "miter", "round"};
    const double added[] = {0, 400, 100 * PI};
    const wake_vec3 points[] = {{0}, {30, 40, 0}, {60, 80, 0}};
    for (int i = 0; i < 9; i++) {
        rig r = open_rig(WAKE_2D);
        set_fields(r, add_line(r, "width=20", points, 3), "cap=%s join=%s", caps[i % 3],
                   bodies[i / 3]);
        built mesh = draw_flat(r);
        assert_near(mesh_area(&mesh), 2000 + added[i % 3], i % 3 == 2 ? 5 : 0.01);
        assert_int_equal(mesh_coverage(&mesh, -5.5, -7.5), i % 3 != 0);
        assert_int_equal(mesh_coverage(&mesh, 60 + 5.4 + 7.2, 80 + 7.2 - 5.4), i % 3 == 1);
        assert_covered_once_within(&mesh, points, 3, 9.8);
        close_rig(r);
    }
}

static void a_feather_fades_across_each_edge(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line = add_line(r, "width=10 feather=2", POINTS({0}, {50}, {100}));
    for (int i = 0; i < COUNT(joins); i++) {
        set_fields(r, line, "join=%s", joins[i]);
        built mesh = draw_flat(r);
        assert_near(mesh_width_at(&mesh, 30), 12, 1e-3);
        assert_near(mesh_sample(&mesh, 30, 3.9).a, 1, 1e-3);
        assert_near(mesh_sample(&mesh, 30, 5).a, 0.5, 0.005);
        assert_near(mesh_sample(&mesh, 30, -5.5).a, 0.25, 0.005);
        assert_at_most(mesh_sample(&mesh, 100.9, 0).a, 0.11);
    }
    close_rig(r);
}

static void a_line_thinner_than_its_feather_keeps_its_ink(void **state) {
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=0.3 feather=1", POINTS({0}, {100}));
    built mesh = draw_flat(r);
    double ink = 0;
    for (int i = -64; i <= 64; i++)
        ink += 0.01 * mesh_sample(&mesh, 50, 0.01 * i).a;
    assert_near(ink, 0.3, 0.005);
    close_rig(r);
}

static void an_edge_margin_is_marked_in_the_detail_stream(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_mesh_def layout = detailed_layout();
    layout.edge_margin = 1.5f;
    use_layout(&r, &layout);
    wake_effect line = add_line(r, "width=10", POINTS({0}, {50}, {100}));
    for (int i = 0; i < COUNT(joins); i++) {
        set_fields(r, line, "join=%s", joins[i]);
        built mesh = draw_flat(r);
        const wake_vertex_detail *details = mesh.data.vertices[1];
        assert_near(mesh_area(&mesh), 103 * 13, 0.01);
        for (uint32_t k = 0; k < mesh.data.vertex_count; k++) {
            assert_near(details[k].half_width, 5, 1e-5);
            assert_near(fabsf(details[k].across), fabsf(mesh.vertices[k].y), 1e-4);
            assert_near(details[k].from_head, mesh.vertices[k].x, 1e-4);
            assert_near(details[k].from_tail, 100 - mesh.vertices[k].x, 1e-4);
        }
    }
    close_rig(r);
}

static void a_line_of_no_length_is_its_caps(void **state) {
    const char *const caps[] = {"butt", "square", "round"};
    const double areas[] = {0, 30 * 30, PI * 15 * 15};
    for (int i = 0; i < COUNT(caps); i++) {
        rig r = open_rig(WAKE_2D);
        set_fields(r, add_line(r, "width=30", POINTS({7, 9}, {7, 9})), "cap=%s", caps[i]);
        built mesh = draw_flat(r);
        assert_near(mesh_area(&mesh), areas[i], 0.01 * areas[i]);
        assert_int_equal(mesh_coverage(&mesh, 10.3, 5.1), i > 0);
        close_rig(r);
    }
}

static void a_ribbon_wider_than_its_bends_does_not_fold(void **state) {
    wake_vec3 points[120];
    for (int i = 0; i < COUNT(points); i++)
        points[i] = vec(4 * i, 6 * sin(i * 0.5), 0); // its tightest radius is 11
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=80 join=smooth", points, COUNT(points));
    built mesh = draw_flat(r);
    for (int x = 40; x < 440; x += 3)
        for (int y = -28; y <= 28; y += 4)
            assert_int_equal(mesh_coverage(&mesh, x + 0.31, y + 0.17), 1);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_angle_keeps_its_width_and_is_covered_once),
        cmocka_unit_test(a_corner_of_any_angle_is_covered_once),
        cmocka_unit_test(points_close_to_a_corner_do_not_make_it_overlap),
        cmocka_unit_test(a_trail_takes_joins_too),
        cmocka_unit_test(a_reversal_keeps_both_legs_and_grows_no_spike),
        cmocka_unit_test(a_mitre_past_its_limit_is_bevelled),
        cmocka_unit_test(a_smooth_join_has_two_vertices_across_its_neighbours),
        cmocka_unit_test(caps_add_nothing_a_square_or_a_disc),
        cmocka_unit_test(a_feather_fades_across_each_edge),
        cmocka_unit_test(a_line_thinner_than_its_feather_keeps_its_ink),
        cmocka_unit_test(an_edge_margin_is_marked_in_the_detail_stream),
        cmocka_unit_test(a_line_of_no_length_is_its_caps),
        cmocka_unit_test(a_ribbon_wider_than_its_bends_does_not_fold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
