// What the core gives a material: its noise, its vertex stream, its table and its draws.

#include "rig.h"

enum { SIZE = WAKE_NOISE_SIZE };

static void each_noise_tiles_and_holds_its_own_slopes(void **state) {
    static uint8_t noise[SIZE][SIZE][4];
    for (wake_noise which = WAKE_NOISE_SMOOTH; which <= WAKE_NOISE_PUFFS; which++) {
        assert_ok(wake_noise_pixels(which, noise[0][0], sizeof noise));
        double sum = 0, squares = 0;
        for (int i = 0; i < SIZE * SIZE; i++) {
            const int x = i % SIZE, y = i / SIZE;
            const double along = noise[y][(x + 1) % SIZE][0] - noise[y][(x + SIZE - 1) % SIZE][0];
            const double across = noise[(y + 1) % SIZE][x][0] - noise[(y + SIZE - 1) % SIZE][x][0];
            assert_at_most(fmax(fabs(along), fabs(across)), 100); // across the seams too
            assert_near(noise[y][x][1], fmin(fmax(127.5 + 2 * along, 0), 255), 2.6);
            assert_near(noise[y][x][2], fmin(fmax(127.5 + 2 * across, 0), 255), 2.6);
            sum += noise[y][x][0] / 255.0;
            squares += pow(noise[y][x][0] / 255.0 - 0.5, 2);
        }
        assert_near(sum / (SIZE * SIZE), 0.5, 0.005);
        assert_near(sqrt(squares / (SIZE * SIZE)), 0.2, 0.01);
    }
    assert_int_not_equal(wake_noise_pixels(WAKE_NOISE_PUFFS, noise[0][0], sizeof noise - 1),
                         WAKE_OK);
    assert_int_not_equal(wake_noise_pixels(WAKE_NOISE_NONE, noise[0][0], sizeof noise), WAKE_OK);
}

static rig open_with_materials(wake_space space) {
    rig r = open_rig(space);
    const wake_mesh_def layout = material_layout();
    use_layout(&r, &layout);
    return r;
}

static const wake_vertex_material *stream_of(const built *mesh) {
    assert_true(mesh->data.carries_materials);
    return mesh->data.vertices[4];
}

static void laid_is_the_distance_travelled_and_life_is_the_age(void **state) {
    rig r = open_with_materials(WAKE_2D);
    wake_effect trail =
        add(r, WAKE_TRAIL, "edgeFade=1 lifetime=1 curveBy=length noiseSeed=9 drift=0,0");
    for (int frame = 0; frame <= 200; frame++)
        move_to(r, trail, vec(3 * frame, 0, 0), 0.01);
    const built mesh = draw_flat(r);
    const wake_vertex_material *stream = stream_of(&mesh);
    assert_at_least(mesh.data.vertex_count, 200);
    for (uint32_t i = 0; i < mesh.data.vertex_count; i++) {
        assert_near(stream[i].laid - stream[0].laid, mesh.vertices[i].x - 600, 0.01);
        assert_near(stream[i].life, (600 - mesh.vertices[i].x) / 300, 1e-3);
        assert_int_equal(stream[i].seed, 9);
        assert_int_equal(abs(stream[i].side[1]), 127);
    }
    close_rig(r);
}

static void laid_does_not_change_as_points_drift(void **state) {
    rig r = open_with_materials(WAKE_2D);
    wake_effect trail = add(r, WAKE_TRAIL, "edgeFade=1 lifetime=9 turbulence=30 gravity=0,50");
    glide(r, trail, vec(0, 0, 0), vec(300, 0, 0), 1, 10);
    assert_ok(wake_emit(r.world, trail, 0));
    float before[22];
    built mesh = draw_flat(r);
    assert_int_equal(mesh.data.vertex_count, COUNT(before));
    for (int i = 0; i < COUNT(before); i++)
        before[i] = stream_of(&mesh)[i].laid;
    assert_ok(wake_step(r.world, 2));
    mesh = draw_flat(r);
    for (int i = 0; i < COUNT(before); i++)
        assert_near(stream_of(&mesh)[i].laid, before[i], 1e-3);
    close_rig(r);
}

static void materials_share_a_draw_only_where_the_layout_carries_them(void **state) {
    rig r = open_with_materials(WAKE_2D);
    for (int i = 0; i < 6; i++) {
        wake_effect line = add_line(r, "noise=clouds", POINTS({0, 0, 0}, {99, 0, 0}));
        set_fields(r, line, "edgeFade=%g noiseSeed=%d", 0.25 * (1 + i % 2), i);
    }
    built mesh = draw_flat(r);
    assert_int_equal(mesh.data.draw_count, 1);
    assert_int_equal(draw_at(r.mesh, 0).builtin_noise, WAKE_NOISE_CLOUDS);
    for (uint32_t i = 0; i < mesh.data.vertex_count; i++) {
        const wake_vertex_material *vertex = &stream_of(&mesh)[i];
        assert_in_range(vertex->row, 0, mesh.data.material_count - 1);
        assert_near(mesh.data.materials[vertex->row].edge_fade, 0.25 * (1 + vertex->seed % 2), 0);
    }
    const wake_mesh_def plain = wake_mesh_defaults();
    use_layout(&r, &plain);
    mesh = draw_flat(r);
    assert_at_least(mesh.data.draw_count, 2);
    assert_false(mesh.data.carries_materials);
    assert_true(mesh.data.materials[draw_at(r.mesh, 0).material_row].edge_fade !=
                mesh.data.materials[draw_at(r.mesh, 1).material_row].edge_fade);
    close_rig(r);
}

static void the_scroll_keeps_its_precision_for_days(void **state) {
    rig r = open_with_materials(WAKE_2D);
    add_line(r, "noise=clouds noiseScroll=0.75,-4", POINTS({0, 0, 0}, {99, 0, 0}));
    for (int hour = 0; hour < 100; hour++)
        assert_ok(wake_step(r.world, 3600));
    assert_ok(wake_step(r.world, 0.01));
    const wake_vec2 offset = draw_flat(r).data.materials[0].noise_offset;
    assert_near(remainder(offset.x - 0.0075, 2), 0, 1e-5);
    assert_near(remainder(offset.y + 0.04, 2), 0, 1e-5);
    close_rig(r);
}

static void a_bad_ramp_is_refused_by_name(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect line = add(r, WAKE_LINE, "");
    const double ramps[][12] = {{0.5, 1, 1, 1, 1, 1, 0.4, 1, 1, 1, 1, 1},
                                {0, 255, 128, 0, 1, 1, 1, 1, 1, 1, 1, 1},
                                {0, 1, 1, 1, 1, 1e5, 1, 1, 1, 1, 1, 1}};
    for (int i = 0; i <= COUNT(ramps); i++) {
        assert_int_equal(
            wake_set(r.world, line, "ramp", ramps[i % COUNT(ramps)], i < COUNT(ramps) ? 12 : 7),
            WAKE_ERROR_VALUE);
        assert_non_null(strstr(wake_world_error(r.world), "ramp"));
    }
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_noise_tiles_and_holds_its_own_slopes),
        cmocka_unit_test(laid_is_the_distance_travelled_and_life_is_the_age),
        cmocka_unit_test(laid_does_not_change_as_points_drift),
        cmocka_unit_test(materials_share_a_draw_only_where_the_layout_carries_them),
        cmocka_unit_test(the_scroll_keeps_its_precision_for_days),
        cmocka_unit_test(a_bad_ramp_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
