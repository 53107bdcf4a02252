// Where entities go: keys, curves, parents, gravity, copies, the pointer and recordings.
#include "rig.h"

static const double frame_rates[] = {7, 15, 60, 240};

static void assert_at(rig *r, int32_t entity, double x, double y, double tolerance) {
    assert_near(position(r, entity, 0).x, x, tolerance);
    assert_near(position(r, entity, 0).y, y, tolerance);
}

static void keys_are_linear_between_and_still_outside(void **state) {
    rig *r = *state;
    play(
        r,
        SCENE(
            "",
            "{'motion': {'keys': [[1, 10, 20], [3, 30, 0]]}},"
            "{'motion': {'keys': [[1, 0, 0], [3, 32, 0]], 'ease': 'inOut'}},"
            "{'motion': {'keys': [[0, 0, 0], [1, 0, 1], [2, 0, 4], [3, 0, 9]], 'ease': 'smooth'}},"
            "{'motion': {'keys': [[0, 0, 0], [1, 8, 0]]}, 'delay': 0.5, 'speed': 2.5, 'loop': 1}"));
    assert_at(r, 0, 10, 20, 0);
    run(r, 1.5, 60);
    assert_at(r, 0, 15, 15, 1e-5);
    assert_at(r, 1, 5, 0, 1e-5);
    assert_at(r, 2, 0, 1.5 * 1.5, 1e-5);
    assert_at(r, 3, 4, 0, 1e-5);
    run(r, 4, 60);
    assert_at(r, 0, 30, 0, 0);
}

static void a_cut_loses_no_length_at_any_frame_rate(void **state) {
    rig *r = *state;
    for (size_t i = 0; i < COUNT(frame_rates); i++) {
        play(r, SCENE("", "{'name': 'a', 'motion': {'keys': [[0, 0, 0], [0.5, 10, 0], [0.5, 1000, "
                          "0], [1, 1010, 0]]},"
                          " 'trail': {'lifetime': 5}},"
                          "{'parent': 'a', 'position': [0, 9], 'trail': {'lifetime': 5}},"
                          "{'motion': {'keys': [[0, 0, 0], [0.3, 30, 0]]}, 'loop': 0.3, 'trail': "
                          "{'lifetime': 5}},"
                          "{'motion': {'keys': [[0, 0, 0], [0.2, 9, 0], [0.4, 0, 0]]}, 'loop': "
                          "0.4, 'trail': {'lifetime': 5}}"));
        run(r, 1, frame_rates[i]);
        for (int entity = 0; entity < 2; entity++) {
            assert_int_equal(paths(r, entity, WAKE_TRAIL).count, 2);
            assert_near(length(r, entity, WAKE_TRAIL), 20, 1e-3);
        }
        assert_int_equal(paths(r, 2, WAKE_TRAIL).count, 4);
        assert_near(length(r, 2, WAKE_TRAIL), 100, 1e-3);
        assert_int_equal(paths(r, 3, WAKE_TRAIL).count, 1);
    }
}

// Its jumps are taken in batches, which must neither join a strip nor break a closed loop.
static void a_crowd_jumps_without_streaks(void **state) {
    rig *r = *state;
    play(r, SCENE("", "{'motion': {'keys': [[0, 0, 0], [0.2, 200, 0]]}, 'loop': 0.2, 'count': 1500,"
                      " 'vary': {'delay': 0.2}, 'trail': {'lifetime': 0.3}},"
                      "{'motion': {'keys': [[0, 0, 0], [0.1, 90, 0], [0.2, 0, 0]]}, 'loop': 0.2, "
                      "'count': 1500,"
                      " 'vary': {'delay': 0.2}, 'trail': {'lifetime': 0.3}}"));
    run(r, 0.4, 60);
    for (int32_t copy = 0; copy < 1500; copy++) {
        float total = 0;
        wake_query_length(r->world, wake_player_component(r->player, 0, copy, WAKE_TRAIL), &total);
        assert_near(total, 300, 2 * 3 + 0.1);
        wake_paths loop = {sizeof loop};
        wake_query_paths(r->world, wake_player_component(r->player, 1, copy, WAKE_TRAIL), &loop);
        assert_int_equal(loop.count, 1);
    }
}

