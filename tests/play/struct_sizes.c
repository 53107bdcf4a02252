// Programs built against an older or a newer header pass structs of other sizes.

#include "stage.h"

#define GUARD 0xA5

// Exactly as large as it says, so that a sanitizer sees any byte past it.
static void *sized_block(uint32_t size) {
    void *block = malloc(size);
    memset(block, GUARD, size);
    memcpy(block, &size, sizeof size);
    return block;
}

static void an_older_def_is_laid_over_todays_defaults(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    const uint32_t size = offsetof(wake_rope_def, damping);
    wake_rope_def *old = sized_block(size), now = {sizeof now};
    assert_ok(wake_def_init(world, WAKE_ROPE, old, size));
    const float length = 7;
    memcpy((char *)old + offsetof(wake_rope_def, length), &length, sizeof length);
    wake_effect rope = wake_rope_create(world, old);
    assert_ok(wake_rope_get(world, rope, &now));
    wake_rope_def expected = wake_rope_defaults(world);
    expected.length = 7;
    assert_memory_equal(&now, &expected, sizeof now);
    assert_ok(wake_rope_get(world, rope, old));
    assert_memory_equal(old, &size, sizeof size);
    free(old);
    wake_world_destroy(world);
}

static void the_extra_fields_of_a_newer_def_are_left_alone(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    struct {
        wake_beam_def known;
        uint64_t later;
    } def;
    memset(&def, GUARD, sizeof def);
    assert_ok(wake_def_init(world, WAKE_BEAM, &def, sizeof def));
    assert_int_equal(def.later, 0);
    def.known.bounces = 3;
    def.later = 12345;
    wake_effect beam = wake_beam_create(world, &def.known);
    def.known.bounces = 0;
    assert_ok(wake_beam_get(world, beam, &def.known));
    assert_true(def.known.bounces == 3 && def.known.size == sizeof def && def.later == 12345);
    wake_world_destroy(world);
}

static wake_status read_record(const stage *s, const wake_mesh *mesh, int which, void *record) {
    wake_world *world = s->world;
    switch (which) {
    case 0: return wake_beam_get_hit(world, s->ids[WAKE_BEAM], 0, record);
    case 1: return wake_rope_get_node(world, s->ids[WAKE_ROPE], 1, record);
    case 2: return wake_ghosts_get_ghost(world, s->ids[WAKE_GHOSTS], 0, record);
    case 3: return wake_query_point_at(world, s->ids[WAKE_LINE], 1, record);
    case 4: return wake_query_paths(world, s->ids[WAKE_LINE], record);
    case 5: return wake_get(world, s->ids[WAKE_LINE], "offset", record);
    case 6: return wake_field_at(WAKE_LINE, 0, record);
    case 7: return wake_preset_at(0, record);
    case 8: return wake_mesh_get_data(mesh, record);
    case 9: return wake_mesh_get_draw(mesh, 0, record);
    case 10: return wake_style_get(world, s->ids[WAKE_STYLE], record);
    default: return wake_collider_get(world, s->ids[WAKE_COLLIDER], record);
    }
}

static void records_are_written_at_the_callers_size(void **state) {
    stage s = open_stage(WAKE_3D, NULL, 0);
    wake_mesh *mesh = wake_mesh_create(s.world, NULL);
    play_frames(&s, 0, 40);
    build_mesh(s.world, NULL, mesh);
    for (int which = 0; which < 12; which++) {
        unsigned char *large = sized_block(1024), *small = sized_block(1024);
        const uint32_t sizes[] = {0, 4, 13, UINT32_MAX, 16};
        assert_ok(read_record(&s, mesh, which, large));
        assert_int_equal(large[1023], GUARD);
        for (int i = 0; i < COUNT(sizes); i++) {
            memcpy(small, &sizes[i], sizeof sizes[i]);
            assert_int_equal(read_record(&s, mesh, which, small),
                             sizes[i] == 16 ? WAKE_OK : WAKE_ERROR_VALUE);
        }
        assert_memory_equal(small + 4, large + 4, 12);
        for (int i = 16; i < 1024; i++)
            assert_int_equal(small[i], GUARD);
        free(large);
        free(small);
    }
    wake_mesh_destroy(mesh);
    wake_world_destroy(s.world);
}

static void a_def_that_was_only_zeroed_is_refused_with_advice(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_trail_def zeroed = {0};
    const wake_world_def no_size = {0};
    assert_int_equal(wake_trail_create(world, &zeroed), 0);
    assert_blames(world, "defaults");
    assert_null(wake_world_create(WAKE_2D, &no_size));
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_older_def_is_laid_over_todays_defaults),
        cmocka_unit_test(the_extra_fields_of_a_newer_def_are_left_alone),
        cmocka_unit_test(records_are_written_at_the_callers_size),
        cmocka_unit_test(a_def_that_was_only_zeroed_is_refused_with_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
