// What a player puts in the world and tells its host.
#include "rig.h"

static void assert_ends(rig *r, int32_t entity, wake_kind kind, wake_vec2 head, wake_vec2 tail) {
    wake_paths all = paths(r, entity, kind);
    assert_true(all.count > 0);
    wake_vec3 first = all.points[0], last = all.points[all.starts[1] - 1];
    assert_near(hypotf(first.x - head.x, first.y - head.y), 0, 0.01);
    assert_near(hypotf(last.x - tail.x, last.y - tail.y), 0, 0.01);
}

static void ends_follow_entities_and_default_to_the_owner(void **state) {
    rig *r = *state;
    play(r,
         SCENE(
             "",
             "{'name': 'ship', 'motion': {'keys': [[0, 0, 0], [1, 100, 0]]}, 'beam': {'to': [0, "
             "50]}},"
             "{'position': [7, 8], 'lightning': {'to': 'ship'}},"
             "{'rope': {'from': 'ship', 'to': {'keys': [[0, 9, 9], [1, 50, 9]]}, 'pinEnd': true, "
             "'length': 200}},"
             "{'position': [5, 5], 'rotation': 90, 'beam': {'direction': [1, 0], 'maxLength': 30}},"
             "{'position': [5, 5], 'rotation': 90, 'scale': 2, 'line': {'points': [[0, 0], [10, "
             "0]]}},"
             "{'name': 'hook', 'position': [40, 0], 'rope': {'length': 60}},"
             "{'motion': {'endOf': 'hook'}, 'trail': {'lifetime': 5}}"));
    assert_ends(r, 0, WAKE_BEAM, (wake_vec2){0, 0}, (wake_vec2){0, 50});
    run(r, 1.5, 30);
    assert_ends(r, 0, WAKE_BEAM, (wake_vec2){100, 0}, (wake_vec2){0, 50});
    assert_ends(r, 1, WAKE_LIGHTNING, (wake_vec2){7, 8}, (wake_vec2){100, 0});
    assert_ends(r, 2, WAKE_ROPE, (wake_vec2){100, 0}, (wake_vec2){50, 9});
    assert_ends(r, 3, WAKE_BEAM, (wake_vec2){5, 5}, (wake_vec2){5, 35});
    assert_ends(r, 4, WAKE_LINE, (wake_vec2){5, 5}, (wake_vec2){5, 25});
    assert_near(position(r, 6, 0).x, 40, 0.1);
    assert_near(position(r, 6, 0).y, 60, 0.6);
    assert_near(length(r, 6, WAKE_TRAIL), 0, 1);
}

static void blades_ghosts_and_local_trails_take_the_pose(void **state) {
    rig *r = *state;
    play(r, SCENE("", "{'rotation': {'keys': [[0, 0], [1, 90]]}, 'scale': 2,"
                      " 'blade': {'base': [0, 0], 'tip': [50, 0], 'lifetime': 2}},"
                      "{'spin': 360, 'scale': [2, 3], 'ghosts': {'interval': 0.1}},"
                      "{'name': 'train', 'motion': {'curve': {'velocity': [1000, 0]}}},"
                      "{'parent': 'train', 'motion': {'curve': {'velocity': [0, 10]}}, 'trail': "
                      "{'local': true, 'lifetime': 2}}"));
    run(r, 0.95, 60);
    wake_effect ghosts = wake_player_component(r->player, 1, 0, WAKE_GHOSTS);
    wake_ghost newest = {sizeof newest};
    assert_int_equal(
        wake_ghosts_get_ghost(r->world, ghosts, wake_ghosts_count(r->world, ghosts) - 1, &newest),
        WAKE_OK);
    assert_near(remainder(newest.rotation - 0.9 * 2 * PI, 2 * PI), 0, 1e-3);
    assert_near(newest.scale.y, 3, 1e-6);
    run(r, 1, 60);
    assert_ends(r, 0, WAKE_BLADE, (wake_vec2){0, 100}, (wake_vec2){100, 0});
    assert_ends(r, 3, WAKE_TRAIL, (wake_vec2){1000, 10}, (wake_vec2){1000, 0});
}

