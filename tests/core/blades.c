// The surface that a blade sweeps.

#include "rig.h"

static wake_vec3 on_circle(double radius, double degrees) {
    return vec(radius * cos(degrees * PI / 180), radius * sin(degrees * PI / 180), 0);
}

// Slides an upright blade of length 20 from x = 0 to 100 in a second.
static wake_effect slide_blade(rig r, const char *fields, int steps) {
    wake_effect blade = add(r, WAKE_BLADE, "lifetime=1 width=1 alpha=1 smoothing=0");
    set_fields(r, blade, "%s", fields);
    for (int i = 0; i <= steps; i++)
        swing_to(r, blade, vec(100.0 * i / steps, 0, 0), vec(100.0 * i / steps, 20, 0),
                 1.0 / steps);
    return blade;
}

static void sweeps_the_area_of_its_segment(void **state) {
    const int rates[] = {2, 30, 144, 1000};
    for (int i = 0; i < COUNT(rates); i++) {
        rig r = open_rig(WAKE_2D);
        slide_blade(r, "lifetime=0.7", rates[i]);
        built mesh = draw_flat(r);
        assert_near(mesh_area(&mesh), 70 * 20, 0.1);
        assert_int_equal(draw_at(r.mesh, 0).blend, WAKE_BLEND_ADDITIVE);
        close_rig(r);
    }
}

static void each_edge_has_its_colour_and_v_starts_at_the_base(void **state) {
    rig r = open_rig(WAKE_2D);
    slide_blade(r, "color=1,1,1 baseColor=1,0,0,0 tipColor=0,0,1,1", 10);
    built mesh = draw_flat(r);
    fragment near_base = mesh_sample(&mesh, 75, 5);
    assert_near(near_base.v, 0.25, 1e-5);
    assert_near(near_base.u, 0.25, 1e-4);
    assert_near_point(vec(near_base.r, near_base.b, near_base.a), vec(0.75, 0.25, 0.25), 1e-4);
    close_rig(r);
}

static void tapers_toward_the_base_the_middle_or_the_tip(void **state) {
    const char *const tapers[] = {"base", "middle", "tip"};
    rig r = open_rig(WAKE_2D);
    wake_effect blade = slide_blade(r, "widthTail=0", 10);
    for (int i = 0; i < 3; i++) {
        set_fields(r, blade, "taper=%s", tapers[i]);
        built mesh = draw_flat(r);
        assert_near(mesh_width_at(&mesh, 50), 10, 1e-3);
        assert_near(mesh_sample(&mesh, 50, 5 + 5 * i).v, 0.5, 1e-3);
    }
    close_rig(r);
}

static void a_transform_places_and_scales_the_segment(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect blade = add(r, WAKE_BLADE, "width=1");
    for (int i = 0; i < 2; i++) {
        wake_transform pose = {{1, 0, 0}, {0, 0, 3}, {0, -1, 0}, {(float)i, 5, 0}};
        assert_ok(wake_blade_place(r.world, blade, &pose));
        assert_ok(wake_step(r.world, 0.02));
    }
    built mesh = draw_flat(r);
    assert_near_point(mesh_extent(&mesh).min, vec(0, 5, -3), 1e-5);
    assert_near_point(mesh_extent(&mesh).max, vec(1, 5, 3), 1e-5);
    assert_near_point(head_of(r, blade), vec(1, 5, 3), 1e-5);
    close_rig(r);
}

static void spacing_is_measured_at_the_end_that_moved_more(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect blade = add(r, WAKE_BLADE, "minDistance=5 width=1 lifetime=9 smoothing=0");
    for (int i = 0; i <= 20; i++)
        swing_to(r, blade, vec(2.5 * i, 0, 0), vec(0, 20, 0), 0.02);
    built mesh = draw_flat(r);
    assert_int_equal(mesh.data.vertex_count, 2 * 11);
    assert_near(mesh_area(&mesh), 50 * 20 / 2.0, 0.01);
    close_rig(r);
}

static void a_sample_rate_ignores_the_frame_rate(void **state) {
    const int rates[] = {7, 30, 144, 1000};
    for (int i = 0; i < COUNT(rates); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect blade = slide_blade(r, "sampleRate=50 lifetime=0.5", rates[i]);
        wake_paths paths = paths_of(r, blade);
        assert_in_range(paths.starts[1], 26, 28);
        for (int k = 2; k + 1 < paths.starts[1]; k++)
            assert_near(paths.points[k - 1].x - paths.points[k].x, 2, 0.005);
        close_rig(r);
    }
}

