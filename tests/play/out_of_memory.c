// Each allocation fails in turn: the call says so and changes nothing, and the world carries on.

#include "stage.h"

#define MOST_CALLS 400

typedef struct run {
    counting_allocator allocator;
    wake_world *world;
    uint64_t *before; ///< the world's fingerprint ahead of each call, from a run with no failure
    int call, failures;
    wake_id ids[KINDS];
} run;

static void begin_call(run *r) {
    assert_in_range(++r->call, 0, MOST_CALLS - 1);
    if (!r->allocator.refuse_from && !r->failures)
        r->before[r->call] = fingerprint(r->world);
}

static void allow_memory(run *r, wake_status status, const char *call) {
    if (status != WAKE_ERROR_MEMORY || !r->allocator.refuse_from)
        fail_msg("%s gave %s: %s", call, wake_status_name(status), wake_world_error(r->world));
    r->allocator.refuse_from = 0;
    r->failures++;
}

static bool must_retry(run *r, wake_status status, const char *call) {
    if (status == WAKE_OK)
        return false;
    allow_memory(r, status, call);
    if (fingerprint(r->world) != r->before[r->call])
        fail_msg("%s failed, but changed the world", call);
    return true;
}

static wake_status made(const run *r, bool succeeded) {
    if (succeeded)
        return WAKE_OK;
    assert_blames(r->world, "memory");
    assert_int_equal(wake_world_error_status(r->world), WAKE_ERROR_MEMORY);
    return WAKE_ERROR_MEMORY;
}

#define CALL(status) for (begin_call(r); must_retry(r, (status), #status);)
#define MAKE(place, creation) CALL(made(r, ((place) = (creation)) != 0))

static void create_everything(run *r) {
    static const wake_vec3 corners[300] = {{0, 0, 0}, {1, 1, 0}, {2, 0, 0}};
    const wake_points points = wake_points_of(corners, COUNT(corners));
    wake_world *world = r->world;
    wake_id copy;
    for (int kind = 0; kind < KINDS; kind++)
        MAKE(r->ids[kind], wake_create(world, (wake_kind)kind));
    CALL(wake_line_set_points(world, r->ids[WAKE_LINE], &points));
    for (int i = 0; i < 4 * WAKE_STYLE; i++) {
        MAKE(copy, wake_clone(world, r->ids[i % WAKE_STYLE]));
        CALL(i % 2 ? wake_preset_apply(world, copy, "chain")
                   : wake_set_number(world, copy, "width", 1));
    }
}

// Each edit needs more memory than all before it, so that none is served from what is spare.
static void enlarge_everything(run *r) {
    static wake_sample samples[1200];
    const wake_transform frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {5, 0, 0}};
    wake_world *world = r->world;
    for (int i = 0; i < COUNT(samples); i++)
        samples[i] =
            (wake_sample){(i - COUNT(samples)) * 1e-4, vec(i / 50.0, i % 2, 0), vec(0, 0, 0)};
    CALL(wake_set_frame(world, r->ids[WAKE_LINE], &frame));
    CALL(wake_set_frame(world, r->ids[WAKE_BLADE], &frame));
    CALL(wake_set_number(world, r->ids[WAKE_BEAM], "bounces", 64));
    CALL(wake_set_number(world, r->ids[WAKE_ROPE], "segments", 100));
    CALL(wake_add_samples(world, r->ids[WAKE_TRAIL], samples, COUNT(samples)));
    CALL(wake_set_number(world, r->ids[WAKE_TRAIL], "pointWidth", 2));
    CALL(wake_set_number(world, r->ids[WAKE_TRAIL], "lifetime", 10));
    CALL(wake_set_number(world, r->ids[WAKE_GHOSTS], "capacity", 2000));
    CALL(wake_set_word(world, r->ids[WAKE_PARTICLES], "source", "hits"));
    CALL(wake_set_word(world, r->ids[WAKE_PARTICLES], "source", "owner"));
    CALL(wake_preset_apply(world, r->ids[WAKE_PARTICLES], "dust"));
    CALL(wake_set_number(world, r->ids[WAKE_PARTICLES], "rate", 1e5));
    CALL(wake_set_number(world, r->ids[WAKE_BLADE], "sampleRate", 10000));
    CALL(wake_set_word(world, r->ids[WAKE_BLADE], "lifetime", "infinite"));
    CALL(wake_set_number(world, r->ids[WAKE_LIGHTNING], "subdivisions", 6));
    for (int frame_number = 0; frame_number < 2; frame_number++) {
        for (int kind = 0; kind < KINDS; kind = next_effect(kind))
            move_to(world, r->ids[kind], vec(frame_number + 1, 3, 0));
        assert_ok(wake_move_end(world, r->ids[WAKE_BLADE], 0, (float)frame_number, 0));
        CALL(wake_step(world, frame_number ? 0.1 : 0.01));
    }
}

