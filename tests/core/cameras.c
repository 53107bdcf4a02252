// Turning a stroke to the eye, and widths in pixels.

#include "rig.h"

static void assert_full_and_untwisted(const built *mesh, double width) {
    assert_true(mesh->data.vertex_count >= 4);
    for (uint32_t i = 0; i < mesh->data.vertex_count / 2; i++) {
        assert_near(vec_length(rib_span(mesh, i)), width, 1e-4);
        if (i > 0)
            assert_at_least(vec_dot(rib_span(mesh, i), rib_span(mesh, i - 1)), -1e-7);
    }
}

static void a_ribbon_faces_the_eye(void **state) {
    const wake_vec3 eye = {4, 6, 9}, target = {-1, 0, 1};
    rig r = open_rig(WAKE_3D);
    glide(r, add(r, WAKE_TRAIL, "width=0.5"), vec(-2, 0, 1), vec(2, 1, -1), 0.4, 20);
    for (int flat = 0; flat < 2; flat++) {
        built mesh = draw_for(r, flat ? orthographic_view(eye, target, 20, 800, 600)
                                      : perspective_view(eye, target, 60, 800, 600));
        assert_full_and_untwisted(&mesh, 0.5);
        for (uint32_t i = 0; i <= 20; i++) {
            wake_vec3 to_eye = vec_sub(eye, flat ? target : rib_center(&mesh, i));
            assert_near(vec_dot(rib_span(&mesh, i), vec_unit(to_eye)), 0, 1e-5);
            assert_near(vec_dot(rib_span(&mesh, i), vec_unit(vec(4, 1, -2))), 0, 1e-5);
        }
    }
    close_rig(r);
}

static void a_stroke_seen_end_on_keeps_its_width(void **state) {
    const wake_vec3 paths[][5] = {
        {{-0.1f, 0, 0}, {-0.01f, 0, 1}, {0, 0, 2}, {-0.01f, 0, 3}, {-0.1f, 0, 4}},
        {{0, 0, 0}, {0, 0, 1}, {0, 0, 2}, {0, 0, 3}, {0, 0, 4}},
        {{2, 1, 0}, {2, 1, 1}, {2, 1, 2}, {2, 1, 3}, {2, 1, 4}},
        {{-1, 0, 0}, {0, 0, 1}, {0, 0, 5}, {0, 0, 10}, {0, 1, 12}}};
    const wake_view views[] = {perspective_view(vec(0, 0, 10), vec(0, 0, 0), 60, 800, 600),
                               orthographic_view(vec(0, 0, 10), vec(0, 0, 0), 10, 800, 600)};
    for (int i = 0; i < 2 * COUNT(paths); i++) {
        rig r = open_rig(WAKE_3D);
        wake_effect trail = add(r, WAKE_TRAIL, "width=0.2");
        for (int k = 0; k < 5; k++)
            move_to(r, trail, paths[i / 2][k], 0.05);
        built mesh = draw_for(r, views[i % 2]);
        assert_full_and_untwisted(&mesh, 0.2);

        assert_ok(wake_destroy(r.world, trail));
        wake_effect line = add_line(r, "width=0.2", paths[i / 2], 5);
        mesh = draw_for(r, views[i % 2]);
        assert_inside(&mesh, bounds_of(r, line));
        assert_at_least(mesh_area(&mesh), 0.9 * 0.2 * length_of(r, line));
        close_rig(r);
    }
}

static void a_joined_line_seen_end_on_keeps_each_edge_to_one_side(void **state) {
    const char *const joins[] = {"width=0.2 join=miter", "width=0.2 join=bevel"};
    for (int i = 0; i < COUNT(joins); i++) {
        rig r = open_rig(WAKE_3D);
        add_line(r, joins[i],
                 POINTS({-0.1f, 0, 0}, {-0.01f, 0, 1}, {0, 0, 2}, {-0.01f, 0, 3}, {-0.1f, 0, 4}));
        built mesh = draw_for(r, perspective_view(vec(0, 0, 10), vec(0, 0, 0), 60, 800, 600));
        for (uint32_t k = 0; k < mesh.data.vertex_count; k++)
            assert_near(mesh.vertices[k].y, 0.1 - 0.2 * mesh.vertices[k].v, 1e-4);
        close_rig(r);
    }
}

static void a_fixed_ribbon_lies_on_its_surface_from_any_side(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect skid = add(r, WAKE_TRAIL, "width=0.4 orientation=fixed up=0,5,0 lifetime=9");
    glide(r, skid, vec(0, 2, 0), vec(3, 2, 4), 1, 10);
    built mesh = draw_for(r, perspective_view(vec(9, 2, 0), vec(0, 2, 0), 60, 800, 600));
    uint64_t first = mesh_hash(&mesh);
    for (uint32_t i = 0; i <= 10; i++)
        assert_near(fabs(vec_dot(rib_span(&mesh, i), vec(0.8, 0, -0.6))), 0.4, 1e-5);
    mesh = draw_for(r, perspective_view(vec(0, -9, 1), vec(0, 2, 0), 60, 800, 600));
    assert_int_equal(mesh_hash(&mesh), first);

    glide(r, skid, vec(3, 2, 4), vec(3, 6, 4), 1, 10);
    glide(r, skid, vec(3, 6, 4), vec(0, 6, 0), 1, 10);
    mesh = draw_flat(r);
    assert_full_and_untwisted(&mesh, 0.4);
    close_rig(r);
}

