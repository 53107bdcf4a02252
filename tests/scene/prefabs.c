// Prefabs from files, spawned as a game would.
#include "spawning.h"

static const double rates[] = {10, 50, 250};

static const char *const missile = PREFAB(
    "'parameters': {'power': 1, 'team': [1, 0.4, 0.1]},",
    "{'name': 'flame', 'trail': {'lifetime': 5, 'color': {'parameter': 'team'},"
    " 'widthScale': {'parameter': 'power', 'times': 2}}},"
    "{'name': 'smoke', 'position': [-8, 0], 'delay': 0.13, 'trail': {'lifetime': 5}},"
    "{'name': 'embers', 'particles': {'rate': 100, 'lifetime': 5, 'speed': 10, 'spread': 0}}");

static void fly(rig *r, wake_effect instance, double seconds, double fps) {
    for (long frame = 1; frame <= lround(seconds * fps); frame++) {
        wake_instance_info info = {sizeof info};
        assert_ok(wake_instance_get_info(r->world, instance, &info));
        assert_ok(wake_move(r->world, instance, info.transform.origin.x + (float)(100 / fps),
                            info.transform.origin.y, 0));
        assert_ok(wake_step(r->world, 1 / fps));
    }
}

static void it_is_compiled_once_and_instances_share_its_styles(void **state) {
    rig *r = *state;
    load(r, missile);
    wake_prefab prefab = wake_scene_prefab(r->scene, r->world, "p", NULL);
    assert_int_equal(wake_scene_prefab(r->scene, r->world, "p", NULL), prefab);
    assert_int_equal(wake_kind_of(r->world, prefab), WAKE_PREFAB);
    spawn(r, "p", 0, 0);
    int32_t styles = wake_world_count(r->world, WAKE_STYLE);
    for (int i = 0; i < 50; i++)
        spawn(r, "p", 0, 0);
    assert_int_equal(wake_world_count(r->world, WAKE_STYLE), styles);
    assert_int_equal(wake_world_count(r->world, WAKE_TRAIL), 102);

    wake_world *other = wake_world_create(WAKE_3D, NULL);
    assert_int_not_equal(wake_spawn(other, wake_scene_prefab(r->scene, other, "p", NULL), NULL), 0);
    wake_world_destroy(other);
}

static void a_delayed_layer_starts_on_time_at_any_frame_rate(void **state) {
    rig *r = *state;
    load(r, missile);
    for (size_t i = 0; i < COUNT(rates); i++) {
        wake_effect shot = spawn(r, "p", 0, 7);
        step(r, 0.1, rates[i]);
        fly(r, shot, 0.4, rates[i]);
        assert_near(length_of(r, layer(r, shot, "flame")), 40, 1e-3);
        assert_near(tail_of(r, layer(r, shot, "smoke")).x, 3 - 8, 1e-3);
        assert_near(paths_of(r, layer(r, shot, "smoke")).points[0].x, 40 - 8, 1e-3);
        assert_near(wake_particles_count(r->world, layer(r, shot, "embers")), 50.5, 0.5);
    }
}

static void a_parameter_changes_one_instance_and_splits_no_draw(void **state) {
    rig *r = *state;
    load(r, missile);
    wake_effect a = spawn(r, "p", 0, 0), b = spawn(r, "p", 0, 50);
    fly(r, a, 0.3, 50);
    fly(r, b, 0.3, 50);
    uint32_t draws = draw_count(r);
    assert_ok(wake_set(r->world, a, "team", (double[]){0, 0.5, 1}, 3));
    assert_ok(wake_set_by_index(r->world, a, 0, (double[]){3}, 1));
    assert_near(value_of(r, a, "power", 0), 3, 0);
    assert_near(value_of(r, layer(r, a, "flame"), "widthScale", 0), 6, 0);
    assert_near(value_of(r, layer(r, a, "flame"), "colorTail", 2), 1, 0);
    assert_near(value_of(r, layer(r, b, "flame"), "widthScale", 0), 2, 0);
    assert_near(value_of(r, layer(r, b, "flame"), "colorTail", 2), 0.1, 1e-6);
    assert_int_equal(draw_count(r), draws);
    assert_near(value_of(r, layer(r, wake_clone(r->world, a), "flame"), "widthScale", 0), 6, 0);
}

