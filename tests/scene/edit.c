// Overrides, single edits, presets and textures.
#include "rig.h"

static const char *const mixed = SCENE(
    "'presets': {'p': {'description': 'Mine', 'preset': 'neon', 'segments': 9, 'core': 20}},",
    "{'name': 'a', 'trail': {'widthTail': 1, 'gravity': [0, 5], 'lifetime': {'keys': [[0, 1]]}}},"
    "{'name': 'b', 'rope': {'width': 2}, 'collider': {'shape': 'box'}}");

static void override(rig *r, const char *assignment) {
    if (wake_scene_override(r->scene, assignment) != WAKE_OK)
        fail_msg("%s", wake_scene_error(r->scene));
    start(r);
}

static void an_override_beats_all_that_the_file_says(void **state) {
    rig *r = *state;
    play(r, mixed);
    override(r, "width=6");
    assert_near(number(r, 0, WAKE_TRAIL, "widthTail"), 6, 0);
    assert_near(number(r, 1, WAKE_ROPE, "widthHead"), 6, 0);
    override(r, "widthTail=3");
    assert_near(number(r, 1, WAKE_ROPE, "widthHead"), 6, 0);
    assert_near(number(r, 1, WAKE_ROPE, "widthTail"), 3, 0);
    override(r, "lifetime=infinite");
    assert_true(isinf(number(r, 0, WAKE_TRAIL, "lifetime")));
    override(r, "preset=p");
    assert_near(number(r, 1, WAKE_ROPE, "segments"), 9, 0);
}

static void an_override_reaches_only_its_scope(void **state) {
    rig *r = *state;
    play(r, mixed);
    override(r, "rope.gravity=[0, -9]");
    assert_near(field(r, 0, WAKE_TRAIL, "gravity").numbers[1], 5, 0);
    assert_near(field(r, 1, WAKE_ROPE, "gravity").numbers[1], -9, 0);
    override(r, "a.layer=4");
    assert_near(number(r, 0, WAKE_TRAIL, "layer") - number(r, 1, WAKE_ROPE, "layer"), 4, 0);
    override(r, "shape=tube");
    assert_string_equal(field(r, 1, WAKE_COLLIDER, "shape").word, "box");
    override(r, "a.count=5");
    assert_int_equal(wake_world_count(r->world, WAKE_TRAIL), 5);

    override(r, "duration=9");
    override(r, "bloom.radius=1");
    wake_scene_settings s = {sizeof s};
    wake_scene_get_settings(r->scene, &s);
    assert_true(s.duration == 9 && s.bloom && s.bloom_radius == 1);
}

static void a_bad_override_changes_nothing(void **state) {
    static const char *const cases[][2] = {{"widht=1", "\"width\""},
                                           {"jitter=1", "matches nothing"},
                                           {"beam.width=1", "matches nothing"},
                                           {"rope.lifetime=1", "lifetime"},
                                           {"rpoe.width=1", "\"rope\""},
                                           {"width", "FIELD=VALUE"},
                                           {"width=-1", "width"},
                                           {"color=[1, 0", "bracket"},
                                           {"width=1,5", "a number"}};
    rig *r = *state;
    play(r, mixed);
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_not_equal(wake_scene_override(r->scene, cases[i][0]), WAKE_OK);
        assert_contains(wake_scene_error(r->scene), cases[i][1]);
    }
    start(r);
    assert_near(number(r, 0, WAKE_TRAIL, "widthTail"), 1, 0);
}

static void the_document_and_the_player_are_edited_apart(void **state) {
    rig *r = *state;
    play(r, mixed);
    assert_int_equal(wake_scene_set(r->scene, 1, WAKE_ROPE, "width", "8"), WAKE_OK);
    assert_near(number(r, 1, WAKE_ROPE, "widthHead"), 2, 0);
    assert_int_equal(wake_player_set(r->player, 0, WAKE_TRAIL, "lifetime", "0.25"), WAKE_OK);
    assert_int_equal(wake_player_set(r->player, 1, WAKE_ROPE, "from", "[3, 4]"), WAKE_OK);
    assert_int_equal(wake_player_set(r->player, 0, WAKE_TRAIL, "alpha", "7"), WAKE_ERROR_VALUE);
    run(r, 0.1, 60);
    assert_near(number(r, 0, WAKE_TRAIL, "lifetime"), 0.25, 0);
    assert_near(paths(r, 1, WAKE_ROPE).points[0].y, 4, 1e-3);

    assert_int_equal(wake_scene_set(r->scene, 0, WAKE_TRAIL, "widthTail", NULL), WAKE_OK);
    assert_int_equal(wake_scene_set(r->scene, 0, WAKE_ROPE, "width", "1"), WAKE_ERROR_KIND);
    assert_int_equal(wake_scene_set(r->scene, 2, WAKE_ROPE, "width", "1"), WAKE_ERROR_ID);
    start(r);
    assert_near(number(r, 1, WAKE_ROPE, "widthHead"), 8, 0);
    assert_near(number(r, 0, WAKE_TRAIL, "widthTail"), 0, 0);
    assert_near(number(r, 0, WAKE_TRAIL, "lifetime"), 1, 0);
}

