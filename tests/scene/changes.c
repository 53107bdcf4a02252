// What an editor needs: changes by path, the text, the place of an error, and components with their
// final fields.
#include "rig.h"

static void edit(rig *r, const char *changes) {
    if (wake_scene_edit(r->scene, quoted(changes)) != WAKE_OK)
        fail_msg("%s", wake_scene_error(r->scene));
}

// The order of keys counts too.
static void assert_holds(rig *r, const char *text) {
    wake_scene *expected = wake_scene_create();
    assert_int_equal(wake_scene_parse(expected, quoted(text), strlen(text), NULL), WAKE_OK);
    assert_string_equal(wake_scene_text(r->scene), wake_scene_text(expected));
    wake_scene_destroy(expected);
}

static void values_are_set_inserted_moved_and_removed(void **state) {
    rig *r = *state;
    parse(r, "{'wakefx': 1, 'bloom': true, 'duration': 2}");
    edit(r, "[{'set': ['bloom', 'radius'], 'to': 0.1}, {'remove': ['fog', 'color']},"
            " {'insert': ['entities', 0], 'value': {'name': 'a'}},"
            " {'insert': ['entities', 1], 'value': {'name': 'b'}},"
            " {'set': ['entities', 0, 'trail', 'width'], 'to': 4},"
            " {'move': ['entities', 0], 'to': 1}, {'remove': ['duration']}]");
    assert_holds(r, SCENE("'bloom': {'radius': 0.1}, ",
                          "{'name': 'b'}, {'name': 'a', 'trail': {'width': 4}}"));
}

#define LINKED(a)                                                                                  \
    SCENE("'space': '3d', 'camera': {'eye': [0, 0, 5], 'target': '" a "'}, ",                      \
          "{'name': '" a "', 'description': 'a', 'rope': {}}, {'name': 'b', 'parent': '" a "'},"   \
          "{'parent': 'b'}, {'beam': {'to': '" a "'}}, {'motion': {'endOf': '" a "'}}")

static void what_refers_to_an_entity_follows_it(void **state) {
    rig *r = *state;
    assert_int_equal(parse(r, LINKED("a")), WAKE_OK);
    edit(r, "[{'rename': ['entities', 0], 'to': 'z'}]");
    assert_holds(r, LINKED("z"));
    edit(r, "[{'remove': ['entities', 0]}]");
    assert_holds(
        r, SCENE("'space': '3d', 'camera': {'eye': [0, 0, 5]}, ", "{'beam': {}}, {'motion': {}}"));
}

#define LIBRARY(prefab, parameter)                                                                 \
    SCENE("'prefabs': {'" prefab "': {'parameters': {'" parameter "': 2, 'last': 1}, 'entities': " \
          "[{'trail': {'preset': 'neon', 'width': {'parameter': '" parameter "', 'times': 3},"     \
          " 'widthTail': 1, 'lifetime': {'parameter': '" parameter                                 \
          "', 'keys': [[0, 1], [2, 2]]}}}]},"                                                      \
          " 'outer': {'entities': [{'prefab': '" prefab "'}]}}, ",                                 \
          "{'prefab': '" prefab "', 'parameters': {'" parameter "': 5}}")

static void what_refers_to_a_prefab_or_a_parameter_follows_it(void **state) {
    rig *r = *state;
    assert_int_equal(parse(r, LIBRARY("shot", "size")), WAKE_OK);
    edit(r, "[{'rename': ['prefabs', 'shot', 'parameters', 'size'], 'to': 'power'},"
            " {'rename': ['prefabs', 'shot'], 'to': 'bolt'}]");
    assert_holds(r, LIBRARY("bolt", "power"));
    edit(r, "[{'remove': ['prefabs', 'bolt', 'parameters', 'power']}]");
    assert_contains(
        wake_scene_text(r->scene),
        quoted("{'preset': 'neon', 'widthTail': 1, 'lifetime': {'keys': [[0, 1], [2, 2]]}}"));
    edit(r, "[{'remove': ['prefabs', 'bolt']}]");
    assert_holds(r, SCENE("'prefabs': {'outer': {'entities': [{}]}}, ", "{}"));
}

