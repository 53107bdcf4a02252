// What a trail records, and when it lets go of it.

#include "rig.h"

static void follows_its_emitter_and_narrows_to_nothing(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "widthHead=12");
    glide(r, trail, vec(0, 7, 0), vec(100, 7, 0), 1, 60);
    built mesh = draw_flat(r);
    assert_near_point(head_of(r, trail), vec(100, 7, 0), 0);
    assert_near_point(tail_of(r, trail), vec(50, 7, 0), 0.01);
    assert_near(mesh_area(&mesh), 50 * 12 / 2.0, 0.1);
    assert_near(mesh_width_at(&mesh, 75), 6, 0.01);
    assert_near(mesh_sample(&mesh, 75, 7).a, 0.5, 0.005);
    close_rig(r);
}

static void an_emitter_at_rest_leaves_no_ink(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "width=4 minDistance=0");
    assert_int_equal(draw_flat(r).data.index_count, 0);
    glide(r, trail, vec(5, 5, 0), vec(5, 5, 0), 1, 60);
    built mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 0, 0);

    glide(r, trail, vec(5, 5, 0), vec(15, 5, 0), 0.1, 6);
    glide(r, trail, vec(15, 5, 0), vec(15, 5, 0), 0.1, 6);
    glide(r, trail, vec(15, 5, 0), vec(25, 5, 0), 0.1, 6);
    mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 80, 0.1);
    glide(r, trail, vec(25, 5, 0), vec(25, 5, 0), 0.51, 30);
    mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 0, 1e-3);
    close_rig(r);
}

static void a_slow_start_from_rest_is_whole_at_any_frame_rate(void **state) {
    const int rates[] = {30, 60, 145, 240, 1000};
    for (int i = 0; i < 10; i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect trail = add(r, WAKE_TRAIL, i < 5 ? "" : "minDistance=5");
        glide(r, trail, vec(0, 0, 0), vec(0, 0, 0), 5, 5 * rates[i % 5]);
        glide(r, trail, vec(0, 0, 0), vec(20, 0, 0), 0.2, rates[i % 5] / 5);
        assert_near(length_of(r, trail), 20, 1e-3);
        close_rig(r);
    }
}

static void a_trails_preset_leaves_a_line_even(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect line = add(r, WAKE_LINE, "");
    wake_style_def style = {sizeof style};
    assert_int_equal(wake_preset_apply(r.world, line, "neon"), WAKE_OK);
    assert_int_equal(wake_style_get(r.world, line, &style), WAKE_OK);
    assert_near(style.width_head, 0.48, 1e-6);
    assert_near(style.width_tail, 0.48, 1e-6);
    close_rig(r);
}

static void a_move_after_a_long_rest_is_new(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "");
    glide(r, trail, vec(0, 0, 0), vec(0, 0, 0), 10, 600);
    move_to(r, trail, vec(30, 0, 0), 1.0 / 60);
    assert_near(length_of(r, trail), 30, 1e-3);
    close_rig(r);
}

static void length_does_not_depend_on_the_frame_rate(void **state) {
    const int rates[] = {7, 30, 60, 120, 144, 240, 1000, 5000};
    const double lifetimes[] = {0.5, 3};
    for (int i = 0; i < 2 * COUNT(rates); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect trail = add(r, WAKE_TRAIL, "");
        set_fields(r, trail, "lifetime=%g", lifetimes[i % 2]);
        glide(r, trail, vec(0, 0, 0), vec(400, 0, 0), 4, 4 * rates[i / 2]);
        assert_near(length_of(r, trail), 100 * lifetimes[i % 2], 0.01);
        assert_at_most(draw_flat(r).data.vertex_count / 2.0, 120 * lifetimes[i % 2] + 3);
        close_rig(r);
    }
}

static void length_holds_through_uneven_frames(void **state) {
    generator random = 1;
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "minInterval=0 minDistance=0");
    move_to(r, trail, vec(0, 0, 0), 0);
    double time = 0;
    for (int frame = 0; frame < 2000; frame++) {
        double dt = pow(10, random_between(&random, -4, frame % 100 ? -2 : 0));
        time += dt;
        move_to(r, trail, vec(100 * time, 0, 0), dt);
        assert_near(length_of(r, trail), 100 * fmin(time, 0.5), 0.01);
    }
    close_rig(r);
}

