// When memory is taken, how much, and what happens when it is refused.

#include "scenery.h"

static rig open_counted(counting_allocator *allocator) {
    wake_world_def def = counted_world_def(allocator);
    return open_rig_with(WAKE_3D, &def);
}

static void a_steady_frame_allocates_nothing(void **state) {
    const char *const looks[] = {"",           "join=round cap=round",
                                 "dash=true",  "smoothing=0.001",
                                 "shape=tube", "glowWidth=3",
                                 "drift=0,1",  "textureMode=tile textureRect=0,0,0.5,1"};
    counting_allocator allocator = {0};
    rig r = open_counted(&allocator);
    wake_effect effects[2 * COUNT(looks)];
    for (int i = 0; i < COUNT(effects); i++)
        effects[i] = add(r, i % 2 ? WAKE_BLADE : WAKE_TRAIL, looks[i / 2]);
    wake_points extra = wake_points_of(POINTS({0}, {1}, {1, 1}));
    wake_effect line = add(r, WAKE_LINE, "");
    size_t warm = 0;
    for (int frame = 0; frame < 400; frame++) {
        float x = (float)cos(frame * PI / 25), y = (float)sin(frame * PI / 25);
        for (int i = 0; i < COUNT(effects); i++) {
            assert_ok(wake_move(r.world, effects[i], x, y, (float)i));
            if (i % 2)
                assert_ok(wake_move_end(r.world, effects[i], 2 * x, 2 * y, (float)i));
        }
        assert_ok(wake_line_set_points(r.world, line, &extra));
        assert_ok(wake_step(r.world, 1.0 / 60));
        wake_view view = perspective_view(vec(9 * x, 9 * y, 40), vec(0, 0, 0), 60, 800, 600);
        assert_ok(wake_build(r.world, &view, r.mesh));
        assert_ok(wake_mesh_add_line(r.world, r.mesh, NULL, &extra));
        warm = frame < 100 ? allocator.calls : warm;
    }
    assert_int_equal(allocator.calls, warm);
    close_rig(r);
    assert_int_equal(allocator.blocks, 0);
}

static void a_thousand_new_trails_a_frame_allocate_nothing_once_warm(void **state) {
    counting_allocator allocator = {0};
    rig r = open_counted(&allocator);
    wake_trail_def def = wake_trail_defaults(r.world);
    def.lifetime = 0.05f;
    wake_effect trails[3][1000] = {{0}};
    size_t warm = 0;
    for (int frame = 0; frame < 30; frame++) {
        for (int i = 0; i < 1000; i++) {
            wake_effect *oldest = &trails[frame % 3][i];
            if (*oldest)
                assert_ok(wake_retire(r.world, *oldest));
            *oldest = wake_trail_create(r.world, &def);
            for (int k = 0; k < 3 && k <= frame; k++)
                assert_ok(wake_move(r.world, trails[k][i], (float)frame, (float)i, 0));
        }
        assert_ok(wake_step(r.world, 0.02));
        assert_ok(wake_build(r.world, NULL, r.mesh));
        warm = frame < 12 ? allocator.calls : warm;
    }
    assert_int_equal(allocator.calls, warm);
    assert_in_range(wake_world_count(r.world, WAKE_TRAIL), 4000, 6000);
    close_rig(r);
}

static void a_plain_trail_with_a_ring_of_64_holds_under_2500_bytes(void **state) {
    counting_allocator allocator = {0};
    rig r = open_counted(&allocator);
    size_t empty = allocator.bytes, most = 0;
    wake_trail_def def = wake_trail_defaults(r.world);
    def.max_points = 64;
    def.lifetime = 2;
    for (size_t count = 1; count <= 10000; count++) {
        assert_int_not_equal(wake_trail_create(r.world, &def), 0);
        if (count >= 500 && (allocator.bytes - empty) / count > most)
            most = (allocator.bytes - empty) / count;
    }
    print_message("at most %d bytes a trail\n", (int)most);
    assert_at_most((double)most, 2500);
    close_rig(r);
}

static void a_build_short_of_memory_is_drawable_and_recovers(void **state) {
    counting_allocator allocator = {0};
    scenery scene;
    open_scenery(&scene, open_counted(&allocator), 3, 30, 0.3);
    play_scenery(&scene, 30);
    rig r = scene.rig;
    built mesh = draw_flat(r);
    uint64_t whole = mesh_hash(&mesh);
    wake_status status = WAKE_ERROR_MEMORY;
    for (size_t granted = 0; status != WAKE_OK; granted++) {
        use_layout(&r, NULL);
        allocator.refuse_from = allocator.calls + granted + 1;
        status = wake_build(r.world, NULL, r.mesh);
        assert_true(status == WAKE_ERROR_MEMORY || (status == WAKE_OK && granted > 5));
        mesh = read_mesh(r.mesh);
        assert_sound(&mesh);
        allocator.refuse_from = 0;
        mesh = draw_flat(r);
        assert_int_equal(mesh_hash(&mesh), whole);
    }
    close_rig(r);
    assert_int_equal(allocator.blocks, 0);
}

static void a_step_that_cannot_grow_a_ring_changes_nothing(void **state) {
    counting_allocator allocator = {0};
    rig r = open_counted(&allocator);
    wake_effect trail = add(r, WAKE_TRAIL, "lifetime=infinite");
    allocator.refuse_from = 1;
    int frame = 0;
    for (; frame < 100000; frame++) {
        assert_ok(wake_move(r.world, trail, (float)frame, 0, 0));
        if (wake_step(r.world, 0.02) == WAKE_ERROR_MEMORY)
            break;
    }
    assert_in_range(frame, 1, 99999);
    assert_near(wake_world_time(r.world), 0.02 * frame, 1e-5);
    allocator.refuse_from = 0;
    assert_ok(wake_step(r.world, 0.02));
    assert_near(length_of(r, trail), frame, 1e-3);
    close_rig(r);
}

static void a_default_trail_of_64_points_holds_about_3_kb(void **state) {
    enum { TRAILS = 1000 };
    counting_allocator allocator = {0};
    rig r = open_counted(&allocator);
    const size_t empty = allocator.bytes;
    wake_effect trails[TRAILS];
    for (int i = 0; i < TRAILS; i++)
        trails[i] = add(r, WAKE_TRAIL, "lifetime=1.04");
    for (int frame = 0; frame < 200; frame++) {
        for (int i = 0; i < TRAILS; i++)
            assert_ok(wake_move(r.world, trails[i], (float)frame, (float)i, 0));
        assert_ok(wake_step(r.world, 1.0 / 60));
    }
    const size_t each = (allocator.bytes - empty) / TRAILS;
    print_message("%d bytes a trail\n", (int)each);
    assert_int_equal(paths_of(r, trails[0]).starts[1], 64);
    assert_at_most((double)each, 3500);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_thousand_new_trails_a_frame_allocate_nothing_once_warm),
        cmocka_unit_test(a_plain_trail_with_a_ring_of_64_holds_under_2500_bytes),
        cmocka_unit_test(a_build_short_of_memory_is_drawable_and_recovers),
        cmocka_unit_test(a_step_that_cannot_grow_a_ring_changes_nothing),
        cmocka_unit_test(a_default_trail_of_64_points_holds_about_3_kb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