static void a_bad_parameter_is_named_and_changes_nothing(void **state) {
    rig *r = *state;
    load(r, missile);
    wake_effect shot = spawn(r, "p", 0, 0);
    uint64_t before = wake_world_hash(r->world);
    assert_int_equal(wake_set_number(r->world, shot, "powr", 1), WAKE_ERROR_NAME);
    assert_contains(wake_world_error(r->world),
                    "prefab \"p\": there is no parameter \"powr\"; did you mean \"power\"");
    assert_int_equal(wake_set_number(r->world, shot, "team", 1), WAKE_ERROR_VALUE);
    assert_contains(wake_world_error(r->world), "takes 3");
    assert_int_equal(wake_set_number(r->world, shot, "power", NAN), WAKE_ERROR_VALUE);
    assert_int_equal(wake_set_number(r->world, shot, "power", -1), WAKE_ERROR_VALUE);
    assert_contains(wake_world_error(r->world), "parameter \"power\": widthScale must be");
    assert_int_equal(wake_world_hash(r->world), before);
}

static void emit_cut_and_retire_act_on_every_layer(void **state) {
    rig *r = *state;
    load(r, missile);
    wake_effect shot = spawn(r, "p", 0, 0), flame = layer(r, shot, "flame"),
                embers = layer(r, shot, "embers");
    fly(r, shot, 0.3, 50);
    assert_ok(wake_cut(r->world, shot));
    assert_ok(wake_move(r->world, shot, 500, 0, 0));
    fly(r, shot, 0.2, 50);
    assert_int_equal(paths_of(r, flame).count, 2);
    assert_int_equal(paths_of(r, layer(r, shot, "smoke")).count, 2);

    int32_t born = wake_particles_count(r->world, embers);
    double drawn = length_of(r, flame);
    assert_ok(wake_emit(r->world, shot, 0));
    fly(r, shot, 0.2, 50);
    assert_int_equal(wake_particles_count(r->world, embers), born);
    assert_near(length_of(r, flame), drawn, 0);

    assert_ok(wake_set_word(r->world, shot, "emitting", "true"));
    fly(r, shot, 0.2, 50);
    assert_ok(wake_move(r->world, shot, 600, 0, 0));
    assert_ok(wake_retire(r->world, shot));
    step(r, 0.02, 50);
    assert_near(paths_of(r, flame).points[0].x, 600, 0);
    step(r, 4.9, 50);
    assert_int_equal(wake_kind_of(r->world, shot), WAKE_INSTANCE);
    step(r, 0.2, 50);
    assert_int_equal(wake_kind_of(r->world, shot), WAKE_NOTHING);
    assert_int_equal(
        wake_world_count(r->world, WAKE_TRAIL) + wake_world_count(r->world, WAKE_PARTICLES), 0);
}

