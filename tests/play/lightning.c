// Lightning: midpoint displacement, branches, and a shape that depends on seed and time alone.

#include "rig.h"

typedef struct trunk {
    wake_vec3 points[33];
} trunk;

static wake_effect make_bolt(wake_world *world) {
    return make_span(world, WAKE_LIGHTNING, vec(0, 0, 0), vec(400, 0, 0));
}

static trunk trunk_of(wake_world *world, wake_effect bolt) {
    trunk copy;
    wake_paths paths = paths_of(world, bolt);
    assert_int_equal(paths.starts[1], 33);
    memcpy(copy.points, paths.points, sizeof copy.points);
    return copy;
}

static double difference(trunk a, trunk b) {
    double most = 0;
    for (int i = 0; i < 33; i++)
        most = fmax(most, vec_distance(a.points[i], b.points[i]));
    return most;
}

static void each_level_doubles_the_segments_between_the_anchors(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect bolt = make_bolt(world);
    for (int levels = 0; levels <= 12; levels++) {
        set_field(world, bolt, "subdivisions", levels);
        move_ends(world, bolt, vec(levels, 1, 0), vec(400, 3 * levels, 0));
        wake_paths paths = paths_of(world, bolt);
        assert_int_equal(paths.starts[1], (1 << levels) + 1);
        assert_near_point(paths.points[0], vec(levels, 1, 0), 0);
        assert_near_point(paths.points[1 << levels], vec(400, 3 * levels, 0), 0);
    }
    wake_world_destroy(world);
}

// The greatest stray over many seeds of the midpoints `half` from their neighbours, on each axis.
static wake_vec3 greatest_stray(wake_world *world, wake_effect bolt, int half, double amplitude) {
    wake_vec3 most = {0, 0, 0};
    for (int seed = 0; seed < 200; seed++) {
        set_field(world, bolt, "seed", seed);
        trunk t = trunk_of(world, bolt);
        for (int i = half; i < 32; i += 2 * half) {
            wake_vec3 stray = vec_sub(
                t.points[i], vec_scale(vec_add(t.points[i - half], t.points[i + half]), 0.5));
            assert_at_most(vec_length(stray), amplitude + 1e-3);
            most = vec(fmaxf(most.x, fabsf(stray.x)), fmaxf(most.y, fabsf(stray.y)),
                       fmaxf(most.z, fabsf(stray.z)));
        }
    }
    return most;
}

static void midpoints_stray_sideways_by_an_amplitude_that_halves(void **state) {
    for (int space = WAKE_2D; space <= WAKE_3D; space++) {
        wake_world *world = wake_world_create((wake_space)space, NULL);
        wake_effect bolt = make_bolt(world);
        set_field(world, bolt, "jitter", space == WAKE_2D ? 80 : 0.2);
        set_word(world, bolt, "jitterUnit", space == WAKE_2D ? "world" : "length");
        for (int half = 16; half > 0; half /= 2) {
            double amplitude = 80.0 * half / 16;
            assert_near_point(greatest_stray(world, bolt, half, amplitude),
                              vec(0, amplitude, space == WAKE_3D ? amplitude : 0),
                              0.08 * amplitude);
        }
        wake_world_destroy(world);
    }
}

static void a_bolt_is_the_same_at_any_frame_rate(void **state) {
    const double rates[] = {2, 30, 60, 144, 240, 1000};
    for (int morph = 0; morph <= 1; morph++) {
        uint64_t first = 0;
        for (int r = 0; r < COUNT(rates); r++) {
            wake_world *world = wake_world_create(WAKE_3D, NULL);
            wake_mesh *mesh = wake_mesh_create(world, NULL);
            run_for(world, r % 2, rates[r]); // nor does it matter when it was made
            wake_effect bolt = make_bolt(world);
            set_field(world, bolt, "morph", morph);
            set_field(world, bolt, "interval", morph ? 0.07 : 0.05);
            run_for(world, 1.5 - r % 2, rates[r]);
            built drawn = build_mesh(world, NULL, mesh);
            first = r ? first : mesh_hash(&drawn);
            assert_int_equal(mesh_hash(&drawn), first);
            wake_mesh_destroy(mesh);
            wake_world_destroy(world);
        }
    }
}

static void a_bolt_holds_its_shape_for_an_interval_and_then_snaps(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect bolt = make_bolt(world), held = make_bolt(world), restless = make_bolt(world);
    set_field(world, held, "interval", 0);
    set_field(world, held, "seed", 1);
    set_field(world, restless, "interval", 1e-6);
    const trunk first_held = trunk_of(world, held);
    assert_at_least(difference(first_held, trunk_of(world, bolt)), 5);
    for (int frame = 1; frame <= 100; frame++) {
        trunk before = trunk_of(world, bolt), restless_before = trunk_of(world, restless);
        assert_ok(wake_step(world, frame == 51 ? 60 * 86400 + 0.01 : 0.01));
        assert_int_equal(difference(before, trunk_of(world, bolt)) > 0,
                         frame % 5 == 0 || frame == 51);
        assert_near(difference(first_held, trunk_of(world, held)), 0, 0);
        assert_at_least(difference(restless_before, trunk_of(world, restless)), 1);
    }
    wake_world_destroy(world);
}

