// Beams: their reach, their bounces, the host's ray casts and their look.

#include "rig.h"

static wake_effect make_ray(wake_world *world, wake_vec3 from, wake_vec3 direction, double length) {
    wake_effect beam = make_span(world, WAKE_BEAM, from, from);
    set_vector(world, beam, "direction", direction);
    set_field(world, beam, "maxLength", length);
    return beam;
}

static void a_beam_runs_to_its_target_or_along_its_direction(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect aimed = make_span(world, WAKE_BEAM, vec(1, 2, 3), vec(3, 5, 9));
    wake_effect pointed = make_ray(world, vec(1, 2, 3), vec(0, 30, 40), 10);
    assert_near(length_of(world, aimed), 7, 1e-5);
    assert_near_point(paths_of(world, pointed).points[1], vec(1, 8, 11), 1e-5);
    move_ends(world, aimed, vec(0, 0, 0), vec(0, 0, 2));
    set_field(world, pointed, "startOffset", 5);
    assert_ok(wake_step(world, 0));
    assert_near(length_of(world, aimed), 2, 1e-5);
    assert_near_point(paths_of(world, pointed).points[0], vec(1, 5, 7), 1e-5);
    assert_int_equal(wake_beam_hit_count(world, aimed), 0);
    wake_world_destroy(world);
}

static void a_beam_stops_at_the_nearest_obstacle_as_it_moves(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_collider wall = make_plane(world, vec(300, 0, 0), vec(-1, 0, 0));
    wake_collider ball = make_sphere(world, vec(100, -30, 0), 20);
    set_field(world, ball, "tag", 77);
    wake_effect beam = make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(500, 0, 0));
    assert_int_equal(hit_of(world, beam, 0).collider, wall);
    assert_near(length_of(world, beam), 300, 1e-3);
    move_to(world, ball, vec(100, -12, 0));
    assert_ok(wake_step(world, 0.01));
    wake_hit hit = hit_of(world, beam, 0);
    assert_int_equal(wake_beam_hit_count(world, beam), 1);
    assert_int_equal(hit.collider, ball);
    assert_int_equal(hit.tag, 77);
    assert_near(hit.distance, 84, 1e-3);
    assert_near_point(hit.point, vec(84, 0, 0), 1e-3);
    assert_near_point(hit.normal, vec(-0.8, 0.6, 0), 1e-5);
    assert_int_equal(wake_beam_get_hit(world, beam, 1, &hit), WAKE_ERROR_VALUE);
    assert_ok(wake_destroy(world, ball));
    assert_ok(wake_move_end(world, beam, 299, 0, 0));
    assert_ok(wake_step(world, 0.01));
    assert_int_equal(wake_beam_hit_count(world, beam), 0);
    wake_world_destroy(world);
}

static void a_beam_that_is_off_draws_nothing_and_hits_nothing(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    make_sphere(world, vec(100, 0, 0), 20);
    wake_effect beam = make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(500, 0, 0));
    assert_ok(wake_emit(world, beam, 0));
    assert_int_equal(wake_beam_hit_count(world, beam), 0);
    assert_int_equal(build_mesh(world, NULL, mesh).data.index_count, 0);
    assert_ok(wake_emit(world, beam, 1));
    assert_near(length_of(world, beam), 80, 1e-3);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void a_beam_reflects_until_its_bounces_or_its_length_run_out(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    make_plane(world, vec(0, 40, 0), vec(0, -1, 0));
    wake_collider upper = make_plane(world, vec(0, 0, 0), vec(0, 1, 0));
    wake_effect beam = make_ray(world, vec(0, 0, 0), vec(3, 4, 0), 275);
    for (int bounces = 0; bounces < 8; bounces++) {
        set_field(world, beam, "bounces", bounces);
        assert_int_equal(wake_beam_hit_count(world, beam), bounces < 5 ? bounces + 1 : 5);
        assert_near(length_of(world, beam), fmin(50 * (bounces + 1), 275), 0.01);
    }
    for (int i = 0; i < 5; i++) {
        assert_near_point(hit_of(world, beam, i).point, vec(30 * (i + 1), i % 2 ? 0 : 40, 0), 0.01);
        assert_near(hit_of(world, beam, i).distance, 50 * (i + 1), 0.01);
    }
    set_field(world, upper, "reflects", 0);
    assert_ok(wake_step(world, 0));
    assert_near(length_of(world, beam), 100, 0.01);
    wake_world_destroy(world);
}

