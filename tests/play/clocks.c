// Clocks: hit-stop, slow motion and pauses within one world.

#include "rig.h"

static const wake_kind kinds[] = {WAKE_TRAIL,     WAKE_BLADE, WAKE_LINE,   WAKE_BEAM,
                                  WAKE_LIGHTNING, WAKE_ROPE,  WAKE_GHOSTS, WAKE_PARTICLES};

// With all that depends on time turned on.
static wake_effect make_lively(wake_world *world, wake_kind kind, int layer) {
    wake_effect effect = wake_create(world, kind);
    set_field(world, effect, "layer", layer);
    set_word(world, effect, "texture", "fire");
    set_field(world, effect, "scroll", 1.3);
    set_word(world, effect, "noise", "clouds");
    set_field(world, effect, "noiseScroll", 0.7, 0.2);
    if (kind == WAKE_TRAIL || kind == WAKE_BLADE) {
        set_field(world, effect, "turbulence", 30);
        set_field(world, effect, "drift", 0, -20);
        set_field(world, effect, "wind", 15, 0);
    } else if (kind == WAKE_LINE) {
        const wake_points points = wake_points_of((wake_vec3[]){{0, 0, 0}, {90, 20, 0}}, 2);
        assert_ok(wake_line_set_points(world, effect, &points));
        set_field(world, effect, "dash", 8, 5);
        set_field(world, effect, "dashSpeed", 31);
    } else if (kind == WAKE_PARTICLES) {
        set_field(world, effect, "rate", 90);
        set_field(world, effect, "speed", 50);
    } else if (kind != WAKE_GHOSTS) {
        set_field(world, effect, "to", 200, 0);
    }
    return effect;
}

// Of the vertices and the noise of one layer.
static uint64_t look_of(wake_world *world, int layer) {
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_view view = wake_view_defaults(800, 600);
    view.cull = 0;
    view.layer_mask = (uint64_t)1 << layer;
    const built drawn = build_mesh(world, &view, mesh);
    assert_true(drawn.data.index_count > 0 && drawn.data.material_count == 1);
    const uint64_t hash =
        mesh_hash(&drawn) + (uint64_t)(1e7 * fabsf(drawn.data.materials->noise_offset.x));
    wake_mesh_destroy(mesh);
    return hash;
}

static void circle(wake_world *world, wake_effect effect, int frame) {
    move_to(world, effect, vec(50 * cos(frame / 9.0), 50 * sin(frame / 9.0), 0));
}

static void a_frozen_effect_keeps_its_exact_vertices_while_its_neighbours_move(void **state) {
    for (int k = 0; k < COUNT(kinds); k++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        const wake_effect frozen = make_lively(world, kinds[k], 0),
                          free = make_lively(world, kinds[k], 1);
        const wake_clock clock = wake_clock_create(world);
        assert_ok(wake_clock_set_scale(world, clock, 0));
        for (int frame = 0; frame < 20; frame++) {
            circle(world, frozen, frame);
            circle(world, free, frame);
            assert_ok(wake_step(world, 1.0 / 60));
        }
        const uint64_t still = look_of(world, 0);
        assert_ok(wake_set_clock(world, frozen, clock));
        for (int frame = 0; frame < 9; frame++) {
            const uint64_t before = look_of(world, 1);
            assert_ok(wake_step(world, 1.0 / 60));
            assert_true(look_of(world, 0) == still && look_of(world, 1) != before);
        }
        assert_ok(wake_set_clock(world, frozen, 0));
        assert_true(look_of(world, 0) == still);
        assert_ok(wake_step(world, 1.0 / 60));
        assert_true(look_of(world, 0) != still);
        wake_world_destroy(world);
    }
}

static void a_scaled_clock_is_a_world_with_scaled_steps(void **state) {
    const float scales[] = {1, 0.25f, 0, 0, 2, 0.5f};
    for (int k = 0; k < COUNT(kinds); k++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL),
                   *alone = wake_world_create(WAKE_2D, NULL);
        const wake_effect effect = make_lively(world, kinds[k], 0),
                          twin = make_lively(alone, kinds[k], 0);
        const wake_clock clock = wake_clock_create(world);
        assert_ok(wake_set_clock(world, effect, clock));
        for (int frame = 0; frame < 60; frame++) {
            const float scale = scales[frame / 10];
            assert_ok(wake_clock_set_scale(world, clock, scale));
            circle(world, effect, frame);
            circle(alone, twin, frame);
            assert_ok(wake_step(world, 1.0 / 60));
            assert_ok(wake_step(alone, scale / 60.0));
            assert_true(frame < 5 || look_of(world, 0) == look_of(alone, 0));
        }
        assert_near(wake_clock_time(world, clock), 3.75 / 6, 1e-5);
        assert_near(wake_world_time(world), 1, 1e-5);
        wake_world_destroy(world);
        wake_world_destroy(alone);
    }
}

