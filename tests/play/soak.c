// Months of world time and millions of effects: memory stays flat, and nothing glitches at a wrap.

#include "stage.h"

#define DAY 86400.0
#define TICK_WRAP (4294967296.0 / 100000) // seconds, about half a day

typedef struct witnesses {
    wake_effect trail, blade, endless, ghosts, rope, sparks;
} witnesses;

static witnesses make_witnesses(wake_world *world) {
    witnesses w = {wake_create(world, WAKE_TRAIL),
                   wake_create(world, WAKE_BLADE),
                   wake_create(world, WAKE_TRAIL),
                   wake_create(world, WAKE_GHOSTS),
                   make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(0, 200, 0)),
                   wake_create(world, WAKE_PARTICLES)};
    const wake_clock slow = wake_clock_create(world);
    const wake_sample ancient[] = {{-1, {0, 0, 0}, {0, 0, 0}}, {0, {30, 40, 0}, {0, 0, 0}}};
    set_word(world, w.endless, "lifetime", "infinite");
    assert_ok(wake_add_samples(world, w.endless, ancient, 2));
    set_field(world, w.blade, "lifetime", 0.5);
    set_field(world, w.sparks, "rate", 100);
    set_field(world, w.sparks, "lifetime", 0.25);
    set_field(world, w.sparks, "random", 0);
    move_to(world, w.sparks, vec(0, 0, 0));
    // At half speed, its own ticks wrap at every second wrap of the world's.
    assert_ok(wake_clock_set_scale(world, slow, 0.5f));
    assert_ok(wake_set_clock(world, w.sparks, slow));
    return w;
}

// Two seconds at speed 100, checked in each frame of the second.
static void watch(wake_world *world, const witnesses *w, wake_mesh *mesh) {
    const double start = wake_world_time(world);
    const wake_effect movers[] = {w->trail, w->blade, w->ghosts};
    for (int i = 0; i < COUNT(movers); i++)
        assert_ok(wake_cut(world, movers[i]));
    for (int frame = 1; frame <= 100; frame++) {
        move_to(world, w->trail, vec(2 * frame, 0, 0));
        move_to(world, w->ghosts, vec(2 * frame, 0, 0));
        move_ends(world, w->blade, vec(2 * frame, 0, 0), vec(2 * frame, 10, 0));
        assert_ok(wake_step(world, 0.02));
        if (frame < 30)
            continue;
        assert_near(length_of(world, w->trail), 50, 0.01);
        assert_near(length_of(world, w->blade), 50, 0.01);
        assert_near(length_of(world, w->endless), 50, 1e-4);
        assert_near(length_of(world, w->rope), 200, 2);
        assert_near(length_of(world, w->ghosts), 36, 0.01);
        assert_near(point_along(world, w->trail, 25).age, 0.25, 1e-4);
        assert_at_least(point_along(world, w->endless, 25).age, fmin(start, 3600));
        assert_near(wake_particles_count(world, w->sparks), 25, 1);
        build_mesh(world, NULL, mesh);
    }
}

static void create_and_retire(wake_world *world, const wake_effect *patterns, int count) {
    wake_effect batch[100];
    for (int done = 0; done < count; done += COUNT(batch)) {
        for (int i = 0; i < COUNT(batch); i++)
            move_to(world, batch[i] = wake_clone(world, patterns[i < 14 ? i % 7 : 0]),
                    vec(i, 0, 0));
        assert_ok(wake_step(world, 0.001));
        for (int i = 0; i < COUNT(batch); i++)
            move_to(world, batch[i], vec(i, 5, 0));
        assert_ok(wake_step(world, 0.001));
        for (int i = 0; i < COUNT(batch); i++)
            assert_ok(wake_retire(world, batch[i]));
    }
    run_for(world, 1, 4);
}

static void sixty_days_and_ten_million_effects_leave_no_trace(void **state) {
    counting_allocator allocator = {0};
    wake_world_def def = counted_world_def(&allocator);
    wake_world *world = wake_world_create(WAKE_2D, &def);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    const witnesses w = make_witnesses(world);
    wake_effect patterns[WAKE_GHOSTS + 1];
    for (int kind = 0; kind <= WAKE_GHOSTS; kind++) {
        patterns[kind] = wake_create(world, (wake_kind)kind);
        if (wake_field_find((wake_kind)kind, "lifetime") >= 0)
            set_field(world, patterns[kind], "lifetime", 0.004);
    }
    size_t warm_bytes = 0;
    // Each half turn of a 32-bit tick, where a signed or an unsigned age would go wrong.
    for (int wrap = 1; wrap <= 250; wrap++) {
        create_and_retire(world, patterns, 40000);
        assert_int_equal(wake_world_count(world, WAKE_TRAIL), 3);
        assert_int_equal(wake_world_count(world, WAKE_GHOSTS), 2);
        const int steps = wrap % 2 ? 1 : 10;
        const double wait = wrap * TICK_WRAP / 2 - 1.2 - wake_world_time(world);
        for (int i = 0; i < steps; i++)
            assert_ok(wake_step(world, wait / steps));
        assert_near(length_of(world, w.trail), 0, 0);
        watch(world, &w, mesh);
        warm_bytes = wrap <= 2 ? allocator.bytes : warm_bytes;
        assert_int_equal(allocator.bytes, warm_bytes);
    }
    print_message("%.1f days in %d bytes\n", wake_world_time(world) / DAY, (int)warm_bytes);
    assert_at_least(wake_world_time(world), 60 * DAY);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
    assert_int_equal(allocator.blocks, 0);
}

