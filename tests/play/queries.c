// Paths, lengths, points along them, nearest points and touches.

#include "stage.h"

// (0, 0) to (100, 0) to (100, 50), 20 wide at the head and 5 at the tail.
static wake_effect make_corner(wake_world *world) {
    const wake_vec3 corners[] = {{0, 0, 0}, {100, 0, 0}, {100, 50, 0}};
    wake_effect line = wake_create(world, WAKE_LINE);
    wake_points points = wake_points_of(corners, 3);
    assert_ok(wake_line_set_points(world, line, &points));
    set_field(world, line, "widthHead", 20);
    set_field(world, line, "widthTail", 5);
    return line;
}

static wake_path_point nearest(wake_world *world, wake_effect effect, wake_vec3 position) {
    wake_path_point point = {sizeof point};
    assert_ok(wake_query_nearest(world, effect, position, &point));
    return point;
}

static wake_path_point touch(wake_world *world, wake_effect effect, wake_vec3 a, wake_vec3 b,
                             double radius) {
    wake_path_point point = {sizeof point};
    assert_ok(wake_query_touch(world, effect, (wake_capsule){a, b, (float)radius}, &point));
    return point;
}

static bool ball_touches(wake_world *world, wake_effect effect, wake_vec3 center, double radius) {
    return touch(world, effect, center, center, radius).found;
}

static void a_point_at_a_distance_has_its_place_direction_and_width(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect line = make_corner(world);
    assert_near(length_of(world, line), 150, 1e-4);
    wake_path_point point = point_along(world, line, 120);
    assert_true(point.found);
    assert_near_point(point.position, vec(100, 20, 0), 1e-4);
    assert_near_point(point.direction, vec(0, 1, 0), 1e-6);
    assert_near(point.distance, 120, 1e-4);
    assert_near(point.width, 8, 1e-4);
    assert_near_point(point_along(world, line, -INFINITY).position, vec(0, 0, 0), 0);
    assert_near_point(point_along(world, line, INFINITY).position, vec(100, 50, 0), 0);
    wake_world_destroy(world);
}

static void a_closed_line_repeats_its_first_point(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect line = make_corner(world);
    set_field(world, line, "closed", 1);
    move_to(world, line, vec(1, 2, 0));
    wake_paths paths = paths_of(world, line);
    assert_int_equal(paths.starts[1], 4);
    assert_near_point(paths.points[0], vec(1, 2, 0), 0);
    assert_near_point(paths.points[3], vec(1, 2, 0), 0);
    assert_near(length_of(world, line), 150 + hypot(100, 50), 1e-3);
    wake_world_destroy(world);
}

static void a_gap_counts_for_no_distance_and_touches_nothing(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect trail = wake_create(world, WAKE_TRAIL);
    const double places[] = {0, 10, 1000, 1030};
    set_field(world, trail, "jumpDistance", 100);
    for (int i = 0; i < COUNT(places); i++) {
        move_to(world, trail, vec(places[i], 0, 0));
        assert_ok(wake_step(world, 0.1));
    }
    assert_int_equal(paths_of(world, trail).count, 2);
    assert_near(length_of(world, trail), 40, 1e-3);
    wake_path_point point = point_along(world, trail, 35);
    assert_int_equal(point.path, 1);
    assert_near_point(point.position, vec(5, 0, 0), 1e-3);
    assert_near(point.age, 0.25, 1e-4);
    assert_near_point(nearest(world, trail, vec(400, 0, 0)).position, vec(10, 0, 0), 1e-3);
    assert_false(ball_touches(world, trail, vec(500, 0, 0), 400));
    wake_world_destroy(world);
}