static wake_vec3 in_pixels(const wake_view *view, wake_vec3 p) {
    wake_vec3 clip = project(view, p);
    return vec(clip.x * view->width / 2, clip.y * view->height / 2, 0);
}

static void a_pixel_width_is_the_same_at_any_depth(void **state) {
    const wake_view views[] = {perspective_view(vec(1, 2, 5), vec(0, 0, 0), 100, 1280, 720),
                               orthographic_view(vec(1, 2, 5), vec(0, 0, 0), 40, 600, 900)};
    const wake_vec3 ends[] = {{-4, -1, 2}, {90, 20, -100}};
    rig r = open_rig(WAKE_3D);
    add_line(r, "widthUnit=pixels width=6", ends, 2);
    for (int i = 0; i < COUNT(views); i++) {
        built mesh = draw_for(r, views[i]);
        const wake_vec3 on_screen[] = {in_pixels(&views[i], ends[0]),
                                       in_pixels(&views[i], ends[1])};
        assert_int_equal(mesh.data.vertex_count, 4);
        for (uint32_t k = 0; k < 4; k++) {
            wake_vec3 corner = in_pixels(&views[i], position_at(&mesh, k));
            assert_near(distance_to_path(corner, on_screen, 2), 3, 0.01);
            assert_near(vec_distance(corner, on_screen[k / 2]), 3, 0.01);
        }
    }
    close_rig(r);
}

// Joins and caps are drawn on the screen, so they keep their shape at its edge and in depth.
static void pixel_wide_joins_and_caps_are_round_on_screen(void **state) {
    const wake_view view = perspective_view(vec(0, 0, 0), vec(0, 0, -1), 90, 800, 800);
    const wake_vec3 points[] = {{1, 1, -2}, {7, 1, -9}, {3, 3, -4}};
    wake_vec3 on_screen[3];
    for (int i = 0; i < 3; i++)
        on_screen[i] = in_pixels(&view, points[i]);
    rig r = open_rig(WAKE_3D);
    add_line(r, "widthUnit=pixels width=20 join=round cap=round", points, 3);
    built mesh = draw_for(r, view);
    for (uint32_t i = 0; i < mesh.data.vertex_count; i++)
        if (fabsf(mesh.vertices[i].v - 0.5f) > 0.49f)
            assert_near(distance_to_path(in_pixels(&view, position_at(&mesh, i)), on_screen, 3), 10,
                        0.2);
    close_rig(r);
}

static void a_pixel_width_stops_at_the_near_plane(void **state) {
    const wake_view view = perspective_view(vec(0, 0, 0), vec(0, 0, -1), 90, 512, 512);
    const char *const styles[] = {"", "cap=round", "cap=square", "dash=0.5,0.1", "feather=1"};
    for (int i = 0; i < 2 * COUNT(styles); i++) {
        float z = i % 2 ? 5 : -5;
        rig r = open_rig(WAKE_3D);
        wake_effect line = add_line(r, "widthUnit=pixels width=4", POINTS({1, 0, z}, {1, 0, -z}));
        set_fields(r, line, "%s", styles[i / 2]);
        built mesh = draw_for(r, view);
        double least = HUGE_VAL;
        for (uint32_t k = 0; k < mesh.data.vertex_count; k++) {
            wake_vec3 clip = project(&view, position_at(&mesh, k));
            assert_at_most(mesh.vertices[k].z, -0.09);
            assert_near(clip.y * 256, 0, 2.6);
            least = fmin(least, clip.x);
        }
        assert_near(least, 0.2, 0.01);
        close_rig(r);
    }
}

static void a_hosts_own_matrix_gives_the_same_strokes(void **state) {
    // Left-handed, with y down, reversed depth from 1 to 0 and no far plane.
    wake_view own = wake_view_defaults(800, 800);
    const float matrix[16] = {1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 1, -2, 1, 0.1f, 6};
    memcpy(own.matrix, matrix, sizeof matrix);
    own.reversed_depth = 1;
    rig r = open_rig(WAKE_3D);
    add_line(r, "widthUnit=pixels width=5", POINTS({0, 0, 0}, {1, 2, 30}, {3, 0, -20}));
    built mesh = draw_for(r, perspective_view(vec(2, 1, -6), vec(2, 1, 0), 90, 800, 800));
    double area = mesh_area(&mesh);
    mesh = draw_for(r, own);
    assert_near(mesh_area(&mesh), area, 1e-4 * area);

    memset(own.matrix, 0, sizeof own.matrix);
    assert_int_equal(wake_build(r.world, &own, r.mesh), WAKE_ERROR_VALUE);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ribbon_faces_the_eye),
        cmocka_unit_test(a_stroke_seen_end_on_keeps_its_width),
        cmocka_unit_test(a_joined_line_seen_end_on_keeps_each_edge_to_one_side),
        cmocka_unit_test(a_fixed_ribbon_lies_on_its_surface_from_any_side),
        cmocka_unit_test(a_pixel_width_is_the_same_at_any_depth),
        cmocka_unit_test(pixel_wide_joins_and_caps_are_round_on_screen),
        cmocka_unit_test(a_pixel_width_stops_at_the_near_plane),
        cmocka_unit_test(a_hosts_own_matrix_gives_the_same_strokes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
