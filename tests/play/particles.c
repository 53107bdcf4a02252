// Particles: when and where they are born, how they fly, and how they are drawn.

#include "rig.h"

enum { MOST = 4000 };
static wake_particle list[MOST];

static int list_of(wake_world *world, wake_effect particles) {
    list->size = sizeof *list;
    assert_ok(wake_particles_list(world, particles, list, MOST));
    return wake_particles_count(world, particles);
}

static wake_effect make_emitter(wake_world *world, double rate, double lifetime) {
    wake_effect particles = wake_create(world, WAKE_PARTICLES);
    set_field(world, particles, "rate", rate);
    set_field(world, particles, "lifetime", lifetime);
    move_to(world, particles, vec(0, 0, 0));
    return particles;
}

static void a_particle_flies_by_the_formula_and_leaves_its_emitter(void **state) {
    const double drags[] = {0, 1e-4, 2, 300};
    for (int i = 0; i < COUNT(drags); i++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_mesh *mesh = wake_mesh_create(world, NULL);
        wake_effect particles = make_emitter(world, 0, 5);
        set_field(world, particles, "burst", 1);
        set_field(world, particles, "direction", 3, 0, 4);
        set_field(world, particles, "spread", 0);
        set_field(world, particles, "speed", 10);
        set_field(world, particles, "gravity", 0, -9.8, 0);
        set_field(world, particles, "drag", drags[i]);
        for (int frame = 1; frame <= 12; frame++) {
            assert_ok(wake_step(world, 0.125));
            move_to(world, particles, vec(0, frame, 0));
            const double t = frame * 0.125, reach = drags[i] ? -expm1(-drags[i] * t) / drags[i] : t;
            const wake_vec3 expected = vec(6 * reach, -4.9 * t * t, 8 * reach);
            assert_int_equal(list_of(world, particles), 1);
            assert_near_point(list->position, expected, 1e-3);
            assert_near_point(list->velocity,
                              vec(6 * exp(-drags[i] * t), -9.8 * t, 8 * exp(-drags[i] * t)), 1e-3);
            const built drawn = build_mesh(world, NULL, mesh);
            const wake_box quad = mesh_extent(&drawn);
            assert_near_point(vec_scale(vec_add(quad.min, quad.max), 0.5), expected, 1e-3);
            assert_true(box_holds(bounds_of(world, particles), expected));
        }
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

static int spray_at(double frame_rate, double random) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect particles = make_emitter(world, 135, 0.7);
    set_field(world, particles, "perDistance", 10.1);
    set_field(world, particles, "speed", 3);
    set_field(world, particles, "radius", 0.5);
    set_field(world, particles, "random", random);
    set_field(world, particles, "inheritVelocity", 0.5);
    assert_ok(wake_step(world, 0));
    for (int frame = 1; frame <= 2 * frame_rate; frame++) {
        move_to(world, particles, vec(4 * frame / frame_rate, 0, 0));
        assert_ok(wake_step(world, 1 / frame_rate));
    }
    const int count = list_of(world, particles);
    wake_world_destroy(world);
    return count;
}

static void the_same_ones_are_alive_at_9_and_240_frames_a_second(void **state) {
    static wake_particle slow[MOST];
    for (int varied = 0; varied < 2; varied++) {
        const int count = spray_at(9, 0.5 * varied);
        assert_near(count, (135 + 4 * 10.1) * 0.7 * (varied ? 0.75 : 1), varied ? 9 : 1.5);
        memcpy(slow, list, sizeof slow);
        assert_int_equal(spray_at(240, 0.5 * varied), count);
        for (int i = 0; i < count; i++) {
            assert_near(list[i].age, slow[i].age, 1e-4);
            assert_near_point(list[i].position, slow[i].position, 0.01);
        }
    }
}

static void they_fill_their_cone_evenly(void **state) {
    for (int space = WAKE_2D; space <= WAKE_3D; space++) {
        wake_world *world = wake_world_create((wake_space)space, NULL);
        wake_effect particles = make_emitter(world, 0, 1);
        set_field(world, particles, "burst", MOST);
        set_field(world, particles, "direction", 0, 2, 0);
        set_field(world, particles, "spread", 60);
        set_field(world, particles, "speed", 1);
        assert_ok(wake_step(world, 0.1));
        assert_int_equal(list_of(world, particles), MOST);
        wake_vec3 mean = {0};
        for (int i = 0; i < MOST; i++) {
            assert_at_least(list[i].velocity.y, 0.5 - 1e-4);
            assert_near(vec_length(list[i].velocity), 1, 1e-4);
            mean = vec_add(mean, vec_scale(list[i].velocity, 1.0 / MOST));
        }
        // The centroid of an arc, and of a sphere's cap.
        assert_near_point(mean, vec(0, space == WAKE_2D ? sin(PI / 3) / (PI / 3) : 0.75, 0), 0.025);
        wake_world_destroy(world);
    }
}

static void a_negative_speed_starts_at_the_radius_and_flies_in(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect particles = make_emitter(world, 100, 1);
    set_field(world, particles, "radius", 2);
    set_field(world, particles, "speed", -2);
    run_for(world, 1, 30);
    for (int i = list_of(world, particles) - 1; i >= 0; i--)
        assert_near(vec_length(list[i].position), 2 - 2 * list[i].age, 1e-3);
    wake_world_destroy(world);
}

static void a_burst_comes_each_time_that_emitting_turns_on(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect particles = make_emitter(world, 0, 10);
    set_field(world, particles, "burst", 7);
    for (int round = 1; round <= 3; round++) {
        run_for(world, 0.1, 60);
        assert_int_equal(wake_particles_count(world, particles), 7 * round);
        assert_ok(wake_emit(world, particles, 0));
        assert_ok(wake_emit(world, particles, 1));
    }
    assert_ok(wake_retire(world, particles));
    run_for(world, 9, 10);
    assert_int_equal(wake_kind_of(world, particles), WAKE_PARTICLES);
    run_for(world, 2, 10);
    assert_int_equal(wake_kind_of(world, particles), WAKE_NOTHING);
    wake_world_destroy(world);
}

static void they_are_born_anywhere_on_a_path(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect beam = make_span(world, WAKE_BEAM, vec(100, 50, 0), vec(300, 50, 0));
    wake_effect particles = make_emitter(world, 1000, 1);
    set_word(world, particles, "source", "path");
    run_for(world, 0.1, 60);
    assert_int_equal(wake_particles_count(world, particles), 0);
    assert_ok(wake_particles_set_source(world, particles, beam));
    run_for(world, 1, 60);
    const int count = list_of(world, particles);
    double mean = 0;
    for (int i = 0; i < count; i++) {
        assert_near(distance_to_segment(list[i].position, vec(100, 50, 0), vec(300, 50, 0)), 0,
                    1e-3);
        mean += list[i].position.x / count;
    }
    assert_near(mean, 200, 6);
    assert_ok(wake_destroy(world, beam));
    run_for(world, 1.1, 60);
    assert_int_equal(wake_particles_count(world, particles), 0);
    wake_world_destroy(world);
}

static void each_hit_of_a_beam_sprays_along_its_normal_and_keeps_its_flare(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect beam = make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(300, 300, 0));
    wake_effect sparks = make_emitter(world, 100, 0.5), flare = make_emitter(world, 0, 1);
    assert_ok(wake_preset_apply(world, flare, "flare"));
    set_field(world, beam, "bounces", 1);
    set_field(world, sparks, "speed", 10);
    set_field(world, sparks, "spread", 0);
    for (int i = 0; i < 2; i++) {
        set_word(world, i ? sparks : flare, "source", "hits");
        assert_ok(wake_particles_set_source(world, i ? sparks : flare, beam));
    }
    run_for(world, 1, 60);
    assert_int_equal(wake_particles_count(world, sparks) + wake_particles_count(world, flare), 0);

    wake_collider floor = make_plane(world, vec(0, 100, 0), vec(0, -1, 0));
    set_field(world, floor, "reflects", 1);
    make_plane(world, vec(150, 0, 0), vec(-1, 0, 0));
    run_for(world, 1, 60);
    assert_int_equal(list_of(world, sparks), 2 * 50);
    for (int i = 0; i < 100; i++)
        assert_near_point(
            list[i].position,
            i % 2 ? vec(150 - 10 * list[i].age, 50, 0) : vec(100, 100 - 10 * list[i].age, 0), 0.01);
    move_to(world, floor, vec(0, 90, 0));
    run_for(world, 0.1, 60);
    assert_int_equal(list_of(world, flare), 2);
    assert_near_point(list[0].position, vec(90, 90, 0), 0.01);
    assert_near_point(list[1].position, vec(150, 30, 0), 0.01);
    assert_ok(wake_emit(world, beam, 0));
    run_for(world, 0.1, 60);
    assert_int_equal(wake_particles_count(world, flare), 0);
    wake_world_destroy(world);
}

