// Level of detail, and the vertex budget.

#include "rig.h"

// A pixel is one unit wide at a span of 600.
static wake_view view_of_span(float span, float lod_pixels) {
    wake_view view = orthographic_view(vec(0, 0, 500), vec(0, 0, 0), span, 600, 600);
    view.lod_pixels = lod_pixels;
    return view;
}

static int centers_of(const built *mesh, wake_vec3 *centers) {
    for (uint32_t i = 0; i < mesh->data.vertex_count / 2; i++)
        centers[i] = rib_center(mesh, i);
    return (int)mesh->data.vertex_count / 2;
}

static void an_arc_12_pixels_wide_takes_under_a_fifth_of_its_vertices(void **state) {
    wake_vec3 arc[200];
    for (int i = 0; i < COUNT(arc); i++)
        arc[i] = vec(6 * cos(PI * i / 199), 6 * sin(PI * i / 199), 0);
    rig r = open_rig(WAKE_3D);
    wake_effect line = add_line(r, "width=1 join=smooth", arc, COUNT(arc));
    assert_int_equal(draw_for(r, view_of_span(600, 0)).data.vertex_count, 400);
    const uint32_t thinned = draw_for(r, view_of_span(600, 0.5f)).data.vertex_count;
    print_message("%u of 400 vertices\n", (unsigned)thinned);
    assert_in_range(thinned, 8, 79);
    assert_int_equal(paths_of(r, line).starts[1], 200);
    close_rig(r);
}

static void a_thinned_path_stays_within_the_error_allowed(void **state) {
    generator seed = 11;
    wake_vec3 path[300], centers[300];
    uint32_t kept = 0;
    for (int round = 0; round < 40; round++) {
        const float pixels = random_between(&seed, 0.2, 4), span = random_between(&seed, 300, 3000);
        double heading = 0, turn = 0;
        path[0] = vec(0, 0, 0);
        for (int i = 1; i < COUNT(path); i++) {
            turn = 0.9 * turn + random_between(&seed, -0.03, 0.03);
            heading += turn + (random_chance(&seed, 0.01) ? 2 : 0);
            path[i] = vec_add(path[i - 1], vec(cos(heading), sin(heading), 0));
        }
        rig r = open_rig(WAKE_3D);
        add_line(r, "width=2 join=smooth", path, COUNT(path));
        built mesh = draw_for(r, view_of_span(span, pixels));
        const int count = centers_of(&mesh, centers);
        for (int i = 0; i < COUNT(path); i++)
            assert_at_most(distance_to_path(path[i], centers, count), pixels * span / 600);
        kept += (uint32_t)count;
        close_rig(r);
    }
    assert_at_most(kept, 40 * 300 / 4.0);
}

// If it chose other points each frame, the trail would shimmer.
static void a_moving_trail_keeps_the_same_points(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect trail = add(r, WAKE_TRAIL, "width=2 lifetime=100 minDistance=0");
    wake_vec3 before[200] = {{0}}, now[200] = {{0}};
    int before_count = 0, compared = 0;
    for (int frame = 0; frame < 200; frame++) {
        move_to(r, trail, vec(100 * cos(frame * 0.02), 100 * sin(frame * 0.02), 0), 0.01);
        built mesh = draw_for(r, view_of_span(600, 0.5f));
        const int count = centers_of(&mesh, now);
        for (int i = 0; i < count && i < before_count; i++) { // from the tail
            if (vec_distance(now[count - 1 - i], now[0]) < 40)
                break;
            assert_near_point(now[count - 1 - i], before[before_count - 1 - i], 1e-3);
            compared++;
        }
        memcpy(before, now, sizeof now);
        before_count = count;
    }
    assert_at_least(compared, 1000);
    assert_at_most(before_count, 70);
    close_rig(r);
}

static void a_distant_tube_has_fewer_sides_and_keeps_its_girth(void **state) {
    rig r = open_rig(WAKE_3D);
    add_line(r, "shape=tube sides=64 width=40", POINTS({0}, {0, 0, -100}));
    uint32_t nearer = draw_for(r, view_of_span(600, 0)).data.vertex_count;
    for (int span = 600; span < 6000; span *= 3) {
        built mesh = draw_for(r, view_of_span((float)span, 0.5f));
        const double inside = 20 - 0.5 * span / 600;
        for (int i = 0; i < 100; i++)
            assert_int_equal(mesh_coverage(&mesh, inside * cos(i + 0.1), inside * sin(i + 0.1)), 2);
        assert_at_most(mesh.data.vertex_count, nearer - 1);
        nearer = mesh.data.vertex_count;
    }
    close_rig(r);
}

