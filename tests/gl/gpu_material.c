// Materials and particles on the GPU path, against the CPU's picture.

#include "both_paths.h"

#include <stdio.h>

static wake_effect add_preset(wake_kind kind, const char *name) {
    wake_effect effect = wake_create(stage.world, kind);
    assert_ok(wake_preset_apply(stage.world, effect, name));
    (void)snprintf(being_compared, sizeof being_compared, "%s", name);
    return effect;
}

static void material_presets_agree(void **state) {
    const char *const names[] = {"crescent", "flame", "soot", "plume", "frost", "wisp", "contrail"};
    for (size_t i = 0; i < 2 * COUNT(names); i++) {
        use_both_paths((wake_space)(i % 2), 1, GPU_EXTENDED);
        wake_effect effect = add_preset(i < 2 ? WAKE_BLADE : WAKE_TRAIL, names[i / 2]);
        SET(effect, "width", i < 2 ? 1 : 18);
        SET(effect, "noiseSize", 60, 1);
        SET(effect, "noiseSeed", (double)i);
        SET(effect, "lifetime", 0.4);
        advance(&effect, 1, 20);
        run_and_compare(&effect, 1, 6);
        assert_true(assert_paths_agree() > 100);
    }
}

static wake_effect add_spray(const char *preset) {
    wake_effect spray = add_preset(WAKE_PARTICLES, preset);
    SET(spray, "width", 9);
    SET(spray, "speed", 60);
    SET(spray, "radius", 4);
    SET(spray, "intensity", 1);
    SET(spray, "lifetime", 0.3);
    SET(spray, "rate", 100);
    SET(spray, "depthFade", 0);
    return spray;
}

static void particles_agree(void **state) {
    const char *const names[] = {"embers", "ricochet", "glints", "twinkle", "dust", "starburst"};
    for (size_t i = 0; i < 2 * COUNT(names); i++) {
        use_both_paths((wake_space)(i % 2), 1, GPU_EXTENDED);
        wake_effect spray = add_spray(names[i / 2]);
        advance(&spray, 1, 15);
        run_and_compare(&spray, 1, 8);
        assert_true(assert_paths_agree() > 30);
    }
}

static void particles_agree_through_edits(void **state) {
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    wake_effect spray = add_spray("embers");
    wake_snapshot *start = wake_snapshot_create(stage.world);
    run_and_compare(&spray, 1, 6);
    assert_ok(wake_snapshot_take(stage.world, start));
    SET(spray, "rate", 900); // the ring grows
    run_and_compare(&spray, 1, 6);
    assert_ok(wake_snapshot_restore(stage.world, start));
    assert_true(assert_paths_agree() > 100);
    assert_ok(wake_world_shift(stage.world, (wake_vec3){9, -7, 0}));
    SET(spray, "capacity", 7);
    SET(spray, "flipbook", 2, 2);
    SET(spray, "rotationSpread", 90);
    SET(spray, "stretch", 0);
    run_and_compare(&spray, 1, 6);
    assert_ok(wake_clear(stage.world, spray));
    assert_int_equal(assert_paths_agree(), 0);
    wake_snapshot_destroy(start);
}

static wake_effect add_lively_smoke(void) {
    wake_effect smoke = add_preset(WAKE_TRAIL, "flame");
    SET(smoke, "width", 18);
    SET(smoke, "noiseSize", 60, 1);
    SET(smoke, "lifetime", 0.4);
    SET(smoke, "drift", 0, -20);
    SET(smoke, "scroll", 1.5);
    return smoke;
}

static void wind_and_slow_clocks_agree(void **state) {
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    wake_effect effects[] = {add_lively_smoke(), add_spray("embers")};
    wake_clock clock = wake_clock_create(stage.world);
    advance(effects, 2, 15);
    for (int turn = 0; turn < 4; turn++) {
        for (size_t i = 0; i < COUNT(effects); i++) {
            SET(effects[i], "wind", 40 - 30 * turn, 10 * turn);
            assert_ok(wake_set_clock(stage.world, effects[i], turn % 2 ? clock : 0));
        }
        assert_ok(wake_clock_set_scale(stage.world, clock, 0.3f * (float)turn));
        run_and_compare(effects, 2, 4);
    }
}

static void what_is_frozen_keeps_its_exact_picture(void **state) {
    static uint8_t pictures[2][sizeof stage.shown];
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    wake_effect effects[] = {add_lively_smoke(), add_spray("embers"), add_lively_smoke()};
    wake_clock clock = wake_clock_create(stage.world);
    assert_ok(wake_style_attach(stage.world, effects[2], wake_style_of(stage.world, effects[0])));
    advance(effects, 3, 15);
    assert_ok(wake_clock_set_scale(stage.world, clock, 0));
    assert_ok(wake_set_clock(stage.world, effects[0], clock));
    assert_ok(wake_set_clock(stage.world, effects[1], clock));
    for (int i = 0; i < 2; i++) {
        SET(effects[2], "tint", 1, 1, 1, 1);
        run_and_compare(&effects[2], 1, 5);
        SET(effects[2], "tint", 1, 1, 1, 0);
        assert_true(assert_paths_agree() > 100);
        render_on_gpu();
        memcpy(pictures[i], &stage.shown, sizeof stage.shown);
    }
    assert_memory_equal(pictures[0], pictures[1], sizeof stage.shown);
}

static void a_mesh_with_only_gpu_on_leaves_what_is_new_to_the_cpu(void **state) {
    use_both_paths(WAKE_2D, 1, GPU_PLAIN);
    wake_effect effects[] = {add_spray("embers"), wake_trail_create(stage.world, NULL)};
    SET(effects[1], "edgeFade", 1);
    advance(effects, 2, 20);
    assert_true(assert_paths_agree() > 100);
    wake_gpu_data data = {sizeof data};
    assert_ok(wake_gpu_get_data(gpu_mesh, &data));
    assert_int_equal(data.strip_count + data.run_count, 0);
}

int test_gpu_material(void) {
    const struct CMUnitTest gpu_material[] = {
        STAGE_TEST(material_presets_agree),
        STAGE_TEST(particles_agree),
        STAGE_TEST(particles_agree_through_edits),
        STAGE_TEST(wind_and_slow_clocks_agree),
        STAGE_TEST(what_is_frozen_keeps_its_exact_picture),
        STAGE_TEST(a_mesh_with_only_gpu_on_leaves_what_is_new_to_the_cpu),
    };
    return cmocka_run_group_tests(gpu_material, NULL, release_gpu_mesh);
}
