// Crosses and tubes, and the normals and tangents of every shape.

#include "rig.h"

static rig open_with_normals(void) {
    rig r = open_rig(WAKE_3D);
    wake_mesh_def layout = full_layout();
    use_layout(&r, &layout);
    return r;
}

static wake_view side_view(void) {
    return perspective_view(vec(2, 7, 30), vec(0, 0, 0), 90, 800, 600);
}

static void assert_faces_agree_with_normals(const built *mesh, double least) {
    const surface *surfaces = mesh->data.vertices[2];
    for (const uint32_t *i = mesh->indices; i < mesh->indices + mesh->data.index_count; i += 3) {
        wake_vec3 a = position_at(mesh, i[0]);
        wake_vec3 face =
            vec_cross(vec_sub(position_at(mesh, i[1]), a), vec_sub(position_at(mesh, i[2]), a));
        for (int k = 0; k < 3; k++) {
            assert_near(vec_length(surfaces[i[k]].normal), 1, 1e-4);
            assert_at_least(vec_dot(face, surfaces[i[k]].normal), least * vec_length(face) - 1e-6);
        }
    }
}

static void a_ribbon_has_normals_tangents_ages_and_distances(void **state) {
    rig r = open_with_normals();
    wake_effect trail = add(r, WAKE_TRAIL, "width=1 lifetime=2 cap=round");
    glide(r, trail, vec(0, 0, 0), vec(10, 0, 0), 1, 10);
    built mesh = draw_for(r, side_view());
    const surface *surfaces = mesh.data.vertices[2];
    for (uint32_t i = 0; i < mesh.data.vertex_count; i++) {
        double behind = fmin(fmax(10 - mesh.vertices[i].x, 0), 10);
        assert_near_point(surfaces[i].normal, vec_unit(vec(0, 7, 30)), 1e-4);
        assert_near_point(surfaces[i].tangent, vec(-1, 0, 0), 1e-5);
        assert_near(surfaces[i].distance, behind, 0.05);
        assert_near(surfaces[i].age, behind / 10, 0.005);
    }
    assert_faces_agree_with_normals(&mesh, 0.6);
    close_rig(r);
}

static void a_cross_is_two_planes_at_right_angles(void **state) {
    rig r = open_with_normals();
    add_line(r, "shape=cross width=2", POINTS({0}, {1, 2, 2}, {2, 4, 4}));
    built mesh = draw_for(r, side_view());
    assert_int_equal(mesh_islands(&mesh), 2);
    assert_near(mesh_area(&mesh), 2 * 2 * 6, 1e-4);
    assert_near(vec_dot(rib_span(&mesh, 0), rib_span(&mesh, 3)), 0, 1e-4);
    assert_faces_agree_with_normals(&mesh, 0.6);
    close_rig(r);
}

static void a_tube_is_a_prism_with_outward_normals(void **state) {
    const int sides[] = {3, 8, 64};
    for (int i = 0; i < COUNT(sides); i++) {
        rig r = open_with_normals();
        wake_effect line = add_line(r, "shape=tube width=2", POINTS({0}, {0, 4}, {0, 10}));
        set_fields(r, line, "sides=%d", sides[i]);
        built mesh = draw_for(r, side_view());
        const surface *surfaces = mesh.data.vertices[2];
        const double lid = sides[i] * sin(2 * PI / sides[i]) / 2;
        assert_near(mesh_area(&mesh), 10 * sides[i] * 2 * sin(PI / sides[i]) + 2 * lid, 1e-3);
        for (uint32_t k = 0; k < 3 * (uint32_t)(sides[i] + 1); k++)
            assert_near_point(surfaces[k].normal, vec(mesh.vertices[k].x, 0, mesh.vertices[k].z),
                              1e-5);
        assert_faces_agree_with_normals(&mesh, sides[i] > 3 ? 0.6 : 0.49);
        close_rig(r);
    }
}

static void tube_caps_are_lids_or_domes(void **state) {
    rig r = open_with_normals();
    wake_effect line = add_line(r, "shape=tube width=2 sides=64 cap=square", POINTS({0}, {10}));
    built mesh = draw_for(r, side_view());
    assert_near(mesh_area(&mesh), 2 * PI * 12 + 2 * PI, 0.1);
    assert_faces_agree_with_normals(&mesh, 0.6);
    set_fields(r, line, "cap=round");
    mesh = draw_for(r, side_view());
    assert_near(mesh_area(&mesh), 2 * PI * 10 + 4 * PI, 0.1);
    assert_faces_agree_with_normals(&mesh, 0.6);
    close_rig(r);
}

static void a_tube_keeps_its_girth_round_a_corner(void **state) {
    rig r = open_with_normals();
    add_line(r, "shape=tube width=2 sides=16", POINTS({0}, {10}, {10, 3}));
    built mesh = draw_for(r, side_view());
    for (uint32_t i = 0; i < 2 * 17; i++)
        assert_near(hypotf(mesh.vertices[i].y, mesh.vertices[i].z), 1, 1e-4);
    close_rig(r);
}

