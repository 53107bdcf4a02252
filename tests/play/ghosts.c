// Ghosts: when they are captured, what they record, and their quads.

#include "rig.h"

// Moves along x at 100 a second, by the world's clock.
static void dash(wake_world *world, wake_effect ghosts, double seconds, double frame_rate) {
    for (long frame = lround(seconds * frame_rate); frame > 0; frame--) {
        move_to(world, ghosts, vec(100 * (wake_world_time(world) + 1 / frame_rate), 0, 0));
        assert_ok(wake_step(world, 1 / frame_rate));
    }
}

static wake_effect start_ghosts(wake_world *world, wake_vec3 position) {
    wake_effect ghosts = wake_create(world, WAKE_GHOSTS);
    move_to(world, ghosts, position);
    return ghosts;
}

static void assert_spaced(wake_world *world, wake_effect ghosts, double spacing) {
    for (int i = 1; i < wake_ghosts_count(world, ghosts); i++)
        assert_near(ghost_of(world, ghosts, i).position.x -
                        ghost_of(world, ghosts, i - 1).position.x,
                    spacing, 0.01);
}

static void ghosts_are_evenly_spaced_at_any_frame_rate(void **state) {
    const double rates[] = {5, 30, 60, 144, 240, 1000};
    for (int r = 0; r < COUNT(rates); r++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_effect ghosts = start_ghosts(world, vec(0, 0, 0));
        set_field(world, ghosts, "capacity", 1000);
        set_field(world, ghosts, "lifetime", 100);
        assert_ok(wake_step(world, 0));
        dash(world, ghosts, 10, rates[r]);
        assert_near(wake_ghosts_count(world, ghosts), 250, 1);
        assert_spaced(world, ghosts, 4);
        wake_world_destroy(world);
    }
}

static void the_first_ghost_comes_at_once_and_only_once_placed(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect ghosts = wake_create(world, WAKE_GHOSTS);
    run_for(world, 1, 60);
    assert_int_equal(wake_ghosts_count(world, ghosts), 0);
    move_to(world, ghosts, vec(9000, 5, 0));
    assert_ok(wake_step(world, 0.2));
    assert_int_equal(wake_ghosts_count(world, ghosts), 1);
    assert_near_point(ghost_of(world, ghosts, 0).position, vec(9000, 5, 0), 0);
    wake_world_destroy(world);
}

