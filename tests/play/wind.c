// Wind: every point moves by its integral since that point was laid.

#include "rig.h"

static void a_change_of_wind_acts_only_from_now_on(void **state) {
    const double rates[] = {10, 60, 240};
    for (int r = 0; r < COUNT(rates); r++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        const wake_effect effects[] = {wake_create(world, WAKE_TRAIL),
                                       wake_create(world, WAKE_BLADE),
                                       wake_create(world, WAKE_PARTICLES)};
        set_field(world, effects[1], "tip", 0, -1, 0);
        set_field(world, effects[2], "rate", 20);
        for (int i = 0; i < 3; i++) {
            set_field(world, effects[i], "lifetime", 1.001);
            set_field(world, effects[i], "wind", 4, 0, 0);
            move_to(world, effects[i], vec(1, 2, 3));
        }
        run_for(world, 100, rates[r]);
        for (int i = 0; i < 3; i++)
            set_field(world, effects[i], "wind", 0, 0, -2);
        assert_near_point(point_along(world, effects[0], 99).position, vec(5.004, 2, 3), 0.002);
        run_for(world, 0.5, rates[r]);
        for (int i = 0; i < 2; i++) {
            assert_near_point(point_along(world, effects[i], 0).position, vec(1, 2, 3), 0.002);
            assert_near_point(point_along(world, effects[i], 99).position, vec(3.004, 2, 2), 0.002);
            assert_true(box_holds(bounds_of(world, effects[i]), vec(3, 2, 2.003)));
        }
        wake_particle list[32] = {{sizeof *list}};
        assert_ok(wake_particles_list(world, effects[2], list, 32));
        assert_int_equal(wake_particles_count(world, effects[2]), 21);
        for (int i = 0; i < 21; i++) {
            const double age = list[i].age;
            assert_near_point(list[i].position,
                              vec(1 + 4 * fmax(age - 0.5, 0), 2, 3 - 2 * fmin(age, 0.5)), 0.002);
            assert_true(box_holds(bounds_of(world, effects[2]), list[i].position));
        }
        wake_world_destroy(world);
    }
}

static void what_the_wind_has_blown_stays_there_when_it_drops(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_effect trail = wake_create(world, WAKE_TRAIL);
    set_field(world, trail, "lifetime", 9);
    set_field(world, trail, "wind", 100, 0);
    move_to(world, trail, vec(0, 0, 0));
    assert_ok(wake_step(world, 0));
    run_for(world, 1, 60);
    set_field(world, trail, "wind", 0, 0);
    assert_ok(wake_world_shift(world, vec(0, 7, 0)));
    set_field(world, trail, "lifetime", 8);
    move_to(world, trail, vec(-20, 7, 0));
    run_for(world, 1, 60);
    assert_near_point(point_along(world, trail, 0).position, vec(-20, 7, 0), 0.001);
    assert_near_point(point_along(world, trail, 999).position, vec(100, 7, 0), 0.001);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_of_wind_acts_only_from_now_on),
        cmocka_unit_test(what_the_wind_has_blown_stays_there_when_it_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