static void a_refused_change_leaves_all_as_it_was(void **state) {
    static const char *const cases[][2] = {
        {"{'set': ['entities', 0, 'rope', 'segments'], 'to': -1}", "entities[0].rope.segments"},
        {"{'set': ['entities', 9, 'name'], 'to': 'x'}", "entities[9]: there is nothing there"},
        {"{'set': ['space', 'x'], 'to': 1}", "space: expected an object"},
        {"{'insert': ['entities', 7], 'value': {}}", "a place in a list"},
        {"{'move': ['entities', 0], 'to': 5}", "another place in its list"},
        {"{'rename': ['entities', 0], 'to': 'b'}", "also named \"b\""},
        {"{'rename': ['entities', 0], 'to': ''}", "expected a name"},
        {"{'rename': ['camera'], 'to': 'b'}", "only an entity"},
        {"{'remove': ['wakefx']}", "wakefx"},
        {"{'remove': ['entities', -1]}", "a path of keys"},
        {"{'remove': []}", "a change such as"},
        {"{'set': ['duration']}", "a change such as"},
    };
    rig *r = *state;
    parse(r, LINKED("a"));
    for (size_t i = 0; i < COUNT(cases); i++) {
        char changes[200];
        snprintf(changes, sizeof changes, "[{'set': ['exposure'], 'to': 2}, %s]", cases[i][0]);
        assert_int_not_equal(wake_scene_edit(r->scene, quoted(changes)), WAKE_OK);
        assert_contains(wake_scene_error(r->scene), cases[i][1]);
        assert_holds(r, LINKED("a"));
    }
}

static void an_error_has_a_line_or_a_path(void **state) {
    rig *r = *state;
    wake_scene_error_location place = {sizeof place};
    parse(r, "{'wakefx': 1,\n\n  ]");
    wake_scene_get_error_location(r->scene, &place);
    assert_int_equal(place.line, 3);
    assert_int_equal(place.column, 3);
    assert_string_equal(place.path, "[]");
    parse(r, "{'wakefx': 1,\n");
    wake_scene_get_error_location(r->scene, &place);
    assert_int_equal(place.line, 2);
    assert_int_equal(place.column, 1);
    parse(r, "{'wakefx': 1, 'prefabs': {'a.b': {'entities': [{}, {'speed': 0}]}}}");
    wake_scene_get_error_location(r->scene, &place);
    assert_int_equal(place.line, 0);
    assert_string_equal(place.path, quoted("['prefabs', 'a.b', 'entities', 1, 'speed']"));
}

static void a_component_has_the_preset_the_keys_and_the_parameters(void **state) {
    rig *r = *state;
    parse(r, LIBRARY("shot", "size"));
    r->world = wake_world_create(WAKE_2D, NULL);
    wake_id trail = wake_scene_create_component(r->scene, r->world, "shot", 0, WAKE_TRAIL, 0.5);
    wake_trail_def def = {sizeof def};
    wake_style_def style = {sizeof style};
    assert_int_equal(wake_trail_get(r->world, trail, &def), WAKE_OK);
    wake_style_get(r->world, trail, &style);
    assert_near(def.lifetime, 2 * 1.25, 1e-6);
    assert_near(style.width_head, 6, 0);
    assert_near(style.width_tail, 1, 0);
    assert_int_equal(style.profile, WAKE_PROFILE_NEON);
    assert_int_equal(wake_scene_create_component(r->scene, r->world, NULL, 0, WAKE_TRAIL, 0), 0);
    assert_int_equal(wake_scene_create_component(r->scene, r->world, "none", 0, WAKE_TRAIL, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(values_are_set_inserted_moved_and_removed),
        RIG_TEST(what_refers_to_an_entity_follows_it),
        RIG_TEST(what_refers_to_a_prefab_or_a_parameter_follows_it),
        RIG_TEST(a_refused_change_leaves_all_as_it_was),
        RIG_TEST(an_error_has_a_line_or_a_path),
        RIG_TEST(a_component_has_the_preset_the_keys_and_the_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