static void emitting_switches_at_its_own_time(void **state) {
    rig *r = *state;
    for (size_t i = 0; i < COUNT(frame_rates); i++) {
        play(
            r,
            SCENE(
                "",
                "{'motion': {'curve': {'velocity': [100, 0]}}, 'trail': {'lifetime': 5,"
                " 'emitting': {'keys': [[0, false], [0.11, true], [0.52, false], [0.8, true]]}}}"));
        run(r, 1, frame_rates[i]);
        assert_int_equal(paths(r, 0, WAKE_TRAIL).count, 2);
        assert_near(length(r, 0, WAKE_TRAIL), 41 + 20, 1e-3);
    }
}

static void curves_and_parents_follow_their_formulas(void **state) {
    rig *r = *state;
    play(r,
         SCENE("",
               "{'parent': 'hub', 'position': [10, 0]},"
               "{'name': 'hub', 'position': [100, 100], 'spin': 90, 'scale': 2},"
               "{'name': 'ring', 'align': true, 'motion': {'curve': {'waves':"
               " [{'amplitude': [5, 5], 'frequency': 0.25, 'phase': [90, 0]}]}}},"
               "{'parent': 'ring', 'position': [1, 0]},"
               "{'motion': {'curve': {'velocity': [3, 0], 'drag': 2, 'acceleration': [0, 10]}}}"));
    run(r, 1, 30);
    assert_at(r, 0, 100, 120, 1e-4);
    assert_at(r, 2, 0, 5, 1e-4);
    assert_at(r, 3, -1, 5, 1e-3);
    assert_at(r, 4, 1.5 * (1 - exp(-2)), 5, 1e-5);
}

// Masses of 1 at a distance of 2 circle their middle at a speed of sqrt(G / 4).
static void two_bodies_keep_keplers_orbit_at_any_frame_rate(void **state) {
    rig *r = *state;
    wake_vec3 first = {0};
    for (size_t i = 0; i < COUNT(frame_rates); i++) {
        play(r, SCENE("'nbody': {'constant': 16}, 'history': 1,",
                      "{'position': [1, 0], 'motion': {'body': {'velocity': [0, 2]}}},"
                      "{'position': [-1, 0], 'motion': {'body': {'velocity': [0, -2]}}}"));
        assert_at(r, 0, 1, 0, 1e-6);
        run(r, 10.0004, frame_rates[i]);
        assert_at(r, 0, cos(20.0008), sin(20.0008), 1e-5);
        wake_vec3 now = position(r, 0, 0);
        first = i == 0 ? now : first;
        assert_memory_equal(&now, &first, sizeof now);
    }
    assert_int_equal(wake_player_advance(r->player, 1e8), WAKE_ERROR_LIMIT);
}

static void history_fills_a_trail_and_a_step_rate_rounds_it(void **state) {
    rig *r = *state;
    play(r, SCENE("'history': 1, 'stepRate': 100,",
                  "{'motion': {'curve': {'waves': [{'amplitude': [100, 100], 'phase': [90, 0]}]}},"
                  " 'trail': {'lifetime': 0.5}}"));
    assert_near(wake_world_time(r->world), 0, 0);
    assert_near(length(r, 0, WAKE_TRAIL), 100 * PI, 0.1);
    run(r, 1, 3);
    assert_near(length(r, 0, WAKE_TRAIL), 100 * PI, 0.5);
}

