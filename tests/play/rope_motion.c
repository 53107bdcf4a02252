// Ropes among things that move: pins, winches, colliders and the host's own bodies.

#include "rig.h"

static const double frame_rates[] = {20, 30, 60, 90, 144, 240, 360};

static double jittered(generator *dice, double rate) {
    return random_between(dice, 0.97, 1.03) / rate;
}

static wake_effect hang(wake_world *world, wake_vec3 top, double length, double load) {
    wake_effect rope = make_span(world, WAKE_ROPE, top, vec_sub(top, vec(0, length, 0)));
    set_field(world, rope, "length", length);
    set_field(world, rope, "endMass", load);
    set_field(world, rope, "damping", 0);
    return rope;
}

static void a_steady_lift_reads_the_loads_weight_at_any_frame_rate(void **state) {
    enum { BY_PIN, BY_LENGTH, BY_REEL };
    for (int way = BY_PIN; way <= BY_REEL; way++) {
        double worst = 0;
        for (int r = 0; r < COUNT(frame_rates); r++) {
            wake_world *world = wake_world_create(WAKE_3D, NULL);
            wake_effect rope = hang(world, vec(0, 10, 0), 12, 80);
            generator dice = 1;
            if (way == BY_REEL) {
                set_field(world, rope, "reelSpeed", 2);
                run_for(world, 0.1, 60);
                set_field(world, rope, "length", 1);
            }
            for (double t = 0; t < 4;) {
                const double dt = jittered(&dice, frame_rates[r]);
                t += dt;
                // Gently up to speed, since a jerk would throw the load up on a slack rope.
                const double lifted = t < 1 ? t * t : 2 * t - 1;
                if (way == BY_PIN)
                    move_to(world, rope, vec(0, 10 + lifted, 0));
                if (way == BY_LENGTH)
                    set_field(world, rope, "length", 12 - lifted);
                assert_ok(wake_step(world, dt));
                if (t > 2)
                    worst = fmax(worst, fabs(tension_of(world, rope) / (80 * 9.81) - 1));
            }
            assert_near(node_of(world, rope, WAKE_ROPE_END).velocity.y, 2, 0.02);
            wake_world_destroy(world);
        }
        print_message("way %d: tension within %.1f%% of the weight\n", way, 100 * worst);
        assert_at_most(worst, 0.1);
    }
}

static void a_released_end_keeps_the_speed_that_it_was_carried_at(void **state) {
    for (int r = 0; r < COUNT(frame_rates); r++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_effect rope = hang(world, vec(0, 0, 0), 1, 0);
        generator dice = 2;
        for (double t = 0; t < 1;) {
            const double dt = jittered(&dice, frame_rates[r]);
            t += dt;
            move_to(world, rope, vec(5 * t, 0, 0));
            assert_ok(wake_step(world, dt));
            if (t > 0.2)
                assert_near(node_of(world, rope, 0).velocity.x, 5, 0.01);
        }
        wake_world_destroy(world);
    }
}

static void a_rope_on_a_vehicle_keeps_its_length(void **state) {
    for (int r = 0; r < COUNT(frame_rates); r++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_effect rope = hang(world, vec(0, 0, 0), 1, 0);
        set_field(world, rope, "damping", 0.5);
        for (int frame = 1; frame <= 12 * frame_rates[r]; frame++) {
            move_to(world, rope, vec(30 * frame / frame_rates[r], 0, 0));
            assert_ok(wake_step(world, 1 / frame_rates[r]));
        }
        assert_near(length_of(world, rope), 1, 0.005);
        assert_near(
            vec_distance(node_of(world, rope, 0).position, node_of(world, rope, 1).position), 0.05,
            0.001);
        wake_world_destroy(world);
    }
}

static double energy_of(wake_world *world, wake_effect rope, int segments, double load) {
    double energy = 0;
    for (int i = 0; i <= segments; i++) {
        const wake_rope_node node = node_of(world, rope, i);
        const double mass = (i % segments ? 1 : 0.5) / segments + (i == segments ? load : 0);
        energy += mass * (9.81 * node.position.y + vec_dot(node.velocity, node.velocity) / 2);
    }
    return energy;
}

static void an_undamped_rope_gains_no_energy(void **state) {
    const double loads[] = {0, 0.01, 0.1, 0.3, 1, 3, 7, 10, 80};
    for (int segments = 8; segments <= 32; segments *= 2) {
        for (int i = 0; i < COUNT(loads); i++) {
            wake_world *world = wake_world_create(WAKE_3D, NULL);
            wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(5, 0, 0));
            set_field(world, rope, "segments", segments);
            set_field(world, rope, "endMass", loads[i]);
            set_field(world, rope, "damping", 0);
            double most = 0;
            for (int frame = 0; frame < 1200; frame++) {
                assert_ok(wake_step(world, 1.0 / 60));
                most = fmax(most, energy_of(world, rope, segments, loads[i]));
            }
            assert_at_most(most, 0.01 * 9.81 * 5 * (0.5 + loads[i]));
            wake_world_destroy(world);
        }
    }
}

