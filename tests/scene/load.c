// Reading scenes: defaults, precedence, the forms of values, and refusals.
#include "rig.h"

#include <locale.h>

static void a_bare_scene_is_black_with_no_bloom(void **state) {
    rig *r = *state;
    assert_int_equal(parse(r, "\xEF\xBB\xBF{'wakefx': 1}\r\n"), WAKE_OK);
    wake_scene_settings s = {sizeof s};
    assert_int_equal(wake_scene_get_settings(r->scene, &s), WAKE_OK);
    assert_int_equal(s.space, WAKE_2D);
    assert_false(s.bloom || s.tone_map || s.background.r > 0 || s.background.b > 0);
    assert_string_equal(s.description, "");

    assert_int_equal(
        parse(r, SCENE("'space': '3d', 'size': [64, 32.0], 'bloom': {'radius': 0.25},", "")),
        WAKE_OK);
    wake_scene_get_settings(r->scene, &s);
    assert_true(s.space == WAKE_3D && s.width == 64 && s.height == 32 && s.bloom);
    assert_true(s.bloom_radius == 0.25f && s.bloom_threshold == 1);
}

static void records_are_written_at_the_callers_size(void **state) {
    rig *r = *state;
    wake_scene_settings s = {offsetof(wake_scene_settings, height), .height = -7};
    assert_int_equal(wake_scene_get_settings(r->scene, &s), WAKE_OK);
    assert_true(s.width == 1280 && s.height == -7);
    s.size = 0;
    assert_int_equal(wake_scene_get_settings(r->scene, &s), WAKE_ERROR_VALUE);
}

static void specific_beats_shorthand_beats_preset_in_any_order(void **state) {
    rig *r = *state;
    play(r, SCENE("'presets': {'p': {'widthTail': 1, 'width': 2, 'lifetime': 3, 'segments': 5}},",
                  "{'trail': {'widthTail': 7, 'width': 9, 'preset': 'p'}},"
                  "{'trail': {'preset': 'p', 'width': 9, 'widthTail': 7}},"
                  "{'trail': {'preset': 'p'}},"
                  "{'trail': {'widthTail': 7, 'width': {'keys': [[0, 9], [1, 20]]}}}"));
    for (int i = 0; i < 4; i++) {
        assert_near(number(r, i, WAKE_TRAIL, "widthHead"), i == 2 ? 2 : 9, 0);
        assert_near(number(r, i, WAKE_TRAIL, "widthTail"), i == 2 ? 1 : 7, 0);
    }
    assert_near(number(r, 0, WAKE_TRAIL, "lifetime"), 3, 0);
}

static void values_take_their_everyday_forms(void **state) {
    rig *r = *state;
    play(r, SCENE("", "{'trail': {'colorHead': [0.25, 0.5, 1], 'colorTail': [], 'dash': true,"
                      " 'lifetime': 'infinite', 'maxPoints': 'auto', 'texture': 'fire',"
                      " 'widthCurve': [[0, 1], [1, 0.5]],"
                      " 'gradient': [[0, 1, 0, 0], [0.5, [0, 1, 0]], [1, 0, 0, 1, 0.5]]}},"
                      "{'rope': {'gravity': 500, 'colorHead': [0, 1, 0], 'colorTail': null}}"));
    assert_near(field(r, 0, WAKE_TRAIL, "colorTail").numbers[1], 0.5, 0);
    assert_near(field(r, 1, WAKE_ROPE, "colorTail").numbers[1], 1, 0);
    wake_value dash = field(r, 0, WAKE_TRAIL, "dash"),
               gradient = field(r, 0, WAKE_TRAIL, "gradient");
    assert_true(dash.count == 2 && dash.numbers[0] == 8 && dash.numbers[1] == 6);
    const double keys[] = {0, 1, 0, 0, 1, 0.5, 0, 1, 0, 1, 1, 0, 0, 1, 0.5};
    assert_int_equal(gradient.count, COUNT(keys));
    assert_memory_equal(gradient.numbers, keys, sizeof keys);
    assert_true(isinf(number(r, 0, WAKE_TRAIL, "lifetime")));
    assert_near(field(r, 1, WAKE_ROPE, "gravity").numbers[1], 500, 0);
}

