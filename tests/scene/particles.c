// Materials and particles in scene files.
#include "rig.h"

static void a_ramps_keys_may_leave_out_alpha_and_intensity(void **state) {
    rig *r = *state;
    play(r,
         SCENE("",
               "{'trail': {'ramp': [[0, 1, 0, 0], [0.5, [0, 1, 0], 0.5], [1, 0, 0, 1, 1, 9]]}}"));
    const double expected[] = {0, 1, 0, 0, 1, 1, 0.5, 0, 1, 0, 0.5, 1, 1, 0, 0, 1, 1, 9};
    assert_memory_equal(field(r, 0, WAKE_TRAIL, "ramp").numbers, expected, sizeof expected);
}

static void mistakes_are_refused_with_the_field(void **state) {
    rig *r = *state;
    const char *const cases[][2] = {
        {SCENE("", "{'trail': {'ramp': [[0, 1]]}}"), "trail.ramp"},
        {SCENE("", "{'trail': {'ramp': [[0, 255, 0, 0]]}}"), "trail.ramp"},
        {SCENE("", "{'trail': {'ramp': [[1, 1, 1, 1], [0, 1, 1, 1]]}}"), "rising order"},
        {SCENE("", "{'trail': {'noise': 'cloud'}}"), "\"clouds\""},
        {SCENE("", "{'particles': {'burst': 10001}}"), "particles.burst"},
        {SCENE("", "{'particles': {'rate': 100000, 'lifetime': 11}}"), "particles.rate"},
        {SCENE("", "{'trail': {}, 'particles': {'source': 'hits'}}"), "particles.source"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_not_equal(parse(r, cases[i][0]), WAKE_OK);
        assert_contains(wake_scene_error(r->scene), cases[i][1]);
    }
}

static wake_particle first_particle(rig *r, int32_t entity, int32_t copy) {
    wake_particle particle = {sizeof particle};
    wake_effect effect = wake_player_component(r->player, entity, copy, WAKE_PARTICLES);
    assert_int_equal(wake_particles_count(r->world, effect), 1);
    assert_int_equal(wake_particles_list(r->world, effect, &particle, 1), WAKE_OK);
    return particle;
}

static void particles_turn_with_their_entity_and_find_their_parents_beam(void **state) {
    rig *r = *state;
    play(r, SCENE("", "{'rotation': 90, 'particles': {'burst': 1, 'speed': 100, 'spread': 0}},"
                      "{'parent': 'gun', 'particles': {'preset': 'flare', 'source': 'hits'}},"
                      "{'name': 'gun', 'beam': {'to': [500, 0]}},"
                      "{'position': [300, 0], 'collider': {'shape': 'sphere', 'radius': 10}}"));
    for (int round = 0; round < 2; round++) {
        run(r, 0.25, 60);
        assert_near(first_particle(r, 0, 0).position.y, 25, 0.01);
        assert_near(first_particle(r, 1, 0).position.x, 290, 0.01);
        assert_int_equal(wake_player_restart(r->player), WAKE_OK);
    }
}

static void copies_have_seeds_of_their_own(void **state) {
    rig *r = *state;
    play(r, SCENE("", "{'count': 2, 'particles': {'burst': 1, 'speed': 100, 'noiseSeed': 65535}}"));
    run(r, 0.25, 60);
    assert_true(first_particle(r, 0, 0).position.x != first_particle(r, 0, 1).position.x);
    wake_particles_def def = {sizeof def};
    wake_particles_get(r->world, wake_player_component(r->player, 0, 1, WAKE_PARTICLES), &def);
    assert_int_equal(def.noise_seed, 0);
    assert_near(number(r, 0, WAKE_PARTICLES, "noiseSeed"), 65535, 0);
}

static wake_bool load_by_use(void *user, wake_texture_request *request) {
    request->texture = request->is_noise ? 2 : 1;
    return 1;
}

static void one_file_may_be_both_a_texture_and_a_noise(void **state) {
    rig *r = *state;
    r->loader.load_texture = load_by_use;
    play(r, SCENE("", "{'trail': {'texture': 'a.png', 'noise': 'a.png'}}"));
    assert_near(number(r, 0, WAKE_TRAIL, "texture"), 1, 0);
    assert_near(number(r, 0, WAKE_TRAIL, "noise"), 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_ramps_keys_may_leave_out_alpha_and_intensity),
        RIG_TEST(mistakes_are_refused_with_the_field),
        RIG_TEST(particles_turn_with_their_entity_and_find_their_parents_beam),
        RIG_TEST(copies_have_seeds_of_their_own),
        RIG_TEST(one_file_may_be_both_a_texture_and_a_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