static void no_rope_falls_through_a_thin_floor(void **state) {
    for (int height = 10; height <= 200; height += 10) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        make_box(world, vec(0, 0, 0), vec(50, 0.005, 50));
        wake_effect rope =
            make_span(world, WAKE_ROPE, vec(0, height, 0), vec(2, height + height % 30 / 10.0, 0));
        set_field(world, rope, "pinStart", 0);
        set_field(world, rope, "damping", 0);
        set_field(world, rope, "endMass", height % 20);
        set_field(world, rope, "radius", height % 40 ? 0.02 : 0);
        for (int frame = 0; frame < 9 * 30; frame++) {
            assert_ok(wake_step(world, 1.0 / 30));
            for (int i = 0; i <= 20; i++)
                assert_at_least(node_of(world, rope, i).position.y, -0.005);
        }
        wake_world_destroy(world);
    }
}

// Whether the rope crosses the line that runs up from a point.
static bool passes_over(wake_world *world, wake_effect rope, wake_vec3 point) {
    const wake_paths paths = paths_of(world, rope);
    bool over = false;
    for (const wake_vec3 *p = paths.points; p + 1 < paths.points + paths.starts[1]; p++)
        if ((p[0].x < point.x) != (p[1].x < point.x))
            over ^= p[0].y + (p[1].y - p[0].y) * (point.x - p[0].x) / (p[1].x - p[0].x) < point.y;
    return over;
}

static void a_moving_collider_carries_a_rope_and_never_passes_through(void **state) {
    const double radii[] = {2, 20}, speeds[] = {300, 900, 5000}, rates[] = {15, 30, 60, 240, 1000};
    for (int n = 0; n < COUNT(radii) * COUNT(speeds) * COUNT(rates); n++) {
        const double speed = speeds[n / 2 % 3], rate = rates[n / 6];
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(300, 0, 0));
        set_field(world, rope, "pinEnd", 1);
        set_field(world, rope, "length", 380);
        set_field(world, rope, "radius", 1);
        wake_vec3 center = vec(143, 200, 0);
        wake_collider ball = make_sphere(world, center, radii[n % 2]);
        assert_ok(wake_step(world, 0));
        for (int frame = 1; center.y > -60; frame++) {
            center.y = (float)fmax(200 - speed * frame / rate, -60);
            move_to(world, ball, center);
            assert_ok(wake_step(world, 1 / rate));
            if (!passes_over(world, rope, center))
                fail_msg("radius %g at %g px/s and %g fps", radii[n % 2], speed, rate);
        }
        wake_world_destroy(world);
    }
}

static void a_collider_that_is_cut_teleports(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(0, 200, 0));
    wake_collider ball = make_sphere(world, vec(-100, 150, 0), 20);
    run_for(world, 0.1, 60);
    move_to(world, ball, vec(100, 150, 0));
    assert_ok(wake_cut(world, ball));
    run_for(world, 0.1, 60);
    assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, vec(0, 200, 0), 1);
    wake_world_destroy(world);
}

static void a_rope_rests_on_more_colliders_than_it_can_list(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    for (int i = -20; i < 120; i++)
        make_sphere(world, vec(2 * i, 30, 0), 5);
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 22, 0), vec(200, 22, 0));
    set_field(world, rope, "pinStart", 0);
    set_field(world, rope, "radius", 1);
    run_for(world, 3, 60);
    for (int i = 0; i <= 20; i++)
        assert_near(node_of(world, rope, i).position.y, 24, 0.3);
    wake_world_destroy(world);
}