static void each_fault_is_named_with_its_place_and_remedy(void **state) {
    static const char *const cases[][3] = {
        {"", "empty", ""},
        {"[1, 2]", "not a wakefx scene", ""},
        {"\xFF\xFE{", "UTF-16", "UTF-8"},
        {"{'wakefx': 1, 'description': 'caf\xE9'}", "line 1", "UTF-8"},
        {"{'wakefx': 2, 'novelty': 1}", "version 2", "upgrade"},
        {"{'wakefx': 1,\n'duration': 1,\n'duration': 2}", "line 3", "duplicate"},
        {"{'wakefx': 1,\n}", "line 2", "remove the comma"},
        {"{'wakefx': 1, 'description': 'a\\u0000'}", "line 1", "remove the \\u0000"},
        {"{'wakefx': 1 // one\n}", "line 1", "no comments"},
        {"{'wakefx': 1, 'entities': [", "line 1", "close every bracket"},
        {SCENE("'duraton': 1,", ""), "duraton", "\"duration\""},
        {SCENE("'duration': -1,", ""), "duration", "out of range"},
        {SCENE("'space': '3e',", ""), "space", "3d"},
        {SCENE("'size': [64.5, 9],", ""), "size", "whole number"},
        {SCENE("'background': [255, 0, 0],", ""), "background", "255"},
        {SCENE("'bloom': {'treshold': 1},", ""), "bloom.treshold", "\"threshold\""},
        {SCENE("'camera': {},", ""), "camera", "3d"},
        {SCENE("'space': '3d', 'camera': {'fov': 9, 'height': 2},", ""), "camera", "keep one"},
        {SCENE("'space': '3d', 'camera': {'eye': [0, 0, 0]},", ""), "camera", "same point"},
        {SCENE("'presets': {'a': {'widht': 1}},", ""), "presets.a.widht", "\"width\""},
        {SCENE("'presets': {'a': {'alpha': 9}},", ""), "presets.a.alpha", ""},
        {SCENE("'presets': {'a': {'preset': 'b'}, 'b': {'preset': 'a'}},", ""), "presets.",
         "circle"},
        {SCENE("", "{}, {'trial': {}}"), "entities[1].trial", "\"trail\""},
        {SCENE("", "{'width': 3}"), "entities[0].width", "move it inside"},
        {SCENE("", "{'trail': {'lifetme': 1}}"), "entities[0].trail.lifetme", "\"lifetime\""},
        {SCENE("", "{'trail': {'lifetime': -1}}"), "entities[0].trail.lifetime", ""},
        {SCENE("", "{'trail': {'width': 'wide'}}"), "trail.width", "a number"},
        {SCENE("", "{'trail': {'width': []}}"), "trail.width", "a number"},
        {SCENE("", "{'trail': {'blend': 'aditive'}}"), "trail.blend", "\"additive\""},
        {SCENE("", "{'trail': {'blend': 1}}"), "trail.blend", "a word"},
        {SCENE("", "{'trail': {'texture': 'fir'}}"), "trail.texture", "\"fire\""},
        {SCENE("", "{'trail': {'color': '#f80'}}"), "trail.color", "[r, g, b]"},
        {SCENE("", "{'trail': {'preset': 'neom'}}"), "trail.preset", "\"neon\""},
        {SCENE("", "{'trail': {'widthCurve': [0, 1, 1, 0]}}"), "widthCurve", "[at, value]"},
        {SCENE("", "{'trail': {'alpha': {'keys': [[0, 1], [1, 2]]}}}"), "alpha.keys[1]", ""},
        {SCENE("", "{'trail': {'join': {'keys': [[0, 1]]}}}"), "join", "one value"},
        {SCENE("", "{'line': {'points': [[0, 0], [1]]}}"), "line.points[1]", "[x, y]"},
        {SCENE("", "{'line': {'points': [[0, 0], [1, 1]], 'widths': [1]}}"), "widths",
         "each point"},
        {SCENE("", "{'name': 'ship'}, {'beam': {'to': 'shp'}}"), "entities[1].beam.to", "\"ship\""},
        {SCENE("", "{'name': 'a'}, {'name': 'a'}"), "entities[1].name", "rename"},
        {SCENE("", "{'name': 'a', 'parent': 'a'}"), "parent", "circle"},
        {SCENE("", "{'motion': {'keys': [[1, 0, 0], [0, 0, 0]]}}"), "keys[1]", "order"},
        {SCENE("", "{'motion': {'keys': [[0, 5]]}}"), "keys[0]", "[t, x, y]"},
        {SCENE("", "{'motion': {'keys': [[0, 0, 0]], 'body': {}}}"), "motion", "keep one"},
        {SCENE("", "{'\\u001b[2J': 1}"), "?[2J", ""},
    };
    rig *r = *state;
    assert_int_equal(parse(r, SCENE("'duration': 7,", "")), WAKE_OK);
    for (size_t i = 0; i < COUNT(cases); i++) {
        if (parse(r, cases[i][0]) == WAKE_OK)
            fail_msg("accepted %s", cases[i][0]);
        assert_contains(wake_scene_error(r->scene), "dir/test.json: ");
        assert_contains(wake_scene_error(r->scene), cases[i][1]);
        assert_contains(wake_scene_error(r->scene), cases[i][2]);
    }
    wake_scene_settings s = {sizeof s};
    wake_scene_get_settings(r->scene, &s);
    assert_near(s.duration, 7, 0);
}

