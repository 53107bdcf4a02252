// Prefabs made in code: what the core checks, and what an instance does with no scene library.

#include "stage.h"

static const wake_track_key straight[] = {{0, {0, 0}}, {1, {100, 0}}};

static void an_instance_draws_what_the_same_effects_draw_by_hand(void **state) {
    const char *presets[] = {"plume", "exhaust", "embers"};
    uint64_t hashes[2];
    for (int spawned = 0; spawned < 2; spawned++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL),
                   *prototypes = wake_world_create(WAKE_2D, NULL);
        wake_prefab_node nodes[3];
        wake_prefab_layer layers[3];
        for (int i = 0; i < 3; i++) {
            nodes[i] = wake_prefab_node_defaults();
            nodes[i].position = vec(-8 * i, 0, 0);
            layers[i] = wake_prefab_layer_of(
                i, wake_create(spawned ? prototypes : world, i < 2 ? WAKE_TRAIL : WAKE_PARTICLES));
            assert_ok(
                wake_preset_apply(spawned ? prototypes : world, layers[i].prototype, presets[i]));
        }
        wake_prefab_def def = prefab_def_of(nodes, 3, layers, 3);
        def.prototype_world = prototypes;
        const wake_effect instance =
            spawned ? wake_spawn(world, wake_prefab_create(world, &def), NULL) : 0;
        wake_world_destroy(prototypes);
        for (int frame = 0; frame < 50; frame++) {
            for (int i = 0; i < (spawned ? 1 : 3); i++)
                move_to(world, spawned ? instance : layers[i].prototype,
                        vec(200 + 6 * frame - 8 * i, frame * frame / 8.0, 0));
            assert_ok(wake_step(world, 1.0 / 60));
        }
        wake_mesh *mesh = wake_mesh_create(world, NULL);
        const built drawn = build_mesh(world, NULL, mesh);
        assert_at_least(drawn.data.vertex_count, 200);
        hashes[spawned] = mesh_hash(&drawn);
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
    assert_int_equal(hashes[1], hashes[0]);
}

static void a_curve_follows_its_formula(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    const wake_wave wave = {{2, 0, 0}, {1.5f, 0, 0}, {30, 0, 0}};
    wake_prefab_node node = wake_prefab_node_defaults();
    node.velocity = vec(0, 9, 0);
    node.drag = 3;
    node.acceleration = vec(0, 0, -4);
    node.waves = &wave;
    node.wave_count = 1;
    const wake_prefab_layer layer = wake_prefab_layer_of(0, wake_create(world, WAKE_TRAIL));
    const wake_prefab_def def = prefab_def_of(&node, 1, &layer, 1);
    const wake_effect instance = wake_spawn(world, wake_prefab_create(world, &def), NULL);
    for (int frame = 1; frame <= 200; frame++) {
        const double t = frame * 0.01;
        wake_instance_node now = {sizeof now};
        assert_ok(wake_step(world, 0.01));
        assert_ok(wake_instance_get_node(world, instance, 0, 0, &now));
        assert_near_point(now.transform.origin,
                          vec(2 * sin(3 * PI * t + PI / 6), 3 * (1 - exp(-3 * t)), -2 * t * t),
                          2e-6);
    }
    wake_world_destroy(world);
}

static void a_destroyed_prefab_lasts_until_its_last_instance(void **state) {
    counting_allocator allocator = {0};
    const wake_world_def world_def = counted_world_def(&allocator);
    wake_world *world = wake_world_create(WAKE_2D, &world_def);
    wake_prefab_node node = wake_prefab_node_defaults();
    node.path = (wake_track){straight, 2};
    const wake_prefab_layer layer = wake_prefab_layer_of(0, wake_create(world, WAKE_TRAIL));
    const wake_prefab_def def = prefab_def_of(&node, 1, &layer, 1);
    const wake_prefab prefab = wake_prefab_create(world, &def);
    const wake_effect instance = wake_spawn(world, prefab, NULL);
    assert_ok(wake_destroy(world, layer.prototype));
    assert_ok(wake_destroy(world, prefab));
    assert_int_equal(wake_spawn(world, prefab, NULL), 0);
    run_for(world, 0.3, 50);
    assert_near(length_of(world, wake_instance_layer(world, instance, 0, 0)), 30, 1e-3);
    assert_ok(wake_destroy(world, instance));
    for (wake_kind kind = WAKE_TRAIL; wake_kind_name(kind); kind++)
        assert_int_equal(wake_world_count(world, kind), 0);
    wake_world_destroy(world);
}