static void assert_true_arc(rig r, wake_effect blade, wake_vec3 pivot, double hilt) {
    built mesh = draw_flat(r);
    for (uint32_t i = 0; i < mesh.data.vertex_count; i += 2) {
        assert_near(vec_distance(position_at(&mesh, i), pivot), hilt, 0.005);
        assert_near(vec_distance(position_at(&mesh, i + 1), pivot), 1, 0.005);
        assert_near(vec_length(rib_span(&mesh, i / 2)), 1 - hilt, 1e-4);
    }
    wake_paths paths = paths_of(r, blade);
    assert_near(distance_to_path(pivot, paths.points, paths.starts[1]), 1, 0.01);
}

static void a_fast_swing_is_an_arc_through_every_sample(void **state) {
    const double turns[] = {20, 60, 90, 140}, hilts[] = {0, 0.4};
    const wake_vec3 pivot = {3, -2, 1};
    for (int i = 0; i < 2 * COUNT(turns); i++) {
        rig r = open_rig(WAKE_3D);
        wake_effect blade = add(r, WAKE_BLADE, "width=1 smoothing=0.002");
        double turn = turns[i / 2], hilt = hilts[i % 2];
        for (int frame = 0; frame < 5; frame++) {
            swing_to(r, blade, vec_add(pivot, on_circle(hilt, turn * frame)),
                     vec_add(pivot, on_circle(1, turn * frame)), 1.0 / 30);
            if (frame > 0)
                assert_true_arc(r, blade, pivot, hilt);
        }
        wake_paths paths = paths_of(r, blade);
        for (int frame = 0; frame < 5; frame++)
            assert_near(distance_to_path(vec_add(pivot, on_circle(1, turn * frame)), paths.points,
                                         paths.starts[1]),
                        0, 1e-5);
        close_rig(r);
    }
}

static void fixed_rate_samples_follow_the_rotation(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect blade = add(r, WAKE_BLADE, "width=1 smoothing=0 sampleRate=240");
    for (int frame = 0; frame < 5; frame++)
        swing_to(r, blade, on_circle(0.2, 60 * frame), on_circle(1, 60 * frame), 1.0 / 30);
    assert_true_arc(r, blade, vec(0, 0, 0), 0.2);
    close_rig(r);
}

static void a_blade_turning_about_itself_covers_each_place_once(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect blade = add(r, WAKE_BLADE, "width=1 smoothing=0.001");
    for (int frame = 0; frame < 5; frame++)
        swing_to(r, blade, on_circle(-0.4, 30 * frame), on_circle(1, 30 * frame), 1.0 / 30);
    built mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), PI / 3 * (1 + 0.4 * 0.4), 0.005);
    for (int degrees = 1; degrees < 120; degrees++) {
        wake_vec3 p = on_circle(degrees % 2 ? 0.5 : -0.2, degrees + 0.3);
        assert_int_equal(mesh_coverage(&mesh, p.x, p.y), 1);
        assert_near(mesh_sample(&mesh, p.x, p.y).v, (degrees % 2 ? 0.9 : 0.2) / 1.4, 0.005);
    }
    close_rig(r);
}

static void a_teleport_leaves_no_sheet(void **state) {
    const char *const ways[] = {"", "jumpDistance=200", "jumpDistance=200 sampleRate=300",
                                "smoothing=0.1"};
    for (int i = 0; i < COUNT(ways); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect blade = slide_blade(r, "lifetime=5", 10);
        set_fields(r, blade, "%s", ways[i]);
        if (!strstr(ways[i], "jump"))
            assert_ok(wake_cut(r.world, blade));
        swing_to(r, blade, vec(1000, 0, 0), vec(1000, 20, 0), 0.1);
        swing_to(r, blade, vec(1010, 0, 0), vec(1010, 20, 0), 0.1);
        built mesh = draw_flat(r);
        assert_int_equal(mesh_islands(&mesh), 2);
        assert_near(mesh_area(&mesh), 110 * 20, 0.1);
        close_rig(r);
    }
}

static void a_blade_of_no_length_or_at_rest_has_no_area(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_mesh_def layout = full_layout();
    use_layout(&r, &layout);
    wake_effect point = add(r, WAKE_BLADE, "smoothing=0.01 minDistance=0 sampleRate=100");
    wake_effect still = add(r, WAKE_BLADE, "smoothing=0.01 minDistance=0");
    for (int i = 0; i < 10; i++) {
        swing_to(r, point, vec(i, i % 2, 0), vec(i, i % 2, 0), 0.02);
        swing_to(r, still, vec(0, 0, 0), vec(0, 1, 0), 0);
    }
    built mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 0, 1e-6);
    close_rig(r);
}

