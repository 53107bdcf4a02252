// A scene, a world and a player for tests.
#include "rig.h"

const char *const every_component = SCENE(
    "'size': [640, 360], 'history': 0.1, 'bloom': {'radius': 0.3},"
    "'presets': {'hot': {'preset': 'fire', 'width': 9, 'texture': 'a.png'}},",
    "{'name': 'comet', 'motion': {'keys': [[0, 20, 180], [1, 99, 9], [1, 0, 0], [2, 620, 180]]},"
    " 'trail': {'lifetime': 0.6, 'widthHead': 12, 'widthTail': 0, 'colorHead': [0.3, 0.8, 1]}},"
    "{'line': {'points': [[40, 40], [140, 40], [140, 140]], 'width': 20, 'alpha': 0.5}},"
    "{'beam': {'from': [20, 300], 'to': 'comet', 'emitting': {'keys': [[0, true], [1, false]]}}},"
    "{'lightning': {'from': [320, 0], 'to': [360, 340], 'seed': 7}},"
    "{'name': 'r', 'rope': {'from': [500, 20], 'to': [620, 20], 'segments': 20, 'length': 120}},"
    "{'motion': {'endOf': 'r'}, 'ghosts': {'interval': 0.04}, 'prop': {'shape': 'sprite'}},"
    "{'parent': 'comet', 'spin': 90, 'blade': {'preset': 'hot'}, 'collider': {'radius': 2}},"
    "{'count': 3, 'vary': {'position': [9, 9]}, 'motion': {'body': {}}, 'trail': {}}");

static void stop(rig *r) {
    wake_player_destroy(r->player);
    wake_world_destroy(r->world);
    r->player = NULL;
    r->world = NULL;
}

int rig_setup(void **state) {
    static rig r;
    r = (rig){wake_scene_create(), NULL, NULL, wake_loader_defaults()};
    *state = &r;
    return r.scene ? 0 : -1;
}

int rig_teardown(void **state) {
    rig *r = *state;
    stop(r);
    wake_scene_destroy(r->scene);
    return 0;
}

const char *quoted(const char *text) {
    static char json[8192];
    size_t bytes = strlen(text);
    assert_true(bytes < sizeof json);
    for (size_t i = 0; i <= bytes; i++)
        json[i] = text[i] == '\'' ? '"' : text[i];
    return json;
}

wake_status parse(rig *r, const char *text) {
    return wake_scene_parse(r->scene, quoted(text), strlen(text), "dir/test.json");
}

void start(rig *r) {
    stop(r);
    wake_scene_settings settings = {sizeof settings};
    assert_int_equal(wake_scene_get_settings(r->scene, &settings), WAKE_OK);
    r->world = wake_world_create(settings.space, NULL);
    r->player = wake_player_create(r->scene, r->world, &r->loader);
    if (!r->player)
        fail_msg("%s", wake_scene_error(r->scene));
}

void play(rig *r, const char *text) {
    if (parse(r, text) != WAKE_OK)
        fail_msg("%s", wake_scene_error(r->scene));
    start(r);
}

void run(rig *r, double until, double fps) {
    for (long frame = (long)(wake_player_time(r->player) * fps) + 1;
         wake_player_time(r->player) < until; frame++)
        if (wake_player_advance(r->player, fmin((double)frame / fps, until)) != WAKE_OK)
            fail_msg("%s", wake_player_error(r->player));
}

wake_value field(rig *r, int32_t entity, wake_kind kind, const char *name) {
    wake_value value = {sizeof value};
    assert_int_equal(
        wake_get(r->world, wake_player_component(r->player, entity, 0, kind), name, &value),
        WAKE_OK);
    return value;
}

double number(rig *r, int32_t entity, wake_kind kind, const char *name) {
    return field(r, entity, kind, name).numbers[0];
}

wake_vec3 position(rig *r, int32_t entity, int32_t copy) {
    wake_entity info = {sizeof info};
    assert_int_equal(wake_player_entity_at(r->player, entity, copy, &info), WAKE_OK);
    return info.position;
}

wake_paths paths(rig *r, int32_t entity, wake_kind kind) {
    wake_paths all = {sizeof all};
    assert_int_equal(
        wake_query_paths(r->world, wake_player_component(r->player, entity, 0, kind), &all),
        WAKE_OK);
    return all;
}

double length(rig *r, int32_t entity, wake_kind kind) {
    float total = 0;
    assert_int_equal(
        wake_query_length(r->world, wake_player_component(r->player, entity, 0, kind), &total),
        WAKE_OK);
    return total;
}
