// Reloading a file while instances of its prefabs are flying.
#include "spawning.h"

#define FLYING "'motion': {'curve': {'velocity': [100, 0]}}, "

static void reload(rig *r, const char *text) {
    load(r, text);
    if (wake_scene_reload(r->scene, r->world, &r->loader) != WAKE_OK)
        fail_msg("%s", wake_scene_error(r->scene));
}

static void changed_added_and_deleted_fields_reach_live_layers(void **state) {
    rig *r = *state;
    load(r,
         PREFAB("", "{'name': 'a', " FLYING "'trail': {'lifetime': 9, 'width': 4, 'cap': 'round',"
                    " 'widthScale': {'keys': [[0, 2], [9, 3]]}, 'intensity': {'keys': [[0, 2], [9, "
                    "3]]}}}"));
    wake_effect shot = spawn(r, "p", 0, 0), trail = layer(r, shot, "a");
    wake_prefab prefab = wake_scene_prefab(r->scene, r->world, "p", NULL);
    step(r, 0.5, 50);
    assert_ok(wake_set_number(r->world, trail, "maxLength", 900));
    reload(r, PREFAB("", "{'name': 'a', " FLYING
                         "'trail': {'lifetime': 8, 'width': 6, 'feather': 1}}"));
    assert_int_equal(wake_scene_prefab(r->scene, r->world, "p", NULL), prefab);
    assert_int_equal(layer(r, shot, "a"), trail);
    const struct {
        const char *name;
        double value;
    } expected[] = {{"lifetime", 8},   {"widthTail", 6}, {"feather", 1},    {"cap", WAKE_CAP_BUTT},
                    {"widthScale", 1}, {"intensity", 1}, {"maxLength", 900}};
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_near(value_of(r, trail, expected[i].name, 0), expected[i].value, 0);
    step(r, 0.5, 50);
    assert_int_equal(paths_of(r, trail).count, 1);
    assert_near(length_of(r, trail), 100, 1e-2);
    assert_int_equal(wake_world_count(r->world, WAKE_STYLE), 1);
}

static void layers_come_and_go_and_the_rest_keep_their_history(void **state) {
    rig *r = *state;
    load(r,
         PREFAB("", "{" FLYING "'trail': {'lifetime': 7}}, {" FLYING "'trail': {'lifetime': 8}},"
                    "{'name': 'c', 'count': 3, " FLYING "'trail': {'lifetime': 9}}, {'beam': {}}"));
    wake_effect shot = spawn(r, "p", 0, 0);
    wake_effect second = wake_instance_layer(r->world, shot, 1, 0), third = layer(r, shot, "c");
    step(r, 0.5, 50);
    reload(
        r,
        PREFAB("",
               "{'name': 'c', 'count': 2, " FLYING "'trail': {'lifetime': 6}},"
               "{" FLYING
               "'trail': {'lifetime': 8}}, {'name': 'new', 'line': {'points': [[0, 0], [3, 4]]}}"));
    assert_int_equal(wake_world_count(r->world, WAKE_TRAIL), 3);
    assert_int_equal(wake_world_count(r->world, WAKE_BEAM), 0);
    assert_int_equal(wake_instance_layer(r->world, shot, 1, 0), second);
    assert_int_equal(layer(r, shot, "c"), third);
    assert_near(length_of(r, second), 50, 1e-2);
    assert_near(length_of(r, layer(r, shot, "new")), 5, 1e-5);
}

static void a_parameter_that_was_set_stays_and_the_rest_follow_the_file(void **state) {
    rig *r = *state;
    load(r, PREFAB("'parameters': {'a': 1, 'b': 1},",
                   "{'name': 't', 'trail': {'width': {'parameter': 'a'}}}"));
    wake_effect set = spawn(r, "p", 0, 0), left = spawn(r, "p", 0, 0);
    assert_ok(wake_set_number(r->world, set, "b", 7));
    reload(r, PREFAB("'parameters': {'b': 2},",
                     "{'name': 't', 'trail': {'width': {'parameter': 'b'}}}"));
    assert_near(value_of(r, layer(r, set, "t"), "widthHead", 0), 7, 0);
    assert_near(value_of(r, layer(r, left, "t"), "widthHead", 0), 2, 0);
    assert_int_equal(wake_set_number(r->world, set, "a", 1), WAKE_ERROR_NAME);
}