static void a_bad_def_is_refused_with_its_place(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect prototype = wake_create(world, WAKE_TRAIL);
    const wake_track_key falling[] = {{1}, {0}}, negative = {0, {-5}};
    const char *blamed[] = {"nodes[0]: its parents",
                            "nodes[0]: path",
                            "nodes[0]: speed",
                            "layers[0]: node",
                            "layers[0]: the id is null",
                            "no field \"wdth\"",
                            "no parameter \"power\"",
                            "width must be",
                            "blend cannot have keys",
                            "end_of must be",
                            "at most 4000000"};
    for (int fault = 0; fault < COUNT(blamed); fault++) {
        wake_prefab_node node = wake_prefab_node_defaults();
        wake_binding binding = {"width", NULL, {straight, 2}, 1};
        wake_prefab_layer layer = wake_prefab_layer_of(0, prototype);
        layer.bindings = &binding;
        layer.binding_count = 1;
        switch (fault) {
        case 0: node.parent = 0; break;
        case 1: node.path = (wake_track){falling, 2}; break;
        case 2: node.speed = NAN; break;
        case 3: layer.node = 1; break;
        case 4: layer.prototype = 0; break;
        case 5: binding.field = "wdth"; break;
        case 6: binding.parameter = "power"; break;
        case 7: binding.track = (wake_track){&negative, 1}; break;
        case 8: binding.field = "blend"; break;
        case 9: node.end_of = 0; break;
        default: node.count = WAKE_MAX_PARTS; break;
        }
        const wake_prefab_def def = prefab_def_of(&node, 1, &layer, 1);
        const uint64_t before = fingerprint(world);
        assert_int_equal(wake_prefab_create(world, &def), 0);
        assert_blames(world, blamed[fault]);
        assert_int_equal(fingerprint(world), before);
    }
    wake_world_destroy(world);
}

static void an_error_does_not_quote_the_name_of_a_prefab_that_has_none(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_prefab_node node = wake_prefab_node_defaults();
    const wake_prefab_layer layer = wake_prefab_layer_of(0, wake_create(world, WAKE_TRAIL));
    const wake_prefab_def def = prefab_def_of(&node, 1, &layer, 1);
    const wake_effect instance = wake_spawn(world, wake_prefab_create(world, &def), NULL);
    assert_int_equal(wake_set_number(world, instance, "power", 2), WAKE_ERROR_NAME);
    assert_blames(world, "no parameter \"power\"");
    assert_null(strstr(wake_world_error(world), "\"\""));
    wake_world_destroy(world);
}

static void a_prefab_cannot_be_made_to_contain_itself(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_prefab_node node = wake_prefab_node_defaults();
    wake_prefab_layer layer = wake_prefab_layer_of(0, wake_create(world, WAKE_TRAIL));
    const wake_prefab_def def = prefab_def_of(&node, 1, &layer, 1);
    const wake_prefab inner = layer.prototype = wake_prefab_create(world, &def);
    const wake_prefab outer = layer.prototype = wake_prefab_create(world, &def);
    assert_int_equal(wake_prefab_set(world, inner, &def), WAKE_ERROR_LIMIT);
    assert_blames(world, "contain itself");
    assert_int_not_equal(wake_spawn(world, outer, NULL), 0);
    assert_int_equal(wake_world_count(world, WAKE_TRAIL), 2);
    wake_world_destroy(world);
}

static void a_step_of_any_length_ends_and_leaves_the_right_time(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_prefab_node node = wake_prefab_node_defaults();
    node.path = (wake_track){straight, 2};
    node.loop = 0.002;
    const wake_prefab_layer layer = wake_prefab_layer_of(0, wake_create(world, WAKE_TRAIL));
    const wake_prefab_def def = prefab_def_of(&node, 1, &layer, 1);
    const wake_effect instance = wake_spawn(world, wake_prefab_create(world, &def), NULL);
    for (int power = -3; power <= 6; power++) {
        const double dt = pow(10, power);
        wake_instance_info info = {sizeof info};
        assert_ok(wake_step(world, dt));
        assert_ok(wake_instance_get_info(world, instance, &info));
        assert_near(info.time, wake_world_time(world), 1e-6);
        assert_true(info.next_jump > info.time && info.next_jump <= info.time + 0.00201);
    }
    wake_world_destroy(world);
}

// Whichever allocation fails, the instance is whole or not there, and a retry works.
static void running_out_of_memory_leaks_nothing(void **state) {
    int failures = 0;
    for (size_t more = 1; more < 40; more++) {
        counting_allocator allocator = {0};
        const wake_world_def def = counted_world_def(&allocator);
        stage s = open_stage(WAKE_3D, &def, 0);
        add_prefabs(&s);
        allocator.refuse_from = allocator.calls + more;
        for (int i = 0; i < 150; i++) {
            const int32_t trails = wake_world_count(s.world, WAKE_TRAIL);
            if (!wake_spawn(s.world, s.prefab, NULL)) {
                assert_blames(s.world, "memory");
                assert_int_equal(wake_world_count(s.world, WAKE_TRAIL), trails);
                failures++;
            }
            const wake_status stepped = wake_step(s.world, 0.004);
            assert_true(stepped == WAKE_OK || stepped == WAKE_ERROR_MEMORY);
        }
        allocator.refuse_from = 0;
        play_frames(&s, 0, 3);
        wake_world_destroy(s.world);
        assert_int_equal(allocator.blocks, 0);
    }
    assert_at_least(failures, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_draws_what_the_same_effects_draw_by_hand),
        cmocka_unit_test(a_curve_follows_its_formula),
        cmocka_unit_test(a_destroyed_prefab_lasts_until_its_last_instance),
        cmocka_unit_test(a_bad_def_is_refused_with_its_place),
        cmocka_unit_test(an_error_does_not_quote_the_name_of_a_prefab_that_has_none),
        cmocka_unit_test(a_prefab_cannot_be_made_to_contain_itself),
        cmocka_unit_test(a_step_of_any_length_ends_and_leaves_the_right_time),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
