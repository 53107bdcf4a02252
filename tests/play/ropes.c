// What a host does to ropes: pins, cuts, reeling, pushes and edits.

#include "rig.h"

static wake_effect hanging_rope(wake_world *world) {
    return make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(0, 200, 0));
}

static wake_effect bridge(wake_world *world) {
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(150, 0, 0));
    set_field(world, rope, "length", 200);
    set_field(world, rope, "pinEnd", 1);
    return rope;
}

static void only_the_start_is_pinned_by_default(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = make_span(world, WAKE_ROPE, vec(10, 20, 0), vec(40, 60, 0));
    assert_near(length_of(world, rope), 50, 1e-3);
    run_for(world, 1, 60);
    for (int i = 0; i <= 20; i++)
        assert_int_equal(node_of(world, rope, i).pinned, i == 0);
    assert_near_point(node_of(world, rope, 0).position, vec(10, 20, 0), 0);
    wake_world_destroy(world);
}

static void a_rope_placed_by_moves_is_laid_between_them(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = wake_create(world, WAKE_ROPE);
    move_ends(world, rope, vec(5000, 0, 0), vec(5000, 100, 0));
    assert_near_point(paths_of(world, rope).points[10], vec(5000, 50, 0), 1e-3);
    assert_ok(wake_step(world, 1.0 / 60));
    assert_near(length_of(world, rope), 100, 0.5);
    assert_near_point(node_of(world, rope, 10).position, vec(5000, 50, 0), 0.5);
    wake_world_destroy(world);
}

static void pinned_ends_stay_on_their_anchors_as_they_move(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = bridge(world);
    for (int frame = 0; frame < 600; frame++) {
        wake_vec3 from = vec(2 * frame, 20 * sin(frame / 20.0), 0), to = vec(150 + 2 * frame, 0, 0);
        move_ends(world, rope, from, to);
        assert_ok(wake_step(world, 1.0 / 144));
        wake_paths paths = paths_of(world, rope);
        assert_near_point(paths.points[0], from, 0);
        assert_near_point(paths.points[20], to, 0);
        assert_near(length_of(world, rope), 200, 6);
    }
    wake_world_destroy(world);
}

static void any_node_can_be_pinned_moved_and_released(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = hanging_rope(world);
    for (int frame = 0; frame <= 60; frame++) {
        assert_ok(wake_rope_pin(world, rope, 10, vec(frame, 100 - frame, 0)));
        assert_ok(wake_step(world, 1.0 / 60));
    }
    run_for(world, 30, 30);
    assert_true(node_of(world, rope, 10).pinned);
    assert_near_point(node_of(world, rope, 10).position, vec(60, 40, 0), 0);
    assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, vec(60, 140, 0), 1);
    assert_ok(wake_rope_release(world, rope, 0));
    run_for(world, 30, 30);
    assert_near_point(node_of(world, rope, 0).position, vec(60, 140, 0), 1);
    assert_near(field_of(world, rope, "pinStart").numbers[0], 0, 0);
    assert_ok(wake_rope_release(world, rope, 10));
    run_for(world, 1, 30);
    assert_at_least(node_of(world, rope, 10).position.y, 400);
    wake_world_destroy(world);
}

static void a_released_end_keeps_the_speed_that_its_pin_had(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = bridge(world);
    set_field(world, rope, "endMass", 80);
    for (int frame = 0; frame <= 10; frame++) {
        assert_ok(wake_move_end(world, rope, (float)(150 - 5 * frame), 0, 0));
        assert_ok(wake_step(world, 1.0 / 60));
    }
    assert_ok(wake_rope_release(world, rope, WAKE_ROPE_END));
    assert_ok(wake_step(world, 1.0 / 60));
    assert_near(node_of(world, rope, WAKE_ROPE_END).velocity.x, -300, 5);
    wake_world_destroy(world);
}