static void a_quad_is_stretched_along_its_velocity(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_effect particles = make_emitter(world, 0, 1);
    set_field(world, particles, "burst", 1);
    set_field(world, particles, "direction", 0, 1, 0);
    set_field(world, particles, "spread", 0);
    set_field(world, particles, "speed", 200);
    set_field(world, particles, "stretch", 0.1);
    set_field(world, particles, "widthHead", 8);
    set_field(world, particles, "widthTail", 0);
    assert_ok(wake_step(world, 0.25));
    const built drawn = build_mesh(world, NULL, mesh);
    const wake_box quad = mesh_extent(&drawn);
    assert_near_point(vec_sub(quad.max, quad.min), vec(6, 6 + 20, 0), 1e-3);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void at_capacity_the_oldest_give_way(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect particles = make_emitter(world, 1e5, 3600);
    set_field(world, particles, "capacity", 10);
    assert_ok(wake_step(world, 3000));
    assert_int_equal(list_of(world, particles), 10);
    assert_at_most(list->age, 1.1e-4);
    assert_int_equal(wake_set_number(world, particles, "capacity", WAKE_MAX_PARTICLES + 1),
                     WAKE_ERROR_VALUE);
    assert_blames(world, "capacity");
    wake_world_destroy(world);
}

static void a_def_makes_them_and_changes_those_in_flight(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_particles_def def = wake_particles_defaults(world);
    assert_true(def.emitting && def.capacity == WAKE_AUTO && def.lifetime == 0.5f);
    def.burst = 3;
    def.speed = 100;
    def.spread = 0;
    const wake_effect particles = wake_particles_create(world, &def);
    move_to(world, particles, vec(0, 0, 0));
    assert_ok(wake_step(world, 0.25));
    assert_int_equal(list_of(world, particles), 3);
    assert_near_point(list[2].position, vec(25, 0, 0), 1e-3);

    def.gravity = vec(0, 64, 0);
    def.capacity = 2;
    assert_ok(wake_particles_set(world, particles, &def));
    assert_int_equal(list_of(world, particles), 2);
    assert_near_point(list[1].position, vec(25, 2, 0), 1e-3);

    def.spread = 181;
    assert_int_equal(wake_particles_set(world, particles, &def), WAKE_ERROR_VALUE);
    assert_blames(world, "spread");
    assert_ok(wake_particles_get(world, particles, &def));
    assert_true(def.spread == 0 && def.capacity == 2);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_particle_flies_by_the_formula_and_leaves_its_emitter),
        cmocka_unit_test(the_same_ones_are_alive_at_9_and_240_frames_a_second),
        cmocka_unit_test(they_fill_their_cone_evenly),
        cmocka_unit_test(a_negative_speed_starts_at_the_radius_and_flies_in),
        cmocka_unit_test(a_burst_comes_each_time_that_emitting_turns_on),
        cmocka_unit_test(they_are_born_anywhere_on_a_path),
        cmocka_unit_test(each_hit_of_a_beam_sprays_along_its_normal_and_keeps_its_flare),
        cmocka_unit_test(a_quad_is_stretched_along_its_velocity),
        cmocka_unit_test(at_capacity_the_oldest_give_way),
        cmocka_unit_test(a_def_makes_them_and_changes_those_in_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
