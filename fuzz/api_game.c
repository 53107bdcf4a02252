// Calls on clocks, prefabs and instances.

#include "api.h"

static bool use_clock(api_run *run) {
    wake_world *world = take_world(run);
    wake_id id = take_id(run);
    switch (take_below(run->in, 4)) {
    case 0: return remember(run, wake_clock_create(world));
    case 1: return wake_clock_set_scale(world, id, take_float(run->in)) == WAKE_OK;
    case 2: return wake_clock_set_time(world, id, take_double(run->in)) == WAKE_OK;
    default: break;
    }
    const wake_clock clock = take_rarely(run->in) ? 0 : take_id(run);
    if (wake_set_clock(world, id, clock) != WAKE_OK)
        return false;
    REQUIRE(wake_clock_of(world, id) == clock);
    REQUIRE(wake_clock_scale(world, clock) >= 0 && isfinite(wake_clock_time(world, clock)));
    return true;
}

enum { MOST_PARTS = 3, KEYS = 3 };

static wake_track take_track(input *in, wake_track_key *room) {
    wake_track track = {room, take_below(in, KEYS + 1), (wake_ease)take_below(in, 4)};
    for (int32_t i = 0; i < track.count; i++) {
        room[i] =
            (wake_track_key){i ? room[i - 1].time + 0.02 * take_below(in, 8) : take_double(in)};
        room[i].value[0] = room[i].value[1] = take_double(in);
    }
    return track;
}

static int32_t take_index(input *in) {
    return take_below(in, MOST_PARTS + 1) - 1;
}

static wake_prefab_node take_node(input *in, wake_track_key *room) {
    wake_prefab_node node = wake_prefab_node_defaults();
    node.name = take_byte(in) & 1 ? "a" : NULL;
    node.path = take_track(in, room);
    if (take_byte(in) & 1)
        return node;
    node.parent = take_index(in);
    node.end_of = take_index(in);
    node.count = take_below(in, 4);
    node.delay = take_double(in);
    node.loop = take_double(in);
    node.hide_until_start = node.align = take_byte(in) & 1;
    node.spin = take_vec3(in);
    if (take_byte(in) & 1)
        return node;
    node.speed = take_double(in);
    node.velocity = take_vec3(in);
    node.drag = take_float(in);
    node.scale = node.path;
    node.vary_turn = take_vec3(in);
    node.vary_speed = node.vary_width = take_float(in);
    node.vary_delay = take_double(in);
    return node;
}

// Making a prefab and spawning it in one call lets short inputs reach a live instance.
static bool create_prefab(api_run *run, wake_prefab_def *def) {
    const wake_prefab prefab = wake_prefab_create(take_world(run), take_pointer(run->in, def));
    if (remember(run, prefab) && take_byte(run->in) & 1)
        remember(run, wake_spawn(run->world, prefab, NULL));
    return prefab != 0;
}

// Given an instance, it changes that instance's prefab.
static bool reload_prefab(api_run *run, const wake_prefab_def *def) {
    wake_instance_info info = {sizeof info, .prefab = take_id(run)};
    wake_instance_get_info(run->world, info.prefab, &info);
    const wake_status status = wake_prefab_set(take_world(run), info.prefab, def);
    return status == WAKE_OK || status == WAKE_ERROR_MEMORY;
}

static bool make_prefab(api_run *run) {
    static const char *const fields[] = {"widthScale", "emitting", "width", "power", "lifetime"};
    input *in = run->in;
    wake_track_key keys[2][MOST_PARTS][KEYS];
    wake_prefab_node nodes[MOST_PARTS];
    wake_prefab_layer layers[MOST_PARTS];
    wake_binding bindings[MOST_PARTS];
    wake_parameter power = {sizeof power, 1, "power", {1}};
    wake_prefab_def def = {sizeof def, 1 + take_below(in, MOST_PARTS), 0, 1, nodes, layers, &power};
    def.layer_count = take_below(in, MOST_PARTS + 1);
    for (int32_t i = 0; i < def.node_count; i++)
        nodes[i] = take_node(in, keys[0][i]);
    wake_world *prototypes = wake_world_create(wake_world_space(run->world), NULL);
    def.prototype_world = take_byte(in) & 1 ? prototypes : NULL;
    for (int32_t i = 0; i < def.layer_count; i++) {
        const wake_id prototype =
            def.prototype_world
                ? wake_create(prototypes, (wake_kind)take_below(in, WAKE_PARTICLES + 1))
                : take_id(run);
        const uint8_t flags = take_rarely(in) ? take_byte(in) : 0;
        layers[i] = wake_prefab_layer_of(take_below(in, (size_t)def.node_count), prototype);
        layers[i].local = flags & 1;
        layers[i].manual = flags >> 1 & 1;
        layers[i].to_node = take_rarely(in) ? take_index(in) : WAKE_UNUSED;
        layers[i].source = take_rarely(in) ? take_index(in) : WAKE_UNUSED;
        bindings[i] = (wake_binding){fields[take_below(in, COUNT(fields))], "power", .count = 1};
        bindings[i].track = take_track(in, keys[1][i]);
        layers[i].bindings = &bindings[i];
        layers[i].binding_count = take_byte(in) & 1;
    }
    def.duration = take_byte(in) & 1 ? take_double(in) : 0;
    def.step_rate = take_byte(in) & 1 ? 120 : 0;
    const bool accepted = take_byte(in) & 1 ? create_prefab(run, &def) : reload_prefab(run, &def);
    wake_world_destroy(prototypes);
    return accepted;
}

static bool use_instance(api_run *run) {
    wake_world *world = take_world(run);
    wake_id id = take_id(run);
    wake_transform where = take_transform(run->in);
    switch (take_below(run->in, 7)) {
    case 0: return wake_place(world, id, take_pointer(run->in, &where)) == WAKE_OK;
    case 1: return wake_set_number(world, id, "power", take_double(run->in)) == WAKE_OK;
    case 2: return wake_instance_set_time(world, id, take_double(run->in)) == WAKE_OK;
    case 3: return remember(run, wake_instance_find(world, id, "a", WAKE_NOTHING));
    case 4: return wake_change_frame(world, id, take_pointer(run->in, &where)) == WAKE_OK;
    default: return remember(run, wake_spawn(world, id, take_pointer(run->in, &where)));
    }
}

static bool use_timeline(api_run *run) {
    wake_world *world = take_world(run);
    wake_id id = take_id(run);
    const int32_t index = take_index(run->in), copy = take_index(run->in);
    const wake_vec3 position = take_vec3(run->in);
    wake_instance_node node = {sizeof node};
    wake_status status;
    switch (take_below(run->in, 4)) {
    case 0: status = wake_instance_seek(world, id, take_double(run->in)); break;
    case 1:
        status = wake_instance_move_node(world, id, index, copy, position, take_vec3(run->in));
        break;
    case 2:
        status = wake_instance_get_node(world, id, index, copy, take_pointer(run->in, &node));
        REQUIRE(is_finite(node.transform.origin) && is_finite(node.scale) && !isnan(node.time));
        break;
    default: return remember(run, wake_instance_layer(world, id, index, copy));
    }
    return status == WAKE_OK || status == WAKE_ERROR_MEMORY;
}

api_call *const game_calls[] = {use_clock, make_prefab, use_instance, use_timeline, NULL};
