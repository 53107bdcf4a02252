// A blade's swept hit: no swing is too fast for it.

#include "rig.h"

// A sword from radius 0.2 to 1.2 about `hand`, turning about z.
static void pose(wake_world *world, wake_effect blade, wake_vec3 hand, double degrees, double dt) {
    wake_vec3 way = vec(cos(degrees * PI / 180), sin(degrees * PI / 180), 0);
    move_ends(world, blade, vec_add(hand, vec_scale(way, 0.2)), vec_add(hand, vec_scale(way, 1.2)));
    assert_ok(wake_step(world, dt));
}

// A wire a millimetre thick, upright through the plane of the swing.
static wake_path_point sweep(wake_world *world, wake_effect blade, wake_vec3 hand, double degrees,
                             double radius, double since) {
    wake_vec3 foot =
        vec_add(hand, vec(radius * cos(degrees * PI / 180), radius * sin(degrees * PI / 180), -1));
    wake_path_point point = {sizeof point};
    assert_ok(wake_query_sweep(
        world, blade, (wake_capsule){foot, vec_add(foot, vec(0, 0, 2)), 0.0005f}, since, &point));
    return point;
}

static const wake_vec3 origin = {0, 0, 0};

static void a_swing_through_a_thin_target_between_frames_hits_it(void **state) {
    const wake_vec3 hands[] = {{0, 0, 0}, {900, -400, 50}};
    for (int variant = 0; variant < 8; variant++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_effect blade = wake_create(world, WAKE_BLADE);
        const wake_vec3 hand = hands[variant % 2];
        const int turn = 30 + 40 * (variant / 2);
        pose(world, blade, hand, 0, 1.0 / 30);
        for (int frame = 0; frame < 4; frame++) {
            const double since = wake_world_time(world), start = frame * turn;
            pose(world, blade, hand, start + turn, 1.0 / 30);
            for (int degrees = 1; degrees < turn; degrees += 7) {
                assert_true(sweep(world, blade, hand, start + degrees, 1.19, since).found);
                assert_true(sweep(world, blade, hand, start + degrees, 0.21, since).found);
                assert_false(sweep(world, blade, hand, start + degrees, 1.21, since).found);
            }
            assert_false(sweep(world, blade, hand, start - 2, 0.7, since).found);
            assert_false(sweep(world, blade, hand, start + turn + 2, 0.7, since).found);
        }
        wake_world_destroy(world);
    }
}

static void the_hit_says_where_and_how_long_ago(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect blade = wake_create(world, WAKE_BLADE);
    for (int frame = 0; frame <= 3; frame++)
        pose(world, blade, origin, 40 * frame, 0.1);
    wake_path_point point = sweep(world, blade, origin, 90, 1, 0.3);
    assert_near_point(point.position, vec(0, 1, 0), 0.002);
    assert_near(point.age, 0.075, 0.003);
    assert_true(sweep(world, blade, origin, 63, 1, 0.25).found);
    assert_false(sweep(world, blade, origin, 57, 1, 0.25).found);
    assert_true(sweep(world, blade, origin, 5, 1, -INFINITY).found);
    wake_world_destroy(world);
}

static void the_look_does_not_change_what_is_hit(void **state) {
    const struct {
        const char *name;
        double value;
    } looks[] = {{"lifetime", 0.001}, {"lifetime", 0},     {"width", 0},       {"maxLength", 0.1},
                 {"smoothing", 5},    {"minDistance", 10}, {"minInterval", 1}, {"maxPoints", 3},
                 {"gravity", -500},   {"sampleRate", 7}};
    for (int l = 0; l < COUNT(looks); l++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_effect blade = wake_create(world, WAKE_BLADE);
        set_field(world, blade, looks[l].name, looks[l].value);
        pose(world, blade, origin, 0, 1.0 / 30);
        for (int frame = 0; frame < 12; frame++) {
            double since = wake_world_time(world);
            pose(world, blade, origin, 80 * (frame + 1), 1.0 / 30);
            if (!sweep(world, blade, origin, 80 * frame + 10, 1.1, since).found ||
                !sweep(world, blade, origin, 80 * frame + 70, 1.1, since).found ||
                sweep(world, blade, origin, 80 * frame - 20, 1.1, since).found)
                fail_msg("wrong with %s %g, in frame %d", looks[l].name, looks[l].value, frame);
        }
        wake_world_destroy(world);
    }
}

