// The status of a failure, for the calls that return an id or a pointer.
#include "spawning.h"

#define assert_fails(r, call, status)                                                              \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_int_equal(wake_scene_error_status((r)->scene), status);                             \
    } while (0)

static wake_bool refuse_texture(void *user, wake_texture_request *request) {
    return 0;
}

static void a_prefab_may_be_unknown_or_lack_its_texture(void **state) {
    rig *r = *state;
    load(r, PREFAB("", "{'trail': {'texture': 'a.png'}}"));
    assert_int_equal(wake_scene_error_status(r->scene), WAKE_OK);
    assert_int_equal(wake_scene_error_status(NULL), WAKE_ERROR_VALUE);
    r->loader.load_texture = refuse_texture;
    assert_fails(r, wake_scene_prefab(r->scene, r->world, "none", NULL), WAKE_ERROR_NAME);
    assert_fails(r, wake_scene_prefab(r->scene, r->world, "p", &r->loader), WAKE_ERROR_FILE);
    assert_fails(r, wake_scene_prefab(r->scene, NULL, "p", NULL), WAKE_ERROR_VALUE);
}

static void a_player_needs_its_textures_and_the_right_space(void **state) {
    rig *r = *state;
    r->loader.load_texture = refuse_texture;
    load(r, SCENE("", "{'trail': {'texture': 'a.png'}}"));
    assert_fails(r, wake_player_create(r->scene, r->world, &r->loader), WAKE_ERROR_FILE);
    load(r, SCENE("'space': '3d',", ""));
    assert_fails(r, wake_player_create(r->scene, r->world, NULL), WAKE_ERROR_VALUE);
}

static void a_component_says_which_argument_is_wrong(void **state) {
    rig *r = *state;
    load(r, PREFAB("", "{'trail': {}}"));
    wake_scene *scene = r->scene;
    wake_world *world = r->world;
    assert_fails(r, wake_scene_create_component(scene, world, "q", 0, WAKE_TRAIL, 0),
                 WAKE_ERROR_NAME);
    assert_fails(r, wake_scene_create_component(scene, world, "p", 1, WAKE_TRAIL, 0),
                 WAKE_ERROR_ID);
    assert_fails(r, wake_scene_create_component(scene, world, "p", 0, WAKE_ROPE, 0),
                 WAKE_ERROR_KIND);
    assert_fails(r, wake_scene_create_component(scene, world, "p", 0, WAKE_TRAIL, NAN),
                 WAKE_ERROR_VALUE);
}

// A sprite is drawn one layer above its ghosts, and here there is none.
#define TOP_SPRITE "{'ghosts': {'layer': 32767}, 'prop': {'shape': 'sprite'}}"

static void a_refusal_by_the_core_keeps_its_status(void **state) {
    rig *r = *state;
    load(r, PREFAB("", TOP_SPRITE));
    assert_fails(r, wake_scene_prefab(r->scene, r->world, "p", NULL), WAKE_ERROR_VALUE);
    load(r, SCENE("", TOP_SPRITE));
    assert_fails(r, wake_player_create(r->scene, r->world, NULL), WAKE_ERROR_VALUE);
    assert_contains(wake_scene_error(r->scene), "entities[0].prop: layer");
}

static void a_preset_is_only_for_an_effect_or_a_style(void **state) {
    rig *r = *state;
    load(r, "{'wakefx': 1, 'presets': {'wide': {'width': 9}}}");
    const wake_prefab prefab = wake_scene_prefab(r->scene, r->world, "dash", NULL);
    const wake_id ids[] = {prefab, wake_spawn(r->world, prefab, NULL), wake_clock_create(r->world),
                           wake_create(r->world, WAKE_COLLIDER)};
    for (size_t i = 0; i < COUNT(ids); i++)
        assert_int_equal(wake_scene_preset_apply(r->scene, r->world, ids[i], "wide", NULL),
                         WAKE_ERROR_KIND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_prefab_may_be_unknown_or_lack_its_texture),
        RIG_TEST(a_player_needs_its_textures_and_the_right_space),
        RIG_TEST(a_component_says_which_argument_is_wrong),
        RIG_TEST(a_refusal_by_the_core_keeps_its_status),
        RIG_TEST(a_preset_is_only_for_an_effect_or_a_style),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
