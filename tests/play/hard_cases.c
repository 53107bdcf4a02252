// The ways that effect code goes wrong, for beams, lightning, ropes and ghosts.

#include "stage.h"

static const wake_kind spans[] = {WAKE_BEAM, WAKE_LIGHTNING, WAKE_ROPE};

// With no pulse, jitter, sag or glow: a plain straight stroke.
static wake_effect straight_span(wake_world *world, wake_kind kind, wake_vec3 from, wake_vec3 to) {
    wake_effect effect = make_span(world, kind, from, to);
    set_field(world, effect,
              kind == WAKE_BEAM   ? "pulse"
              : kind == WAKE_ROPE ? "gravity"
                                  : "jitter",
              0);
    if (kind == WAKE_LIGHTNING)
        set_field(world, effect, "branchChance", 0);
    set_field(world, effect, "glowWidth", 0);
    set_field(world, effect, "width", 0.2);
    return effect;
}

static void equal_ends_give_only_finite_numbers(void **state) {
    for (int variant = 0; variant < 8; variant++) {
        wake_world *world = wake_world_create((wake_space)(variant % 2), NULL);
        wake_mesh *mesh = wake_mesh_create(world, NULL);
        const wake_vec3 point = {3, 4, 5};
        wake_effect effects[4] = {0, 0, 0, wake_create(world, WAKE_GHOSTS)};
        for (int k = 0; k < 3; k++)
            effects[k] = make_span(world, spans[k], point, point);
        move_to(world, effects[3], point);
        set_word(world, effects[1], "jitterUnit", "world");
        set_field(world, effects[2], "pinEnd", variant & 2 ? 1 : 0);
        set_field(world, effects[2], "length", variant & 4 ? 2 : WAKE_AUTO);
        for (int frame = 0; frame < 30; frame++) {
            assert_ok(wake_step(world, 1.0 / 60));
            build_mesh(world, NULL, mesh);
            for (int k = 0; k < 4; k++)
                assert_near(length_of(world, effects[k]), k == 2 && variant & 4 ? 2 : 0, 0.06);
        }
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

// Each vertex is half the width from the centre line, and no triangle reaches across a twist.
static void assert_full_width(const built *drawn, wake_vec3 from, wake_vec3 to) {
    wake_vec3 axis = vec_unit(vec_sub(to, from)), first_side = {0, 0, 0};
    assert_at_least(drawn->data.vertex_count, 4);
    for (uint32_t i = 0; i < drawn->data.vertex_count; i++) {
        wake_vec3 side = vec_cross(vec_sub(position_at(drawn, i), from), axis);
        side = vec_scale(side, drawn->vertices[i].v < 0.5 ? 1 : -1);
        first_side = i ? first_side : side;
        assert_near(vec_length(side), 0.1, 1e-3);
        assert_at_least(vec_dot(side, first_side), 0);
    }
}

static void a_span_seen_end_on_keeps_its_width_and_does_not_twist(void **state) {
    const wake_vec3 eye = {0, 0, 10}, starts[] = {{0, 0, 9}, {0.2f, -0.2f, 9.5f}, {1e-6f, 0, 9}};
    for (int variant = 0; variant < 18; variant++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_mesh *mesh = wake_mesh_create(world, NULL);
        const wake_vec3 from = starts[variant / 3 % 3], to = {0, 0, -40};
        straight_span(world, spans[variant % 3], from, to);
        wake_view view = variant < 9 ? perspective_view(eye, to, 60, 640, 480)
                                     : orthographic_view(vec(1, 1, 10), vec(1, 1, 0), 8, 640, 480);
        built drawn = build_mesh(world, &view, mesh);
        assert_full_width(&drawn, from, to);
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

static void a_fixed_span_along_its_up_keeps_its_width(void **state) {
    for (int k = 0; k < COUNT(spans); k++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_mesh *mesh = wake_mesh_create(world, NULL);
        set_word(world, straight_span(world, spans[k], vec(0, 0, 0), vec(0, 4, 0)), "orientation",
                 "fixed");
        wake_view view = perspective_view(vec(3, 2, 10), vec(0, 0, 0), 60, 640, 480);
        built drawn = build_mesh(world, &view, mesh);
        assert_full_width(&drawn, vec(0, 0, 0), vec(0, 4, 0));
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

static void a_pixel_wide_span_through_the_near_plane_leaves_no_smear(void **state) {
    for (int k = 0; k < COUNT(spans); k++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        wake_mesh *mesh = wake_mesh_create(world, NULL);
        wake_effect effect = straight_span(world, spans[k], vec(1, 0, -5), vec(1, 0, 5));
        set_word(world, effect, "widthUnit", "pixels");
        set_field(world, effect, "width", 4);
        wake_view view = perspective_view(vec(0, 0, 0), vec(0, 0, -1), 90, 400, 400);
        built drawn = build_mesh(world, &view, mesh);
        double leftmost = INFINITY, rightmost = 0;
        for (uint32_t i = 0; i < drawn.data.index_count; i++) {
            wake_vec3 p = position_at(&drawn, drawn.indices[i]);
            assert_at_most(p.z, 0);
            leftmost = fmin(leftmost, p.x / -p.z);
            rightmost = fmax(rightmost, p.x / -p.z);
            assert_near(fabsf(p.y / p.z) * 200, 2, 0.05);
        }
        assert_near(leftmost, 0.2, 1e-3);
        assert_at_least(rightmost, 1);
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

static uint64_t play_one(wake_world *world, wake_kind kind, wake_vec3 start, wake_mesh *mesh) {
    wake_effect effect = wake_create(world, kind);
    for (int frame = 0; frame < 50; frame++) {
        move_to(world, effect, vec_add(start, vec(frame, 0, 0)));
        if (kind != WAKE_GHOSTS)
            assert_ok(wake_move_end(world, effect, start.x + 100, start.y + 50, 0));
        assert_ok(wake_step(world, 0.02));
        assert_at_most(vec_distance(bounds_of(world, effect).min, start), 400);
    }
    built drawn = build_mesh(world, NULL, mesh);
    assert_at_least(drawn.data.index_count, 6);
    assert_ok(wake_destroy(world, effect));
    return mesh_hash(&drawn);
}

static void an_effect_in_a_reused_slot_equals_a_fresh_one(void **state) {
    for (int kind = WAKE_BEAM; kind <= WAKE_GHOSTS; kind++) {
        wake_world *used = wake_world_create(WAKE_2D, NULL),
                   *fresh = wake_world_create(WAKE_2D, NULL);
        wake_mesh *mesh = wake_mesh_create(used, NULL), *other = wake_mesh_create(fresh, NULL);
        play_one(used, (wake_kind)kind, vec(-7000, 300, 0), mesh);
        run_for(fresh, 1, 50);
        assert_int_equal(play_one(used, (wake_kind)kind, vec(9000, 0, 0), mesh),
                         play_one(fresh, (wake_kind)kind, vec(9000, 0, 0), other));
        wake_mesh_destroy(mesh);
        wake_mesh_destroy(other);
        wake_world_destroy(used);
        wake_world_destroy(fresh);
    }
}

static void a_pause_changes_no_byte_and_time_cannot_run_back(void **state) {
    stage paused = open_stage(WAKE_3D, NULL, 14), unpaused = open_stage(WAKE_3D, NULL, 14);
    for (int frame = 0; frame < 100; frame++) {
        play_frames(&paused, frame, frame + 1);
        uint64_t before = wake_world_hash(paused.world);
        for (int i = 0; i < (frame == 50 ? 200 : 1); i++)
            assert_ok(wake_step(paused.world, 0));
        assert_int_equal(wake_step(paused.world, -0.01), WAKE_ERROR_VALUE);
        assert_int_equal(wake_world_hash(paused.world), before);
    }
    assert_blames(paused.world, "dt");
    play_frames(&unpaused, 0, 100);
    assert_int_equal(fingerprint(paused.world), fingerprint(unpaused.world));
    wake_world_destroy(paused.world);
    wake_world_destroy(unpaused.world);
}

static void assert_shifted(const stage *plain, const stage *moved, wake_vec3 offset,
                           double margin) {
    for (int kind = WAKE_BEAM; kind <= WAKE_GHOSTS; kind++) {
        wake_paths expected = paths_of(plain->world, plain->ids[kind]);
        wake_paths paths = paths_of(moved->world, moved->ids[kind]);
        assert_int_equal(paths.count, expected.count);
        assert_int_equal(paths.starts[paths.count], expected.starts[paths.count]);
        for (int i = 0; i < paths.starts[paths.count]; i++)
            assert_near_point(vec_sub(paths.points[i], offset), expected.points[i], margin);
    }
}

static void shifting_the_origin_changes_nothing_but_the_place(void **state) {
    stage plain = open_stage(WAKE_2D, NULL, 0), moved = open_stage(WAKE_2D, NULL, 0);
    const wake_vec3 offset = {10000, -10000, 0};
    for (const stage *s = &plain; s; s = s == &plain ? &moved : NULL) {
        set_field(s->world, s->ids[WAKE_BEAM], "bounces", 0);
        play_frames(s, 0, 50);
        assert_ok(wake_rope_pin(s->world, s->ids[WAKE_ROPE], 3,
                                node_of(s->world, s->ids[WAKE_ROPE], 3).position));
    }
    assert_ok(wake_world_shift(moved.world, offset));
    assert_shifted(&plain, &moved, offset, 0.01);
    run_for(plain.world, 0.1, 60);
    run_for(moved.world, 0.1, 60);
    assert_shifted(&plain, &moved, offset, 0.1);
    wake_world_destroy(plain.world);
    wake_world_destroy(moved.world);
}

static void a_rope_swings_the_same_after_sixty_days(void **state) {
    wake_vec3 ends[2];
    for (int late = 0; late < 2; late++) {
        wake_world *world = wake_world_create(WAKE_3D, NULL);
        assert_ok(wake_step(world, late * 60 * 86400.0));
        wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(3, 0, 1));
        run_for(world, 1.25, 144);
        ends[late] = node_of(world, rope, WAKE_ROPE_END).position;
        wake_world_destroy(world);
    }
    assert_near_point(ends[1], ends[0], 0);
}

static void an_effect_whose_ends_are_out_of_view_is_still_drawn(void **state) {
    for (int kind = WAKE_BEAM; kind <= WAKE_GHOSTS; kind++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_mesh *mesh = wake_mesh_create(world, NULL);
        wake_effect effect = kind == WAKE_GHOSTS
                                 ? wake_create(world, WAKE_GHOSTS)
                                 : make_span(world, (wake_kind)kind, vec(0, 0, 0), vec(1000, 0, 0));
        move_to(world, effect, vec(0, 0, 0));
        assert_ok(wake_step(world, 0));
        if (kind == WAKE_GHOSTS)
            move_to(world, effect, vec(1000, 0, 0));
        assert_ok(wake_step(world, 0.08));
        wake_view view = orthographic_view(vec(500, 0, 10), vec(500, 0, 0), 200, 400, 400);
        view.cull = 1;
        assert_at_least(build_mesh(world, &view, mesh).data.index_count, 6);
        view = orthographic_view(vec(500, 9000, 10), vec(500, 9000, 0), 200, 400, 400);
        view.cull = 1;
        assert_int_equal(build_mesh(world, &view, mesh).data.index_count, 0);
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

static void restyle_at_random(const stage *s, wake_kind kind, generator *random) {
    wake_effect effect = s->ids[kind];
    set_field(s->world, effect, "width", random_between(random, 0.01, 1));
    set_field(s->world, effect, "shape", random_below(random, 3));
    set_field(s->world, effect, "join", random_below(random, 4));
    set_field(s->world, effect, "cap", random_below(random, 3));
    set_field(s->world, effect, "smoothing", random_below(random, 2) * 0.01);
    if (kind == WAKE_LIGHTNING) {
        set_field(s->world, effect, "jitter", random_between(random, 0, 1));
        set_field(s->world, effect, "branchScale", random_between(random, 0, 1));
    } else if (kind == WAKE_GHOSTS) {
        set_field(s->world, effect, "origin", random_between(random, -2, 2), 1);
        set_field(s->world, effect, "rotation", random_between(random, -3, 3));
    }
}

static void bounds_hold_every_vertex_and_culling_spares_each_for_any_camera(void **state) {
    generator random = 19;
    for (int kind = WAKE_BEAM; kind <= WAKE_GHOSTS; kind++) {
        stage s = open_stage(WAKE_3D, NULL, 0);
        wake_mesh *mesh = wake_mesh_create(s.world, NULL);
        set_field(s.world, s.ids[kind], "layer", 1);
        for (int frame = 0; frame < 100; frame++) {
            restyle_at_random(&s, (wake_kind)kind, &random);
            play_frames(&s, frame, frame + 1);
            wake_vec3 eye = random_point(&random, 20);
            wake_view view = perspective_view(eye, vec(0, 0, 0), 60, 640, 480);
            view.layer_mask = 2;
            view.cull = 0;
            built drawn = build_mesh(s.world, &view, mesh);
            assert_at_least(drawn.data.vertex_count, 4);
            assert_inside(&drawn, bounds_of(s.world, s.ids[kind]));
            view = perspective_view(
                eye,
                position_at(&drawn, (uint32_t)random_below(&random, (int)drawn.data.vertex_count)),
                1, 640, 480);
            view.layer_mask = 2;
            view.cull = 1;
            assert_at_least(build_mesh(s.world, &view, mesh).data.vertex_count, 4);
        }
        wake_mesh_destroy(mesh);
        wake_world_destroy(s.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_ends_give_only_finite_numbers),
        cmocka_unit_test(a_span_seen_end_on_keeps_its_width_and_does_not_twist),
        cmocka_unit_test(a_fixed_span_along_its_up_keeps_its_width),
        cmocka_unit_test(a_pixel_wide_span_through_the_near_plane_leaves_no_smear),
        cmocka_unit_test(an_effect_in_a_reused_slot_equals_a_fresh_one),
        cmocka_unit_test(a_pause_changes_no_byte_and_time_cannot_run_back),
        cmocka_unit_test(shifting_the_origin_changes_nothing_but_the_place),
        cmocka_unit_test(a_rope_swings_the_same_after_sixty_days),
        cmocka_unit_test(an_effect_whose_ends_are_out_of_view_is_still_drawn),
        cmocka_unit_test(bounds_hold_every_vertex_and_culling_spares_each_for_any_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
