// Makes any sequence of calls to the core, with any arguments and with allocations that fail.

#include "api.h"

enum { MAX_CALLS = 200 };

wake_world *take_world(api_run *run) {
    return take_pointer(run->in, run->world);
}

wake_id take_id(api_run *run) {
    uint8_t choice = take_byte(run->in);
    size_t back = choice < 128 ? 0 : choice % COUNT(run->ids);
    wake_id id = run->ids[(run->id_count - 1 - back) % COUNT(run->ids)];
    return choice < 248 ? id : id ^ (wake_id)1 << take_below(run->in, 64);
}

bool remember(api_run *run, wake_id id) {
    REQUIRE(id >> 53 == 0);
    if (id)
        run->ids[run->id_count++ % COUNT(run->ids)] = id;
    return id != 0;
}

wake_points take_points(input *in, line_points *room) {
    wake_points points = wake_points_of(room->positions, take_below(in, MAX_LINE_POINTS + 1));
    int extras = take_below(in, 4);
    for (int32_t i = 0; i < points.count; i++) {
        room->positions[i] = take_vec3(in);
        room->widths[i] = extras & 1 ? take_float(in) : 1;
        float shade = extras & 2 ? take_float(in) : 1;
        room->colors[i] = (wake_rgba){shade, 1, 1, shade};
    }
    points.widths = extras & 1 ? room->widths : NULL;
    points.colors = extras & 2 ? room->colors : NULL;
    points.positions = take_pointer(in, room->positions);
    points.count = take_rarely(in) ? -1 : points.count;
    return points;
}

static void in_reverse(void *user, wake_task_fn *task, void *context, int32_t count) {
    while (count-- > 0)
        task(context, count);
}

bool same_hash(wake_world *world, uint64_t hash) {
    uint64_t now = wake_world_hash(world);
    return now == hash || now == 0 || hash == 0;
}

static api_call *take_call(input *in) {
    static api_call *const *const lists[] = {world_calls, effect_calls, mesh_calls, game_calls};
    api_call *const *list = lists[take_below(in, COUNT(lists))];
    size_t count = 0;
    while (list[count])
        count++;
    return list[take_below(in, count)];
}

static void make_calls(api_run *run) {
    for (int i = 0; i < MAX_CALLS && run->in->at < run->in->end; i++) {
        api_call *call = take_call(run->in);
        uint64_t before = wake_world_hash(run->world);
        run->memory.until_failure = take_rarely(run->in) ? 1 + take_below(run->in, 6) : 0;
        bool accepted = call(run);
        run->memory.until_failure = 0;
        REQUIRE(accepted || same_hash(run->world, before));
    }
    REQUIRE(wake_world_error(run->world) != NULL);
    check_build(run->world, &run->view);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = {data, data + size};
    api_run run = {.in = &in, .view = wake_view_defaults(640, 360)};
    wake_world_def def = budget_world_def(&run.memory);
    uint8_t choice = take_byte(&in);
    def.kernel = (wake_kernel)take_below(&in, WAKE_KERNEL_NEON + 2);
    def.parallel_for = choice & 2 ? in_reverse : NULL;
    run.memory.until_failure = take_rarely(&in) ? take_below(&in, 16) : 0;
    run.world = wake_world_create(choice & 1 ? WAKE_3D : WAKE_2D, &def);
    run.memory.until_failure = 0;
    if (run.world)
        make_calls(&run);
    // Meshes and snapshots may outlive their world.
    if (choice & 4)
        wake_world_destroy(run.world);
    wake_mesh_destroy(run.mesh);
    wake_snapshot_destroy(run.snapshot);
    if (!(choice & 4))
        wake_world_destroy(run.world);
    free_buffers(&run.buffers);
    REQUIRE(run.memory.held == 0);
    return 0;
}