static void colliders_move_with_their_entity_and_show_as_props(void **state) {
    rig *r = *state;
    play(r, SCENE("", "{'name': 'ray', 'beam': {'to': [500, 0]}},"
                      "{'motion': {'keys': [[0, 100, 0], [1, 200, 0]]}, 'rotation': 90,"
                      " 'collider': {'shape': 'box', 'halfExtents': [40, 10, 10]}},"
                      "{'collider': {'position': [0, 900]}, 'prop': false},"
                      "{'position': [1, 2], 'prop': {'radius': 3, 'glow': 4}}, {'motion': "
                      "{'endOf': 'ray'}}"));
    run(r, 0.5, 60);
    assert_near(length(r, 0, WAKE_BEAM), 140, 1e-3);
    assert_near(position(r, 4, 0).x, 140 - 100.0 / 60, 1e-3);
    wake_prop prop = {sizeof prop};
    assert_int_equal(wake_player_prop_count(r->player), 2);
    wake_player_prop_at(r->player, 0, &prop);
    assert_true(prop.shape == WAKE_COLLIDER_BOX && prop.position.x == 150);
    wake_player_prop_at(r->player, 1, &prop);
    assert_true(prop.position.y == 2 && prop.radius == 3 && prop.glow == 4);
}

static wake_vec2 on_screen(rig *r, float width, float height, wake_vec3 p) {
    wake_view view = wake_view_defaults(width, height);
    assert_int_equal(wake_player_get_view(r->player, &view), WAKE_OK);
    const float *m = view.matrix;
    float w = m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15];
    float x = (m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12]) / w;
    float y = (m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13]) / w;
    return (wake_vec2){(x + 1) * width / 2, (1 - y) * height / 2};
}

static void views_fit_the_scene(void **state) {
    rig *r = *state;
    play(r, SCENE("'size': [200, 100],", ""));
    wake_vec2 same = on_screen(r, 200, 100, (wake_vec3){30, 10, 0}),
              tall = on_screen(r, 400, 400, (wake_vec3){30, 10, 0});
    assert_near(hypotf(same.x - 30, same.y - 10), 0, 1e-3);
    assert_near(hypotf(tall.x - 60, tall.y - 120), 0, 1e-3);

    play(r, SCENE("'space': '3d', 'camera': {'eye': [0, 0, 5], 'fov': 90, 'orbit': 90},", ""));
    assert_near(on_screen(r, 100, 100, (wake_vec3){0, 5, 0}).y, 0, 1e-3);
    run(r, 1, 10);
    assert_near(on_screen(r, 100, 100, (wake_vec3){0, 0, -5}).x, 100, 1e-3);

    play(r, SCENE("'space': '3d', 'camera': {'eye': [0, 9, 0], 'height': 4},", ""));
    wake_vec2 from_above = on_screen(r, 100, 100, (wake_vec3){1, 3, -2});
    assert_near(hypotf(from_above.x - 75, from_above.y), 0, 1e-3);
}

static void playing_repeats_exactly_and_cleans_up(void **state) {
    rig *r = *state;
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        play(r, every_component);
        run(r, 1.3, 60);
        hashes[i] = wake_world_hash(r->world);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_equal(wake_player_advance(r->player, 1), WAKE_ERROR_VALUE);
    assert_int_equal(wake_player_advance(r->player, NAN), WAKE_ERROR_VALUE);
    assert_int_equal(wake_player_find(r->player, "r"), 4);

    double trail = length(r, 0, WAKE_TRAIL);
    wake_vec3 end_of = position(r, 5, 0), body = position(r, 7, 1);
    assert_int_equal(wake_player_restart(r->player), WAKE_OK);
    assert_near(length(r, 0, WAKE_TRAIL), 0, 0);
    run(r, 1.3, 60);
    assert_near(length(r, 0, WAKE_TRAIL), trail, 1e-3);
    assert_near(position(r, 5, 0).x, end_of.x, 0.5);
    assert_near(position(r, 7, 1).x, body.x, 0);

    wake_scene_destroy(r->scene);
    r->scene = NULL;
    run(r, 2, 60);
    wake_player_destroy(r->player);
    r->player = NULL;
    for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_COLLIDER; kind++)
        assert_int_equal(wake_world_count(r->world, kind), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(ends_follow_entities_and_default_to_the_owner),
        RIG_TEST(blades_ghosts_and_local_trails_take_the_pose),
        RIG_TEST(colliders_move_with_their_entity_and_show_as_props),
        RIG_TEST(views_fit_the_scene),
        RIG_TEST(playing_repeats_exactly_and_cleans_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