static void a_game_uses_the_files_presets(void **state) {
    rig *r = *state;
    play(r, mixed);
    wake_preset preset = {sizeof preset};
    assert_int_equal(wake_scene_preset_count(r->scene), 1);
    assert_int_equal(wake_scene_preset_at(r->scene, 0, &preset), WAKE_OK);
    assert_string_equal(preset.name, "p");
    assert_string_equal(preset.help, "Mine");
    assert_int_equal(preset.kind, WAKE_ROPE);

    wake_effect beam = wake_create(r->world, WAKE_BEAM);
    wake_style_def style = {sizeof style};
    assert_int_equal(wake_scene_preset_apply(r->scene, r->world, beam, "p", NULL), WAKE_OK);
    wake_style_get(r->world, beam, &style);
    assert_true(style.profile == WAKE_PROFILE_NEON && style.core == 20);
    assert_int_equal(wake_scene_preset_apply(r->scene, r->world, beam, "neno", NULL),
                     WAKE_ERROR_NAME);
    assert_int_equal(wake_scene_preset_apply(r->scene, r->world, 0, "p", NULL), WAKE_ERROR_ID);
}

static void a_preset_need_suit_only_the_kinds_that_it_is_for(void **state) {
    rig *r = *state;
    play(r, SCENE("'presets': {'a': {'kind': 'trail', 'lifetime': 'infinite'}, 'b': {'lifetime': "
                  "'infinite', 'segments': 3}},",
                  ""));
    wake_effect ghosts = wake_create(r->world, WAKE_GHOSTS);
    assert_int_equal(wake_scene_preset_apply(r->scene, r->world, ghosts, "a", NULL),
                     WAKE_ERROR_VALUE);
    assert_int_equal(parse(r, SCENE("'presets': {'b': {'lifetime': 1, 'segments': -3}},", "")),
                     WAKE_ERROR_VALUE);
    assert_contains(wake_scene_error(r->scene), "presets.b.segments");
}

#define WIDE_HANDLE 0xFEDCBA9876543211U

static wake_bool load_texture(void *user, wake_texture_request *request) {
    ++*(int *)user;
    request->texture = WIDE_HANDLE;
    request->width = 48;
    request->error = "no such picture";
    return strcmp(request->path, "dir/art/a.png") == 0;
}

static void textures_come_from_the_host_once_each(void **state) {
    rig *r = *state;
    static int loads;
    r->loader.load_texture = load_texture;
    r->loader.user = &loads;
    play(r, SCENE("'presets': {'lost': {'width': 77, 'preset': 'fire', 'texture': '/b.png'}},",
                  "{'trail': {'texture': 'art/a.png'}}, {'rope': {'texture': 'art/a.png'}}"));
    assert_int_equal(loads, 1);
    wake_effect rope = wake_player_component(r->player, 1, 0, WAKE_ROPE);
    wake_style_def before = {sizeof before}, after = {sizeof after};
    wake_style_get(r->world, rope, &before);
    assert_true(before.texture == WIDE_HANDLE && before.texture_width == 48);

    assert_int_equal(wake_scene_preset_apply(r->scene, r->world, rope, "lost", &r->loader),
                     WAKE_ERROR_FILE);
    assert_contains(wake_scene_error(r->scene),
                    "presets.lost.texture: cannot use the texture /b.png: no such picture");
    wake_style_get(r->world, rope, &after);
    assert_memory_equal(&before, &after, sizeof before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_override_beats_all_that_the_file_says),
        RIG_TEST(an_override_reaches_only_its_scope),
        RIG_TEST(a_bad_override_changes_nothing),
        RIG_TEST(the_document_and_the_player_are_edited_apart),
        RIG_TEST(a_game_uses_the_files_presets),
        RIG_TEST(a_preset_need_suit_only_the_kinds_that_it_is_for),
        RIG_TEST(textures_come_from_the_host_once_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