static void assert_over_limit(rig *r, const char *opening, const char *piece, size_t pieces,
                              const char *closing, const char *limit) {
    size_t start = strlen(opening), size = strlen(piece);
    size_t bytes = start + pieces * size + strlen(closing);
    char *text = test_malloc(bytes + 1);
    memcpy(text, opening, start + 1);
    for (size_t i = 0; i < pieces; i++)
        memcpy(text + start + i * size, piece, size + 1);
    memcpy(text + start + pieces * size, closing, strlen(closing) + 1);
    wake_status status = wake_scene_parse(r->scene, text, bytes, NULL);
    test_free(text);
    assert_int_equal(status, WAKE_ERROR_LIMIT);
    assert_contains(wake_scene_error(r->scene), limit);
}

static void limits_are_refused_by_name(void **state) {
    rig *r = *state;
    assert_over_limit(r, "", "[", 100000, "", "16 deep");
    assert_over_limit(r, "{}", "                ", WAKE_SCENE_MAX_BYTES / 16, "", "64 MiB");
    assert_over_limit(r, "[", "0,", WAKE_SCENE_MAX_VALUES, "0]", "5000000 values");
    assert_over_limit(r, "{\"wakefx\":1,\"entities\":[", "0,", WAKE_SCENE_MAX_ENTITIES, "0]}",
                      "200000");
    assert_int_equal(parse(r, SCENE("", "{'count': 100000, 'trail': {'lifetime': 3600}}")),
                     WAKE_ERROR_LIMIT);
    assert_int_equal(parse(r, SCENE("", "{'count': 150000}, {'count': 150000}")), WAKE_ERROR_LIMIT);
    assert_int_equal(parse(r, SCENE("", "{'count': 257, 'motion': {'body': {}}}")),
                     WAKE_ERROR_LIMIT);
    assert_int_equal(parse(r, SCENE("", "{'count': 100000, 'trail': {'maxPoints': 1000}}")),
                     WAKE_ERROR_LIMIT);
    assert_int_equal(
        parse(r, SCENE("'description': '[[[[[[[[[[[[[[[[[[[[\\'[[[[[[[[[[[[[[[[[[[[',", "")),
        WAKE_OK);
}

static void unreadable_files_and_null_pointers_give_a_status(void **state) {
    rig *r = *state;
    assert_int_equal(wake_scene_load(r->scene, SCENES "/absent.json"), WAKE_ERROR_FILE);
    assert_contains(wake_scene_error(r->scene), "absent.json: cannot open");
    assert_int_equal(wake_scene_load(r->scene, SCENES), WAKE_ERROR_FILE);
    assert_int_equal(wake_scene_parse(r->scene, "\x89PNG\0\0", 6, NULL), WAKE_ERROR_FILE);
    assert_contains(wake_scene_error(r->scene), "binary");

    const wake_status statuses[] = {wake_scene_load(NULL, "a"),
                                    wake_scene_load(r->scene, NULL),
                                    wake_scene_parse(r->scene, NULL, 1, NULL),
                                    wake_scene_save(r->scene, NULL),
                                    wake_scene_override(r->scene, NULL),
                                    wake_scene_set(r->scene, 0, WAKE_TRAIL, NULL, NULL),
                                    wake_scene_get_settings(r->scene, NULL),
                                    wake_scene_preset_at(NULL, 0, NULL),
                                    wake_scene_preset_apply(r->scene, NULL, 0, NULL, NULL),
                                    wake_player_advance(NULL, 0),
                                    wake_player_restart(NULL),
                                    wake_player_point(NULL, (wake_vec3){0}),
                                    wake_player_set(NULL, 0, WAKE_TRAIL, NULL, NULL),
                                    wake_player_get_camera(NULL, NULL),
                                    wake_player_get_view(NULL, NULL),
                                    wake_player_entity_at(NULL, 0, 0, NULL),
                                    wake_player_prop_at(NULL, 0, NULL)};
    for (size_t i = 0; i < COUNT(statuses); i++)
        assert_int_not_equal(statuses[i], WAKE_OK);
    assert_null(wake_player_create(r->scene, NULL, NULL));
}

// It runs in the user's own locale, which may write numbers with a comma.
int main(void) {
    (void)setlocale(LC_NUMERIC, "");
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_bare_scene_is_black_with_no_bloom),
        RIG_TEST(records_are_written_at_the_callers_size),
        RIG_TEST(specific_beats_shorthand_beats_preset_in_any_order),
        RIG_TEST(values_take_their_everyday_forms),
        RIG_TEST(each_fault_is_named_with_its_place_and_remedy),
        RIG_TEST(limits_are_refused_by_name),
        RIG_TEST(unreadable_files_and_null_pointers_give_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