static void an_effect_with_no_path_answers_with_nothing(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    const wake_box nothing = {{0, 0, 0}, {0, 0, 0}};
    for (int kind = 0; kind <= WAKE_GHOSTS; kind++) {
        wake_effect effect = wake_create(world, (wake_kind)kind);
        wake_box bounds = bounds_of(world, effect);
        assert_int_equal(paths_of(world, effect).count, 0);
        assert_near(length_of(world, effect), 0, 0);
        assert_memory_equal(&bounds, &nothing, sizeof bounds);
        assert_false(point_along(world, effect, 1).found);
        assert_false(nearest(world, effect, vec(0, 0, 0)).found);
        assert_false(ball_touches(world, effect, vec(0, 0, 0), 100));
    }
    wake_world_destroy(world);
}

static double distance_to_paths(wake_paths paths, wake_vec3 position) {
    double least = INFINITY;
    for (int path = 0; path < paths.count; path++)
        for (int i = paths.starts[path]; i + 1 < paths.starts[path + 1]; i++)
            least =
                fmin(least, distance_to_segment(position, paths.points[i], paths.points[i + 1]));
    return least;
}

static void the_nearest_point_is_the_nearest_for_every_kind(void **state) {
    stage s = open_stage(WAKE_3D, NULL, 0);
    generator random = 4;
    play_frames(&s, 0, 50);
    for (int trial = 0; trial < 350; trial++) {
        wake_effect effect = s.ids[trial % (WAKE_GHOSTS + 1)];
        wake_vec3 position = random_point(&random, 4);
        wake_path_point point = nearest(s.world, effect, position);
        assert_true(point.found);
        assert_near(vec_distance(point.position, position),
                    distance_to_paths(paths_of(s.world, effect), position), 1e-4);
        assert_near(distance_to_paths(paths_of(s.world, effect), point.position), 0, 1e-4);
        assert_near(point_along(s.world, effect, point.distance).distance, point.distance, 1e-4);
    }
    wake_world_destroy(s.world);
}

static void a_touch_counts_the_width_where_it_happens(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect line = make_corner(world);
    assert_true(ball_touches(world, line, vec(50, -12.4, 0), 5));
    assert_false(ball_touches(world, line, vec(50, -12.6, 0), 5));
    assert_true(ball_touches(world, line, vec(103.9, 20, 0), 0));
    assert_false(ball_touches(world, line, vec(104.1, 20, 0), 0));
    wake_path_point crossing = touch(world, line, vec(20, -100, 0), vec(40, 100, 0), 0);
    assert_true(crossing.found);
    assert_near_point(crossing.position, vec(30, 0, 0), 1e-3);
    set_word(world, line, "widthUnit", "pixels");
    assert_false(ball_touches(world, line, vec(50, -5.1, 0), 5));
    assert_true(ball_touches(world, line, vec(50, -4.9, 0), 5));
    assert_near(point_along(world, line, 50).width, 0, 0);
    wake_world_destroy(world);
}

static void a_bulge_between_two_points_can_be_touched(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect beam = make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(100, 0, 0));
    set_field(world, beam, "width", 10);
    set_field(world, beam, "widthCurve", 0, 0, 0.45, 0, 0.5, 4, 0.55, 0);
    assert_near(point_along(world, beam, 50).width, 40, 1e-3);
    assert_true(ball_touches(world, beam, vec(50, 19, 0), 0));
    assert_true(touch(world, beam, vec(10, 15, 0), vec(90, 15, 0), 0).found);
    assert_false(ball_touches(world, beam, vec(20, 2, 0), 1));
    wake_world_destroy(world);
}

static void a_capsule_touches_as_its_distance_says(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect beam = wake_create(world, WAKE_BEAM);
    set_field(world, beam, "width", 0.5);
    generator random = 8;
    for (int trial = 0; trial < 500; trial++) {
        wake_vec3 from = random_point(&random, 3), to = random_point(&random, 3),
                  a = random_point(&random, 3);
        wake_vec3 axis = trial % 5 ? random_point(&random, 4) : vec_sub(to, from);
        double gap = INFINITY;
        for (int i = 0; i <= 400; i++)
            gap = fmin(gap, distance_to_segment(vec_add(a, vec_scale(axis, i / 400.0)), from, to) -
                                0.25);
        move_ends(world, beam, from, to);
        assert_ok(wake_step(world, 0));
        assert_true(touch(world, beam, a, vec_add(a, axis), fmax(gap, 0) + 0.01).found);
        if (gap > 0.01)
            assert_false(touch(world, beam, a, vec_add(a, axis), gap - 0.01).found);
    }
    wake_world_destroy(world);
}