static void a_stale_id_stays_stale_when_its_slot_runs_out_of_generations(void **state) {
    counting_allocator allocator = {0};
    wake_world_def def = counted_world_def(&allocator);
    wake_world *world = wake_world_create(WAKE_2D, &def);
    const wake_effect pattern = wake_create(world, WAKE_LIGHTNING),
                      first = wake_clone(world, pattern);
    const size_t bytes = allocator.bytes;
    wake_effect bolt = first;
    for (int i = 0; i < (1 << 25) + 100; i++) {
        wake_status status = wake_destroy(world, bolt);
        bolt = wake_clone(world, pattern);
        if (status != WAKE_OK || bolt == 0 || bolt == first || bolt >> 53)
            fail_msg("a bad id after %d", i);
    }
    assert_int_equal(wake_kind_of(world, first), WAKE_NOTHING);
    assert_int_equal(wake_world_count(world, WAKE_LIGHTNING), 2);
    assert_at_most(allocator.bytes, bytes + 1024);
    wake_world_destroy(world);
}

static void an_hour_of_spawning_allocates_nothing(void **state) {
    counting_allocator allocator = {0};
    const wake_world_def def = counted_world_def(&allocator);
    stage s = open_stage(WAKE_3D, &def, 0);
    add_prefabs(&s);
    wake_mesh *mesh = wake_mesh_create(s.world, NULL);
    size_t warm_calls = 0;
    for (int frame = 0; frame < 3660 * 30; frame++) {
        const wake_effect instance = frame % 3 ? 0 : wake_spawn(s.world, s.prefab, NULL);
        if (instance) {
            set_field(s.world, instance, "power", 1 + frame % 4);
            assert_ok(wake_set_clock(s.world, instance, frame % 2 ? s.clock : 0));
        }
        assert_ok(wake_step(s.world, 1.0 / 30));
        if (frame % 29 == 0)
            assert_ok(wake_build(s.world, NULL, mesh));
        warm_calls = frame < 60 * 30 ? allocator.calls : warm_calls;
    }
    assert_int_equal(allocator.calls, warm_calls);
    assert_in_range(wake_world_count(s.world, WAKE_INSTANCE), 5, 60);
    wake_mesh_destroy(mesh);
    wake_world_destroy(s.world);
}

// Each second, one more instance starts on a new clock, and the prefab gains or loses a layer.
static void an_hour_of_reloads_clocks_and_budgets_keeps_memory_flat(void **state) {
    counting_allocator allocator = {0};
    const wake_world_def world_def = counted_world_def(&allocator);
    const stage s = open_stage(WAKE_3D, &world_def, 0);
    wake_world *world = wake_world_create(WAKE_3D, &world_def);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_view view = perspective_view(vec(0, 0, 8), vec(0, 0, 0), 60, 640, 480);
    wake_prefab_node node = wake_prefab_node_defaults();
    const wake_prefab_layer layers[] = {
        wake_prefab_layer_of(0, s.ids[WAKE_TRAIL]),
        wake_prefab_layer_of(0, wake_create(s.world, WAKE_PARTICLES)),
        wake_prefab_layer_of(0, s.ids[WAKE_LIGHTNING])};
    wake_prefab_def def = prefab_def_of(&node, 1, layers, 2);
    def.prototype_world = s.world;
    def.duration = 2;
    const wake_prefab prefab = wake_prefab_create(world, &def);
    wake_clock clock = 0;
    size_t warm_bytes = 0, drawn = 0, dropped = 0;
    node.velocity = vec(1, 0, 0);
    for (int second = 0; second < 3660; second++) {
        def.layer_count = 2 + second % 2;
        node.count = 1 + second % 3;
        assert_ok(wake_prefab_set(world, prefab, &def));
        assert_ok(clock ? wake_destroy(world, clock) : WAKE_OK);
        clock = wake_clock_create(world);
        assert_ok(wake_clock_set_scale(world, clock, 0.5f * (float)(second % 4)));
        assert_ok(wake_set_clock(world, wake_spawn(world, prefab, NULL), clock));
        run_for(world, 1, 20);
        view.lod_pixels = (float)(second % 3);
        view.vertex_budget = 20 + 30 * (uint32_t)(second % 5);
        wake_mesh_data data = {sizeof data};
        assert_ok(wake_build(world, &view, mesh));
        assert_ok(wake_mesh_get_data(mesh, &data));
        assert_at_most(data.vertex_count, view.vertex_budget);
        drawn += data.vertex_count > 0;
        dropped += data.effects_dropped;
        warm_bytes = second < 60 ? allocator.bytes : warm_bytes;
        assert_int_equal(allocator.bytes, warm_bytes);
    }
    assert_at_least(drawn, 1800);
    assert_at_least(dropped, 100);
    assert_in_range(wake_world_count(world, WAKE_INSTANCE), 1, 10);
    assert_int_equal(wake_world_count(world, WAKE_CLOCK), 1);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
    wake_world_destroy(s.world);
    assert_int_equal(allocator.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixty_days_and_ten_million_effects_leave_no_trace),
        cmocka_unit_test(a_stale_id_stays_stale_when_its_slot_runs_out_of_generations),
        cmocka_unit_test(an_hour_of_spawning_allocates_nothing),
        cmocka_unit_test(an_hour_of_reloads_clocks_and_budgets_keeps_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