static void a_morphing_bolt_glides_through_the_same_strikes(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect snapping = make_bolt(world), morphing = make_bolt(world);
    set_field(world, morphing, "morph", 1);
    for (int frame = 1; frame <= 500; frame++) {
        trunk before = trunk_of(world, morphing);
        assert_ok(wake_step(world, 0.0005));
        assert_at_most(difference(before, trunk_of(world, morphing)), 4);
        if (frame % 100 == 0)
            assert_near(difference(trunk_of(world, snapping), trunk_of(world, morphing)), 0, 1e-4);
    }
    wake_world_destroy(world);
}

static void the_share_of_midpoints_that_branch_is_the_branch_chance(void **state) {
    const double chances[] = {0, 0.05, 0.15, 0.6, 1};
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect bolt = make_bolt(world);
    set_field(world, bolt, "branchDepth", 1);
    for (int c = 0; c < COUNT(chances); c++) {
        const double chance = chances[c], midpoints = 31 * 2000;
        int branches = 0;
        set_field(world, bolt, "branchChance", chance);
        for (int seed = 0; seed < 2000; seed++) {
            set_field(world, bolt, "seed", seed);
            branches += paths_of(world, bolt).count - 1;
        }
        print_message("branch chance %g: a share of %.4f\n", chance, branches / midpoints);
        assert_near(branches / midpoints, chance, 4 * sqrt(chance * (1 - chance) / midpoints));
    }
    wake_world_destroy(world);
}

static void branches_leave_the_trunk_toward_the_end_shorter_and_thinner(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect bolt = make_bolt(world);
    set_field(world, bolt, "branchChance", 1);
    set_field(world, bolt, "branchDepth", 1);
    const trunk t = trunk_of(world, bolt);
    for (int branch = 1; branch < 32; branch++) {
        wake_paths paths = paths_of(world, bolt);
        const wake_vec3 *points = paths.points + paths.starts[branch];
        wake_vec3 reach = vec_sub(paths.points[paths.starts[branch + 1] - 1], points[0]);
        assert_near_point(points[0], t.points[branch], 0);
        assert_at_most(vec_length(reach), 400);
        assert_at_least(reach.x, 0);
        wake_path_point on = {sizeof on};
        assert_ok(wake_query_nearest(world, bolt, points[1], &on));
        assert_int_equal(on.path, branch);
        assert_at_most(on.width, 0.9 * point_along(world, bolt, 0).width);
    }
    wake_world_destroy(world);
}

static int brightest_beyond_the_trunk(wake_world *world, wake_effect bolt, wake_mesh *mesh) {
    set_field(world, bolt, "branchChance", 0);
    uint32_t trunk_vertices = build_mesh(world, NULL, mesh).data.vertex_count;
    set_field(world, bolt, "branchChance", 1);
    built drawn = build_mesh(world, NULL, mesh);
    int brightest = 0;
    for (uint32_t i = trunk_vertices; i < drawn.data.vertex_count; i++)
        brightest = drawn.vertices[i].color[3] > brightest ? drawn.vertices[i].color[3] : brightest;
    return brightest;
}

static void branches_are_dimmer_and_bounded_in_depth_and_number(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_effect bolt = make_bolt(world);
    set_field(world, bolt, "glowWidth", 0);
    set_field(world, bolt, "branchScale", 0.5);
    assert_near(brightest_beyond_the_trunk(world, bolt, mesh), 127.5, 1);
    set_field(world, bolt, "subdivisions", 2);
    for (int depth = 0, paths = 1; depth <= 4; depth++, paths = 3 * paths + 1) {
        set_field(world, bolt, "branchDepth", depth);
        assert_int_equal(paths_of(world, bolt).count, paths);
    }
    set_field(world, bolt, "subdivisions", 6);
    assert_at_most(paths_of(world, bolt).count, 4097);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void the_default_look_is_a_white_core_in_a_cyan_glow(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_effect bolt = make_bolt(world);
    set_field(world, bolt, "subdivisions", 0);
    built drawn = build_mesh(world, NULL, mesh);
    fragment core = mesh_sample(&drawn, 200, 0.5), glow = mesh_sample(&drawn, 200, 1.1);
    assert_near_point(vec(core.r, core.g, core.b), vec(1, 1, 1), 0.01);
    assert_near_point(vec(glow.r, glow.g, glow.b), vec(0, 1, 1), 0.01);
    assert_near(glow.a, 0.3, 0.01);
    assert_near(mesh_extent(&drawn).max.y, 4, 1e-3);
    assert_int_equal(draw_at(mesh, 0).blend, WAKE_BLEND_ADDITIVE);
    assert_ok(wake_emit(world, bolt, 0));
    assert_int_equal(build_mesh(world, NULL, mesh).data.index_count, 0);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_doubles_the_segments_between_the_anchors),
        cmocka_unit_test(midpoints_stray_sideways_by_an_amplitude_that_halves),
        cmocka_unit_test(a_bolt_is_the_same_at_any_frame_rate),
        cmocka_unit_test(a_bolt_holds_its_shape_for_an_interval_and_then_snaps),
        cmocka_unit_test(a_morphing_bolt_glides_through_the_same_strikes),
        cmocka_unit_test(the_share_of_midpoints_that_branch_is_the_branch_chance),
        cmocka_unit_test(branches_leave_the_trunk_toward_the_end_shorter_and_thinner),
        cmocka_unit_test(branches_are_dimmer_and_bounded_in_depth_and_number),
        cmocka_unit_test(the_default_look_is_a_white_core_in_a_cyan_glow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
