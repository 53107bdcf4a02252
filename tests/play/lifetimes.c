// How effects begin and end, and what a world keeps of those that have gone.

#include "rig.h"

static void the_last_move_before_retiring_counts(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect trail = wake_create(world, WAKE_TRAIL),
                      sparks = wake_create(world, WAKE_PARTICLES);
    set_field(world, sparks, "perDistance", 1);
    for (int x = 0; x <= 15; x += 5) {
        move_to(world, trail, vec(fmin(x, 12), 0, 0));
        move_to(world, sparks, vec(fmin(x, 12), 0, 0));
        if (x == 15)
            assert_true(wake_retire(world, trail) == WAKE_OK &&
                        wake_retire(world, sparks) == WAKE_OK);
        assert_ok(wake_step(world, 0.02));
    }
    move_to(world, trail, vec(99, 0, 0));
    move_to(world, sparks, vec(99, 0, 0));
    assert_ok(wake_step(world, 0.02));
    assert_near_point(paths_of(world, trail).points[0], vec(12, 0, 0), 0);
    assert_int_equal(wake_particles_count(world, sparks), 12);
    wake_world_destroy(world);
}

static void a_burst_that_is_retired_at_once_still_goes_off(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect sparks = wake_create(world, WAKE_PARTICLES);
    set_field(world, sparks, "burst", 30);
    move_to(world, sparks, vec(0, 0, 0));
    assert_ok(wake_retire(world, sparks));
    run_for(world, 0.1, 60);
    assert_int_equal(wake_particles_count(world, sparks), 30);
    run_for(world, 0.5, 60);
    assert_int_equal(wake_kind_of(world, sparks), WAKE_NOTHING);
    wake_world_destroy(world);
}

static void a_blades_first_active_frame_hits(void **state) {
    const wake_capsule target = {{0.7f, 0.38f, 0}, {0.7f, 0.38f, 0}, 0.1f};
    for (int cut = 0; cut < 2; cut++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        const wake_effect blade = wake_create(world, WAKE_BLADE);
        assert_ok(wake_emit(world, blade, 0));
        move_ends(world, blade, vec(0, 0, 0), vec(1, 0, 0));
        assert_ok(wake_step(world, 1.0 / 60));
        assert_ok(wake_emit(world, blade, 1));
        assert_ok(cut ? wake_cut(world, blade) : WAKE_OK);
        move_ends(world, blade, vec(0, 0, 0), vec(cos(1), sin(1), 0));
        const double since = wake_world_time(world);
        assert_ok(wake_step(world, 1.0 / 60));
        wake_path_point hit = {sizeof hit};
        assert_ok(wake_query_sweep(world, blade, target, since, &hit));
        assert_int_equal(hit.found, !cut);
        wake_world_destroy(world);
    }
}

static void a_trail_that_never_ages_keeps_only_its_length_and_runs_out(void **state) {
    counting_allocator memory = {0};
    const wake_world_def def = counted_world_def(&memory);
    wake_world *world = wake_world_create(WAKE_2D, &def);
    const wake_effect trail = wake_create(world, WAKE_TRAIL);
    set_word(world, trail, "lifetime", "infinite");
    set_field(world, trail, "maxLength", 200);
    const size_t calls = memory.calls;
    for (int frame = 0; frame < 20000; frame++) {
        move_to(world, trail, vec(500 * cos(frame / 100.0), 500 * sin(frame / 100.0), 0));
        assert_ok(wake_step(world, 1.0 / 60));
    }
    assert_int_equal(memory.calls, calls);
    assert_near(length_of(world, trail), 200, 0.01);
    assert_ok(wake_retire(world, trail));
    run_for(world, 0.5, 60); // at 300 a second
    assert_near(length_of(world, trail), 50, 0.5);
    run_for(world, 0.2, 60);
    assert_int_equal(wake_kind_of(world, trail), WAKE_NOTHING);
    wake_world_destroy(world);
}