static void the_tail_is_clipped_between_points(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "lifetime=1 widthHead=1");
    glide(r, trail, vec(0, 0, 0), vec(40, 0, 0), 1, 4);
    assert_ok(wake_step(r.world, 0.01));
    built mesh = draw_flat(r);
    assert_near(mesh_extent(&mesh).min.x, 0.4, 0.001);
    assert_near(mesh_width_at(&mesh, 20), 0.49, 1e-4);
    for (int i = 2; i < 100; i++) {
        assert_ok(wake_step(r.world, 0.01));
        assert_near(tail_of(r, trail).x, 0.4 * i, 0.001);
    }
    close_rig(r);
}

static void the_head_stays_on_a_crawling_emitter(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "minDistance=5 lifetime=10");
    move_to(r, trail, vec(0, 0, 0), 0);
    for (int i = 1; i <= 100; i++) {
        move_to(r, trail, vec(0.3 * i, 0, 0), 1.0 / 60);
        assert_near_point(head_of(r, trail), vec(0.3 * i, 0, 0), 0);
    }
    wake_paths paths = paths_of(r, trail);
    assert_int_equal(paths.starts[1], 7);
    for (int i = 2; i < paths.starts[1]; i++)
        assert_near(paths.points[i - 1].x - paths.points[i].x, 5.1, 1e-4);
    close_rig(r);
}

static void a_full_ring_overwrites_its_tail(void **state) {
    const int sizes[] = {2, 3, 16, 17, 64};
    for (int i = 0; i < COUNT(sizes); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect trail = add(r, WAKE_TRAIL, "lifetime=100");
        set_fields(r, trail, "maxPoints=%d", sizes[i]);
        glide(r, trail, vec(0, 0, 0), vec(2000, 0, 0), 4, 200);
        assert_int_equal(draw_flat(r).data.vertex_count, 2 * sizes[i]);
        assert_near(tail_of(r, trail).x, 2000 - 10 * (sizes[i] - 1), 1e-3);
        set_fields(r, trail, "maxPoints=2");
        assert_near(length_of(r, trail), 10, 1e-3);
        set_fields(r, trail, "maxPoints=auto");
        glide(r, trail, vec(2000, 0, 0), vec(4000, 0, 0), 4, 200);
        assert_near(length_of(r, trail), 2010, 0.01);
        close_rig(r);
    }
}

static void an_infinite_trail_outlasts_the_range_of_a_tick(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "lifetime=infinite width=2");
    glide(r, trail, vec(0, 0, 0), vec(3000, 0, 0), 3 * 86400, 1000);
    assert_ok(wake_step(r.world, 1e7));
    built mesh = draw_flat(r);
    assert_near(mesh_area(&mesh), 6000, 0.1);
    set_fields(r, trail, "lifetime=3600");
    assert_near(length_of(r, trail), 0, 0);
    close_rig(r);
}

static void max_length_clips_exactly(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "lifetime=10 maxLength=33");
    glide(r, trail, vec(0, 0, 0), vec(100, 0, 0), 1, 10);
    glide(r, trail, vec(100, 0, 0), vec(100, 20, 0), 1, 2);
    assert_near_point(tail_of(r, trail), vec(87, 0, 0), 1e-3);
    close_rig(r);
}

static void max_length_bounds_all_strips_together(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "lifetime=10 maxLength=30");
    for (int strip = 0; strip < 5; strip++) {
        assert_ok(wake_cut(r.world, trail));
        glide(r, trail, vec(0, 50 * strip, 0), vec(20, 50 * strip, 0), 0.1, 4);
    }
    assert_near(length_of(r, trail), 30, 1e-3);
    close_rig(r);
}

static void assert_two_unit_strips(rig r, wake_effect trail) {
    built mesh = draw_flat(r);
    assert_near(length_of(r, trail), 2, 1e-3);
    assert_int_equal(paths_of(r, trail).count, 2);
    assert_int_equal(mesh_islands(&mesh), 2);
    assert_int_equal(mesh_coverage(&mesh, 500, 0), 0);
}

static void a_teleport_leaves_no_streak(void **state) {
    enum { CUT, JUMP, PAUSE, BLINK, WAYS };
    for (int way = 0; way < WAYS; way++) {
        rig r = open_rig(WAKE_2D);
        wake_effect trail = add(r, WAKE_TRAIL, way == JUMP ? "jumpDistance=100" : "");
        glide(r, trail, vec(0, 0, 0), vec(1, 0, 0), 0.02, 1);
        if (way == CUT)
            assert_ok(wake_cut(r.world, trail));
        assert_ok(wake_emit(r.world, trail, way < PAUSE));
        if (way == PAUSE)
            move_to(r, trail, vec(400, 0, 0), 0.02);
        assert_ok(wake_emit(r.world, trail, 1));
        move_to(r, trail, vec(1000, 0, 0), 0.02);
        move_to(r, trail, vec(1001, 0, 0), 0.02);
        assert_two_unit_strips(r, trail);
        close_rig(r);
    }
}

