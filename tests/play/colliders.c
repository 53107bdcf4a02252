// Rays against each solid, turned every way, checked by walking along the ray in doubles.

#include "rig.h"

static double dot3(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// How far outside the solid a point is.
static double height_above(const wake_collider_def *solid, wake_vec3 point) {
    const double x = solid->rotation.x, y = solid->rotation.y, z = solid->rotation.z,
                 w = solid->rotation.w, s = 2 / (x * x + y * y + z * z + w * w);
    const double axes[3][3] = {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                               {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                               {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
    const double offset[3] = {point.x - solid->position.x, point.y - solid->position.y,
                              point.z - solid->position.z};
    wake_vec3 p = vec(dot3(offset, axes[0]), dot3(offset, axes[1]), dot3(offset, axes[2]));
    wake_vec3 gap = vec_sub(vec(fabsf(p.x), fabsf(p.y), fabsf(p.z)), solid->half_extents);
    switch (solid->shape) {
    case WAKE_COLLIDER_PLANE: return vec_dot(p, vec_unit(solid->normal));
    case WAKE_COLLIDER_SPHERE: return vec_length(p) - solid->radius;
    case WAKE_COLLIDER_CAPSULE:
        return distance_to_segment(p, solid->half_axis, vec_scale(solid->half_axis, -1)) -
               solid->radius;
    default: return fmaxf(gap.x, fmaxf(gap.y, gap.z));
    }
}

static wake_collider_def random_solid(const wake_world *world, generator *random, int shape) {
    wake_collider_def def = wake_collider_defaults(world);
    wake_vec3 axis = random_point(random, 1);
    def.shape = (wake_collider_shape)shape;
    def.rotation = (wake_quat){axis.x, axis.y, axis.z, random_between(random, -1, 1)};
    def.position = random_point(random, 1);
    def.normal = random_point(random, 3);
    def.half_axis = random_point(random, 1.5);
    def.radius = random_between(random, 0.3, 1.5);
    def.half_extents = vec_add(vec(1, 1, 1), random_point(random, 0.7));
    return def;
}

static void check_hit(const wake_collider_def *solid, wake_hit hit) {
    assert_near(height_above(solid, hit.point), 0, 1e-4);
    assert_near(vec_length(hit.normal), 1, 1e-4);
    assert_near(height_above(solid, vec_add(hit.point, vec_scale(hit.normal, 0.01))), 0.01, 1e-4);
}

static void a_beam_ends_on_the_surface_and_never_passes_through(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_collider collider = wake_create(world, WAKE_COLLIDER);
    wake_effect beam = wake_create(world, WAKE_BEAM);
    generator random = 1;
    int hits[4] = {0};
    for (int trial = 0; trial < 2000; trial++) {
        wake_collider_def solid = random_solid(world, &random, trial % 4);
        wake_vec3 from = random_point(&random, 4), to = random_point(&random, 2);
        assert_ok(wake_collider_set(world, collider, &solid));
        move_ends(world, beam, from, to);
        assert_ok(wake_step(world, 0));
        if (height_above(&solid, from) < 0) { // it leaves freely
            assert_int_equal(wake_beam_hit_count(world, beam), 0);
            continue;
        }
        if (wake_beam_hit_count(world, beam)) {
            check_hit(&solid, hit_of(world, beam, 0));
            to = hit_of(world, beam, 0).point;
            hits[trial % 4]++;
        }
        for (int i = 0; i <= 50; i++)
            assert_at_least(
                height_above(&solid, vec_add(from, vec_scale(vec_sub(to, from), i / 50.0))), -1e-4);
    }
    for (int shape = 0; shape < 4; shape++)
        assert_at_least(hits[shape], 30);
    wake_world_destroy(world);
}

static void a_capsule_is_hit_along_its_axis(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    make_capsule(world, vec(0, 0, 10), vec(0, 0, 2), 1);
    wake_effect beam = make_span(world, WAKE_BEAM, vec(0.6, 0, 0), vec(0.6, 0, 20));
    assert_near(hit_of(world, beam, 0).distance, 7.2, 1e-5);
    wake_world_destroy(world);
}

static void a_small_sphere_far_away_is_hit_precisely(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    make_sphere(world, vec(5000, 0.06, 0), 0.1);
    wake_effect beam = make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(9000, 0, 0));
    assert_near(hit_of(world, beam, 0).distance, 4999.92, 1e-3);
    assert_near_point(hit_of(world, beam, 0).normal, vec(-0.8, -0.6, 0), 0.01);
    wake_world_destroy(world);
}

static void in_2d_depth_is_ignored(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_collider diamond = make_box(world, vec(100, 0, 500), vec(20, 20, 0));
    set_field(world, diamond, "rotation", 0, 0, sin(PI / 8), cos(PI / 8));
    make_sphere(world, vec(100, 100, -500), 20);
    wake_effect at_box = make_span(world, WAKE_BEAM, vec(0, 5, 1), vec(200, 5, 1));
    wake_effect at_ball = make_span(world, WAKE_BEAM, vec(0, 100, 1), vec(200, 100, 1));
    assert_near_point(hit_of(world, at_box, 0).point, vec(105 - 20 * sqrt(2), 5, 1), 1e-3);
    assert_near_point(hit_of(world, at_box, 0).normal, vec(-sqrt(0.5), sqrt(0.5), 0), 1e-5);
    assert_near_point(hit_of(world, at_ball, 0).point, vec(80, 100, 1), 1e-3);
    wake_world_destroy(world);
}

static void a_beam_meets_only_its_categories(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    set_field(world, make_sphere(world, vec(50, 0, 0), 10), "category", 2);
    set_field(world, make_sphere(world, vec(100, 0, 0), 10), "category", 0x80000000u);
    wake_effect beam = make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(200, 0, 0));
    assert_near(length_of(world, beam), 40, 1e-3);
    set_field(world, beam, "collideWith", 0x80000001u);
    assert_near(length_of(world, beam), 90, 1e-3);
    set_field(world, beam, "collideWith", 1);
    assert_near(length_of(world, beam), 200, 1e-3);
    wake_world_destroy(world);
}

// Spheres are simple enough to try one by one.
static void rays_find_the_nearest_as_colliders_come_move_and_go(void **state) {
    enum { MOST = 300 };
    for (wake_space space = WAKE_2D; space <= WAKE_3D; space++) {
        wake_world *world = wake_world_create(space, NULL);
        wake_collider balls[MOST] = {0};
        wake_vec3 centers[MOST];
        generator dice = 5;
        int hits = 0;
        const wake_effect beam = wake_create(world, WAKE_BEAM);
        for (int round = 0; round < 6000; round++) {
            const int i = random_below(&dice, round < 5000 ? MOST : 3);
            centers[i] = random_point(&dice, 100);
            centers[i].z *= space == WAKE_3D ? 0.1f : 0;
            if (!balls[i]) {
                balls[i] = make_sphere(world, centers[i], 2);
            } else if (random_chance(&dice, 0.5)) {
                move_to(world, balls[i], centers[i]);
            } else {
                assert_ok(wake_destroy(world, balls[i]));
                balls[i] = 0;
            }
            const double angle = random_between(&dice, 0, 7);
            const wake_vec3 from = vec(150 * cos(angle), 150 * sin(angle), 0),
                            way =
                                vec_unit(vec_sub(vec(random_between(&dice, -90, 90), 0, 0), from));
            move_ends(world, beam, from, vec_add(from, vec_scale(way, 400)));
            assert_ok(wake_step(world, 0.01));
            double nearest = HUGE_VAL, closest_graze = 1;
            for (int k = 0; k < MOST; k++) {
                const wake_vec3 to = balls[k] ? vec_sub(centers[k], from) : vec(0, 0, 99);
                const double miss = vec_length(vec_cross(to, way));
                closest_graze = fmin(closest_graze, fabs(miss - 2));
                nearest =
                    miss < 2 ? fmin(nearest, vec_dot(to, way) - sqrt(4 - miss * miss)) : nearest;
            }
            if (closest_graze > 0.01) {
                assert_int_equal(wake_beam_hit_count(world, beam), nearest < 400);
                if (nearest < 400)
                    assert_near(hit_of(world, beam, 0).distance, nearest, 0.01);
                hits += nearest < 400;
            }
        }
        assert_at_least(hits, 1000);
        wake_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_ends_on_the_surface_and_never_passes_through),
        cmocka_unit_test(a_capsule_is_hit_along_its_axis),
        cmocka_unit_test(a_small_sphere_far_away_is_hit_precisely),
        cmocka_unit_test(in_2d_depth_is_ignored),
        cmocka_unit_test(a_beam_meets_only_its_categories),
        cmocka_unit_test(rays_find_the_nearest_as_colliders_come_move_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