static void a_severed_bridge_hangs_as_two_ropes(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_effect rope = bridge(world);
    assert_ok(wake_rope_sever(world, rope, 7));
    run_for(world, 30, 30);
    assert_int_equal(paths_of(world, rope).count, 2);
    assert_near(length_of(world, rope), 190, 1);
    assert_near_point(node_of(world, rope, 7).position, vec(0, 70, 0), 1);
    assert_near_point(node_of(world, rope, 8).position, vec(150, 120, 0), 1);
    built drawn = build_mesh(world, NULL, mesh);
    assert_int_equal(mesh_islands(&drawn), 2);
    assert_int_equal(wake_rope_sever(world, rope, WAKE_ROPE_END), WAKE_ERROR_VALUE);
    assert_ok(wake_clear(world, rope));
    assert_int_equal(paths_of(world, rope).count, 1);
    assert_near(length_of(world, rope), 200, 1);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void a_severed_load_falls_and_the_tension_goes(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = hanging_rope(world);
    set_field(world, rope, "endMass", 80);
    set_field(world, rope, "damping", 0);
    run_for(world, 1, 60);
    assert_ok(wake_rope_sever(world, rope, 3));
    run_for(world, 1, 60);
    assert_near(node_of(world, rope, WAKE_ROPE_END).position.y, 200 + 490, 3);
    assert_at_most(tension_of(world, rope), 0.01 * 80 * 980);
    wake_world_destroy(world);
}

static void a_rope_reels_its_load_in_and_out_at_the_reel_speed(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = hanging_rope(world);
    set_field(world, rope, "endMass", 80);
    set_field(world, rope, "reelSpeed", 50);
    run_for(world, 1, 60);
    set_field(world, rope, "length", 60);
    run_for(world, 2, 60);
    assert_near(node_of(world, rope, WAKE_ROPE_END).position.y, 100, 1);
    assert_near(node_of(world, rope, WAKE_ROPE_END).velocity.y, -50, 1);
    run_for(world, 2, 60);
    assert_near(length_of(world, rope), 60, 1);
    set_field(world, rope, "length", 300);
    run_for(world, 2, 60);
    assert_near(node_of(world, rope, WAKE_ROPE_END).position.y, 160, 1);
    wake_world_destroy(world);
}

static void shortening_a_rope_at_once_does_not_fling_its_load(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = hanging_rope(world);
    set_field(world, rope, "endMass", 80);
    run_for(world, 1, 60);
    set_field(world, rope, "length", 100);
    for (int frame = 0; frame < 60; frame++) {
        assert_ok(wake_step(world, 1.0 / 60));
        assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, vec(0, 100, 0), 1);
    }
    wake_world_destroy(world);
}

static void a_push_changes_the_loads_velocity_by_impulse_over_mass(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = hanging_rope(world);
    set_field(world, rope, "endMass", 80);
    set_field(world, rope, "damping", 0);
    assert_ok(wake_rope_push(world, rope, WAKE_ROPE_END, vec(80 * 300, 0, 0)));
    assert_ok(wake_rope_push(world, rope, 0, vec(1000, 0, 0)));
    assert_near(node_of(world, rope, WAKE_ROPE_END).velocity.x, 300, 0.5);
    assert_near(node_of(world, rope, 0).velocity.x, 0, 0);
    double highest = 200;
    for (int frame = 0; frame < 60; frame++) {
        assert_ok(wake_step(world, 1.0 / 60));
        highest = fmin(highest, node_of(world, rope, WAKE_ROPE_END).position.y);
    }
    assert_near(200 - highest, 300.0 * 300 / (2 * 980), 1);
    wake_world_destroy(world);
}

static void a_cut_carries_the_rope_along_with_its_start(void **state) {
    for (int dt = 0; dt <= 1; dt++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_effect rope = hanging_rope(world);
        run_for(world, 1, 60);
        assert_ok(wake_cut(world, rope));
        move_to(world, rope, vec(1000, 0, 0));
        assert_ok(wake_step(world, dt / 60.0));
        assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, vec(1000, 200, 0), 0.5);
        assert_at_most(vec_length(node_of(world, rope, WAKE_ROPE_END).velocity), 1);
        wake_world_destroy(world);
    }
}