static void a_target_is_hit_once_at_any_frame_rate(void **state) {
    const double rates[] = {15, 60, 144, 1000};
    for (int r = 0; r < COUNT(rates); r++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_effect blade = wake_create(world, WAKE_BLADE);
        int hits = 0;
        for (int frame = 0; frame < rates[r] / 3; frame++) {
            double since = wake_world_time(world);
            pose(world, blade, origin, 900 * frame / rates[r], 1 / rates[r]);
            hits += sweep(world, blade, origin, 103.05, 1, since).found;
        }
        assert_int_equal(hits, 1);
        wake_world_destroy(world);
    }
}

static void a_swing_that_gathers_speed_leaves_no_gap_between_frames(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect blade = wake_create(world, WAKE_BLADE);
    pose(world, blade, origin, 0, 0);
    for (int frame = 1; frame <= 12; frame++) { // several frames to each stored point
        double since = wake_world_time(world);
        pose(world, blade, origin, 2 * frame * frame, 1.0 / 500);
        assert_true(
            sweep(world, blade, origin, 2 * (frame - 1) * (frame - 1) + 0.1, 1, since).found);
    }
    const double since = wake_world_time(world);
    pose(world, blade, origin, 350, 0.1);
    assert_ok(wake_world_shift(world, vec(100, 0, 0)));
    assert_near(sweep(world, blade, vec(100, 0, 0), 319, 1, since).age, 0.05, 0.002);
    wake_world_destroy(world);
}

static void a_blade_at_rest_hits_only_what_is_on_it(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect blade = wake_create(world, WAKE_BLADE);
    assert_false(sweep(world, blade, origin, 0, 0, 0).found);
    for (int frame = 0; frame < 100; frame++)
        pose(world, blade, origin, 30, 0.02);
    assert_true(sweep(world, blade, origin, 30, 1, 1.98).found);
    assert_false(sweep(world, blade, origin, 31, 1, 1.98).found);
    pose(world, blade, origin, 120, 0.02);
    assert_true(sweep(world, blade, origin, 35, 1.15, 2).found);
    wake_world_destroy(world);
}

static void a_teleport_and_a_sheathed_blade_hit_nothing(void **state) {
    for (int cut = 0; cut <= 1; cut++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_effect blade = wake_create(world, WAKE_BLADE);
        pose(world, blade, origin, 0, 0.1);
        pose(world, blade, origin, 10, 0.1);
        assert_ok(cut ? wake_cut(world, blade) : wake_emit(world, blade, 0));
        pose(world, blade, origin, 90, 0.1);
        assert_false(sweep(world, blade, origin, 50, 1, 0.2).found);
        assert_int_equal(sweep(world, blade, origin, 90, 1, 0.2).found, cut);
        wake_world_destroy(world);
    }
}

static void a_blade_in_a_moving_frame_hits_in_the_world(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect blade = wake_create(world, WAKE_BLADE);
    const wake_transform frame = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {50, 0, 0}};
    assert_ok(wake_set_frame(world, blade, &frame));
    pose(world, blade, origin, 0, 0.1);
    pose(world, blade, origin, 60, 0.1);
    assert_true(sweep(world, blade, frame.origin, 120, 1, 0.1).found);
    assert_false(sweep(world, blade, origin, 60, 1, 0.1).found);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swing_through_a_thin_target_between_frames_hits_it),
        cmocka_unit_test(the_hit_says_where_and_how_long_ago),
        cmocka_unit_test(the_look_does_not_change_what_is_hit),
        cmocka_unit_test(a_target_is_hit_once_at_any_frame_rate),
        cmocka_unit_test(a_swing_that_gathers_speed_leaves_no_gap_between_frames),
        cmocka_unit_test(a_blade_at_rest_hits_only_what_is_on_it),
        cmocka_unit_test(a_teleport_and_a_sheathed_blade_hit_nothing),
        cmocka_unit_test(a_blade_in_a_moving_frame_hits_in_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