static void a_cut_waits_for_the_next_position(void **state) {
    const char *const kinds[] = {"", "drift=0,0.001"};
    for (int i = 0; i < COUNT(kinds); i++) {
        rig r = open_rig(WAKE_2D);
        wake_effect trail = add(r, WAKE_TRAIL, kinds[i]);
        glide(r, trail, vec(0, 0, 0), vec(1, 0, 0), 0.02, 1);
        assert_ok(wake_cut(r.world, trail));
        assert_ok(wake_step(r.world, 0.02));
        glide(r, trail, vec(1000, 0, 0), vec(1001, 0, 0), 0.02, 1);
        assert_two_unit_strips(r, trail);
        close_rig(r);
    }
}

static void the_first_point_is_not_joined_to_the_origin(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "");
    assert_ok(wake_step(r.world, 0.02));
    glide(r, trail, vec(5000, 5000, 0), vec(5002, 5000, 0), 0.02, 1);
    assert_near(length_of(r, trail), 2, 1e-3);
    assert_ok(wake_clear(r.world, trail));
    assert_int_equal(draw_flat(r).data.index_count, 0);
    assert_ok(wake_step(r.world, 0.02));
    glide(r, trail, vec(0, 0, 0), vec(3, 0, 0), 0.02, 1);
    assert_near(length_of(r, trail), 3, 1e-3);
    close_rig(r);
}

static void a_reused_slot_equals_a_fresh_one(void **state) {
    uint64_t hashes[2];
    for (int reused = 0; reused < 2; reused++) {
        rig r = open_rig(WAKE_2D);
        if (reused) {
            wake_effect old = add(r, WAKE_TRAIL, "pointWidth=3 drift=5,5 tint=1,0,0 cap=round");
            glide(r, old, vec(900, 900, 0), vec(700, 0, 0), 1, 100);
            assert_ok(wake_cut(r.world, old));
            draw_flat(r);
            assert_ok(wake_destroy(r.world, old));
        }
        wake_effect trail = add(r, WAKE_TRAIL, "textureMode=static");
        glide(r, trail, vec(0, 0, 0), vec(60, 30, 0), 0.4, 20);
        built mesh = draw_flat(r);
        hashes[reused] = mesh_hash(&mesh);
        close_rig(r);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_pause_or_a_refused_step_changes_no_byte(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "drift=0,9 turbulence=5 minDistance=0 minInterval=0");
    wake_effect blade = add(r, WAKE_BLADE, "sampleRate=200 scroll=2");
    for (int i = 0; i < 20; i++) {
        assert_ok(wake_move(r.world, trail, 5.0f * (float)i, 0, 0));
        swing_to(r, blade, vec(i, 0, 0), vec(9 * i, 50, 0), 1.0 / 60);
    }
    built mesh = draw_flat(r);
    uint64_t before = mesh_hash(&mesh);
    for (int i = 0; i < 200; i++)
        move_to(r, trail, vec(95, 0, 0), 0);
    assert_int_equal(wake_step(r.world, -0.01), WAKE_ERROR_VALUE);
    assert_int_equal(wake_step(r.world, NAN), WAKE_ERROR_VALUE);
    assert_int_equal(wake_move(r.world, trail, NAN, 0, 0), WAKE_ERROR_VALUE);
    assert_ok(wake_step(r.world, 0));
    mesh = draw_flat(r);
    assert_int_equal(mesh_hash(&mesh), before);
    close_rig(r);
}

static void a_retired_trail_fades_and_frees_itself(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "");
    glide(r, trail, vec(0, 0, 0), vec(100, 0, 0), 1, 50);
    assert_ok(wake_retire(r.world, trail));
    assert_ok(wake_step(r.world, 0.25));
    built mesh = draw_flat(r);
    assert_near(mesh_extent(&mesh).min.x, 75, 0.01);
    assert_near(mesh_extent(&mesh).max.x, 100, 0.01);
    assert_ok(wake_step(r.world, 0.26));
    assert_int_equal(wake_world_count(r.world, WAKE_TRAIL), 0);
    assert_int_equal(wake_move(r.world, trail, 0, 0, 0), WAKE_ERROR_ID);
    close_rig(r);
}