static void copies_share_a_style_and_differ_as_asked(void **state) {
    rig *r = *state;
    play(r,
         SCENE("",
               "{'count': 4, 'vary': {'even': true, 'turn': 180, 'tints': [[1, 0, 0], [0, 0, 1]]},"
               " 'motion': {'keys': [[0, 10, 0]]}, 'trail': {'width': 3}},"
               "{'count': 500, 'vary': {'position': [10, 0]}, 'position': [50, 0]}"));
    for (int copy = 0; copy < 4; copy++) {
        assert_near(position(r, 0, copy).x, 10 * cos((copy * 90 - 135) * PI / 180), 1e-5);
        assert_near(position(r, 0, copy).y, 10 * sin((copy * 90 - 135) * PI / 180), 1e-5);
    }
    wake_set_number(r->world, wake_player_component(r->player, 0, 0, WAKE_TRAIL), "widthHead", 9);
    wake_effect third = wake_player_component(r->player, 0, 2, WAKE_TRAIL);
    wake_value value = {sizeof value};
    wake_get(r->world, third, "widthHead", &value);
    assert_near(value.numbers[0], 9, 0);
    wake_get(r->world, third, "tint", &value);
    assert_near(value.numbers[2], 2.0 / 3, 1e-6);

    double sum = 0, squares = 0;
    for (int copy = 0; copy < 500; copy++) {
        double offset = position(r, 1, copy).x - 50;
        assert_near(offset, 0, 10);
        sum += offset;
        squares += offset * offset;
    }
    assert_near(sum / 500, 0, 1);
    assert_near(squares / 500, 100.0 / 3, 5);
}

static void the_pointer_takes_over_without_a_streak(void **state) {
    rig *r = *state;
    play(r, SCENE("'stepRate': 100,", "{'motion': {'pointer': true, 'curve': {'velocity': [100, "
                                      "0]}}, 'trail': {'lifetime': 5}}"));
    run(r, 0.5, 10);
    assert_int_equal(wake_player_point(r->player, (wake_vec3){500, 500, 0}), WAKE_OK);
    run(r, 0.6, 10);
    wake_player_point(r->player, (wake_vec3){500, 530, 0});
    run(r, 0.7, 10);
    assert_at(r, 0, 500, 530, 0);
    assert_near(length(r, 0, WAKE_TRAIL), 50 + 30, 1e-3);
    assert_int_equal(wake_player_point(r->player, (wake_vec3){NAN, 0, 0}), WAKE_ERROR_VALUE);
}

static wake_bool load_zigzag(void *user, wake_recording_request *request) {
    static const wake_sample rows[] = {
        {0.1, {0, 0, 0}},    {0.101, {30, 40, 0}}, {0.102, {60, 0, 0}}, {0.5, {90, 40, 0}},
        {0.55, {NAN, 0, 0}}, {0.7, {500, 0, 0}},   {0.9, {500, 10, 0}}};
    (void)user;
    request->samples = rows;
    request->count = COUNT(rows);
    request->error = "no such track";
    return strcmp(request->path, "dir/a.csv") == 0 && request->track_index == 2 &&
           request->tip_index == -1;
}

static void every_row_of_a_recording_is_a_sample(void **state) {
    rig *r = *state;
    r->loader.load_recording = load_zigzag;
    for (size_t i = 0; i < COUNT(frame_rates); i++) {
        play(r, SCENE("", "{'motion': {'recording': {'file': 'a.csv', 'track': 2}}, 'trail': "
                          "{'lifetime': 5}}"));
        run(r, 0.8, frame_rates[i]);
        assert_at(r, 0, 500, 5, 1e-4);
        assert_near(length(r, 0, WAKE_TRAIL), 155, 1e-3);
        run(r, 1, frame_rates[i]);
        wake_paths strips = paths(r, 0, WAKE_TRAIL);
        assert_int_equal(strips.count, 2);
        assert_int_equal(strips.starts[2], 6);
    }
    assert_int_equal(wake_scene_override(
                         r->scene, "entities=[{\"motion\": {\"recording\": {\"file\": \"b\"}}}]"),
                     WAKE_OK);
    assert_null(wake_player_create(r->scene, r->world, &r->loader));
    assert_contains(wake_scene_error(r->scene), "entities[0].motion.recording: no such track");
}

