// What a frame of every kind of effect costs: draws and allocations.

#include "stage.h"

static void additive_effects_of_every_kind_make_one_draw(void **state) {
    for (int space = WAKE_2D; space <= WAKE_3D; space++) {
        stage s = open_stage((wake_space)space, NULL, 3);
        wake_mesh *mesh = wake_mesh_create(s.world, NULL);
        wake_view view = perspective_view(vec(1, 2, 900), vec(0, 0, 0), 60, 640, 480);
        for (int kind = 0; kind < KINDS; kind = next_effect(kind)) {
            set_word(s.world, s.ids[kind], "blend", "additive");
            set_word(s.world, s.ids[kind], "texture", "none");
            set_word(s.world, s.ids[kind], "profile", "flat");
            set_field(s.world, s.ids[kind], "intensity", 1);
        }
        play_frames(&s, 0, 30);
        built drawn = build_mesh(s.world, space == WAKE_3D ? &view : NULL, mesh);
        assert_int_equal(drawn.data.draw_count, 1);
        for (int kind = 0; kind < KINDS; kind = next_effect(kind)) { // each has a part in it
            uint32_t before = drawn.data.index_count;
            assert_ok(wake_destroy(s.world, s.ids[kind]));
            drawn = build_mesh(s.world, space == WAKE_3D ? &view : NULL, mesh);
            assert_at_most(drawn.data.index_count, before - 6);
        }
        wake_mesh_destroy(mesh);
        wake_world_destroy(s.world);
    }
}

static void every_kind_can_be_hidden_while_a_rope_swings_on(void **state) {
    stage hidden = open_stage(WAKE_3D, NULL, 0), shown = open_stage(WAKE_3D, NULL, 0);
    wake_mesh *mesh = wake_mesh_create(hidden.world, NULL);
    for (int kind = 0; kind < KINDS; kind = next_effect(kind))
        assert_ok(wake_emit(hidden.world, hidden.ids[kind], 0));
    play_frames(&hidden, 0, 30);
    play_frames(&shown, 0, 30);
    assert_int_equal(build_mesh(hidden.world, NULL, mesh).data.index_count, 0);
    for (int kind = 0; kind <= WAKE_GHOSTS; kind++) {
        assert_int_equal(paths_of(hidden.world, hidden.ids[kind]).count, 0);
        assert_ok(wake_emit(hidden.world, hidden.ids[kind], 1));
    }
    for (int kind = WAKE_LINE; kind <= WAKE_ROPE; kind++)
        assert_near_point(point_along(hidden.world, hidden.ids[kind], 2).position,
                          point_along(shown.world, shown.ids[kind], 2).position, 0);
    wake_mesh_destroy(mesh);
    wake_world_destroy(hidden.world);
    wake_world_destroy(shown.world);
}

static void play_whole_frame(const stage *s, int frame, wake_mesh *mesh, wake_snapshot *snapshot) {
    const wake_capsule target = {{0, 0, 0}, {1, 1, 0}, 0.5f};
    wake_path_point point = {sizeof point};
    play_frames(s, frame, frame + 1);
    assert_ok(wake_snapshot_take(s->world, snapshot));
    assert_ok(wake_snapshot_restore(s->world, snapshot));
    for (int kind = 0; kind <= WAKE_GHOSTS; kind++) {
        assert_ok(wake_query_touch(s->world, s->ids[kind], target, &point));
        assert_ok(wake_destroy(s->world, wake_clone(s->world, s->ids[kind])));
    }
    assert_ok(wake_query_sweep(s->world, s->ids[WAKE_BLADE], target, 0, &point));
    assert_ok(wake_build(s->world, NULL, mesh));
}

static void a_steady_frame_allocates_nothing(void **state) {
    counting_allocator allocator = {0};
    wake_world_def def = counted_world_def(&allocator);
    stage s = open_stage(WAKE_3D, &def, 8);
    wake_mesh *mesh = wake_mesh_create(s.world, NULL);
    wake_snapshot *snapshot = wake_snapshot_create(s.world);
    for (int frame = 0; frame < 240; frame++)
        play_whole_frame(&s, frame, mesh, snapshot);
    const size_t calls = allocator.calls;
    for (int frame = 240; frame < 480; frame++)
        play_whole_frame(&s, frame, mesh, snapshot);
    assert_int_equal(allocator.calls, calls);
    wake_snapshot_destroy(snapshot);
    wake_mesh_destroy(mesh);
    wake_world_destroy(s.world);
    assert_int_equal(allocator.blocks, 0);
}

static void changing_frames_leaves_everything_where_it_is(void **state) {
    const wake_transform train = {{0, 2, 0}, {-2, 0, 0}, {0, 0, 1}, {100, 5, 0}},
                         mirror = {{-0.6f, 0.8f, 0}, {0.8f, 0.6f, 0}, {0, 0, 1}, {-30, 9, 0}},
                         flat = {{1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {0, 0, 0}};
    const wake_kind kinds[] = {WAKE_TRAIL, WAKE_BLADE, WAKE_LINE, WAKE_GHOSTS};
    for (int k = 0; k < COUNT(kinds); k++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_mesh *mesh = wake_mesh_create(world, NULL);
        const wake_effect effect = wake_create(world, kinds[k]);
        const wake_points points = wake_points_of((wake_vec3[]){{0, 0, 0}, {90, 20, 0}}, 2);
        assert_ok(kinds[k] == WAKE_LINE ? wake_line_set_points(world, effect, &points) : WAKE_OK);
        assert_ok(wake_set_frame(world, effect, &train));
        for (int frame = 0; frame < 12; frame++) {
            move_to(world, effect, vec(9 * frame, frame * frame, 0));
            assert_ok(wake_step(world, 1.0 / 60));
        }
        const built first = build_mesh(world, NULL, mesh);
        const wake_box before = mesh_extent(&first);
        const wake_transform *const frames[] = {&mirror, NULL, &train};
        assert_int_equal(wake_change_frame(world, effect, &flat), WAKE_ERROR_VALUE);
        for (int i = 0; i < 3; i++) {
            assert_ok(wake_change_frame(world, effect, frames[i]));
            assert_ok(wake_step(world, 0));
            const built after = build_mesh(world, NULL, mesh);
            assert_near_point(mesh_extent(&after).min, before.min, 0.01);
            assert_near_point(mesh_extent(&after).max, before.max, 0.01);
        }
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(additive_effects_of_every_kind_make_one_draw),
        cmocka_unit_test(every_kind_can_be_hidden_while_a_rope_swings_on),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(changing_frames_leaves_everything_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