static void a_preset_or_a_nested_prefab_reaches_what_uses_it(void **state) {
    rig *r = *state;
#define NESTED(width, inner)                                                                       \
    "{'wakefx': 1, 'presets': {'w': {'width': " width "}}, 'prefabs': {'p': {'entities': ["        \
    "{'prefab': 'q'}]}, 'q': {'entities': [{'name': 't', 'trail': {'preset': 'w'}}" inner "]}}}"
    load(r, NESTED("3", ""));
    wake_effect outer = spawn(r, "p", 0, 0), trail = layer(r, outer, "t");
    reload(r, NESTED("5", ", {'prefab': 'laser'}"));
    assert_near(value_of(r, trail, "widthHead", 0), 5, 0);
    assert_int_equal(wake_kind_of(r->world, layer(r, outer, "beam")), WAKE_BEAM);
    reload(r, "{'wakefx': 1}");
    assert_int_equal(layer(r, outer, "t"), trail);
}

static void an_unchanged_file_changes_nothing(void **state) {
    rig *r = *state;
    uint64_t hashes[2];
    for (int reloads = 0; reloads < 2; reloads++) {
        wake_world_destroy(r->world);
        r->world = NULL;
        load(r, "{'wakefx': 1}");
        wake_prefab_entry entry = {sizeof entry};
        for (int32_t i = 0; wake_scene_prefab_at(r->scene, i, &entry) == WAKE_OK; i++)
            spawn(r, entry.name, (float)i * 100, 0);
        for (int frame = 0; frame < 20; frame++) {
            step(r, 0.02, 50);
            if (reloads)
                assert_ok(wake_scene_reload(r->scene, r->world, NULL));
        }
        step(r, 0.02, 50);
        hashes[reloads] = wake_world_hash(r->world);
    }
    assert_int_equal(hashes[1], hashes[0]);
}

static wake_bool open_good_textures(void *user, wake_texture_request *request) {
    (void)user;
    request->texture = 9;
    request->error = "no such file";
    return strstr(request->path, "good") != NULL;
}

static void a_half_written_file_or_a_missing_texture_changes_nothing(void **state) {
    rig *r = *state;
#define TWO(width, texture)                                                                        \
    "{'wakefx': 1, 'prefabs': {'p': {'entities': [{'name': 't', 'trail': {'width': " width "}}]}," \
    "\n'q': {'entities': [{'trail': {'texture': '" texture "'}}]}}}"
    r->loader.load_texture = open_good_textures;
    load(r, TWO("3", "good.png"));
    wake_effect trail = layer(r, spawn(r, "p", 0, 0), "t");
    spawn(r, "q", 0, 0);
    char half[] = TWO("5", "good.png");
    half[sizeof half - 30] = '\0';
    assert_int_equal(parse(r, half), WAKE_ERROR_FILE);
    assert_contains(wake_scene_error(r->scene), "dir/test.json: line 2, column");
    assert_ok(wake_scene_reload(r->scene, r->world, &r->loader));
    assert_near(value_of(r, trail, "widthHead", 0), 3, 0);

    load(r, TWO("5", "bad.png"));
    assert_int_equal(wake_scene_reload(r->scene, r->world, &r->loader), WAKE_ERROR_FILE);
    assert_contains(wake_scene_error(r->scene), "prefabs.q.entities[0].trail.texture: cannot use");
    assert_near(value_of(r, trail, "widthHead", 0), 3, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(changed_added_and_deleted_fields_reach_live_layers),
        RIG_TEST(layers_come_and_go_and_the_rest_keep_their_history),
        RIG_TEST(a_parameter_that_was_set_stays_and_the_rest_follow_the_file),
        RIG_TEST(a_preset_or_a_nested_prefab_reaches_what_uses_it),
        RIG_TEST(an_unchanged_file_changes_nothing),
        RIG_TEST(a_half_written_file_or_a_missing_texture_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