static void build_room(wake_world *world, wake_vec3 middle, bool of_boxes) {
    for (int wall = 0; wall < 6; wall++) {
        double sign = wall % 2 ? 1 : -1;
        wake_vec3 out =
            vec(wall / 2 == 0 ? sign : 0, wall / 2 == 1 ? sign : 0, wall / 2 == 2 ? sign : 0);
        if (of_boxes)
            make_box(world, vec_add(middle, vec_scale(out, 15)), vec(10, 10, 10));
        else
            make_plane(world, vec_add(middle, vec_scale(out, 5)), vec_scale(out, -1));
    }
}

// Whole-number directions lead exactly into its edges and corners.
static void no_beam_leaks_out_of_a_room_of_mirrors(void **state) {
    for (int room = 0; room < 4; room++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        const wake_vec3 middle = vec(room < 2 ? 0 : 3000, 0, 0);
        build_room(world, middle, room % 2);
        wake_effect beam = make_ray(world, middle, vec(1, 0, 0), 10000);
        set_field(world, beam, "bounces", 64);
        for (int way = 1; way < 125; way++) {
            const int x = way % 5, y = way / 5 % 5, z = way / 25;
            set_field(world, beam, "direction", x, -y, z);
            assert_int_equal(wake_beam_hit_count(world, beam), 65);
            wake_vec3 last = vec_sub(hit_of(world, beam, 64).point, middle);
            assert_near(fmaxf(fabsf(last.x), fmaxf(fabsf(last.y), fabsf(last.z))), 5, 0.01);
        }
        wake_world_destroy(world);
    }
}

typedef struct host {
    wake_ray ray;
    wake_hit answer;
    int calls;
} host;

static wake_bool answer_once(void *user, const wake_ray *ray, wake_hit *hit) {
    host *self = user;
    if (self->calls++)
        return 0;
    self->ray = *ray;
    hit->distance = self->answer.distance;
    hit->normal = self->answer.normal;
    hit->tag = self->answer.tag;
    return 1;
}

static int hits_after_answer(wake_world *world, wake_effect beam, host *self, float distance) {
    self->calls = 0;
    self->answer.distance = distance;
    assert_ok(wake_step(world, 0.01));
    return wake_beam_hit_count(world, beam);
}

static void the_hosts_ray_cast_stops_and_reflects_a_beam(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect beam = make_ray(world, vec(1, 0, 0), vec(2, 0, 0), 10);
    set_field(world, beam, "collideWith", 5);
    set_field(world, beam, "bounces", 1);
    host self = {.answer = {.normal = {-3, 3, 0}, .tag = UINT64_MAX}};
    assert_ok(wake_world_set_ray_cast(world, answer_once, &self));
    assert_int_equal(hits_after_answer(world, beam, &self, 4), 1);
    assert_int_equal(self.ray.effect, beam);
    assert_int_equal(self.ray.collide_with, 5);
    assert_near_point(self.ray.origin, vec(1, 0, 0), 0);
    assert_near_point(self.ray.direction, vec(1, 0, 0), 1e-6);
    assert_near(self.ray.length, 10, 0);
    assert_int_equal(hit_of(world, beam, 0).collider, 0);
    assert_int_equal(hit_of(world, beam, 0).tag, UINT64_MAX);
    assert_near_point(paths_of(world, beam).points[2], vec(5, 6, 0), 1e-4);

    wake_collider nearer = make_sphere(world, vec(4, 0, 0), 1);
    assert_int_equal(hits_after_answer(world, beam, &self, 4), 1);
    assert_int_equal(hit_of(world, beam, 0).collider, nearer);
    set_field(world, beam, "collideWith", 0);
    assert_int_equal(hits_after_answer(world, beam, &self, 4), 0);
    wake_world_destroy(world);
}

