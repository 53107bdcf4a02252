// Each allocation fails in turn: a status, no leak, and a scene that still works.
#include "rig.h"

#include <jansson.h>
#include <stdbool.h>

static long live, made, refused_call = -1;

static void *counted_malloc(size_t bytes) {
    if (made++ == refused_call)
        return NULL;
    live++;
    return malloc(bytes);
}

static void counted_free(void *memory) {
    live -= memory != NULL;
    free(memory);
}

static void *world_malloc(void *user, size_t bytes) {
    (void)user;
    return counted_malloc(bytes);
}

static void world_free(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    counted_free(memory);
}

static wake_bool load_texture(void *user, wake_texture_request *request) {
    (void)user;
    request->texture = 1;
    return 1;
}

static wake_world *counted_world(void) {
    wake_world_def def = wake_world_defaults();
    def.allocate = world_malloc;
    def.release = world_free;
    return wake_world_create(WAKE_2D, &def);
}

static bool loading(rig *r) {
    return parse(r, every_component) == WAKE_OK;
}

static bool overriding(rig *r) {
    return wake_scene_override(r->scene, "width=3") == WAKE_OK;
}

static bool changing(rig *r) {
    return wake_scene_edit(r->scene,
                           "[{\"insert\": [\"prefabs\", \"a\", \"entities\", 0], \"value\": {}},"
                           " {\"rename\": [\"prefabs\", \"a\"], \"to\": \"b\"},"
                           " {\"remove\": [\"prefabs\"]},"
                           " {\"rename\": [\"entities\", 0], \"to\": \"first\"}]") == WAKE_OK &&
           wake_scene_text(r->scene);
}

static bool saving(rig *r) {
    bool saved = wake_scene_save(r->scene, "memory.json") == WAKE_OK;
    refused_call = -1;
    if (saved)
        assert_int_equal(wake_scene_load(r->scene, "memory.json"), WAKE_OK);
    assert_int_equal(remove("memory.json") == 0, saved);
    return saved;
}

static bool playing(rig *r) {
    r->loader.load_texture = load_texture;
    wake_world *world = counted_world();
    wake_player *player = wake_player_create(r->scene, world, &r->loader);
    if (world && !player)
        assert_int_equal(wake_scene_error_status(r->scene), WAKE_ERROR_MEMORY);
    bool ok =
        player && wake_player_advance(player, 1.5) == WAKE_OK &&
        wake_player_set(player, 1, WAKE_LINE, "points", "[[0,0],[1,1]]") == WAKE_OK &&
        wake_scene_preset_apply(r->scene, world, wake_player_component(player, 0, 0, WAKE_TRAIL),
                                "hot", &r->loader) == WAKE_OK;
    wake_player_destroy(player);
    wake_world_destroy(world);
    return ok;
}

static bool reloading(rig *r) {
    wake_world *world = counted_world();
    wake_prefab strike = world ? wake_scene_prefab(r->scene, world, "strike", NULL) : 0;
    if (world && !strike)
        assert_int_equal(wake_scene_error_status(r->scene), WAKE_ERROR_MEMORY);
    bool ok = strike && wake_spawn(world, strike, NULL) && wake_step(world, 0.1) == WAKE_OK &&
              wake_scene_reload(r->scene, world, NULL) == WAKE_OK;
    wake_world_destroy(world);
    return ok;
}

static bool listing(rig *r) {
    wake_prefab_entry entry = {sizeof entry};
    const wake_status status = wake_scene_prefab_at(r->scene, 0, &entry);
    assert_true(status == WAKE_OK || status == WAKE_ERROR_MEMORY);
    return status == WAKE_OK;
}

static bool creating_a_component(rig *r) {
    wake_world *world = counted_world();
    const wake_id beam =
        world ? wake_scene_create_component(r->scene, world, NULL, 2, WAKE_BEAM, 2) : 0;
    assert_int_equal(wake_world_count(world, WAKE_BEAM), beam != 0);
    if (world && !beam)
        assert_int_equal(wake_scene_error_status(r->scene), WAKE_ERROR_MEMORY);
    wake_world_destroy(world);
    return beam != 0;
}

static void fail_each_allocation(bool (*work)(rig *), long more_than) {
    long refusals = 0;
    for (long turn = 0;; turn++) {
        rig r = {wake_scene_create(), .loader = wake_loader_defaults()};
        assert_int_equal(parse(&r, every_component), WAKE_OK);
        made = 0;
        refused_call = turn;
        bool done = work(&r), was_reached = made > turn;
        refused_call = -1;
        refusals += !done;
        assert_int_equal(wake_scene_set(r.scene, 7, WAKE_TRAIL, "width", "1"), WAKE_OK);
        assert_int_equal(wake_scene_preset_count(r.scene), 1);
        wake_scene_destroy(r.scene);
        assert_int_equal(live, 0);
        if (done && !was_reached)
            break;
        assert_true(was_reached);
    }
    assert_true(refusals > more_than);
}

static void while_loading(void **state) {
    (void)state;
    fail_each_allocation(loading, 10);
}

static void while_editing(void **state) {
    (void)state;
    fail_each_allocation(overriding, 10);
    fail_each_allocation(changing, 10);
    fail_each_allocation(creating_a_component, 2);
}

static void while_saving(void **state) {
    (void)state;
    fail_each_allocation(saving, 10);
}

static void while_playing(void **state) {
    (void)state;
    fail_each_allocation(playing, 10);
}

static void while_reloading(void **state) {
    (void)state;
    fail_each_allocation(reloading, 10);
    fail_each_allocation(listing, 10);
}

static void a_steady_frame_allocates_nothing(void **state) {
    rig *r = *state;
    assert_int_equal(parse(r, every_component), WAKE_OK);
    r->world = counted_world();
    r->player = wake_player_create(r->scene, r->world, NULL);
    run(r, 2, 60);
    made = 0;
    run(r, 3, 60);
    assert_int_equal(made, 0);
}

int main(void) {
    json_set_alloc_funcs(counted_malloc, counted_free);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_loading),   cmocka_unit_test(while_editing),
        cmocka_unit_test(while_saving),    cmocka_unit_test(while_playing),
        cmocka_unit_test(while_reloading), RIG_TEST(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