static void place_turns_and_mirrors_offsets_and_directions(void **state) {
    rig *r = *state;
    load(r,
         PREFAB(
             "",
             "{'name': 'gun', 'position': [10, 2], 'beam': {'direction': [1, 0], 'maxLength': 50}},"
             "{'name': 'bolt', 'lightning': {'to': [30, 0]}}"));
    wake_effect gun = spawn(r, "p", 100, 100);
    assert_near(tail_of(r, layer(r, gun, "gun")).x, 160, 1e-4);
    const wake_transform poses[] = {{{0, 1, 0}, {-1, 0, 0}, {0, 0, 0}, {100, 100, 0}},
                                    {{-2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {100, 100, 0}}};
    const double ends[][4] = {{98, 160, 100, 130}, {30, 102, 40, 100}};
    for (size_t i = 0; i < COUNT(poses); i++) {
        assert_ok(wake_place(r->world, gun, &poses[i]));
        step(r, 0.02, 50);
        for (int k = 0; k < 2; k++) {
            wake_vec3 end = tail_of(r, layer(r, gun, "gun"));
            assert_near(k ? end.y : end.x, ends[i][k], 1e-3);
            assert_near(value_of(r, layer(r, gun, "bolt"), "to", k), ends[i][2 + k], 1e-3);
        }
    }
    assert_ok(wake_move_end(r->world, gun, 7, 9, 0));
    step(r, 0.02, 50);
    assert_near(tail_of(r, layer(r, gun, "gun")).y, 9, 1e-3);
    assert_near(value_of(r, layer(r, gun, "bolt"), "to", 0), 7, 0);
}

static void with_a_duration_it_retires_at_that_moment_and_fades(void **state) {
    rig *r = *state;
    load(r, PREFAB("'duration': 0.33,",
                   "{'name': 'cut', 'motion': {'curve': {'velocity': [100, 0]}}, 'trail': "
                   "{'lifetime': 0.6}},"
                   "{'name': 'sparks', 'delay': 0.21, 'particles': {'burst': 5, 'rate': 100, "
                   "'lifetime': 0.5}},"
                   "{'name': 'ray', 'beam': {'to': [9, 0], 'fadeOut': 0.4}, 'collider': "
                   "{'position': [0, 500]}}"));
    for (size_t i = 0; i < COUNT(rates); i++) {
        wake_effect hit = spawn(r, "p", 0, 0);
        step(r, 0.5, rates[i]);
        assert_near(length_of(r, layer(r, hit, "cut")), 33, 1e-3);
        assert_near(wake_particles_count(r->world, layer(r, hit, "sparks")), 5 + 12.5, 0.5);
        assert_true(length_of(r, layer(r, hit, "ray")) > 0);
        assert_int_equal(wake_world_count(r->world, WAKE_COLLIDER), 0);
        step(r, 0.5, rates[i]);
        assert_int_equal(wake_world_count(r->world, WAKE_INSTANCE), 0);
    }
}

static void keys_run_on_each_instances_own_time_and_clock(void **state) {
    rig *r = *state;
    load(r, PREFAB("",
                   "{'name': 'a', 'count': 2, 'vary': {'tints': [[1, 0, 0], [0, 1, 0]]}, 'trail': {"
                   "'width': {'keys': [[0, 0], [1, 10]]}, 'tint': {'keys': [[0, 1, 1, 1, 1], [1, "
                   "1, 1, 1, 0]]}}}"));
    wake_effect early = spawn(r, "p", 0, 0);
    step(r, 0.2, 50);
    wake_effect late = spawn(r, "p", 0, 0);
    wake_clock clock = wake_clock_create(r->world);
    step(r, 0.2, 50);
    assert_ok(wake_set_clock(r->world, early, clock));
    assert_ok(wake_clock_set_scale(r->world, clock, 0.25f));
    assert_int_equal(wake_clock_of(r->world, layer(r, early, "a")), clock);
    step(r, 0.4, 50);
    assert_near(value_of(r, layer(r, early, "a"), "widthHead", 0), 5, 1e-4);
    assert_near(value_of(r, layer(r, late, "a"), "widthHead", 0), 6, 1e-4);
    wake_effect second = wake_instance_layer(r->world, late, 0, 1);
    assert_near(value_of(r, second, "tint", 0), 0, 0);
    assert_near(value_of(r, second, "tint", 1), 1, 0);
    assert_near(value_of(r, second, "tint", 3), 0.4, 1e-5);
    assert_ok(wake_instance_set_time(r->world, late, 0.9));
    assert_near(value_of(r, second, "widthHead", 0), 9, 1e-4);
}

static void a_frozen_instance_keeps_its_exact_shape(void **state) {
    rig *r = *state;
    load(r, "{'wakefx': 1}");
    wake_effect slash = spawn(r, "slash", 300, 300), edge = layer(r, slash, "edge");
    wake_clock clock = wake_clock_create(r->world);
    assert_ok(wake_set_clock(r->world, slash, clock));
    step(r, 0.15, 60);
    assert_ok(wake_clock_set_scale(r->world, clock, 0));
    double length = length_of(r, edge);
    step(r, 2, 60);
    assert_true(length > 200 && length_of(r, edge) == length);
    assert_ok(wake_clock_set_scale(r->world, clock, 1));
    step(r, 1, 60);
    assert_int_equal(wake_kind_of(r->world, slash), WAKE_NOTHING);
}

static const char *const salvo =
    "{'wakefx': 1, 'prefabs': {"
    "'pop': {'parameters': {'n': 1}, 'duration': 0.1, 'entities': [{'name': 'bits',"
    " 'particles': {'rate': 0, 'burst': {'parameter': 'n'}, 'lifetime': 9, 'speed': 0}}]},"
    "'salvo': {'parameters': {'size': 2}, 'entities': [{'position': [5, 0], 'delay': 0.05, 'loop': "
    "0.3,"
    " 'count': 2, 'prefab': 'pop', 'parameters': {'n': {'parameter': 'size', 'times': 3}}}]}}}";

static void a_nested_prefab_is_spawned_each_loop_with_its_parameters(void **state) {
    rig *r = *state;
    load(r, salvo);
    for (size_t i = 0; i < COUNT(rates); i++) {
        wake_effect outer = spawn(r, "salvo", 100, 0);
        assert_int_equal(wake_world_count(r->world, WAKE_INSTANCE), 1);
        assert_ok(wake_set_number(r->world, outer, "size", 4));
        step(r, 0.9, rates[i]);
        assert_int_equal(wake_world_count(r->world, WAKE_PARTICLES), 2 * 3);
        wake_particle bits[12] = {{sizeof *bits}};
        assert_int_equal(wake_particles_count(r->world, layer(r, outer, "bits")), 12);
        assert_ok(wake_particles_list(r->world, layer(r, outer, "bits"), bits, 12));
        assert_near(bits[0].age, 0.25, 2e-5);
        assert_near(bits[0].position.x, 105, 1e-4);
        assert_ok(wake_destroy(r->world, outer));
        assert_int_equal(wake_world_count(r->world, WAKE_PARTICLES), 0);
    }
}

static void a_scenes_entity_plays_a_prefab_as_a_game_would(void **state) {
    rig *r = *state;
    play(r, "{'wakefx': 1, 'prefabs': {'p': {'parameters': {'w': 1}, 'entities': [{'name': 't', "
            "'delay': 0.25,"
            " 'trail': {'lifetime': 9, 'widthScale': {'parameter': 'w'}}}]}}, 'entities': "
            "[{'delay': 0.1,"
            " 'motion': {'keys': [[0, 0, 0], [1, 100, 0]]}, 'prefab': 'p', 'parameters': {'w': "
            "{'keys': [[0, 0], [1, 10]]}}}]}");
    for (int again = 0; again < 2; again++) {
        assert_int_equal(wake_player_component(r->player, 0, 0, WAKE_INSTANCE), 0);
        run(r, 0.9, 7);
        wake_effect trail = layer(r, wake_player_component(r->player, 0, 0, WAKE_INSTANCE), "t");
        assert_near(length_of(r, trail), 80 - 25, 1e-3);
        assert_near(value_of(r, trail, "widthScale", 0), 8, 1e-5);
        assert_ok(wake_player_restart(r->player));
    }
    assert_ok(wake_scene_override(r->scene, "w=3"));
    assert_ok(wake_scene_override(r->scene, "lifetime=0.2"));
    start(r);
    run(r, 0.9, 30);
    wake_effect trail = layer(r, wake_player_component(r->player, 0, 0, WAKE_INSTANCE), "t");
    assert_near(value_of(r, trail, "widthScale", 0), 3, 0);
    assert_near(length_of(r, trail), 20, 1e-2);
    wake_player_destroy(r->player);
    r->player = NULL;
    for (wake_kind kind = WAKE_TRAIL; wake_kind_name(kind); kind++)
        assert_int_equal(wake_world_count(r->world, kind), 0);
}

static void a_bad_file_names_the_place_and_leaves_the_scene(void **state) {
    rig *r = *state;
    const char *cases[][2] = {
        {PREFAB("", "{}, {'prefab': 'p'}"),
         "prefabs.p.entities[1].prefab: the prefab \"p\" would contain itself"},
        {"{'wakefx': 1, 'prefabs': {'a': {'entities': [{'prefab': 'b'}]}, 'b': {'entities': "
         "[{'prefab': 'a'}]}}}",
         "prefabs.b.entities[0].prefab: the prefab \"a\" would contain itself"},
        {PREFAB("'parameters': {'power': 1},", "{'trail': {'width': {'parameter': 'powr'}}}"),
         "prefabs.p.entities[0].trail.width.parameter: unknown parameter \"powr\"; did you mean "
         "\"power\""},
        {SCENE("", "{'trail': {'width': {'parameter': 'x'}}}"), "only a prefab has any"},
        {SCENE("", "{'prefab': 'misile'}"),
         "entities[0].prefab: unknown prefab \"misile\"; did you mean \"missile\""},
        {SCENE("", "{'prefab': 'missile', 'parameters': {'sise': 2}}"),
         "entities[0].parameters.sise: unknown parameter"},
        {SCENE("", "{'prefab': 'missile', 'parameters': {'size': [1, 2]}}"),
         "it takes 1 number, not 2"},
        {PREFAB("'parameters': {'c': [1, 0, 0]},", "{'trail': {'width': {'parameter': 'c'}}}"),
         "trail.width: width takes 1 number"},
        {PREFAB("'parameters': {'c': 'red'},", ""), "prefabs.p.parameters.c: expected a number"},
        {PREFAB("'parameters': {'c': 1},", "{'scale': {'parameter': 'c'}}"),
         "only the fields of an effect"},
        {PREFAB("", "{'motion': {'body': {}}}"), "for the scene's own entities"},
        {"{'wakefx': 1, 'prefabs': {'a': {'entities': [{'count': 999, 'prefab': 'b'}]},"
         " 'b': {'entities': [{'count': 999}]}}}",
         "over the limit of 200000"}};
    load(r, missile);
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_not_equal(parse(r, cases[i][0]), WAKE_OK);
        assert_contains(wake_scene_error(r->scene), cases[i][1]);
        layer(r, spawn(r, "p", 0, 0), "flame");
    }
}