static wake_status build_drawable(const run *r, wake_mesh *mesh) {
    wake_view view = perspective_view(vec(0, 0, 30), vec(0, 0, 0), 60, 640, 480);
    wake_status status = wake_build(r->world, &view, mesh);
    built drawn = read_mesh(mesh);
    assert_sound(&drawn);
    return status;
}

static void draw_everything(run *r) {
    static const wake_vec3 ends[] = {{0, 0, 0}, {500, 0, 0}};
    const wake_points points = wake_points_of(ends, 2);
    wake_line_def line = wake_line_defaults(r->world);
    wake_gpu_changes changes = {sizeof changes};
    wake_mesh_def def = wake_mesh_defaults();
    wake_mesh *mesh, *gpu;
    line.style = r->ids[WAKE_STYLE];
    def.gpu_extended = 1;
    CALL(wake_set_word(r->world, line.style, "dash", "true"));
    CALL(wake_set_number(r->world, r->ids[WAKE_ROPE], "smoothing", 0.01));
    MAKE(mesh, wake_mesh_create(r->world, NULL));
    MAKE(gpu, wake_mesh_create(r->world, &def));
    CALL(build_drawable(r, mesh));
    // A mesh that has dropped something takes nothing more until it is built again.
    CALL(build_drawable(r, mesh) ? WAKE_ERROR_MEMORY
                                 : wake_mesh_add_line(r->world, mesh, &line, &points));
    CALL(wake_build(r->world, NULL, gpu));
    CALL(wake_gpu_take_changes(gpu, 0, &changes));
    assert_at_least(changes.sample_count, 1000);
    wake_mesh_destroy(mesh);
    wake_mesh_destroy(gpu);
}

static void draw_less(run *r) {
    wake_view view = perspective_view(vec(0, 0, 30), vec(0, 0, 0), 60, 640, 480);
    wake_mesh_data data = {sizeof data};
    wake_mesh *mesh;
    view.lod_pixels = 2;
    view.vertex_budget = 2000;
    MAKE(mesh, wake_mesh_create(r->world, NULL));
    CALL(wake_build(r->world, &view, mesh));
    assert_ok(wake_mesh_get_data(mesh, &data));
    assert_in_range(data.vertex_count, 1, view.vertex_budget);
    assert_at_least(data.effects_dropped, 1);
    wake_mesh_destroy(mesh);
}

static void query_and_restore(run *r) {
    const wake_capsule target = {{0, 0, 0}, {0, 1, 0}, 1};
    wake_world *world = r->world;
    wake_path_point point = {sizeof point};
    wake_paths paths = {sizeof paths};
    wake_snapshot *snapshot;
    wake_box box;
    float length;
    CALL(wake_query_paths(world, r->ids[WAKE_BEAM], &paths));
    CALL(wake_query_length(world, r->ids[WAKE_GHOSTS], &length));
    CALL(wake_query_bounds(world, r->ids[WAKE_LINE], &box));
    CALL(wake_query_point_at(world, r->ids[WAKE_LIGHTNING], 1, &point));
    CALL(wake_query_nearest(world, r->ids[WAKE_ROPE], target.a, &point));
    CALL(wake_query_sweep(world, r->ids[WAKE_BLADE], target, 0, &point));
    CALL(made(r, wake_world_hash(world) != 0));
    CALL(wake_query_touch(world, r->ids[WAKE_TRAIL], target, &point));
    MAKE(snapshot, wake_snapshot_create(world));
    CALL(wake_snapshot_take(world, snapshot));
    wake_snapshot_destroy(snapshot);

    stage larger = open_stage(WAKE_3D, NULL, STAGE_ROPES);
    snapshot = wake_snapshot_create(larger.world);
    assert_ok(wake_snapshot_take(larger.world, snapshot));
    begin_call(r);
    assert_int_equal(fingerprint(world), r->before[r->call]);
    CALL(wake_snapshot_restore(world, snapshot));
    CALL(wake_step(world, 0.01));
    wake_snapshot_destroy(snapshot);
    wake_world_destroy(larger.world);
}

static void use_every_effect(run *r) {
    create_everything(r);
    enlarge_everything(r);
    draw_everything(r);
    draw_less(r);
    query_and_restore(r);
}