static void answers_that_make_no_sense_do_no_harm(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect beam = make_ray(world, vec(0, 0, 0), vec(1, 0, 0), 10);
    set_field(world, beam, "bounces", 3);
    host self = {.answer = {.normal = {NAN, INFINITY, 0}}};
    assert_ok(wake_world_set_ray_cast(world, answer_once, &self));
    const float distances[] = {NAN, INFINITY, -1, 10.5f};
    for (int i = 0; i < COUNT(distances); i++)
        assert_int_equal(hits_after_answer(world, beam, &self, distances[i]), 0);
    assert_int_equal(hits_after_answer(world, beam, &self, 4), 1);
    assert_near_point(hit_of(world, beam, 0).normal, vec(-1, 0, 0), 0);
    assert_near(length_of(world, beam), 10, 1e-4);
    wake_world_destroy(world);
}

static void a_beam_pulses_inside_a_glow_three_times_as_wide(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_effect beam = make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(100, 0, 0));
    set_field(world, beam, "width", 10);
    for (int frame = 0; frame < 50; frame++) {
        assert_ok(wake_step(world, frame == 25 ? 60 * 86400.0 : 0.02));
        double width = 10 * (1 + 0.15 * sin(12 * wake_world_time(world)));
        built drawn = build_mesh(world, NULL, mesh);
        assert_near(point_along(world, beam, 50).width, width, 1e-3);
        assert_near(mesh_extent(&drawn).max.y, 3 * width / 2, 1e-3);
        assert_int_equal(draw_at(mesh, 0).blend, WAKE_BLEND_ADDITIVE);
    }
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void the_texture_tiles_and_scrolls_evenly_after_sixty_days(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    set_field(world, make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(100, 0, 0)), "tileLength", 40);
    const double waits[] = {0, 7, 53};
    for (int w = 0; w < COUNT(waits); w++) {
        assert_ok(wake_step(world, waits[w] * 86400));
        double before = 0;
        for (int frame = 0; frame < 60; frame++) {
            assert_ok(wake_step(world, 1.0 / 60));
            built drawn = build_mesh(world, NULL, mesh);
            double u = mesh_sample(&drawn, 10, 0.5).u;
            assert_near(mesh_sample(&drawn, 90, 0.5).u - u, 2, 1e-4);
            if (frame > 0)
                assert_near(u - before - floor(u - before), 0.05, 1e-4);
            before = u;
        }
    }
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static wake_bool count_and_bounce(void *user, const wake_ray *ray, wake_hit *hit) {
    ++*(int *)user;
    hit->distance = 10;
    hit->normal = vec_scale(ray->direction, -1);
    return 1;
}

static void edits_cost_the_host_no_more_rays(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect beam = make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(100, 0, 0));
    int rays = 0;
    set_field(world, beam, "bounces", 2);
    assert_ok(wake_world_set_ray_cast(world, count_and_bounce, &rays));
    assert_ok(wake_step(world, 0.01));
    rays = 0;
    set_field(world, beam, "tint", 1, 0, 0);
    set_field(world, beam, "from", 5, 0);
    set_field(world, beam, "direction", 0, 1);
    assert_ok(wake_step(world, 0.01));
    assert_int_equal(rays, 3);
    assert_near_point(hit_of(world, beam, 0).point, vec(5, 10, 0), 1e-4);
    set_field(world, beam, "direction", -1, 0);
    assert_near_point(paths_of(world, beam).points[1], vec(-5, 0, 0), 1e-4);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_runs_to_its_target_or_along_its_direction),
        cmocka_unit_test(a_beam_stops_at_the_nearest_obstacle_as_it_moves),
        cmocka_unit_test(a_beam_that_is_off_draws_nothing_and_hits_nothing),
        cmocka_unit_test(a_beam_reflects_until_its_bounces_or_its_length_run_out),
        cmocka_unit_test(no_beam_leaks_out_of_a_room_of_mirrors),
        cmocka_unit_test(the_hosts_ray_cast_stops_and_reflects_a_beam),
        cmocka_unit_test(answers_that_make_no_sense_do_no_harm),
        cmocka_unit_test(a_beam_pulses_inside_a_glow_three_times_as_wide),
        cmocka_unit_test(the_texture_tiles_and_scrolls_evenly_after_sixty_days),
        cmocka_unit_test(edits_cost_the_host_no_more_rays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