static void every_built_in_prefab_shows_something_and_goes_in_either_space(void **state) {
    rig *r = *state;
    const char *names[] = {"slash", "missile", "fireball", "laser", "strike", "dash", "impact"};
    assert_int_equal(wake_scene_prefab_count(r->scene), COUNT(names));
    for (int space = WAKE_2D; space <= WAKE_3D; space++) {
        wake_world_destroy(r->world);
        r->world = wake_world_create((wake_space)space, NULL);
        for (size_t i = 0; i < COUNT(names); i++) {
            wake_prefab_entry entry = {sizeof entry};
            wake_box box;
            assert_ok(wake_scene_prefab_at(r->scene, (int32_t)i, &entry));
            assert_true(entry.built_in && strcmp(entry.name, names[i]) == 0);
            wake_effect instance = spawn(r, names[i], 0, 0);
            fly(r, instance, 0.14, 50);
            assert_true(draw_count(r) > 0);
            assert_ok(wake_query_bounds(r->world, instance, &box));
            assert_true(box.max.x > box.min.x);
            assert_ok(wake_retire(r->world, instance));
            step(r, 3, 20);
            assert_int_equal(wake_world_count(r->world, WAKE_INSTANCE), 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_is_compiled_once_and_instances_share_its_styles),
        RIG_TEST(a_delayed_layer_starts_on_time_at_any_frame_rate),
        RIG_TEST(a_parameter_changes_one_instance_and_splits_no_draw),
        RIG_TEST(a_bad_parameter_is_named_and_changes_nothing),
        RIG_TEST(emit_cut_and_retire_act_on_every_layer),
        RIG_TEST(place_turns_and_mirrors_offsets_and_directions),
        RIG_TEST(with_a_duration_it_retires_at_that_moment_and_fades),
        RIG_TEST(keys_run_on_each_instances_own_time_and_clock),
        RIG_TEST(a_frozen_instance_keeps_its_exact_shape),
        RIG_TEST(a_nested_prefab_is_spawned_each_loop_with_its_parameters),
        RIG_TEST(a_scenes_entity_plays_a_prefab_as_a_game_would),
        RIG_TEST(a_bad_file_names_the_place_and_leaves_the_scene),
        RIG_TEST(every_built_in_prefab_shows_something_and_goes_in_either_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
