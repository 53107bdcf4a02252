// wake_world_error_status, after the calls that return an id or a pointer and so no status.

#include "rig.h"

#define assert_fails_with(call, status)                                                            \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_int_equal(wake_world_error_status(world), status);                                  \
    } while (0)

static wake_prefab prefab_of(wake_world *world, wake_id prototype, int32_t copies) {
    wake_prefab_node node = wake_prefab_node_defaults();
    node.count = copies;
    const wake_prefab_layer layer = wake_prefab_layer_of(0, prototype);
    const wake_prefab_def def = prefab_def_of(&node, 1, &layer, 1);
    return wake_prefab_create(world, &def);
}

static void it_is_ok_until_a_call_fails_and_then_keeps_the_last_failure(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    assert_ok(wake_world_error_status(world));
    assert_int_equal(wake_destroy(world, 0), WAKE_ERROR_ID);
    assert_true(wake_create(world, WAKE_TRAIL));
    assert_ok(wake_step(world, 0.1));
    assert_int_equal(wake_world_error_status(world), WAKE_ERROR_ID);
    assert_int_equal(wake_world_error_status(NULL), WAKE_ERROR_VALUE);
    wake_world_destroy(world);
}

// No two failures in a row have the same status, so none can pass on the one before.
static void each_mistake_has_its_status(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect trail = wake_create(world, WAKE_TRAIL);
    const wake_prefab prefab = prefab_of(world, trail, 1), stale = prefab_of(world, trail, 1);
    assert_ok(wake_destroy(world, stale));
    wake_particles_def particles = wake_particles_defaults(world);
    wake_mesh_def layout = wake_mesh_defaults();
    layout.index_bytes = 3;

    assert_fails_with(wake_spawn(world, stale, NULL), WAKE_ERROR_ID);
    assert_fails_with(wake_spawn(world, trail, NULL), WAKE_ERROR_KIND);
    assert_fails_with(wake_spawn(world, prefab, &(wake_transform){.origin.x = NAN}),
                      WAKE_ERROR_VALUE);
    assert_fails_with(prefab_of(world, stale, 1), WAKE_ERROR_ID);
    assert_fails_with(prefab_of(world, trail, WAKE_MAX_PARTS), WAKE_ERROR_LIMIT);
    assert_fails_with(wake_clone(world, prefab), WAKE_ERROR_KIND);
    assert_fails_with(wake_mesh_create(world, &layout), WAKE_ERROR_VALUE);
    assert_fails_with(wake_create(world, WAKE_INSTANCE), WAKE_ERROR_KIND);
    particles.style = stale;
    assert_fails_with(wake_particles_create(world, &particles), WAKE_ERROR_ID);
    particles.rate = -1;
    assert_fails_with(wake_particles_create(world, &particles), WAKE_ERROR_VALUE);
    wake_world_destroy(world);
}

static void a_refused_allocation_gives_the_memory_status(void **state) {
    enum { PREFAB = WAKE_PREFAB, SPAWN, CLONE, MESH, SNAPSHOT, CALLS };
    for (int call = 0; call < CALLS; call++) {
        counting_allocator allocator = {0};
        const wake_world_def def = counted_world_def(&allocator);
        wake_world *world = wake_world_create(WAKE_2D, &def);
        const wake_effect trail = wake_create(world, WAKE_TRAIL);
        const wake_prefab prefab = prefab_of(world, trail, 1);
        allocator.refuse_from = 1;
        // A call can succeed until the spare room in its pool is used up.
        while (call < PREFAB    ? wake_create(world, (wake_kind)call) != 0
               : call == PREFAB ? prefab_of(world, trail, 1) != 0
               : call == SPAWN  ? wake_spawn(world, prefab, NULL) != 0
               : call == CLONE  ? wake_clone(world, trail) != 0
               : call == MESH   ? wake_mesh_create(world, NULL) != NULL
                                : wake_snapshot_create(world) != NULL)
            assert_ok(wake_world_error_status(world));
        assert_int_equal(wake_world_error_status(world), WAKE_ERROR_MEMORY);
        wake_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_ok_until_a_call_fails_and_then_keeps_the_last_failure),
        cmocka_unit_test(each_mistake_has_its_status),
        cmocka_unit_test(a_refused_allocation_gives_the_memory_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
