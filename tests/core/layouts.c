// The caller's own vertex layout, index width and buffers.

#include "scenery.h"

enum { GUARD = 64, UNTOUCHED = 0xA5 };

static void open_busy_scene(scenery *scene) {
    open_scenery(scene, open_rig(WAKE_3D), 5, 40, 0.15);
    play_scenery(scene, 30);
}

static void separate_arrays_hold_what_the_default_vertex_does(void **state) {
    scenery scene;
    open_busy_scene(&scene);
    built plain = draw_flat(scene.rig);
    wake_mesh_def layout = wake_mesh_defaults();
    layout.position_floats = 2;
    layout.float_color = layout.premultiply = 1;
    layout.position = (wake_attribute){5, 0};
    layout.color = (wake_attribute){2, 8};
    layout.uv = (wake_attribute){2, 0};
    layout.strides[5] = 8;
    layout.strides[2] = 28;
    wake_mesh *mesh = wake_mesh_create(scene.rig.world, &layout);
    assert_ok(wake_build(scene.rig.world, NULL, mesh));
    wake_mesh_data data = read_mesh(mesh).data;
    assert_int_equal(data.vertex_count, plain.data.vertex_count);
    assert_memory_equal(data.indices, plain.indices, data.index_count * sizeof(uint32_t));
    for (size_t i = 0; i < data.vertex_count; i++) {
        const wake_vertex *vertex = &plain.vertices[i];
        const float *rest = (const float *)data.vertices[2] + 7 * i;
        assert_memory_equal((const float *)data.vertices[5] + 2 * i, &vertex->x, 8);
        assert_memory_equal(rest, &vertex->u, 8);
        for (int c = 0; c < 4; c++) // each of the two bytes is rounded by up to 0.5 / 255
            assert_near(rest[2 + c],
                        vertex->color[c] / 255.0 * (c < 3 ? vertex->color[3] / 255.0 : 1),
                        1 / 255.0);
    }
    wake_mesh_destroy(mesh);
    close_rig(scene.rig);
}

static void a_layout_that_cannot_be_written_is_refused(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_mesh_def bad[5];
    for (int i = 0; i < COUNT(bad); i++)
        bad[i] = wake_mesh_defaults();
    bad[0].strides[0] = 20;
    bad[1].uv.buffer = WAKE_MAX_BUFFERS;
    bad[2].index_bytes = 3;
    bad[3].position_floats = 4;
    bad[4].uv.offset = 4;
    for (int i = 0; i < COUNT(bad); i++)
        assert_null(wake_mesh_create(r.world, &bad[i]));
    close_rig(r);
}

static uint8_t *guarded(size_t bytes) {
    uint8_t *memory = malloc(bytes + GUARD);
    if (!memory)
        abort();
    return memset(memory, UNTOUCHED, bytes + GUARD);
}

static void assert_untouched(const uint8_t *from, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        assert_int_equal(from[i], UNTOUCHED);
}

// What fits must be the start of the whole mesh, and nothing past it may be written.
static wake_mesh_data build_into(rig r, const built *whole, uint32_t vertices, uint32_t indices) {
    wake_buffers buffers = {sizeof buffers,
                            vertices,
                            {guarded(vertices * sizeof(wake_vertex))},
                            guarded(indices * sizeof(uint32_t)),
                            indices};
    wake_mesh *mesh = wake_mesh_create(r.world, NULL);
    assert_ok(wake_mesh_set_buffers(mesh, &buffers));
    bool fits = vertices >= whole->data.vertex_count && indices >= whole->data.index_count;
    assert_int_equal(wake_build(r.world, NULL, mesh), fits ? WAKE_OK : WAKE_ERROR_OVERFLOW);
    built part = read_mesh(mesh);
    assert_sound(&part);
    assert_int_equal(part.data.vertices_needed, whole->data.vertex_count);
    assert_int_equal(part.data.indices_needed, whole->data.index_count);
    assert_memory_equal(buffers.vertices[0], whole->vertices,
                        part.data.vertex_count * sizeof(wake_vertex));
    assert_memory_equal(buffers.indices, whole->indices, part.data.index_count * sizeof(uint32_t));
    assert_untouched((uint8_t *)buffers.vertices[0] + part.data.vertex_count * sizeof(wake_vertex),
                     GUARD);
    assert_untouched((uint8_t *)buffers.indices + part.data.index_count * sizeof(uint32_t), GUARD);
    wake_mesh_destroy(mesh);
    free(buffers.vertices[0]);
    free(buffers.indices);
    return part.data;
}

static void buffers_of_the_exact_size_are_enough(void **state) {
    for (int seed = 0; seed < 100; seed++) {
        scenery scene;
        open_scenery(&scene, open_rig(WAKE_3D), seed, 3, 0.1 * (seed % 2));
        play_scenery(&scene, 5 + seed / 3);
        built whole = draw_flat(scene.rig);
        assert_int_equal(
            build_into(scene.rig, &whole, whole.data.vertex_count, whole.data.index_count)
                .index_count,
            whole.data.index_count);
        close_rig(scene.rig);
    }
}