static void a_blade_is_touched_anywhere_on_its_drawn_surface(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect blade = wake_create(world, WAKE_BLADE);
    set_field(world, blade, "lifetime", 1);
    set_field(world, blade, "widthHead", 1);
    set_field(world, blade, "widthTail", 0);
    set_word(world, blade, "taper", "tip");
    for (int frame = 0; frame <= 10; frame++) {
        move_ends(world, blade, vec(frame, 0, 0), vec(frame, 2, 0));
        assert_ok(wake_step(world, 0.1));
    }
    assert_near_point(paths_of(world, blade).points[0], vec(10, 2, 0), 0);
    assert_near(point_along(world, blade, 5).width, 1, 1e-3);
    assert_true(touch(world, blade, vec(5.5, 1.5, -1), vec(5.5, 1.5, 1), 0).found);
    assert_false(touch(world, blade, vec(5.5, 0.5, -1), vec(5.5, 0.5, 1), 0.1).found);
    assert_true(ball_touches(world, blade, vec(8.5, 1, 0.29), 0.3));
    assert_false(ball_touches(world, blade, vec(8.5, 1, 0.31), 0.3));
    wake_world_destroy(world);
}

// The nearest point is found on the whole path, and so is a second opinion.
static void a_point_near_the_head_is_that_of_the_whole_path(void **state) {
    for (int form = 0; form < 8; form++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        const wake_effect effect = wake_create(world, form & 1 ? WAKE_LINE : WAKE_TRAIL);
        wake_vec3 positions[200];
        set_field(world, effect, "widthHead", 20);
        set_field(world, effect, "widthTail", 2);
        set_field(world, effect, "smoothing", form & 2 ? 0.1 : 0);
        set_word(world, effect, "curveBy", form & 4 ? "length" : "age");
        for (int i = 0; i < COUNT(positions); i++) {
            positions[i] = vec(10 * i, 30 * sin(i / 2.0), 0);
            assert_ok(form & 1 ? WAKE_OK
                               : wake_move(world, effect, positions[i].x, positions[i].y, 0));
            assert_ok(wake_step(world, 0.0093));
        }
        const wake_points points = wake_points_of(positions, COUNT(positions));
        assert_ok(form & 1 ? wake_line_set_points(world, effect, &points) : WAKE_OK);
        for (int distance = 0; distance < 700; distance += 7) {
            wake_path_point near = point_along(world, effect, distance), whole = {sizeof whole};
            assert_ok(wake_query_nearest(world, effect, near.position, &whole));
            assert_near(whole.distance, distance, 0.01);
            assert_near_point(whole.position, near.position, 0.001);
            assert_near(whole.width, near.width, 0.001);
        }
        wake_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_at_a_distance_has_its_place_direction_and_width),
        cmocka_unit_test(a_closed_line_repeats_its_first_point),
        cmocka_unit_test(a_gap_counts_for_no_distance_and_touches_nothing),
        cmocka_unit_test(an_effect_with_no_path_answers_with_nothing),
        cmocka_unit_test(the_nearest_point_is_the_nearest_for_every_kind),
        cmocka_unit_test(a_touch_counts_the_width_where_it_happens),
        cmocka_unit_test(a_bulge_between_two_points_can_be_touched),
        cmocka_unit_test(a_capsule_touches_as_its_distance_says),
        cmocka_unit_test(a_blade_is_touched_anywhere_on_its_drawn_surface),
        cmocka_unit_test(a_point_near_the_head_is_that_of_the_whole_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
