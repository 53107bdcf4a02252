// Trails and blades expanded in the vertex shader, compared with the same world's CPU mesh.

#include "both_paths.h"

static wake_effect add_effect(wake_kind kind) {
    wake_effect effect = wake_create(stage.world, kind);
    if (kind == WAKE_TRAIL)
        SET(effect, "widthHead", 9);
    SET(effect, "colorHead", 1, 0.6, 0.2);
    SET(effect, "colorTail", 0.2, 0.5, 1);
    SET(effect, "alphaTail", 0.4);
    SET(effect, "lifetime", 0.43);
    return effect;
}

static void through_a_whole_life(wake_kind kind, wake_space space, float edge_margin) {
    use_both_paths(space, edge_margin, GPU_PLAIN);
    wake_effect effects[] = {add_effect(kind), add_effect(kind), add_effect(kind)};
    SET(effects[1], "maxPoints", 9);
    run_and_compare(effects, 3, 40);
    assert_true(assert_paths_agree() > 400);

    assert_ok(wake_cut(stage.world, effects[0]));
    assert_ok(wake_emit(stage.world, effects[2], 0));
    run_and_compare(effects, 3, 3);
    assert_ok(wake_emit(stage.world, effects[2], 1));
    SET(effects[0], "colorHead", 0, 1, 0);
    SET(effects[1], "widthScale", 1.7);
    SET(effects[1], "tint", 1, 0.2, 1, 0.8);
    run_and_compare(effects, 3, 4);

    assert_ok(wake_world_shift(stage.world, (wake_vec3){7, -5, 0}));
    assert_paths_agree();
    assert_ok(wake_retire(stage.world, effects[0]));
    assert_ok(wake_destroy(stage.world, effects[1]));
    effects[1] = add_effect(kind);
    run_and_compare(effects + 1, 2, 16);
    assert_int_equal(wake_world_count(stage.world, kind), 2);
}

static void trails_agree_through_wraps_cuts_edits_and_retiring(void **state) {
    through_a_whole_life(WAKE_TRAIL, WAKE_2D, 1);
    through_a_whole_life(WAKE_TRAIL, WAKE_3D, 1);
    through_a_whole_life(WAKE_TRAIL, WAKE_3D, 0);
}

static void blades_agree_through_wraps_cuts_edits_and_retiring(void **state) {
    through_a_whole_life(WAKE_BLADE, WAKE_2D, 1);
    through_a_whole_life(WAKE_BLADE, WAKE_3D, 1);
}

static void each_field_that_the_shader_knows_agrees(void **state) {
    const char *words[][2] = {
        {"texture", "chain"},  {"textureMode", "tile"},  {"textureMode", "static"},
        {"curveBy", "length"}, {"blend", "additive"},    {"profile", "sine"},
        {"profile", "neon"},   {"orientation", "fixed"}, {"lifetime", "infinite"}};
    for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_BLADE; kind++) {
        use_both_paths(WAKE_3D, 1, GPU_PLAIN);
        wake_effect effect = add_effect(kind);
        SET(effect, "maxPoints", 50);
        SET(effect, "tileLength", 30);
        SET(effect, "scroll", 1.3);
        SET(effect, "textureRect", 0, 0.1, 1, 0.7);
        if (kind == WAKE_BLADE) {
            SET(effect, "widthTail", 0.3);
            SET_WORD(effect, "taper", "middle");
            SET(effect, "baseColor", 0.3, 1, 1, 0.5);
        }
        advance(&effect, 1, 40);
        for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
            SET_WORD(effect, words[i][0], words[i][1]);
            run_and_compare(&effect, 1, 3);
        }
        assert_true(assert_paths_agree() > 100);
    }
}

static void width_and_tint_of_each_point_agree(void **state) {
    for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_BLADE; kind++) {
        use_both_paths(WAKE_2D, 1, GPU_PLAIN);
        wake_effect effect = add_effect(kind);
        run_and_compare(&effect, 1, 5);
        for (int i = 0; i < 20; i++) {
            SET(effect, "pointWidth", 1 + 0.7 * sin(i));
            SET(effect, "pointTint", 1, i % 2, 0.5, 1 - 0.03 * i);
            run_and_compare(&effect, 1, 2);
        }
    }
}

static void reversals_rests_and_end_on_views_agree(void **state) {
    static const wake_vec3 path[] = {{-30, 5, 0},  {-10, 5, 0},  {20, 5, 0},   {-10, 5, 0},
                                     {-25, -9, 0}, {-25, -9, 0}, {10, -20, 0}, {-9, -21, 0},
                                     {0, 0, -20},  {0, 0, 0},    {0, 0, 10},   {0, 0, 20},
                                     {9, 14, 20}};
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        use_both_paths(WAKE_3D, 1, GPU_PLAIN);
        look_from((wake_vec3){0, 0, 50});
        wake_view flat = wake_view_defaults(SIDE, SIDE);
        assert_ok(wake_view_orthographic(&flat, (wake_vec3){0, 0, 50}, (wake_vec3){0},
                                         (wake_vec3){0, 1, 0}, 90, 1, 99));
        stage.view = orthographic ? &flat : stage.view;
        wake_effect trail = add_effect(WAKE_TRAIL);
        SET(trail, "widthTail", 5);
        for (size_t i = 0; i < sizeof path / sizeof *path + 8; i++) {
            if (i < sizeof path / sizeof *path)
                assert_ok(wake_move(stage.world, trail, path[i].x, path[i].y, path[i].z));
            assert_ok(wake_step(stage.world, 0.07));
            assert_paths_agree();
        }
        stage.view = NULL;
    }
}

