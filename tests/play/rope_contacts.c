// Ropes against colliders and the host's own physics.

#include "rig.h"

#define ROPE_RADIUS 0.025 // half the default width

// The host's world: one post of radius 0.5 along z.
static wake_bool cast_at_post(void *user, const wake_ray *ray, wake_hit *hit) {
    const wake_vec3 *center = user;
    wake_vec3 from = vec(ray->origin.x - center->x, ray->origin.y - center->y, 0);
    wake_vec3 way = vec(ray->direction.x, ray->direction.y, 0);
    double a = vec_dot(way, way), b = vec_dot(from, way), c = vec_dot(from, from) - 0.25;
    assert_near(ray->radius, ROPE_RADIUS, 1e-6);
    assert_near(vec_length(ray->direction), 1, 1e-5);
    if (c < 0 || b >= 0 || b * b < a * c)
        return 0;
    hit->distance = (float)((-b - sqrt(b * b - a * c)) / a);
    hit->normal = vec_add(from, vec_scale(way, hit->distance));
    return 1;
}

static wake_bool cast_at_floor(void *user, const wake_ray *ray, wake_hit *hit) {
    hit->distance = (ray->origin.y + 1) / -ray->direction.y;
    hit->normal = vec(0, 1, 0);
    return ray->direction.y < 0 && ray->origin.y >= -1;
}

static wake_effect loose_rope(wake_world *world) {
    wake_effect rope = make_span(world, WAKE_ROPE, vec(-1, 0, 0), vec(1, 0, 0));
    set_field(world, rope, "pinStart", 0);
    return rope;
}

static void a_dropped_rope_comes_to_rest_on_the_floor(void **state) {
    for (int floor = 0; floor < 3; floor++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        if (floor == 0)
            make_plane(world, vec(0, -1, 0), vec(0, 1, 0));
        else if (floor == 1)
            make_box(world, vec(0, -1.1, 0), vec(5, 0.1, 5));
        else
            assert_ok(wake_world_set_ray_cast(world, cast_at_floor, NULL));
        wake_effect rope = loose_rope(world);
        run_for(world, 3, 60);
        for (int i = 0; i <= 20; i++) {
            assert_near_point(node_of(world, rope, i).position,
                              vec(i / 10.0 - 1, ROPE_RADIUS - 1, 0), 0.005);
            assert_at_most(vec_length(node_of(world, rope, i).velocity), 0.01);
        }
        wake_world_destroy(world);
    }
}

static void a_rope_passes_through_what_it_is_not_to_meet(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    set_field(world, make_plane(world, vec(0, -1, 0), vec(0, 1, 0)), "category", 2);
    wake_effect meets = loose_rope(world), passes = loose_rope(world);
    set_field(world, meets, "collideWith", 6);
    set_field(world, meets, "radius", 0.2);
    set_field(world, passes, "collideWith", 5);
    run_for(world, 1, 60);
    assert_near(node_of(world, meets, 3).position.y, -0.8, 1e-3);
    assert_at_most(node_of(world, passes, 3).position.y, -3);
    wake_world_destroy(world);
}

// On a slope of 3 in 4 it slides at g (0.6 - 0.8 friction), if that is above 0.
static void a_rope_slides_down_a_slope_as_friction_allows(void **state) {
    const double frictions[] = {0, 0.4, 0.8};
    for (int f = 0; f < COUNT(frictions); f++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_collider slope = make_plane(world, vec(0, 0, 0), vec(0, 1, 0));
        set_field(world, slope, "rotation", 1, 0, 0, 3);
        set_field(world, slope, "friction", frictions[f]);
        wake_effect rope = loose_rope(world);
        set_field(world, rope, "radius", 0);
        set_field(world, rope, "damping", 0);
        run_for(world, 1, 60);
        double slid = fmax(9.81 * (0.6 - 0.8 * frictions[f]) / 2, 0);
        assert_near_point(node_of(world, rope, 10).position, vec(0, -0.6 * slid, 0.8 * slid), 0.02);
        wake_world_destroy(world);
    }
}

// A rope of 6 is released level from the origin, and falls across what lies at `post`.
static const wake_vec3 post = {1, -1.5f, 0};

static void check_wrap(wake_world *world, int segments, double load, wake_vec3 at_rest) {
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(6, 0, 0));
    set_field(world, rope, "segments", segments);
    set_field(world, rope, "endMass", load);
    for (int frame = 0; frame < 240; frame++) {
        assert_ok(wake_step(world, 1.0 / 60));
        assert_at_most(length_of(world, rope), 6 * 1.03);
    }
    set_field(world, rope, "damping", 3);
    run_for(world, 6, 30);
    assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, at_rest, 0.09);
    for (int frame = 0; frame < 30 && load > 0; frame++) {
        assert_ok(wake_step(world, 1.0 / 60));
        assert_near(tension_of(world, rope) / (load * 9.81), 1, 0.05);
    }
    wake_world_destroy(world);
}

// Along the tangent, round the post, then straight down.
static wake_vec3 end_below_post(double post_radius) {
    double radius = post_radius + ROPE_RADIUS, apart = vec_length(post);
    double arc = atan2f(post.x, -post.y) + asin(radius / apart);
    return vec(post.x + radius, post.y - (6 - sqrt(apart * apart - radius * radius) - radius * arc),
               0);
}