static void a_mirrored_or_stretched_parent_takes_its_children_with_it(void **state) {
    rig *r = *state;
    play(r, SCENE("", "{'name': 'hero', 'position': [130, 85], 'scale': [-1, 2]},"
                      "{'name': 'arm', 'parent': 'hero', 'position': [50, 0], 'rotation': 30, "
                      "'line': {'points': [[0, 0], [0, -60]]}},"
                      "{'parent': 'hero', 'position': [20, 0], 'beam': {'direction': [1, 0], "
                      "'maxLength': 50}},"
                      "{'parent': 'arm', 'position': [10, 0], 'prop': {'shape': 'box'}}"));
    assert_near(paths(r, 1, WAKE_LINE).points[1].x, 80 - 60 * 0.5, 1e-3);
    assert_near(paths(r, 1, WAKE_LINE).points[1].y, 85 - 2 * 60 * cos(PI / 6), 1e-3);
    assert_near(paths(r, 2, WAKE_BEAM).points[1].x, 60, 1e-3);
    assert_near(position(r, 3, 0).x, 80 - 10 * cos(PI / 6), 1e-3);
    assert_near(position(r, 3, 0).y, 85 + 2 * 5, 1e-3);
    wake_prop prop = {sizeof prop};
    wake_player_prop_at(r->player, 0, &prop);
    assert_near(prop.rotation.z, sin(-PI / 12), 1e-5);
}

static void keys_and_edits_keep_what_varies_between_copies(void **state) {
    rig *r = *state;
    play(r,
         SCENE("",
               "{'count': 2, 'vary': {'even': true, 'width': 0.5, 'tints': [[1, 0, 0], [0, 0, 1]]},"
               " 'lightning': {'widthScale': {'keys': [[0, 1], [1, 4]]}, 'seed': {'keys': [[0, 1], "
               "[0.5, 7]]}}}"));
    run(r, 1, 10);
    assert_int_equal(wake_player_set(r->player, 0, WAKE_LIGHTNING, "preset", "storm"), WAKE_OK);
    for (int32_t copy = 0; copy < 2; copy++) {
        wake_lightning_def def = {sizeof def};
        wake_lightning_get(r->world, wake_player_component(r->player, 0, copy, WAKE_LIGHTNING),
                           &def);
        assert_near(def.width_scale, copy ? 5 : 3, 1e-5);
        assert_int_equal(def.seed, 7 + copy);
        assert_true(def.tint.b == (float)copy);
    }
}

static void an_entity_at_a_beams_end_shows_only_while_the_beam_is_on(void **state) {
    rig *r = *state;
    play(r, SCENE("", "{'name': 'gun', 'beam': {'to': [90, 0], 'emitting': {'keys': [[0, false], "
                      "[0.5, true], [1, false]]}}},"
                      "{'motion': {'endOf': 'gun'}, 'particles': {'rate': 100, 'lifetime': 9}, "
                      "'prop': {'glow': {'keys': [[0, 0], [1, 10]]}}}"));
    run(r, 0.4, 10);
    assert_int_equal(wake_player_prop_count(r->player), 0);
    run(r, 0.5, 10);
    wake_prop prop = {sizeof prop};
    assert_int_equal(wake_player_prop_at(r->player, 0, &prop), WAKE_OK);
    assert_near(prop.position.x, 90, 0);
    assert_near(prop.glow, 5, 1e-5);
    run(r, 2, 10);
    assert_int_equal(wake_player_prop_count(r->player), 0);
    assert_near(
        wake_particles_count(r->world, wake_player_component(r->player, 1, 0, WAKE_PARTICLES)),
        50.5, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(keys_are_linear_between_and_still_outside),
        RIG_TEST(a_cut_loses_no_length_at_any_frame_rate),
        RIG_TEST(a_crowd_jumps_without_streaks),
        RIG_TEST(emitting_switches_at_its_own_time),
        RIG_TEST(curves_and_parents_follow_their_formulas),
        RIG_TEST(two_bodies_keep_keplers_orbit_at_any_frame_rate),
        RIG_TEST(history_fills_a_trail_and_a_step_rate_rounds_it),
        RIG_TEST(copies_share_a_style_and_differ_as_asked),
        RIG_TEST(the_pointer_takes_over_without_a_streak),
        RIG_TEST(every_row_of_a_recording_is_a_sample),
        RIG_TEST(a_mirrored_or_stretched_parent_takes_its_children_with_it),
        RIG_TEST(keys_and_edits_keep_what_varies_between_copies),
        RIG_TEST(an_entity_at_a_beams_end_shows_only_while_the_beam_is_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