static void a_distant_bolt_has_fewer_branches(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect bolt = add(r, WAKE_LIGHTNING, "");
    assert_ok(wake_preset_apply(r.world, bolt, "storm"));
    set_fields(r, bolt, "glowWidth=0");
    swing_to(r, bolt, vec(0, 5, 0), vec(0, -5, 0), 0.01);
    built mesh = draw_for(r, view_of_span(1200, 0));
    const int branches = mesh_islands(&mesh);
    const uint32_t vertices = mesh.data.vertex_count;
    mesh = draw_for(r, view_of_span(1200, 1));
    assert_in_range(mesh_islands(&mesh), 1, branches - 1);
    assert_at_most(mesh.data.vertex_count, vertices / 5.0);
    assert_near(mesh_extent(&mesh).min.y, -5, 2);
    assert_near(mesh_extent(&mesh).max.y, 5, 2);
    close_rig(r);
}

// ---- The vertex budget

// Upright lines of four vertices each, whose x tells them apart.
static wake_effect add_post(rig r, float x, float height, float z) {
    return add_line(r, "width=0.1", POINTS({x, 0, z}, {x, height, z}));
}

static built draw_within(rig r, uint32_t budget) {
    wake_view view = perspective_view(vec(0, 0, 20), vec(0, 0, 0), 60, 600, 600);
    view.vertex_budget = budget;
    return draw_for(r, view);
}

// A bit for each post that is drawn, by its x.
static uint32_t posts_in(const built *mesh) {
    uint32_t posts = 0;
    for (uint32_t i = 0; i < mesh->data.vertex_count; i++)
        posts |= 1u << lroundf(mesh->vertices[i].x);
    return posts;
}

static void the_least_important_and_then_the_smallest_go_first(void **state) {
    rig r = open_rig(WAKE_3D);
    add_post(r, 0, 4, -60);
    set_fields(r, add_post(r, 1, 9, 5), "priority=-1");
    add_post(r, 2, 4, 0);
    set_fields(r, add_post(r, 3, 0.5f, -90), "priority=2");
    add_post(r, 4, 2, 0);
    const uint32_t expected[] = {0x08, 0x0C, 0x1C, 0x1D, 0x1F};
    for (uint32_t count = 1; count <= 5; count++) {
        built mesh = draw_within(r, 4 * count + 3);
        assert_int_equal(posts_in(&mesh), expected[count - 1]);
        assert_int_equal(mesh.data.effects_dropped, 5 - count);
    }
    assert_int_equal(draw_within(r, 3).data.effects_dropped, 5);
    assert_int_equal(draw_within(r, 0).data.effects_dropped, 0);
    close_rig(r);
}

static void a_budget_keeps_the_order_of_drawing(void **state) {
    rig r = open_rig(WAKE_3D);
    for (int i = 0; i < 8; i++)
        add_post(r, (float)i, 3, (float)(-10 * (i * 3 % 8)));
    built mesh = draw_within(r, 16);
    assert_int_equal(mesh.data.vertex_count, 16);
    for (uint32_t i = 0; i < 4; i++) // the nearest four, from back to front
        assert_near(rib_center(&mesh, 2 * i).z, -10.0 * (3 - i), 1e-4);
    close_rig(r);
}

static void an_effect_larger_than_the_budget_leaves_room_for_the_rest(void **state) {
    rig r = open_rig(WAKE_3D);
    set_fields(r, add_post(r, 0, 9, 0), "shape=tube sides=32 priority=5");
    add_post(r, 1, 1, 0);
    built mesh = draw_within(r, 20);
    assert_int_equal(posts_in(&mesh), 2);
    assert_int_equal(mesh.data.effects_dropped, 1);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arc_12_pixels_wide_takes_under_a_fifth_of_its_vertices),
        cmocka_unit_test(a_thinned_path_stays_within_the_error_allowed),
        cmocka_unit_test(a_moving_trail_keeps_the_same_points),
        cmocka_unit_test(a_distant_tube_has_fewer_sides_and_keeps_its_girth),
        cmocka_unit_test(a_distant_bolt_has_fewer_branches),
        cmocka_unit_test(the_least_important_and_then_the_smallest_go_first),
        cmocka_unit_test(a_budget_keeps_the_order_of_drawing),
        cmocka_unit_test(an_effect_larger_than_the_budget_leaves_room_for_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