static void a_loaded_rope_wraps_round_a_post_without_stretching(void **state) {
    for (int segments = 16; segments <= 64; segments *= 2) {
        for (int load = 0; load <= 80; load += 80) {
            wake_world *world = wake_world_create(WAKE_3D, NULL);
            make_capsule(world, post, vec(0, 0, 3), 0.5);
            check_wrap(world, segments, load, end_below_post(0.5));
        }
    }
}

static void a_peg_thinner_than_a_link_still_catches_the_rope(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    make_sphere(world, post, 0.05);
    check_wrap(world, 16, 80, end_below_post(0.05));
}

static void a_loaded_rope_bends_at_the_edge_of_a_turned_box(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    set_field(world, make_box(world, post, vec(3, 0.25, 0.5)), "rotation", 0, 1, 0, 1);
    wake_vec3 edge = vec(post.x + 0.5 + ROPE_RADIUS, post.y + 0.25, 0);
    check_wrap(world, 20, 80, vec(edge.x, edge.y - (6 - vec_length(edge)), 0));
}

static void a_loaded_rope_wraps_round_the_hosts_post(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_vec3 center = post;
    assert_ok(wake_world_set_ray_cast(world, cast_at_post, &center));
    check_wrap(world, 32, 80, end_below_post(0.5));
}

static void reeling_in_lifts_a_load_that_hangs_over_a_post(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    make_sphere(world, vec(200, 50, 0), 47);
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(600, 0, 0));
    set_field(world, rope, "endMass", 80);
    set_field(world, rope, "damping", 4);
    set_field(world, rope, "reelSpeed", 50);
    run_for(world, 10, 60);
    const double hanging = 400 - 50 * PI / 2;
    assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, vec(250, 50 + hanging, 0), 5);
    set_field(world, rope, "length", 400);
    run_for(world, 3, 60);
    assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, vec(250, hanging - 100, 0), 5);
    assert_near(node_of(world, rope, WAKE_ROPE_END).velocity.y, -50, 5);
    wake_world_destroy(world);
}

static void slack_on_the_floor_does_not_hold_a_load_back(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    set_field(world, make_plane(world, vec(0, -ROPE_RADIUS, 0), vec(0, 1, 0)), "friction", 0);
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(2, 0, 0));
    set_field(world, rope, "length", 6);
    set_field(world, rope, "gravity", 0, 0, 1); // lays the slack out sideways
    set_field(world, rope, "endMass", 80);
    set_field(world, rope, "damping", 0);
    assert_ok(wake_rope_push(world, rope, WAKE_ROPE_END, vec(80 * 3, 0, 0)));
    set_field(world, rope, "gravity", -9.81);
    run_for(world, 1, 60);
    assert_near(node_of(world, rope, WAKE_ROPE_END).position.x, 5, 0.05);
    wake_world_destroy(world);
}

static void a_moving_collider_sweeps_a_rope_aside(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_collider ball = make_sphere(world, vec(-60, 100, 0), 30);
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(0, 200, 0));
    for (int frame = 0; frame <= 100; frame++) {
        move_to(world, ball, vec(frame - 60, 100, 0));
        assert_ok(wake_step(world, 1.0 / 60));
        for (int i = 0; i <= 20; i++)
            assert_at_least(vec_distance(node_of(world, rope, i).position, vec(frame - 60, 100, 0)),
                            32);
    }
    assert_at_least(node_of(world, rope, 12).position.x, 65);
    wake_world_destroy(world);
}

static void a_rope_laid_inside_a_solid_is_put_out_gently(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    make_plane(world, vec(0, 2, 0), vec(0, 1, 0));
    wake_effect rope = loose_rope(world);
    for (int frame = 0; frame < 30; frame++) {
        assert_ok(wake_step(world, 1.0 / 60));
        assert_near(node_of(world, rope, 10).position.y, 2 + ROPE_RADIUS, 0.01);
    }
    wake_world_destroy(world);
}

static void a_rope_pinned_to_a_ceiling_hangs_still(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    make_box(world, vec(0, 0.5, 0), vec(2, 0.5, 2));
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(1, -3, 0));
    set_field(world, rope, "endMass", 80);
    run_for(world, 30, 30);
    assert_near_point(node_of(world, rope, WAKE_ROPE_END).position, vec(0, -sqrt(10), 0), 0.01);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_rope_comes_to_rest_on_the_floor),
        cmocka_unit_test(a_rope_passes_through_what_it_is_not_to_meet),
        cmocka_unit_test(a_rope_slides_down_a_slope_as_friction_allows),
        cmocka_unit_test(a_loaded_rope_wraps_round_a_post_without_stretching),
        cmocka_unit_test(a_peg_thinner_than_a_link_still_catches_the_rope),
        cmocka_unit_test(a_loaded_rope_bends_at_the_edge_of_a_turned_box),
        cmocka_unit_test(a_loaded_rope_wraps_round_the_hosts_post),
        cmocka_unit_test(reeling_in_lifts_a_load_that_hangs_over_a_post),
        cmocka_unit_test(slack_on_the_floor_does_not_hold_a_load_back),
        cmocka_unit_test(a_moving_collider_sweeps_a_rope_aside),
        cmocka_unit_test(a_rope_laid_inside_a_solid_is_put_out_gently),
        cmocka_unit_test(a_rope_pinned_to_a_ceiling_hangs_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
