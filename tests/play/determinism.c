// The simulation gives the same bits on every kernel and processor, however ropes are grouped.

#include "stage.h"

// Peers on different machines rely on these. They change only when the simulation is meant to.
static const uint64_t pinned_hashes[] = {0xac5d572ad93bd6abu, 0xe03839cb241b684fu};

static uint64_t hash_of_play(wake_space space, const wake_world_def *def) {
    stage s = open_stage(space, def, STAGE_ROPES);
    add_prefabs(&s);
    uint64_t hash = 0;
    for (int frame = 0; frame < 120; frame += 20) {
        play_frames(&s, frame, frame + 20);
        hash = 31 * hash + wake_world_hash(s.world);
    }
    for (int i = 0; i < STAGE_ROPES; i++) {
        float tension = (float)tension_of(s.world, s.ropes[i]);
        uint32_t bits;
        memcpy(&bits, &tension, sizeof bits);
        hash = 31 * hash + bits;
    }
    wake_world_destroy(s.world);
    return hash;
}

static void every_kernel_gives_the_pinned_hash(void **state) {
    wake_world_def def = wake_world_defaults();
    int wrong = 0;
    for (int kernel = WAKE_KERNEL_SCALAR; kernel <= WAKE_KERNEL_NEON; kernel++) {
        def.kernel = (wake_kernel)kernel;
        for (int space = WAKE_2D; space <= WAKE_3D && wake_kernel_available(def.kernel); space++) {
            uint64_t hash = hash_of_play((wake_space)space, &def);
            print_message("%s, %dD: 0x%08lx%08lx\n", wake_kernel_name(def.kernel), space + 2,
                          (unsigned long)(hash >> 32), (unsigned long)(hash & UINT32_MAX));
            wrong += hash != pinned_hashes[space];
        }
    }
    assert_int_equal(wrong, 0);
}

static void a_rope_moves_the_same_whatever_ropes_are_beside_it(void **state) {
    stage alone = open_stage(WAKE_3D, NULL, 0), crowded = open_stage(WAKE_3D, NULL, STAGE_ROPES);
    play_frames(&alone, 0, 100);
    play_frames(&crowded, 0, 100);
    wake_paths expected = paths_of(alone.world, alone.ids[WAKE_ROPE]);
    assert_memory_equal(paths_of(crowded.world, crowded.ids[WAKE_ROPE]).points, expected.points,
                        (size_t)expected.starts[1] * sizeof(wake_vec3));
    wake_world_destroy(alone.world);
    wake_world_destroy(crowded.world);
}

static void run_backward(void *user, wake_task_fn *task, void *context, int32_t count) {
    *(int *)user += count;
    while (count-- > 0)
        task(context, count);
}

static void splitting_the_ropes_into_tasks_changes_nothing(void **state) {
    uint64_t hashes[2];
    int tasks = 0;
    for (int split = 0; split < 2; split++) {
        wake_world_def def = wake_world_defaults();
        def.parallel_for = split ? run_backward : NULL;
        def.parallel_user = &tasks;
        stage s = open_stage(WAKE_3D, &def, STAGE_ROPES);
        for (int i = 0; i < 200; i++)
            assert_int_not_equal(wake_clone(s.world, s.ropes[i % STAGE_ROPES]), 0);
        play_frames(&s, 0, 15);
        hashes[split] = wake_world_hash(s.world);
        wake_world_destroy(s.world);
    }
    assert_at_least(tasks, 2);
    assert_int_equal(hashes[1], hashes[0]);
}

static void asking_questions_changes_nothing(void **state) {
    stage asked = open_stage(WAKE_3D, NULL, 0), left = open_stage(WAKE_3D, NULL, 0);
    for (const stage *s = &asked; s; s = s == &asked ? &left : NULL)
        move_to(s->world, s->ids[WAKE_ROPE], vec(-1, 2, 0));
    for (int frame = 0; frame < 20; frame++) {
        node_of(asked.world, asked.ids[WAKE_ROPE], 3);
        for (int kind = 0; kind < KINDS; kind = next_effect(kind))
            bounds_of(asked.world, asked.ids[kind]);
        assert_int_equal(fingerprint(asked.world), fingerprint(left.world));
        play_frames(&asked, frame, frame + 1);
        play_frames(&left, frame, frame + 1);
    }
    wake_world_destroy(asked.world);
    wake_world_destroy(left.world);
}

static void the_hash_notices_a_small_difference_in_any_kind(void **state) {
    for (int kind = 0; kind < KINDS; kind = next_effect(kind)) {
        uint64_t hashes[2];
        for (int nudged = 0; nudged < 2; nudged++) {
            stage s = open_stage(WAKE_3D, NULL, 0);
            play_frames(&s, 0, 10);
            move_to(s.world, s.ids[kind], vec(-2, 1 + nudged * 1e-5, 0));
            assert_ok(wake_step(s.world, 0.05));
            hashes[nudged] = wake_world_hash(s.world);
            wake_world_destroy(s.world);
        }
        assert_int_not_equal(hashes[0], hashes[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_pinned_hash),
        cmocka_unit_test(a_rope_moves_the_same_whatever_ropes_are_beside_it),
        cmocka_unit_test(splitting_the_ropes_into_tasks_changes_nothing),
        cmocka_unit_test(asking_questions_changes_nothing),
        cmocka_unit_test(the_hash_notices_a_small_difference_in_any_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