static void timed_samples_and_drift_carry_both_ends(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect blade = add(r, WAKE_BLADE, "lifetime=1 width=1 drift=-30,0");
    const wake_sample samples[] = {{-2, {0, 0, 0}, {0, 20, 0}}, {0, {100, 0, 0}, {100, 20, 0}}};
    assert_ok(wake_add_samples(r.world, blade, samples, 2));
    built mesh = draw_flat(r);
    assert_near_point(mesh_extent(&mesh).min, vec(20, 0, 0), 1e-3);
    assert_near(mesh_area(&mesh), 80 * 20, 0.01);
    close_rig(r);
}

static void a_white_gradient_changes_no_triangle_of_a_spinning_blade(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect blade = add(r, WAKE_BLADE, "width=1");
    for (int frame = 0; frame < 10; frame++)
        swing_to(r, blade, on_circle(-1, 15 * frame), on_circle(1, 15 * frame), 1.0 / 60);
    built mesh = draw_flat(r);
    const uint64_t plain = mesh_hash(&mesh);
    assert_near(mesh_area(&mesh), 9 * sin(PI / 12), 1e-4);
    set_fields(r, blade, "gradient=0,1,1,1,1,1,1,1,1,1");
    mesh = draw_flat(r);
    assert_int_equal(mesh_hash(&mesh), plain);
    close_rig(r);
}

static void a_trembling_additive_blade_covers_each_place_once(void **state) {
    generator seed = 4;
    rig r = open_rig(WAKE_2D);
    wake_effect blade = add(r, WAKE_BLADE, "width=1 lifetime=9 minDistance=0 blend=additive");
    for (int frame = 0; frame < 100; frame++) {
        const double x = 0.3 * frame;
        swing_to(r, blade, vec(x + random_between(&seed, -0.6, 0.6), 0, 0),
                 vec(x + random_between(&seed, -0.6, 0.6), 200, 0), 0.01);
    }
    built mesh = draw_flat(r);
    for (int i = 0; i < 2000; i++)
        assert_int_equal(
            mesh_coverage(&mesh, random_between(&seed, 3, 27), random_between(&seed, 1, 199)), 1);
    close_rig(r);
}

// In pixels, near the head of a sector from radius 50 to 400 whose tail narrows to the tip.
static double worst_slip_of_v(const built *mesh) {
    double worst = 0;
    for (int step = 1; step < 40; step++) {
        const double degrees = 100 + step * 0.5, width = 350 * degrees / 120;
        const double chord = cos(2 * PI / 180) / cos((fmod(degrees, 4) - 2) * PI / 180);
        for (int tenth = 1; tenth < 10; tenth++) {
            const wake_vec3 p = on_circle((400 - width * (1 - tenth / 10.0)) * chord, degrees);
            worst = fmax(worst, fabs(mesh_sample(mesh, p.x, p.y).v - tenth / 10.0) * width);
        }
    }
    return worst;
}

static void dividing_a_textured_blade_halves_the_kinks_at_its_diagonals(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect blade =
        add(r, WAKE_BLADE, "widthHead=1 widthTail=0 taper=tip curveBy=length lifetime=9");
    for (int frame = 0; frame <= 30; frame++)
        swing_to(r, blade, on_circle(50, 4 * frame), on_circle(400, 4 * frame), 0.01);
    built mesh = draw_flat(r);
    const double undivided = worst_slip_of_v(&mesh);
    set_fields(r, blade, "texture=1");
    mesh = draw_flat(r);
    assert_at_least(undivided, 5);
    assert_at_most(worst_slip_of_v(&mesh), undivided / 2);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweeps_the_area_of_its_segment),
        cmocka_unit_test(each_edge_has_its_colour_and_v_starts_at_the_base),
        cmocka_unit_test(tapers_toward_the_base_the_middle_or_the_tip),
        cmocka_unit_test(a_transform_places_and_scales_the_segment),
        cmocka_unit_test(spacing_is_measured_at_the_end_that_moved_more),
        cmocka_unit_test(a_sample_rate_ignores_the_frame_rate),
        cmocka_unit_test(a_fast_swing_is_an_arc_through_every_sample),
        cmocka_unit_test(fixed_rate_samples_follow_the_rotation),
        cmocka_unit_test(a_blade_turning_about_itself_covers_each_place_once),
        cmocka_unit_test(a_teleport_leaves_no_sheet),
        cmocka_unit_test(a_blade_of_no_length_or_at_rest_has_no_area),
        cmocka_unit_test(timed_samples_and_drift_carry_both_ends),
        cmocka_unit_test(a_white_gradient_changes_no_triangle_of_a_spinning_blade),
        cmocka_unit_test(a_trembling_additive_blade_covers_each_place_once),
        cmocka_unit_test(dividing_a_textured_blade_halves_the_kinks_at_its_diagonals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