static void changing_the_segments_keeps_the_shape(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(200, 0, 0));
    run_for(world, 0.5, 60);
    wake_rope_node middle = node_of(world, rope, 10);
    set_field(world, rope, "segments", 60);
    assert_near_point(node_of(world, rope, 30).position, middle.position, 1);
    assert_near_point(node_of(world, rope, 30).velocity, middle.velocity, 0.1);
    wake_world_destroy(world);
}

static void pins_further_apart_than_the_rope_pull_it_straight_and_still(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = bridge(world);
    for (int frame = 0; frame <= 60; frame++) {
        assert_ok(wake_move_end(world, rope, 150 + 2.5f * (float)frame, 0, 0));
        assert_ok(wake_step(world, 1.0 / 60));
    }
    run_for(world, 2, 60);
    assert_near(length_of(world, rope), 300, 0.5);
    for (int i = 0; i <= 20; i++) {
        assert_near_point(node_of(world, rope, i).position, vec(15 * i, 0, 0), 8);
        assert_at_most(vec_length(node_of(world, rope, i).velocity), 5);
    }
    wake_world_destroy(world);
}

static void a_rope_in_2d_keeps_to_the_plane_of_its_start(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 3), vec(200, 0, 3));
    set_field(world, rope, "gravity", 0, 980, 500);
    assert_ok(wake_rope_push(world, rope, 5, vec(1, 1, 9)));
    run_for(world, 1, 60);
    for (int i = 0; i <= 20; i++)
        assert_near(node_of(world, rope, i).position.z, 3, 0);
    wake_world_destroy(world);
}

static void nodes_that_the_rope_lacks_are_refused(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = hanging_rope(world);
    move_to(world, rope, vec(0, 136, 0));
    const uint64_t before = wake_world_hash(world);
    assert_int_equal(wake_rope_pin(world, rope, 21, vec(0, 0, 0)), WAKE_ERROR_VALUE);
    assert_blames(world, "node");
    assert_int_equal(wake_rope_release(world, rope, -2), WAKE_ERROR_VALUE);
    assert_int_equal(wake_rope_sever(world, rope, INT32_MAX), WAKE_ERROR_VALUE);
    assert_int_equal(wake_rope_push(world, rope, INT32_MIN, vec(0, 0, 0)), WAKE_ERROR_VALUE);
    assert_int_equal(wake_world_hash(world), before);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_start_is_pinned_by_default),
        cmocka_unit_test(a_rope_placed_by_moves_is_laid_between_them),
        cmocka_unit_test(pinned_ends_stay_on_their_anchors_as_they_move),
        cmocka_unit_test(any_node_can_be_pinned_moved_and_released),
        cmocka_unit_test(a_released_end_keeps_the_speed_that_its_pin_had),
        cmocka_unit_test(a_severed_bridge_hangs_as_two_ropes),
        cmocka_unit_test(a_severed_load_falls_and_the_tension_goes),
        cmocka_unit_test(a_rope_reels_its_load_in_and_out_at_the_reel_speed),
        cmocka_unit_test(shortening_a_rope_at_once_does_not_fling_its_load),
        cmocka_unit_test(a_push_changes_the_loads_velocity_by_impulse_over_mass),
        cmocka_unit_test(a_cut_carries_the_rope_along_with_its_start),
        cmocka_unit_test(changing_the_segments_keeps_the_shape),
        cmocka_unit_test(pins_further_apart_than_the_rope_pull_it_straight_and_still),
        cmocka_unit_test(a_rope_in_2d_keeps_to_the_plane_of_its_start),
        cmocka_unit_test(nodes_that_the_rope_lacks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