static void timed_samples_start_a_trail_full(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "lifetime=0.2");
    wake_sample samples[301];
    for (int i = 0; i <= 300; i++)
        samples[i] = (wake_sample){(i - 300) / 1000.0, vec(2 * i, 0, 0), {0}};
    assert_ok(wake_add_samples(r.world, trail, samples, COUNT(samples)));
    assert_near(length_of(r, trail), 400, 0.01);
    assert_in_range(draw_flat(r).data.vertex_count / 2, 201, 202);

    assert_int_equal(wake_add_samples(r.world, trail, samples, 1), WAKE_ERROR_VALUE);
    move_to(r, trail, vec(700, 0, 0), 0.05);
    assert_near_point(tail_of(r, trail), vec(300, 0, 0), 0.01);
    close_rig(r);
}

static void several_samples_in_a_frame_keep_a_fast_turn(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "lifetime=0.1");
    for (int frame = 0; frame < 30; frame++) {
        wake_sample samples[16];
        for (int i = 0; i < 16; i++) {
            double time = (frame + (i + 1) / 16.0) / 60, angle = 20 * PI * time;
            samples[i] = (wake_sample){time, vec(100 * cos(angle), 100 * sin(angle), 0), {0}};
        }
        assert_ok(wake_add_samples(r.world, trail, samples, 16));
        assert_ok(wake_step(r.world, 1.0 / 60));
    }
    assert_near(length_of(r, trail), 96 * 200 * sin(PI / 96), 0.1);
    close_rig(r);
}

static void points_keep_their_own_width_and_tint(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "width=4 alpha=1 lifetime=9 widthScale=2 tint=1,1,0.5");
    glide(r, trail, vec(0, 0, 0), vec(50, 0, 0), 0.5, 5);
    set_fields(r, trail, "pointWidth=3 pointTint=1,0,1,0.5");
    glide(r, trail, vec(50, 0, 0), vec(100, 0, 0), 0.5, 5);
    built mesh = draw_flat(r);
    assert_near(mesh_width_at(&mesh, 25), 8, 1e-3);
    assert_near(mesh_width_at(&mesh, 55), 16, 1e-3);
    assert_near(mesh_width_at(&mesh, 75), 24, 1e-3);
    assert_near(mesh_sample(&mesh, 25, 0).g, 1, 1e-6);
    fragment tinted = mesh_sample(&mesh, 75, 0);
    assert_near_point(vec(tinted.g, tinted.b, tinted.a), vec(0, 0.5, 0.5), 0.005);
    close_rig(r);
}

static void points_drift_fall_and_keep_velocity(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect trail = add(r, WAKE_TRAIL, "drift=0,0,2 gravity=-8 inheritVelocity=0.25");
    glide(r, trail, vec(0, 0, 0), vec(10, 0, 0), 1, 50);
    wake_paths paths = paths_of(r, trail);
    for (int i = 0; i <= 25; i++) {
        double age = 0.02 * i;
        assert_near_point(paths.points[i], vec(10 - 7.5 * age, -4 * age * age, 2 * age), 1e-3);
    }
    close_rig(r);
}

static void smoke_rises_from_an_emitter_at_rest(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "drift=0,-100 width=4");
    move_to(r, trail, vec(10, 0, 0), 0);
    for (int i = 0; i < 100; i++)
        assert_ok(wake_step(r.world, 1.0 / 70));
    built mesh = draw_flat(r);
    assert_near_point(head_of(r, trail), vec(10, 0, 0), 1e-3);
    assert_near_point(tail_of(r, trail), vec(10, -50, 0), 0.01);
    assert_near(mesh_area(&mesh), 200, 0.1);
    close_rig(r);
}

static void a_trail_in_a_frame_moves_with_it(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "width=2");
    wake_transform frame = {{0, 2, 0}, {-2, 0, 0}, {0, 0, 2}, {0, 0, 0}};
    for (int i = 0; i <= 10; i++) {
        frame.origin.x = 100.0f * (float)i;
        assert_ok(wake_set_frame(r.world, trail, &frame));
        move_to(r, trail, vec(3 * i, 0, 0), 0.02);
    }
    assert_near_point(head_of(r, trail), vec(1000, 60, 0), 1e-3);
    assert_near_point(tail_of(r, trail), vec(1000, 0, 0), 1e-3);
    assert_near(length_of(r, trail), 60, 1e-3);
    assert_ok(wake_world_shift(r.world, vec(-1000, 0, 0)));
    built mesh = draw_flat(r);
    assert_int_equal(mesh_coverage(&mesh, 0.5, 31), 1);
    close_rig(r);
}

