// Snapshots: a world that is restored and fed the same inputs gives the same bytes.

#include "stage.h"

static void a_replay_from_a_snapshot_gives_identical_bytes(void **state) {
    for (int space = WAKE_2D; space <= WAKE_3D; space++) {
        stage s = open_stage((wake_space)space, NULL, 12);
        add_prefabs(&s);
        wake_mesh *mesh = wake_mesh_create(s.world, NULL);
        wake_snapshot *snapshot = wake_snapshot_create(s.world);
        wake_view view = perspective_view(vec(1, 2, 900), vec(0, 0, 0), 60, 640, 480);
        uint64_t first[40];
        play_frames(&s, 0, 47);
        assert_ok(wake_snapshot_take(s.world, snapshot));
        for (int replay = 0; replay < 3; replay++) {
            for (int i = 0; i < COUNT(first); i++) {
                play_frames(&s, 47 + i, 48 + i);
                built drawn = build_mesh(s.world, &view, mesh);
                uint64_t hash = mesh_hash(&drawn) ^ wake_world_hash(s.world);
                first[i] = replay ? first[i] : hash;
                assert_int_equal(hash, first[i]);
            }
            assert_int_not_equal(first[0], first[1]);
            assert_ok(wake_snapshot_restore(s.world, snapshot));
        }
        wake_snapshot_destroy(snapshot);
        wake_mesh_destroy(mesh);
        wake_world_destroy(s.world);
    }
}

static void a_restore_undoes_creation_destruction_and_edits(void **state) {
    stage s = open_stage(WAKE_3D, NULL, 2);
    wake_snapshot *snapshot = wake_snapshot_create(s.world);
    play_frames(&s, 0, 20);
    const uint64_t before = fingerprint(s.world);
    assert_ok(wake_snapshot_take(s.world, snapshot));
    wake_effect next = wake_create(s.world, WAKE_ROPE);
    set_field(s.world, s.ids[WAKE_STYLE], "color", 1, 0, 0);
    for (int kind = 0; kind < KINDS; kind++) {
        assert_ok(wake_destroy(s.world, s.ids[kind]));
        for (int i = 0; i < 20; i++)
            assert_int_not_equal(wake_create(s.world, (wake_kind)kind), 0);
    }
    assert_ok(wake_step(s.world, 1e6));
    assert_ok(wake_snapshot_restore(s.world, snapshot));
    assert_int_equal(fingerprint(s.world), before);
    for (int kind = 0; kind < KINDS; kind++)
        assert_int_equal(wake_kind_of(s.world, s.ids[kind]), kind);
    assert_int_equal(wake_kind_of(s.world, next), WAKE_NOTHING);
    assert_int_equal(wake_create(s.world, WAKE_ROPE), next);
    wake_snapshot_destroy(snapshot);
    wake_world_destroy(s.world);
}

static void a_snapshot_outlives_its_world_and_carries_on_with_every_kernel(void **state) {
    stage s = open_stage(WAKE_2D, NULL, 5);
    add_prefabs(&s);
    wake_snapshot *snapshot = wake_snapshot_create(s.world);
    play_frames(&s, 0, 20);
    assert_ok(wake_snapshot_take(s.world, snapshot));
    play_frames(&s, 20, 80);
    const uint64_t expected = wake_world_hash(s.world);
    wake_world_destroy(s.world);
    wake_world_def def = wake_world_defaults();
    for (def.kernel = WAKE_KERNEL_SCALAR; wake_kernel_name(def.kernel); def.kernel++) {
        if (!wake_kernel_available(def.kernel))
            continue;
        s.world = wake_world_create(WAKE_2D, &def);
        assert_ok(wake_snapshot_restore(s.world, snapshot));
        play_frames(&s, 20, 80);
        assert_int_equal(wake_world_hash(s.world), expected);
        wake_world_destroy(s.world);
    }
    wake_snapshot_destroy(snapshot);
}

static void an_empty_snapshot_or_one_of_another_space_is_refused(void **state) {
    wake_world *flat = wake_world_create(WAKE_2D, NULL), *solid = wake_world_create(WAKE_3D, NULL);
    wake_snapshot *snapshot = wake_snapshot_create(flat);
    assert_int_equal(wake_snapshot_restore(flat, snapshot), WAKE_ERROR_VALUE);
    assert_ok(wake_snapshot_take(flat, snapshot));
    assert_int_equal(wake_snapshot_restore(solid, snapshot), WAKE_ERROR_VALUE);
    assert_blames(solid, "space");
    wake_snapshot_destroy(snapshot);
    wake_world_destroy(flat);
    wake_world_destroy(solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_from_a_snapshot_gives_identical_bytes),
        cmocka_unit_test(a_restore_undoes_creation_destruction_and_edits),
        cmocka_unit_test(a_snapshot_outlives_its_world_and_carries_on_with_every_kernel),
        cmocka_unit_test(an_empty_snapshot_or_one_of_another_space_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