static void a_long_trail_that_doubles_back_keeps_its_texture_the_same_way_up(void **state) {
    use_both_paths(WAKE_2D, 1, GPU_PLAIN);
    wake_effect trail = add_effect(WAKE_TRAIL);
    SET(trail, "lifetime", 3);
    SET(trail, "widthTail", 9);
    const uint8_t red_over_blue[] = {255, 0, 0, 255, 0, 0, 255, 255};
    SET(trail, "texture", (double)wake_gl_texture_create(stage.gl, 1, 2, red_over_blue));
    for (int step = 0; step < 260; step++) {
        float x = 10 + 4 * fabsf((float)(step % 46) - 22.7f);
        assert_ok(wake_move(stage.world, trail, x, 8 + 0.4f * (float)step, 0));
        assert_ok(wake_step(stage.world, 1.0 / 60));
        if (step % 20 == 19)
            assert_true(assert_paths_agree() > 500);
    }
    assert_int_equal(triangle_vertices(), 0);
}

static void a_wireframe_is_the_same(void **state) {
    use_both_paths(WAKE_2D, 0, GPU_PLAIN);
    wake_effect effects[] = {add_effect(WAKE_TRAIL), add_effect(WAKE_BLADE)};
    SET(effects[0], "widthTail", 9);
    for (int i = 0; i < 2; i++)
        SET(effects[i], "color", 1, 1, 1);
    stage.options.wireframe = 1;
    advance(effects, 2, 20);
    assert_true(assert_paths_agree() > 300);
}

static void other_effects_keep_their_place_in_the_order(void **state) {
    use_both_paths(WAKE_2D, 1, GPU_PLAIN);
    wake_effect effects[3];
    for (int i = 0; i < 3; i++) {
        effects[i] = add_effect(WAKE_TRAIL);
        SET(add_band(14, 40 + 24 * (float)i), "color", 0, 0.3 * i, 0.4);
    }
    SET_WORD(effects[1], "join", "round");
    for (int frame = 0; frame < 10; frame++) {
        advance(effects, 3, 9);
        assert_paths_agree();
    }
    wake_gpu_data data = {sizeof data};
    assert_ok(wake_gpu_get_data(gpu_mesh, &data));
    assert_int_equal(data.strip_count, 2);
}

static wake_gl_stats steady_frame_of(wake_effect *effects, int count) {
    for (int i = 1; i < count; i++)
        effects[i] = effects[i] ? effects[i] : wake_clone(stage.world, effects[0]);
    for (int frame = 0; frame < 8; frame++) {
        advance(effects, count, 1);
        render_on_gpu();
    }
    wake_gl_stats stats = {sizeof stats};
    assert_ok(wake_gl_get_stats(stage.gl, &stats));
    return stats;
}

static void only_new_samples_are_sent_in_a_fixed_number_of_draws(void **state) {
    enum { MANY = 1500 };
    use_both_paths(WAKE_2D, 1, GPU_PLAIN);
    wake_style_def look = wake_style_defaults(stage.world, WAKE_TRAIL);
    look.width_head = 0.2f;
    wake_trail_def def = wake_trail_defaults(stage.world);
    def.style = wake_style_create(stage.world, &look);
    def.min_distance = 0;
    wake_effect effects[MANY] = {wake_trail_create(stage.world, &def)};
    wake_gl_stats few = steady_frame_of(effects, 10);
    wake_gl_stats many = steady_frame_of(effects, MANY);
    assert_int_equal(many.draw_calls, few.draw_calls);
    assert_in_range(many.bytes_uploaded, 1, 32 * MANY);
    // The tables have grown, and must still hold the first trails' history.
    assert_paths_agree();
}

static void many_meshes_and_a_snapshot_keep_their_tables_right(void **state) {
    enum { MESHES = 20 };
    use_both_paths(WAKE_2D, 1, GPU_PLAIN);
    wake_effect trail = add_effect(WAKE_TRAIL);
    wake_mesh *meshes[MESHES] = {gpu_mesh};
    wake_mesh_def layout = {sizeof layout};
    assert_ok(wake_mesh_get_def(gpu_mesh, &layout));
    for (int i = 1; i < MESHES; i++)
        meshes[i] = wake_mesh_create(stage.world, &layout);
    for (int turn = 0; turn < 2 * MESHES; turn++) {
        gpu_mesh = meshes[turn % MESHES];
        run_and_compare(&trail, 1, 1);
    }
    for (int i = 0; i < MESHES - 1; i++)
        wake_mesh_destroy(meshes[i]);

    wake_snapshot *snapshot = wake_snapshot_create(stage.world);
    assert_ok(wake_snapshot_take(stage.world, snapshot));
    run_and_compare(&trail, 1, 40);
    assert_ok(wake_snapshot_restore(stage.world, snapshot));
    assert_true(assert_paths_agree() > 100);
    wake_snapshot_destroy(snapshot);
}

int test_gpu(void) {
    const struct CMUnitTest gpu[] = {
        STAGE_TEST(trails_agree_through_wraps_cuts_edits_and_retiring),
        STAGE_TEST(blades_agree_through_wraps_cuts_edits_and_retiring),
        STAGE_TEST(each_field_that_the_shader_knows_agrees),
        STAGE_TEST(width_and_tint_of_each_point_agree),
        STAGE_TEST(reversals_rests_and_end_on_views_agree),
        STAGE_TEST(a_long_trail_that_doubles_back_keeps_its_texture_the_same_way_up),
        STAGE_TEST(a_wireframe_is_the_same),
        STAGE_TEST(other_effects_keep_their_place_in_the_order),
        STAGE_TEST(only_new_samples_are_sent_in_a_fixed_number_of_draws),
        STAGE_TEST(many_meshes_and_a_snapshot_keep_their_tables_right),
    };
    return cmocka_run_group_tests(gpu, NULL, release_gpu_mesh);
}