static void what_has_no_history_fades_out_when_retired(void **state) {
    for (wake_kind kind = WAKE_LINE; kind <= WAKE_ROPE; kind++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_mesh *mesh = wake_mesh_create(world, NULL);
        const wake_effect effect = wake_create(world, kind), sudden = wake_create(world, kind);
        const wake_points points = wake_points_of((wake_vec3[]){{0, 0, 0}, {90, 0, 0}}, 2);
        assert_ok(kind == WAKE_LINE ? wake_line_set_points(world, effect, &points)
                                    : wake_move_end(world, effect, 90, 0, 0));
        set_field(world, effect, "fadeOut", 0.4);
        set_field(world, effect, "glowWidth", 0);
        assert_ok(wake_step(world, 0.1));
        const double whole = build_mesh(world, NULL, mesh).vertices[0].color[3];
        assert_true(wake_retire(world, effect) == WAKE_OK && wake_retire(world, sudden) == WAKE_OK);
        assert_int_equal(wake_kind_of(world, sudden), WAKE_NOTHING);
        run_for(world, 0.3, 30);
        assert_ok(wake_retire(world, effect));
        assert_true(whole > 20);
        assert_near(build_mesh(world, NULL, mesh).vertices[0].color[3], whole / 4, 1);
        assert_ok(wake_step(world, 0.1));
        assert_int_equal(wake_kind_of(world, effect), WAKE_NOTHING);
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

static void a_snapshot_holds_what_is_alive_and_not_the_peak(void **state) {
    enum { PEAK = 20000 };
    static wake_effect trails[PEAK];
    counting_allocator memory = {0};
    const wake_world_def def = counted_world_def(&memory);
    wake_world *world = wake_world_create(WAKE_2D, &def);
    for (int i = 0; i < PEAK; i++)
        trails[i] = wake_create(world, WAKE_TRAIL);
    for (int i = 0; i < PEAK; i++)
        assert_ok(i % 2000 == 1999 ? WAKE_OK : wake_destroy(world, trails[i]));
    for (int frame = 0; frame < 20; frame++) {
        for (int i = 1999; i < PEAK; i += 2000)
            move_to(world, trails[i], vec(5 * frame, i, 0));
        assert_ok(wake_step(world, 0.01));
    }
    const size_t before = memory.bytes;
    wake_snapshot *snapshot = wake_snapshot_create(world);
    assert_ok(wake_snapshot_take(world, snapshot));
    assert_at_most((double)(memory.bytes - before), 100e3);

    const uint64_t hash = wake_world_hash(world);
    const wake_effect next = wake_create(world, WAKE_TRAIL);
    wake_world *other = wake_world_create(WAKE_2D, NULL);
    for (int i = 0; i < 2; i++) {
        wake_world *into = i ? other : world;
        assert_ok(wake_snapshot_restore(into, snapshot));
        assert_true(wake_world_hash(into) == hash);
        assert_near(length_of(into, trails[PEAK - 1]), 95, 0);
        assert_int_equal(wake_kind_of(into, trails[500]), WAKE_NOTHING);
        assert_int_equal(wake_kind_of(into, next), WAKE_NOTHING);
        assert_true(wake_create(into, WAKE_TRAIL) == next);
    }
    wake_snapshot_destroy(snapshot);
    wake_world_destroy(other);
    wake_world_destroy(world);
}

static void worlds_of_different_tags_refuse_each_others_ids(void **state) {
    wake_world_def def = wake_world_defaults();
    wake_world *a = wake_world_create(WAKE_2D, &def);
    def.tag = 1;
    wake_world *b = wake_world_create(WAKE_2D, &def);
    const wake_effect of_a = wake_create(a, WAKE_TRAIL), of_b = wake_create(b, WAKE_TRAIL);
    assert_int_equal(wake_destroy(b, of_a), WAKE_ERROR_ID);
    assert_blames(b, "not of this world");
    assert_int_equal(wake_destroy(a, of_b), WAKE_ERROR_ID);
    assert_true(of_b < (uint64_t)1 << 53 && wake_world_hash(a) == wake_world_hash(b));
    wake_world_destroy(a);
    wake_world_destroy(b);
}

static void the_hash_is_of_the_state_and_not_of_the_look(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    const wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(2, 0, 0));
    run_for(world, 0.5, 60);
    uint64_t hash = wake_world_hash(world);
    set_field(world, rope, "smoothing", 0.001);
    assert_true(wake_world_hash(world) == hash);
    assert_ok(wake_emit(world, rope, 0));
    hash = wake_world_hash(world);
    assert_ok(wake_rope_push(world, rope, WAKE_ROPE_END, vec(0, 0, 1)));
    assert_true(wake_world_hash(world) != hash);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_move_before_retiring_counts),
        cmocka_unit_test(a_burst_that_is_retired_at_once_still_goes_off),
        cmocka_unit_test(a_blades_first_active_frame_hits),
        cmocka_unit_test(a_trail_that_never_ages_keeps_only_its_length_and_runs_out),
        cmocka_unit_test(what_has_no_history_fades_out_when_retired),
        cmocka_unit_test(a_snapshot_holds_what_is_alive_and_not_the_peak),
        cmocka_unit_test(worlds_of_different_tags_refuse_each_others_ids),
        cmocka_unit_test(the_hash_is_of_the_state_and_not_of_the_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