static void effects_on_different_clocks_share_a_draw(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect first = make_lively(world, WAKE_LINE, 0);
    const wake_clock clock = wake_clock_create(world);
    assert_ok(wake_clock_set_scale(world, clock, 0.5f));
    for (int i = 0; i < 9; i++)
        assert_ok(wake_set_clock(world, wake_clone(world, first), i % 2 ? 0 : clock));
    run_for(world, 0.5, 60);
    wake_mesh_def def = wake_mesh_defaults();
    def.detail = (wake_attribute){1, 0};
    def.material = (wake_attribute){2, 0};
    def.strides[1] = sizeof(wake_vertex_detail);
    def.strides[2] = sizeof(wake_vertex_material);
    wake_mesh *mesh = wake_mesh_create(world, &def), *plain = wake_mesh_create(world, NULL);
    const built drawn = build_mesh(world, NULL, mesh);
    assert_int_equal(drawn.data.draw_count, 1);
    assert_int_equal(drawn.data.material_count, 2);
    assert_near(
        fabsf(drawn.data.materials[1].noise_offset.x - drawn.data.materials[0].noise_offset.x),
        0.7 * 0.25, 1e-4);
    // With no row in the vertices, each time needs a draw of its own.
    assert_int_equal(build_mesh(world, NULL, plain).data.draw_count, 10);
    wake_mesh_destroy(mesh);
    wake_mesh_destroy(plain);
    wake_world_destroy(world);
}

static void ages_outlast_a_change_of_time_and_the_clock_itself(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect trail = wake_create(world, WAKE_TRAIL);
    const wake_clock clock = wake_clock_create(world);
    assert_ok(wake_set_clock(world, trail, clock));
    set_field(world, trail, "lifetime", 1);
    for (int frame = 0; frame <= 10; frame++) {
        move_to(world, trail, vec(10 * frame, 0, 0));
        assert_ok(wake_step(world, 0.01));
    }
    assert_ok(wake_clock_set_time(world, clock, 5000));
    assert_ok(wake_clock_set_time(world, 0, 77));
    assert_near(point_along(world, trail, 100).age, 0.1, 1e-5);
    assert_true(wake_clock_of(world, trail) == clock);
    assert_ok(wake_clock_set_scale(world, clock, 0));
    assert_ok(wake_destroy(world, clock));
    assert_ok(wake_step(world, 0.2));
    assert_near(point_along(world, trail, 100).age, 0.3, 1e-5);
    assert_true(wake_clock_of(world, trail) == 0 && wake_world_count(world, WAKE_CLOCK) == 0);
    assert_near(wake_world_time(world), 77.2, 1e-5);
    wake_world_destroy(world);
}

static void a_slowed_blade_is_swept_since_a_time_of_the_world(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect blade = wake_create(world, WAKE_BLADE);
    const wake_clock clock = wake_clock_create(world);
    assert_ok(wake_clock_set_scale(world, clock, 0.1f));
    assert_ok(wake_set_clock(world, blade, clock));
    for (int frame = 0; frame < 50; frame++) {
        const double since = wake_world_time(world);
        move_ends(world, blade, vec(10 * frame, 0, 0), vec(10 * frame, 50, 0));
        assert_ok(wake_step(world, 1.0 / 60));
        wake_path_point hit = {sizeof hit};
        assert_ok(wake_query_sweep(world, blade, (wake_capsule){{305, 20, 0}, {305, 20, 0}, 1},
                                   since, &hit));
        assert_int_equal(hit.found, frame == 31);
    }
    wake_world_destroy(world);
}

static void changing_clocks_for_ever_takes_no_more_memory(void **state) {
    counting_allocator memory = {0};
    const wake_world_def def = counted_world_def(&memory);
    wake_world *world = wake_world_create(WAKE_2D, &def);
    const wake_effect bolt = make_lively(world, WAKE_LIGHTNING, 0);
    const wake_clock clock = wake_clock_create(world);
    assert_ok(wake_clock_set_scale(world, clock, 0.3f));
    size_t calls = 0;
    for (int frame = 0; frame < 2 * WAKE_MAX_CLOCKS; frame++) {
        calls = frame == 9 ? memory.calls : calls;
        assert_ok(wake_set_clock(world, bolt, frame % 2 ? clock : 0));
        assert_ok(wake_step(world, 0.01));
    }
    assert_int_equal(memory.calls, calls);
    wake_world_destroy(world);
}

static void bad_clocks_are_refused(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect trail = wake_create(world, WAKE_TRAIL);
    const wake_clock clock = wake_create(world, WAKE_CLOCK);
    assert_int_equal(wake_clock_set_scale(world, clock, -1), WAKE_ERROR_VALUE);
    assert_int_equal(wake_clock_set_scale(world, clock, NAN), WAKE_ERROR_VALUE);
    assert_blames(world, "scale");
    assert_int_equal(wake_clock_set_time(world, clock, NAN), WAKE_ERROR_VALUE);
    assert_int_equal(wake_clock_set_scale(world, trail, 1), WAKE_ERROR_KIND);
    assert_int_equal(wake_set_clock(world, clock, clock), WAKE_ERROR_KIND);
    assert_int_equal(wake_set_number(world, clock, "width", 1), WAKE_ERROR_KIND);
    assert_near(wake_clock_scale(world, clock), 1, 0);
    assert_ok(wake_clock_set_scale(world, clock, 1000));
    assert_int_equal(wake_step(world, 1e9), WAKE_ERROR_LIMIT);
    assert_near(wake_world_time(world), 0, 0);
    assert_ok(wake_destroy(world, clock));
    assert_int_equal(wake_set_clock(world, trail, clock), WAKE_ERROR_ID);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frozen_effect_keeps_its_exact_vertices_while_its_neighbours_move),
        cmocka_unit_test(a_scaled_clock_is_a_world_with_scaled_steps),
        cmocka_unit_test(effects_on_different_clocks_share_a_draw),
        cmocka_unit_test(ages_outlast_a_change_of_time_and_the_clock_itself),
        cmocka_unit_test(a_slowed_blade_is_swept_since_a_time_of_the_world),
        cmocka_unit_test(changing_clocks_for_ever_takes_no_more_memory),
        cmocka_unit_test(bad_clocks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
