// Ropes against closed forms, at the default quality, in pixels and metres, near and far.

#include "rig.h"

typedef struct setting {
    wake_space space;
    double length;
    wake_vec3 origin;
} setting;

static const setting settings[] = {
    {WAKE_2D, 50, {0, 0, 0}},  {WAKE_2D, 200, {0, 0, 0}}, {WAKE_2D, 1000, {1e5f, -2e5f, 0}},
    {WAKE_3D, 0.5, {0, 0, 0}}, {WAKE_3D, 4, {0, 0, 0}},   {WAKE_3D, 4, {5000, 3000, -8000}},
    {WAKE_3D, 50, {0, 0, 0}},  {WAKE_3D, 100, {0, 0, 0}},
};

static double gravity_in(const setting *s) {
    return s->space == WAKE_2D ? 980 : 9.81;
}

// In 3D the rope's plane is aslant, so that every axis takes part.
static wake_vec3 place(const setting *s, double across, double down) {
    return vec_add(s->origin, s->space == WAKE_2D ? vec(across, down, 0)
                                                  : vec(0.6 * across, -down, 0.8 * across));
}

static double across_of(const setting *s, wake_vec3 point) {
    return vec_dot(vec_sub(point, s->origin),
                   s->space == WAKE_2D ? vec(1, 0, 0) : vec(0.6, 0, 0.8));
}

static wake_effect make_rope(wake_world *world, const setting *s, int segments, wake_vec3 end) {
    wake_effect rope = make_span(world, WAKE_ROPE, s->origin, end);
    set_field(world, rope, "segments", segments);
    set_field(world, rope, "length", s->length);
    return rope;
}

// The a of y = a cosh(x / a), for a chain between level pins.
static double catenary_scale(double span, double length) {
    double low = span / 100, high = span * 100;
    for (int round = 0; round < 60; round++) {
        double a = (low + high) / 2;
        *(2 * a * sinh(span / (2 * a)) > length ? &low : &high) = a;
    }
    return low;
}

// A rope is first laid as a catenary, so it starts taut and its end is then brought in.
static wake_effect settle_between_pins(wake_world *world, const setting *s, double span) {
    wake_effect rope = make_rope(world, s, 32, place(s, s->length, 0));
    set_field(world, rope, "pinEnd", 1);
    for (int frame = 0; frame <= 60; frame++) {
        move_ends(world, rope, s->origin, place(s, s->length + (span - s->length) * frame / 60, 0));
        assert_ok(wake_step(world, 1.0 / 60));
    }
    run_for(world, 30, 60);
    return rope;
}

static void a_slack_rope_settles_into_a_catenary(void **state) {
    for (const setting *s = settings; s < settings + COUNT(settings); s++) {
        wake_world *world = wake_world_create(s->space, NULL);
        const double span = 0.75 * s->length, a = catenary_scale(span, s->length);
        wake_effect rope = settle_between_pins(world, s, span);
        double worst = 0;
        for (int i = 0; i <= 32; i++) {
            double x = a * asinh((i / 32.0 - 0.5) * s->length / a);
            wake_vec3 ideal = place(s, x + span / 2, a * (cosh(span / (2 * a)) - cosh(x / a)));
            worst = fmax(worst, vec_distance(node_of(world, rope, i).position, ideal) / s->length);
        }
        double pull = gravity_in(s) / s->length * a * cosh(span / (2 * a));
        print_message("length %g: %.2f%% from the catenary, %.3f of its pull on the pin\n",
                      s->length, 100 * worst, tension_of(world, rope) / pull);
        assert_at_most(worst, 0.01);
        assert_near(tension_of(world, rope) / pull, 1, 0.05);
        wake_world_destroy(world);
    }
}

static double measure_period(wake_world *world, const setting *s, wake_effect rope) {
    double first = 0, last = 0, before = 1;
    int crossings = 0;
    while (crossings < 7) {
        assert_ok(wake_step(world, 1.0 / 60));
        assert_at_most(wake_world_time(world), 100);
        double now = across_of(s, node_of(world, rope, WAKE_ROPE_END).position);
        if ((now < 0) != (before < 0)) {
            last = wake_world_time(world) - now / (now - before) / 60;
            first = crossings++ ? first : last;
        }
        before = now;
    }
    return (last - first) / 3;
}

static void a_heavy_load_swings_with_the_pendulums_period(void **state) {
    const double angle = 0.3;
    for (const setting *s = settings; s < settings + COUNT(settings); s++) {
        wake_world *world = wake_world_create(s->space, NULL);
        wake_effect rope =
            make_rope(world, s, 32, place(s, s->length * sin(angle), s->length * cos(angle)));
        set_field(world, rope, "endMass", 80);
        set_field(world, rope, "damping", 0);
        double ideal = 2 * PI * sqrt(s->length / gravity_in(s)) * (1 + angle * angle / 16);
        double ratio = measure_period(world, s, rope) / ideal;
        print_message("length %g: %.4f of the pendulum's period\n", s->length, ratio);
        assert_near(ratio, 1, 0.02);
        wake_world_destroy(world);
    }
}

static void the_tension_at_rest_is_the_loads_weight(void **state) {
    const double rates[] = {30, 60, 144, 1000};
    for (const setting *s = settings; s < settings + COUNT(settings); s++) {
        wake_world *world = wake_world_create(s->space, NULL);
        wake_effect rope = make_rope(world, s, 32, place(s, 0.1 * s->length, s->length));
        set_field(world, rope, "endMass", 80);
        run_for(world, 20, 60);
        double worst = 0;
        for (int frame = 0; frame < 10 * COUNT(rates); frame++) {
            assert_ok(wake_step(world, 1 / rates[frame / 10]));
            worst = fmax(worst, fabs(tension_of(world, rope) / (80 * gravity_in(s)) - 1));
        }
        print_message("length %g: tension within %.2f%% of the weight\n", s->length, 100 * worst);
        assert_at_most(worst, 0.05);
        wake_world_destroy(world);
    }
}