static void shifting_the_origin_changes_nothing_else(void **state) {
    const wake_vec3 offset = {10000, -10000, 0};
    rig rigs[2] = {open_rig(WAKE_2D), open_rig(WAKE_2D)};
    for (int shifted = 0; shifted < 2; shifted++) {
        rig r = rigs[shifted];
        wake_effect trail = add(r, WAKE_TRAIL, "textureMode=static jumpDistance=100");
        wake_effect blade = add(r, WAKE_BLADE, "");
        add_line(r, "", POINTS({0, 0}, {8, 8}, {16, 0}));
        wake_vec3 origin = {0};
        for (int i = 0; i < 20; i++) {
            wake_vec3 p = vec_add(origin, vec(4 * i, i % 3, 0));
            assert_ok(wake_move(r.world, trail, p.x, p.y, p.z));
            assert_ok(wake_move_end(r.world, blade, p.x, p.y + 32, p.z));
            assert_ok(wake_move(r.world, blade, p.x, p.y, p.z));
            if (shifted && i == 10)
                assert_ok(wake_world_shift(r.world, origin = offset));
            assert_ok(wake_step(r.world, 0.02));
        }
    }
    built plain = draw_flat(rigs[0]), moved = draw_flat(rigs[1]);
    assert_int_equal(plain.data.vertex_count, moved.data.vertex_count);
    for (uint32_t i = 0; i < plain.data.vertex_count; i++) {
        assert_near_point(vec_sub(position_at(&moved, i), offset), position_at(&plain, i), 0.003);
        assert_near(moved.vertices[i].u, plain.vertices[i].u, 1e-5);
        assert_memory_equal(moved.vertices[i].color, plain.vertices[i].color, 4);
    }
    close_rig(rigs[0]);
    close_rig(rigs[1]);
}

static void a_trail_is_as_long_after_sixty_days(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "");
    // The second run straddles the moment at which 32 bits of ticks wrap.
    const double starts[] = {7 * 86400, 20 * 42949.67296 - 0.75, 60 * 86400};
    for (int i = 0; i < COUNT(starts); i++) {
        assert_ok(wake_step(r.world, starts[i] - wake_world_time(r.world)));
        assert_near(length_of(r, trail), 0, 0);
        glide(r, trail, vec(100 * i, 0, 0), vec(100 * i + 100, 0, 0), 1, 60);
        assert_near(length_of(r, trail), 50, 0.01);
    }
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_its_emitter_and_narrows_to_nothing),
        cmocka_unit_test(an_emitter_at_rest_leaves_no_ink),
        cmocka_unit_test(a_slow_start_from_rest_is_whole_at_any_frame_rate),
        cmocka_unit_test(a_trails_preset_leaves_a_line_even),
        cmocka_unit_test(a_move_after_a_long_rest_is_new),
        cmocka_unit_test(length_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(length_holds_through_uneven_frames),
        cmocka_unit_test(the_tail_is_clipped_between_points),
        cmocka_unit_test(the_head_stays_on_a_crawling_emitter),
        cmocka_unit_test(a_full_ring_overwrites_its_tail),
        cmocka_unit_test(an_infinite_trail_outlasts_the_range_of_a_tick),
        cmocka_unit_test(max_length_clips_exactly),
        cmocka_unit_test(max_length_bounds_all_strips_together),
        cmocka_unit_test(a_teleport_leaves_no_streak),
        cmocka_unit_test(a_cut_waits_for_the_next_position),
        cmocka_unit_test(the_first_point_is_not_joined_to_the_origin),
        cmocka_unit_test(a_reused_slot_equals_a_fresh_one),
        cmocka_unit_test(a_pause_or_a_refused_step_changes_no_byte),
        cmocka_unit_test(a_retired_trail_fades_and_frees_itself),
        cmocka_unit_test(timed_samples_start_a_trail_full),
        cmocka_unit_test(several_samples_in_a_frame_keep_a_fast_turn),
        cmocka_unit_test(points_keep_their_own_width_and_tint),
        cmocka_unit_test(points_drift_fall_and_keep_velocity),
        cmocka_unit_test(smoke_rises_from_an_emitter_at_rest),
        cmocka_unit_test(a_trail_in_a_frame_moves_with_it),
        cmocka_unit_test(shifting_the_origin_changes_nothing_else),
        cmocka_unit_test(a_trail_is_as_long_after_sixty_days),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