static void small_buffers_hold_whole_effects_and_report_the_need(void **state) {
    rig r = open_rig(WAKE_2D);
    for (int i = 0; i < 4; i++)
        add_line(r, "glowWidth=2 glowSoftness=0", POINTS({0}, {50}, {100}));
    built whole = draw_flat(r);
    for (uint32_t room = 0; room < 48; room++) {
        assert_int_equal(build_into(r, &whole, room, 96).vertex_count, room / 12 * 12);
        assert_int_equal(build_into(r, &whole, 48, 2 * room).index_count, room / 12 * 24);
    }
    close_rig(r);
}

static void a_callers_buffers_are_written_afresh_and_only_where_named(void **state) {
    rig r = open_rig(WAKE_2D);
    add_line(r, "width=2", POINTS({0}, {50}));
    wake_mesh_def layout = wake_mesh_defaults();
    layout.strides[0] = 32;
    use_layout(&r, &layout);
    float vertices[4][8];
    uint32_t indices[6];
    wake_buffers buffers = {sizeof buffers, 4, {vertices}, indices, 6};
    assert_ok(wake_mesh_set_buffers(r.mesh, &buffers));
    for (int frame = 0; frame < 2; frame++) {
        memset(vertices, UNTOUCHED, sizeof vertices);
        memset(indices, UNTOUCHED, sizeof indices);
        assert_ok(wake_build(r.world, NULL, r.mesh));
        for (int i = 0; i < 6; i++) {
            assert_in_range(indices[i], 0, 3);
            assert_near(fabsf(vertices[indices[i]][1]), 1, 1e-5);
            assert_untouched((uint8_t *)&vertices[indices[i]][6], 8);
        }
    }
    close_rig(r);
}

static void assert_same_triangles_in_16_bits(rig r, const wake_view *view, wake_mesh *narrow) {
    built wide = build_mesh(r.world, view, r.mesh);
    assert_ok(wake_build(r.world, view, narrow));
    wake_mesh_data data = read_mesh(narrow).data;
    assert_int_equal(data.vertex_count, wide.data.vertex_count);
    assert_memory_equal(data.vertices[0], wide.vertices, data.vertex_count * sizeof(wake_vertex));
    uint32_t next = 0;
    for (uint32_t d = 0; d < data.draw_count; d++) {
        wake_draw draw = draw_at(narrow, d);
        assert_int_equal(draw.first_index, next);
        for (; next < draw.first_index + draw.index_count; next++) {
            uint16_t index = ((const uint16_t *)data.indices)[next];
            assert_true(index != 0xFFFF && draw.base_vertex + index == wide.indices[next] &&
                        wide.indices[next] - draw.first_vertex < draw.vertex_count);
        }
    }
    assert_int_equal(next, wide.data.index_count);
}

static wake_mesh *narrow_mesh(rig r) {
    wake_mesh_def layout = wake_mesh_defaults();
    layout.index_bytes = 2;
    return wake_mesh_create(r.world, &layout);
}

static void short_indices_split_draws_to_fit(void **state) {
    static wake_vec3 points[40000];
    for (int i = 0; i < COUNT(points); i++)
        points[i] = vec(i, i % 2, 0);
    const struct {
        const char *fields;
        int lines, points;
    } cases[] = {
        {"join=smooth", 70, 1000},        {"join=smooth", 2, 32768},
        {"join=smooth", 1, 40000},        {"join=round cap=round closed=true", 1, 9000},
        {"shape=tube sides=64", 1, 1200}, {"join=smooth glowWidth=2 blendOnce=true", 1, 12000}};
    for (int i = 0; i < COUNT(cases); i++) {
        rig r = open_rig(WAKE_2D);
        add_line(r, "", points, 5);
        for (int k = 0; k < cases[i].lines; k++)
            add_line(r, cases[i].fields, points, cases[i].points);
        add_line(r, "", points, 5);
        wake_mesh *narrow = narrow_mesh(r);
        assert_same_triangles_in_16_bits(r, NULL, narrow);
        assert_at_least(read_mesh(narrow).data.vertex_count, 65536);
        assert_in_range(read_mesh(narrow).data.draw_count, 2, 6);
        wake_mesh_destroy(narrow);
        close_rig(r);
    }
}