static void ghosts_fade_linearly_from_six_tenths_oldest_first(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_effect ghosts = start_ghosts(world, vec(0, 0, 0));
    assert_ok(wake_step(world, 0));
    dash(world, ghosts, 1.01, 100);
    built drawn = build_mesh(world, NULL, mesh);
    assert_int_equal(wake_ghosts_count(world, ghosts), 10);
    assert_int_equal(drawn.data.index_count, 60);
    for (int i = 0; i < 10; i++) {
        wake_ghost ghost = ghost_of(world, ghosts, i);
        const wake_vertex *vertex = &drawn.vertices[drawn.indices[6 * i]];
        assert_near(ghost.age, 0.37 - 0.04 * i, 1e-5);
        assert_near(ghost.color.a, 0.6 * (1 - ghost.age / 0.4), 1e-5);
        assert_near(vertex->color[3], 255 * ghost.color.a, 0.51);
        assert_near_point(vec(vertex->color[0], vertex->color[1], vertex->color[2]),
                          vec(80, 140, 255), 0);
    }
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void the_ready_tints_recolour_ghosts_already_there(void **state) {
    const char *names[] = {"damage", "heal", "dash"};
    const wake_vec3 colors[] = {{255, 60, 60}, {200, 255, 200}, {80, 140, 255}};
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect ghosts = start_ghosts(world, vec(0, 0, 0));
    assert_ok(wake_step(world, 0));
    for (int i = 0; i < COUNT(names); i++) {
        set_word(world, ghosts, "tint", names[i]);
        wake_rgba color = ghost_of(world, ghosts, 0).color;
        assert_near_point(vec_scale(vec(color.r, color.g, color.b), 255), colors[i], 1e-3);
    }
    wake_world_destroy(world);
}

static void a_full_ring_gives_up_its_oldest_and_can_be_resized(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect ghosts = start_ghosts(world, vec(0, 0, 0));
    set_field(world, ghosts, "lifetime", 10);
    assert_ok(wake_step(world, 0));
    dash(world, ghosts, 2, 0.5);
    assert_int_equal(wake_ghosts_count(world, ghosts), 12);
    assert_near(ghost_of(world, ghosts, 11).position.x, 200, 0.01);
    set_field(world, ghosts, "capacity", 5);
    assert_near(ghost_of(world, ghosts, 0).position.x, 184, 0.01);
    set_field(world, ghosts, "capacity", 50);
    dash(world, ghosts, 1, 60);
    assert_int_equal(wake_ghosts_count(world, ghosts), 30);
    assert_spaced(world, ghosts, 4);
    wake_world_destroy(world);
}

static void a_ghost_records_the_pose_at_its_own_moment(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect ghosts = start_ghosts(world, vec(0, 0, 0));
    set_field(world, ghosts, "rotation", 3);
    assert_ok(wake_step(world, 0));
    wake_ghosts_def def = wake_ghosts_defaults(world);
    def.rotation = -3; // a short way on from 3, through half a turn
    def.attitude = (wake_quat){0, -1, 0, -1};
    def.scale = (wake_vec2){3, -1};
    def.origin = (wake_vec2){0.25f, 1};
    def.sprite_rect = (wake_rect){0.5f, 0, 0.25f, 1};
    def.flip_x = 1;
    def.payload = UINT32_MAX;
    assert_ok(wake_ghosts_set(world, ghosts, &def));
    move_to(world, ghosts, vec(8, 2, -4));
    assert_ok(wake_step(world, 0.08));
    wake_ghost first = ghost_of(world, ghosts, 0), middle = ghost_of(world, ghosts, 1);
    assert_near_point(middle.position, vec(4, 1, -2), 1e-5);
    assert_near(cosf(middle.rotation), -1, 1e-5);
    assert_near(2 * atanf(middle.attitude.y / middle.attitude.w), PI / 4, 1e-4);
    assert_near_point(vec(middle.scale.x, middle.scale.y, middle.origin.x), vec(2, -1, 0.25), 1e-5);
    assert_memory_equal(&middle.sprite_rect, &def.sprite_rect, sizeof def.sprite_rect);
    assert_true(middle.flip_x && !middle.flip_y && middle.payload == UINT32_MAX);
    assert_true(!first.flip_x && first.payload == 0 && first.rotation == 3);
    assert_int_equal(wake_ghosts_get_ghost(world, ghosts, 3, &first), WAKE_ERROR_VALUE);
    wake_world_destroy(world);
}

static void no_ghost_is_left_along_a_teleport_or_a_pause_in_emission(void **state) {
    for (int cut = 0; cut <= 1; cut++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_effect ghosts = start_ghosts(world, vec(0, 0, 0));
        run_for(world, 0.1, 10);
        assert_ok(cut ? wake_cut(world, ghosts) : wake_emit(world, ghosts, 0));
        move_to(world, ghosts, vec(1000, 0, 0));
        run_for(world, 0.1, 10);
        assert_ok(wake_emit(world, ghosts, 1));
        run_for(world, 0.1, 10);
        assert_at_least(wake_ghosts_count(world, ghosts), 2);
        for (int i = 0; i < wake_ghosts_count(world, ghosts); i++)
            assert_near(ghost_of(world, ghosts, i).position.x, i ? 1000 : 0, 0);
        wake_world_destroy(world);
    }
}

static void a_shorter_interval_makes_up_no_ghosts_for_the_past(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect ghosts = start_ghosts(world, vec(0, 0, 0));
    set_field(world, ghosts, "interval", 5);
    dash(world, ghosts, 1, 100);
    set_field(world, ghosts, "interval", 0.04);
    dash(world, ghosts, 0.1, 100);
    assert_int_equal(wake_ghosts_count(world, ghosts), 3);
    assert_spaced(world, ghosts, 4);
    wake_world_destroy(world);
}

static void retired_ghosts_fade_and_then_free_themselves(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect ghosts = start_ghosts(world, vec(0, 0, 0));
    run_for(world, 1, 100);
    assert_ok(wake_retire(world, ghosts));
    assert_ok(wake_emit(world, ghosts, 1));
    run_for(world, 0.2, 100);
    assert_int_equal(wake_ghosts_count(world, ghosts), 5);
    run_for(world, 0.2, 100);
    assert_int_equal(wake_kind_of(world, ghosts), WAKE_NOTHING);
    wake_world_destroy(world);
}

static void a_quad_has_the_sprites_size_origin_turn_frame_and_flip(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_effect ghosts = start_ghosts(world, vec(100, 100, 0));
    set_field(world, ghosts, "spriteSize", 20, 10);
    set_field(world, ghosts, "scale", 2, 3);
    set_field(world, ghosts, "origin", 0, 0);
    set_field(world, ghosts, "rotation", PI / 2);
    set_field(world, ghosts, "textureRect", 0.5, 0, 0.5, 1);
    set_field(world, ghosts, "spriteRect", 0, 0.5, 0.5, 0.5);
    set_field(world, ghosts, "flipX", 1);
    assert_ok(wake_step(world, 0));
    built drawn = build_mesh(world, NULL, mesh);
    assert_near_point(mesh_extent(&drawn).min, vec(70, 100, 0), 1e-3);
    assert_near_point(mesh_extent(&drawn).max, vec(100, 140, 0), 1e-3);
    fragment near_origin = mesh_sample(&drawn, 97, 104); // a tenth of the way along each side
    assert_near(near_origin.u, 0.725, 1e-4);
    assert_near(near_origin.v, 0.55, 1e-4);
    set_field(world, ghosts, "quads", 0);
    assert_int_equal(build_mesh(world, NULL, mesh).data.index_count, 0);
    assert_int_equal(wake_ghosts_count(world, ghosts), 1);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void in_3d_a_quad_faces_the_camera_upright(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    start_ghosts(world, vec(0, 0, 0));
    assert_ok(wake_step(world, 0));
    wake_view view = perspective_view(vec(10, 0, 0), vec(0, 0, 0), 60, 640, 480);
    built drawn = build_mesh(world, &view, mesh);
    assert_int_equal(drawn.data.vertex_count, 4);
    for (uint32_t i = 0; i < 4; i++)
        assert_near_point(position_at(&drawn, i),
                          vec(0, 0.5 - drawn.vertices[i].v, 0.5 - drawn.vertices[i].u), 1e-5);
    view = perspective_view(vec(0, 10, 1e-6), vec(0, 0, 0), 60, 640, 480);
    drawn = build_mesh(world, &view, mesh);
    assert_near(mesh_area(&drawn), 1, 1e-4);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void in_a_left_handed_world_a_quad_reads_the_right_way(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    start_ghosts(world, vec(0, 0, 0));
    assert_ok(wake_step(world, 0));
    // Turning z over puts the eye at -10, looking along +z, with +x still to its right.
    wake_view view = perspective_view(vec(0, 0, 10), vec(0, 0, 0), 60, 640, 480);
    for (int row = 0; row < 4; row++)
        view.matrix[8 + row] *= -1;
    built drawn = build_mesh(world, &view, mesh);
    assert_int_equal(drawn.data.vertex_count, 4);
    for (uint32_t i = 0; i < 4; i++)
        assert_near_point(position_at(&drawn, i),
                          vec(drawn.vertices[i].u - 0.5, 0.5 - drawn.vertices[i].v, 0), 1e-5);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void ghosts_take_a_width_scale_and_move_with_a_frame(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_effect ghosts = start_ghosts(world, vec(1, 0, 0));
    assert_ok(wake_step(world, 0));
    assert_ok(wake_set_number(world, ghosts, "widthScale", 3));
    const wake_transform frame = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {5, 0, 0}};
    assert_ok(wake_set_frame(world, ghosts, &frame));
    const wake_view view = perspective_view(vec(0, 0, 20), vec(0, 0, 0), 60, 640, 480);
    built drawn = build_mesh(world, &view, mesh);
    assert_near_point(mesh_extent(&drawn).min, vec(3.5, -0.5, 0), 1e-5);
    assert_near_point(mesh_extent(&drawn).max, vec(6.5, 2.5, 0), 1e-5);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ghosts_are_evenly_spaced_at_any_frame_rate),
        cmocka_unit_test(the_first_ghost_comes_at_once_and_only_once_placed),
        cmocka_unit_test(ghosts_fade_linearly_from_six_tenths_oldest_first),
        cmocka_unit_test(the_ready_tints_recolour_ghosts_already_there),
        cmocka_unit_test(a_full_ring_gives_up_its_oldest_and_can_be_resized),
        cmocka_unit_test(a_ghost_records_the_pose_at_its_own_moment),
        cmocka_unit_test(no_ghost_is_left_along_a_teleport_or_a_pause_in_emission),
        cmocka_unit_test(a_shorter_interval_makes_up_no_ghosts_for_the_past),
        cmocka_unit_test(retired_ghosts_fade_and_then_free_themselves),
        cmocka_unit_test(a_quad_has_the_sprites_size_origin_turn_frame_and_flip),
        cmocka_unit_test(in_3d_a_quad_faces_the_camera_upright),
        cmocka_unit_test(in_a_left_handed_world_a_quad_reads_the_right_way),
        cmocka_unit_test(ghosts_take_a_width_scale_and_move_with_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