// From 50 degrees, the pull at the bottom is m g (3 - 2 cos 50), and it swings as high again.
static void a_hosts_body_swings_on_the_ropes_pull(void **state) {
    const double angle = 50 * PI / 180, mass = 80;
    for (int r = 1; r < COUNT(frame_rates); r++) {
        const double dt = 1 / frame_rates[r];
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_vec3 position = vec(5 * sin(angle), -5 * cos(angle), 0), velocity = {0}, force;
        wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), position);
        double peak = 0, furthest = 0;
        for (int frame = 0; frame * dt < 20; frame++) {
            velocity.y -= (float)(9.81 * dt);
            assert_ok(
                wake_rope_pull(world, rope, position, velocity, (float)mass, (float)dt, &force));
            velocity = vec_add(velocity, vec_scale(force, dt / mass));
            position = vec_add(position, vec_scale(velocity, dt));
            assert_ok(wake_rope_pin(world, rope, WAKE_ROPE_END, position));
            assert_ok(wake_step(world, dt));
            peak = fmax(peak, vec_length(force));
            furthest = frame * dt > 15 ? fmax(furthest, position.x) : 0;
            assert_at_most(vec_length(position), 5.001);
        }
        assert_near(peak / (mass * 9.81 * (3 - 2 * cos(angle))), 1, 0.05);
        assert_near(furthest, 5 * sin(angle), 0.05);
        wake_world_destroy(world);
    }
}

static void a_tether_runs_from_the_corner_that_the_rope_is_bent_round(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    make_box(world, vec(50, 51, 0), vec(50, 50, 0));
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(200, 0, 0));
    set_field(world, rope, "radius", 1);
    for (int frame = 0; frame <= 120; frame++) {
        const double angle = frame / 120.0;
        assert_ok(wake_rope_pin(world, rope, WAKE_ROPE_END,
                                vec(100 + 100 * cos(angle), 100 * sin(angle), 0)));
        assert_ok(wake_step(world, 1.0 / 60));
    }
    wake_tether tether = {sizeof tether};
    assert_ok(wake_rope_get_tether(world, rope, &tether));
    assert_true(tether.holds);
    assert_near_point(tether.anchor, vec(100, 0, 0), 3);
    assert_near(tether.reach, 100, 3);
    assert_ok(wake_rope_sever(world, rope, 5));
    assert_ok(wake_rope_get_tether(world, rope, &tether));
    assert_false(tether.holds);
    wake_world_destroy(world);
}

static void saved_nodes_and_the_time_restore_a_swing(void **state) {
    wake_world *worlds[2];
    wake_effect ropes[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = wake_world_create(WAKE_2D, NULL);
        ropes[i] = make_span(worlds[i], WAKE_ROPE, vec(0, 0, 0), vec(200 - 50 * i, 0, 0));
    }
    assert_ok(wake_rope_pin(worlds[0], ropes[0], 4, vec(30, 10, 0)));
    assert_ok(wake_rope_sever(worlds[0], ropes[0], 17));
    run_for(worlds[0], 0.4, 70);
    assert_ok(wake_clock_set_time(worlds[1], 0, wake_clock_time(worlds[0], 0)));
    for (int i = 0; i <= 20; i++) {
        const wake_rope_node node = node_of(worlds[0], ropes[0], i);
        assert_ok(wake_rope_set_node(worlds[1], ropes[1], i, &node));
    }
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i <= 20; i++)
            assert_near_point(node_of(worlds[1], ropes[1], i).position,
                              node_of(worlds[0], ropes[0], i).position, round ? 0.05 : 0.001);
        run_for(worlds[0], 0.5, 60);
        run_for(worlds[1], 0.5, 60);
    }
    wake_world_destroy(worlds[0]);
    wake_world_destroy(worlds[1]);
}

// Damping pulls with rate * wind against gravity, so the rope leans by the ratio of the two.
static void a_rope_leans_in_the_wind(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect rope = hang(world, vec(0, 0, 0), 1, 0);
    set_field(world, rope, "damping", 2);
    set_field(world, rope, "wind", 3, 0, 0);
    run_for(world, 10, 60);
    const wake_vec3 end = node_of(world, rope, WAKE_ROPE_END).position;
    assert_near(end.x / -end.y, 2 * 3 / 9.81, 0.01);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_lift_reads_the_loads_weight_at_any_frame_rate),
        cmocka_unit_test(a_released_end_keeps_the_speed_that_it_was_carried_at),
        cmocka_unit_test(a_rope_on_a_vehicle_keeps_its_length),
        cmocka_unit_test(an_undamped_rope_gains_no_energy),
        cmocka_unit_test(no_rope_falls_through_a_thin_floor),
        cmocka_unit_test(a_moving_collider_carries_a_rope_and_never_passes_through),
        cmocka_unit_test(a_collider_that_is_cut_teleports),
        cmocka_unit_test(a_rope_rests_on_more_colliders_than_it_can_list),
        cmocka_unit_test(a_hosts_body_swings_on_the_ropes_pull),
        cmocka_unit_test(a_tether_runs_from_the_corner_that_the_rope_is_bent_round),
        cmocka_unit_test(saved_nodes_and_the_time_restore_a_swing),
        cmocka_unit_test(a_rope_leans_in_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