// A mesh keeps the indices of ribbons that have not moved in its buffers.
static void a_rebuilt_mesh_equals_a_fresh_one(void **state) {
    for (int seed = 0; seed < 12; seed++) {
        scenery scene;
        open_scenery(&scene, open_rig(WAKE_3D), seed, 6, 0.03 * (seed % 3));
        rig r = scene.rig;
        wake_mesh *narrow = narrow_mesh(r);
        wake_view view = random_view(&scene.random);
        for (int frame = 0; frame < 80; frame++) {
            play_scenery(&scene, random_below(&scene.random, 2));
            if (random_chance(&scene.random, 0.3))
                view = random_view(&scene.random);
            assert_same_triangles_in_16_bits(r, &view, narrow);
            wake_mesh *other = wake_mesh_create(r.world, NULL);
            built kept = read_mesh(r.mesh), fresh = build_mesh(r.world, &view, other);
            assert_int_equal(mesh_hash(&kept), mesh_hash(&fresh));
            wake_mesh_destroy(other);
            wake_points extra = wake_points_of(POINTS({0}, {1}, {0, 0.1f}, {2, 2}));
            if (random_chance(&scene.random, 0.3))
                assert_ok(wake_mesh_add_line(r.world, r.mesh, NULL, &extra));
        }
        wake_mesh_destroy(narrow);
        close_rig(r);
    }
}

static void float_colors_are_not_rounded_to_bytes(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_mesh_def layout = wake_mesh_defaults();
    layout.float_color = 1;
    layout.strides[0] = 36;
    use_layout(&r, &layout);
    add_line(r, "color=0.001,0.3001,0.7 alpha=0.0123", POINTS({0}, {100}));
    assert_ok(wake_build(r.world, NULL, r.mesh));
    const float *color = (const float *)read_mesh(r.mesh).data.vertices[0] + 5;
    const double expected[] = {0.001, 0.3001, 0.7, 0.0123};
    for (int c = 0; c < 4; c++)
        assert_near(color[c], expected[c], 1e-7);
    close_rig(r);
}

static double from_half(uint16_t bits) {
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    return (bits >> 15 ? -1 : 1) *
           (exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24));
}

// A half float is within 2^-11 of its value, and the smallest are flushed to 0.
static void assert_half(uint16_t bits, double value) {
    assert_near(from_half(bits), value, fmax(fabs(value) / 2048, 1.0 / 16384));
}

static void a_vertex_of_16_bytes_holds_the_default_one_rounded(void **state) {
    scenery scene;
    open_busy_scene(&scene);
    wake_mesh_def layout = full_layout();
    use_layout(&scene.rig, &layout);
    built full = draw_flat(scene.rig);
    assert_at_least(full.data.vertex_count, 1000);
    layout = wake_mesh_defaults();
    layout.position_format = WAKE_FORMAT_HALF;
    layout.uv_format = WAKE_FORMAT_UNORM16;
    layout.normal_format = WAKE_FORMAT_SNORM16;
    layout.uv = (wake_attribute){0, 8};
    layout.color = (wake_attribute){0, 12};
    layout.normal = (wake_attribute){1, 0};
    layout.strides[0] = 16;
    layout.strides[1] = 8;
    wake_mesh *mesh = wake_mesh_create(scene.rig.world, &layout);
    assert_ok(wake_build(scene.rig.world, NULL, mesh));
    const wake_mesh_data data = read_mesh(mesh).data;
    assert_int_equal(data.vertex_count, full.data.vertex_count);
    for (size_t i = 0; i < data.vertex_count; i++) {
        const wake_vertex *vertex = &full.vertices[i];
        const uint16_t *words = (const uint16_t *)data.vertices[0] + 8 * i;
        const int16_t *normal = (const int16_t *)data.vertices[1] + 4 * i;
        assert_half(words[0], vertex->x);
        assert_half(words[1], vertex->y);
        assert_half(words[2], vertex->z);
        assert_near(from_half(words[3]), 1, 0);
        assert_near(words[4], 65535 * fmin(fmax(vertex->u, 0), 1), 0.51);
        assert_near(words[5], 65535 * fmin(fmax(vertex->v, 0), 1), 0.51);
        assert_memory_equal(words + 6, vertex->color, 4);
        assert_near_point(vec(normal[0], normal[1], normal[2]),
                          vec_scale(((const surface *)full.data.vertices[2])[i].normal, 32767), 1);
        assert_int_equal(normal[3], 0);
    }
    wake_mesh_destroy(mesh);
    close_rig(scene.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separate_arrays_hold_what_the_default_vertex_does),
        cmocka_unit_test(a_layout_that_cannot_be_written_is_refused),
        cmocka_unit_test(buffers_of_the_exact_size_are_enough),
        cmocka_unit_test(small_buffers_hold_whole_effects_and_report_the_need),
        cmocka_unit_test(a_callers_buffers_are_written_afresh_and_only_where_named),
        cmocka_unit_test(short_indices_split_draws_to_fit),
        cmocka_unit_test(a_rebuilt_mesh_equals_a_fresh_one),
        cmocka_unit_test(float_colors_are_not_rounded_to_bytes),
        cmocka_unit_test(a_vertex_of_16_bytes_holds_the_default_one_rounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