// A reload or a step that runs out of memory may have done a part of its work. A retry does the
// rest.
#define CALL_UNTIL_DONE(call)                                                                      \
    for (wake_status status; (status = (call)) != WAKE_OK;)                                        \
    allow_memory(r, status, #call)

// There are enough of each that their pools must grow.
static void use_prefabs_and_clocks(run *r) {
    enum { INSTANCES = 10, COPIES = 3 };
    wake_world *world = r->world;
    wake_prefab_node node = wake_prefab_node_defaults();
    wake_prefab_layer layers[3];
    wake_prefab_def def = prefab_def_of(&node, 1, layers, 2);
    wake_prefab prefab;
    wake_effect instances[INSTANCES];
    wake_clock clock;
    node.velocity = vec(5, 0, 0);
    MAKE(r->ids[WAKE_TRAIL], wake_create(world, WAKE_TRAIL));
    MAKE(r->ids[WAKE_PARTICLES], wake_create(world, WAKE_PARTICLES));
    CALL(wake_set_number(world, r->ids[WAKE_PARTICLES], "rate", 500));
    layers[0] = wake_prefab_layer_of(0, r->ids[WAKE_TRAIL]);
    layers[1] = wake_prefab_layer_of(0, r->ids[WAKE_PARTICLES]);
    MAKE(prefab, wake_prefab_create(world, &def));
    layers[2] = wake_prefab_layer_of(0, prefab);
    MAKE(prefab, wake_prefab_create(world, &def));
    for (int i = 0; i < INSTANCES; i++) {
        MAKE(instances[i], wake_spawn(world, prefab, NULL));
        MAKE(clock, wake_clock_create(world));
        CALL(wake_set_clock(world, instances[i], clock));
        CALL(wake_clock_set_time(world, clock, i));
    }
    CALL_UNTIL_DONE(wake_step(world, 0.05));
    // A stepped instance needs a hidden clock to keep its time, and its layers must change
    // together.
    for (int i = 0; i < 12 * INSTANCES; i++) {
        MAKE(clock, wake_clock_create(world));
        assert_ok(wake_clock_set_scale(world, clock, 1 + (float)i / 256));
        CALL(wake_set_clock(world, instances[i % INSTANCES], clock));
    }
    def.layer_count = 3;
    node.count = COPIES;
    node.loop = 0.03;
    CALL_UNTIL_DONE(wake_prefab_set(world, prefab, &def));
    CALL_UNTIL_DONE(wake_step(world, 0.05));
    // Layers that a retry adds may get other slots, so hashes are compared only once they are gone.
    for (int i = 0; i < INSTANCES; i++) {
        for (int copy = 0; copy < COPIES; copy++) {
            assert_at_least(
                wake_particles_count(world, wake_instance_layer(world, instances[i], 1, copy)), 10);
            assert_int_equal(wake_kind_of(world, wake_instance_layer(world, instances[i], 2, copy)),
                             WAKE_INSTANCE);
        }
        assert_ok(wake_destroy(world, instances[i]));
    }
    assert_int_equal(wake_world_count(world, WAKE_INSTANCE), 0);
    assert_int_equal(wake_world_count(world, WAKE_TRAIL), 1);
}

static run play_run(void (*script)(run *), size_t refuse_from, uint64_t *before) {
    run played = {.allocator = {.refuse_from = refuse_from}, .before = before}, *r = &played;
    wake_world_def def = counted_world_def(&r->allocator);
    while (!(r->world = wake_world_create(WAKE_3D, &def))) {
        assert_int_equal(r->allocator.blocks, 0);
        r->allocator.refuse_from = 0;
        assert_int_equal(++r->failures, 1);
    }
    script(r);
    begin_call(r);
    assert_int_equal(fingerprint(r->world), before[r->call]);
    wake_world_destroy(r->world);
    assert_int_equal(r->allocator.blocks, 0);
    return played;
}

static void refuse_each_allocation(void (*script)(run *), size_t at_least) {
    uint64_t before[MOST_CALLS];
    const size_t allocations = play_run(script, 0, before).allocator.calls;
    print_message("%d allocations\n", (int)allocations);
    assert_at_least(allocations, at_least);
    for (size_t refused = 1; refused <= allocations; refused++)
        assert_int_equal(play_run(script, refused, before).failures, 1);
}

// Turbulence is seeded by the order of creation, so a failed clone must not count in that order.
static void clone_and_then_add_turbulence(run *r) {
    static const wake_vec3 corners[20000] = {{0, 0, 0}, {1, 1, 0}};
    const wake_points points = wake_points_of(corners, COUNT(corners));
    wake_world *world = r->world;
    wake_id line, copy, trail;
    MAKE(line, wake_create(world, WAKE_LINE));
    CALL(wake_line_set_points(world, line, &points));
    for (int i = 0; i < 3; i++)
        MAKE(copy, wake_clone(world, line));
    MAKE(trail, wake_create(world, WAKE_TRAIL));
    CALL(wake_set_number(world, trail, "turbulence", 1));
    for (int i = 0; i < 4; i++) {
        CALL(wake_move(world, trail, (float)i, 0, 0));
        CALL(wake_step(world, 0.1));
    }
}

static void a_failed_clone_does_not_change_later_effects(void **state) {
    refuse_each_allocation(clone_and_then_add_turbulence, 5);
}

static void each_allocation_can_fail_without_harm(void **state) {
    refuse_each_allocation(use_every_effect, 50);
}

static void each_allocation_for_prefabs_and_clocks_can_fail(void **state) {
    refuse_each_allocation(use_prefabs_and_clocks, 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_can_fail_without_harm),
        cmocka_unit_test(a_failed_clone_does_not_change_later_effects),
        cmocka_unit_test(each_allocation_for_prefabs_and_clocks_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