// Each seam vertex is carried straight along the path, with no turn about it.
static void assert_untwisted(const built *mesh, uint32_t ring, uint32_t rings, double most) {
    const surface *surfaces = mesh->data.vertices[2];
    for (uint32_t i = ring; i < rings * ring; i += ring) {
        const surface *a = &surfaces[i - ring], *b = &surfaces[i];
        wake_vec3 axis = vec_unit(vec_add(a->tangent, b->tangent));
        assert_near(vec_dot(vec_cross(a->normal, b->normal), axis), 0, most);
        assert_at_least(vec_dot(a->normal, b->normal), 0.9);
    }
}

static void a_tube_does_not_twist_along_a_knot(void **state) {
    wake_vec3 points[200];
    for (int i = 0; i < COUNT(points); i++) {
        double t = 2 * PI * i / COUNT(points);
        points[i] = vec(sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t), -sin(3 * t));
    }
    rig r = open_with_normals();
    wake_effect line = add_line(r, "shape=tube width=0.3 sides=8", points, COUNT(points));
    built mesh = draw_for(r, side_view());
    assert_untwisted(&mesh, 9, COUNT(points), 1e-3);
    assert_faces_agree_with_normals(&mesh, 0.6);

    set_fields(r, line, "closed=true");
    mesh = draw_for(r, side_view());
    assert_untwisted(&mesh, 9, COUNT(points) + 1, 2 * PI / COUNT(points));
    for (uint32_t k = 0; k < 9; k++)
        assert_near_point(position_at(&mesh, mesh.data.vertex_count - 9 + k), position_at(&mesh, k),
                          1e-4);
    close_rig(r);
}

static void a_tube_seen_end_on_is_a_disc(void **state) {
    const char *const caps[] = {"butt", "square", "round"};
    for (int i = 0; i < COUNT(caps); i++) {
        rig r = open_with_normals();
        set_fields(r, add_line(r, "shape=tube width=2 sides=24", POINTS({0}, {0, 0, -5})), "cap=%s",
                   caps[i]);
        built mesh = draw_for(r, side_view());
        for (int k = 1; k < 20; k++) {
            assert_int_equal(mesh_coverage(&mesh, 0.05 * k * cos(k), 0.05 * k * sin(k)), 2);
            assert_int_equal(mesh_coverage(&mesh, 1.01 * cos(k), 1.01 * sin(k)), 0);
        }
        close_rig(r);
    }
}

static void a_tube_takes_its_join(void **state) {
    const wake_vec3 path[] = {{-10, 0, 0}, {0, 0, 0}, {-5, 8.660254f, 0}}; // a corner of 60 degrees
    const char *const joins[] = {"miter", "bevel", "round"};
    const double reaches[] = {2, 0.5, 1};
    for (int i = 0; i < COUNT(joins); i++) {
        rig r = open_with_normals();
        set_fields(r, add_line(r, "shape=tube width=2 sides=32", path, 3), "join=%s", joins[i]);
        built mesh = draw_for(r, side_view());
        double reach = 0;
        for (uint32_t k = 0; k < mesh.data.vertex_count; k++) {
            reach = fmax(reach, vec_dot(position_at(&mesh, k), vec(sqrt(0.75), -0.5, 0)));
            if (i > 0)
                assert_at_most(distance_to_path(position_at(&mesh, k), path, 3), 1.001);
        }
        assert_near(reach, reaches[i], 0.02);
        close_rig(r);
    }
}

static void a_tube_already_laid_does_not_roll_as_its_head_turns(void **state) {
    rig r = open_with_normals();
    wake_effect trail = add(r, WAKE_TRAIL, "shape=tube width=0.4 sides=6 lifetime=100");
    wake_vec3 seam = {0, 0, 0};
    for (int frame = 0; frame < 90; frame++) {
        const double t = frame * 0.1;
        move_to(r, trail, vec(3 * cos(t), 3 * sin(1.7 * t), 2 * t), 0.02);
        if (frame < 10)
            continue;
        built mesh = draw_for(r, side_view());
        const wake_vec3 now = position_at(&mesh, 7 * (uint32_t)(frame - 4));
        if (frame > 10)
            assert_near_point(now, seam, 1e-3);
        seam = now;
    }
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ribbon_has_normals_tangents_ages_and_distances),
        cmocka_unit_test(a_cross_is_two_planes_at_right_angles),
        cmocka_unit_test(a_tube_is_a_prism_with_outward_normals),
        cmocka_unit_test(tube_caps_are_lids_or_domes),
        cmocka_unit_test(a_tube_keeps_its_girth_round_a_corner),
        cmocka_unit_test(a_tube_does_not_twist_along_a_knot),
        cmocka_unit_test(a_tube_seen_end_on_is_a_disc),
        cmocka_unit_test(a_tube_takes_its_join),
        cmocka_unit_test(a_tube_already_laid_does_not_roll_as_its_head_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