static void a_load_dropped_from_level_passes_below_at_three_times_its_weight(void **state) {
    const setting *s = &settings[4];
    wake_world *world = wake_world_create(s->space, NULL);
    wake_effect rope = make_rope(world, s, 20, place(s, s->length, 0));
    set_field(world, rope, "endMass", 80);
    set_field(world, rope, "damping", 0);
    while (across_of(s, node_of(world, rope, WAKE_ROPE_END).position) > 0)
        assert_ok(wake_step(world, 1.0 / 60));
    assert_near(vec_length(node_of(world, rope, WAKE_ROPE_END).velocity) /
                    sqrt(2 * 9.81 * s->length),
                1, 0.02);
    assert_near(tension_of(world, rope) / (80 * 9.81), 3, 0.15);
    wake_world_destroy(world);
}

static void a_heavily_loaded_rope_swings_straight(void **state) {
    const setting *s = &settings[1];
    for (int segments = 24; segments <= 96; segments *= 4) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_effect rope = make_rope(world, s, segments, place(s, 190, 60));
        set_field(world, rope, "endMass", 70);
        set_field(world, rope, "damping", 0.05);
        run_for(world, 0.25, 60);
        for (int frame = 0; frame < 240; frame++) {
            assert_ok(wake_step(world, 1.0 / 60));
            const wake_vec3 *points = paths_of(world, rope).points;
            for (int i = 1; i < segments; i++)
                assert_at_most(distance_to_segment(points[i], points[0], points[segments]),
                               0.01 * s->length);
        }
        wake_world_destroy(world);
    }
}

static void a_hanging_rope_keeps_its_length_at_any_frame_rate(void **state) {
    const double rates[] = {1, 30, 60, 240};
    const setting *s = &settings[1];
    for (int segments = 20; segments <= 100; segments += 80) {
        for (int r = 0; r < COUNT(rates); r++) {
            wake_world *world = wake_world_create(WAKE_2D, NULL);
            wake_effect rope = make_rope(world, s, segments, place(s, 0, 200));
            for (int frame = 0; frame < 3 * rates[r]; frame++) {
                assert_ok(wake_step(world, 1 / rates[r]));
                assert_near(length_of(world, rope), 200, 2);
            }
            wake_world_destroy(world);
        }
    }
}

static void a_rope_released_level_stretches_under_three_percent(void **state) {
    for (const setting *s = settings; s < settings + COUNT(settings); s++) {
        for (int load = 0; load <= 80; load += 80) {
            wake_world *world = wake_world_create(s->space, NULL);
            wake_effect rope = make_rope(world, s, 31, place(s, s->length, 0));
            set_field(world, rope, "endMass", load);
            double peak = 0;
            for (int frame = 0; frame < 1200; frame++) {
                assert_ok(wake_step(world, 1.0 / 240));
                peak = fmax(peak, length_of(world, rope) / s->length - 1);
            }
            print_message("length %g, load %d: %.2f%% longer at the peak\n", s->length, load,
                          100 * peak);
            assert_at_most(peak, 0.03);
            wake_world_destroy(world);
        }
    }
}

static void a_swing_is_the_same_at_any_frame_rate(void **state) {
    const double rates[] = {30, 60, 144, 240, 1000};
    const setting *s = &settings[1];
    wake_vec3 first = {0, 0, 0};
    for (int r = 0; r < COUNT(rates); r++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_effect rope = make_rope(world, s, 20, place(s, 200, 0));
        run_for(world, 2, rates[r]);
        first = r ? first : node_of(world, rope, WAKE_ROPE_END).position;
        assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, first, 0.01);
        wake_world_destroy(world);
    }
}

static void a_loose_rope_falls_freely_and_smoothly_between_substeps(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = make_rope(world, &settings[1], 20, vec(200, 0, 0));
    set_field(world, rope, "pinStart", 0);
    set_field(world, rope, "damping", 0);
    run_for(world, 1, 50);
    double height = node_of(world, rope, 10).position.y;
    assert_near(height, 980 / 2.0, 2);
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(wake_step(world, 0.0005));
        assert_near(node_of(world, rope, 10).position.y - height, 980 * 0.0005, 0.01);
        height = node_of(world, rope, 10).position.y;
    }
    wake_world_destroy(world);
}

static void the_default_damping_settles_a_swing_in_half_a_minute(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = make_rope(world, &settings[1], 20, vec(200, 0, 0));
    run_for(world, 30, 60);
    assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, vec(0, 200, 0), 0.5);
    assert_at_most(vec_length(node_of(world, rope, WAKE_ROPE_END).velocity), 1);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slack_rope_settles_into_a_catenary),
        cmocka_unit_test(a_heavy_load_swings_with_the_pendulums_period),
        cmocka_unit_test(the_tension_at_rest_is_the_loads_weight),
        cmocka_unit_test(a_load_dropped_from_level_passes_below_at_three_times_its_weight),
        cmocka_unit_test(a_heavily_loaded_rope_swings_straight),
        cmocka_unit_test(a_hanging_rope_keeps_its_length_at_any_frame_rate),
        cmocka_unit_test(a_rope_released_level_stretches_under_three_percent),
        cmocka_unit_test(a_swing_is_the_same_at_any_frame_rate),
        cmocka_unit_test(a_loose_rope_falls_freely_and_smoothly_between_substeps),
        cmocka_unit_test(the_default_damping_settles_a_swing_in_half_a_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
