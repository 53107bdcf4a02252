// Each vector kernel against the scalar one.

#include "scenery.h"

static rig open_on(wake_kernel kernel) {
    wake_world_def def = wake_world_defaults();
    def.kernel = kernel;
    rig r = open_rig_with(WAKE_3D, &def);
    assert_int_equal(wake_world_kernel(r.world), kernel);
    return r;
}

static void for_each_vector_kernel(void (*compare)(wake_kernel)) {
    for (wake_kernel kernel = WAKE_KERNEL_SSE2; wake_kernel_name(kernel); kernel++) {
        if (wake_kernel_available(kernel)) {
            print_message("%s\n", wake_kernel_name(kernel));
            compare(kernel);
        }
    }
}

static void assert_like_vertices(const wake_vertex *ours, const wake_vertex *scalar) {
    assert_near_point(vec(ours->x, ours->y, ours->z), vec(scalar->x, scalar->y, scalar->z), 1e-3);
    assert_near(ours->u, scalar->u, 1e-4);
    assert_near(ours->v, scalar->v, 1e-4);
    for (int c = 0; c < 4; c++)
        assert_near(ours->color[c], scalar->color[c], 1);
}

static void assert_like_meshes(const built *ours, const built *scalar, bool details) {
    assert_int_equal(ours->data.vertex_count, scalar->data.vertex_count);
    assert_int_equal(ours->data.index_count, scalar->data.index_count);
    assert_int_equal(ours->data.draw_count, scalar->data.draw_count);
    assert_memory_equal(ours->indices, scalar->indices, ours->data.index_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < ours->data.vertex_count; i++)
        assert_like_vertices(&ours->vertices[i], &scalar->vertices[i]);
    const float *a = ours->data.vertices[1], *b = scalar->data.vertices[1];
    size_t floats = ours->data.vertex_count * sizeof(wake_vertex_detail) / sizeof(float);
    for (size_t i = 0; details && i < floats; i++)
        assert_near(a[i], b[i], 1e-3);
}

static void compare_strokes(wake_kernel kernel) {
    for (int seed = 0; seed < 120; seed++) {
        scenery scenes[2];
        built meshes[2];
        wake_mesh_def layout = detailed_layout();
        layout.edge_margin = 1;
        for (int k = 0; k < 2; k++) {
            open_scenery(&scenes[k], open_on(k ? WAKE_KERNEL_SCALAR : kernel), seed, 8,
                         0.1 * (seed % 3));
            use_layout(&scenes[k].rig, seed % 2 ? &layout : NULL);
            play_scenery(&scenes[k], 3 + seed / 2);
            wake_view view = random_view(&scenes[k].random);
            view.cull = 0;
            meshes[k] = draw_for(scenes[k].rig, view);
        }
        assert_like_meshes(&meshes[0], &meshes[1], seed % 2);
        assert_int_equal(wake_world_hash(scenes[0].rig.world),
                         wake_world_hash(scenes[1].rig.world));
        close_rig(scenes[0].rig);
        close_rig(scenes[1].rig);
    }
}

static void strokes_match_the_scalar_kernel(void **state) {
    for_each_vector_kernel(compare_strokes);
}

// A mesh this large is written past the cache from its second build on.
static void compare_streamed(wake_kernel kernel) {
    enum { LINES = 300, LONGEST = 1100 };
    static wake_vec3 points[LONGEST];
    for (int i = 0; i < LONGEST; i++)
        points[i] = vec(0.1 * i, i % 7 * 0.01, 0);
    rig r = open_on(kernel);
    for (int i = 0; i < LINES; i++)
        add_line(r, i % 2 ? "join=smooth" : "join=smooth widthCurve=0,1,1,2", points, LONGEST - i);
    wake_mesh_def layout = detailed_layout();
    for (int details = 0; details < 2; details++) {
        use_layout(&r, details ? &layout : NULL);
        assert_ok(wake_build(r.world, NULL, r.mesh));
        add_line(r, "layer=-1", points, 3);
        assert_ok(wake_build(r.world, NULL, r.mesh));
        wake_mesh *cached = wake_mesh_create(r.world, details ? &layout : NULL);
        assert_ok(wake_build(r.world, NULL, cached));
        built streamed = read_mesh(r.mesh), plain = read_mesh(cached);
        assert_at_least(streamed.data.vertex_count, 540000);
        assert_int_equal(streamed.data.vertex_count, plain.data.vertex_count);
        for (int b = 0; b <= details; b++)
            assert_true(!memcmp(streamed.data.vertices[b], plain.data.vertices[b],
                                (size_t)plain.data.vertex_count * layout.strides[b]));
        assert_true(
            !memcmp(streamed.indices, plain.indices, plain.data.index_count * sizeof(uint32_t)));
        wake_mesh_destroy(cached);
    }
    close_rig(r);
}

static void a_streamed_mesh_has_the_same_bytes(void **state) {
    compare_streamed(WAKE_KERNEL_SCALAR);
    for_each_vector_kernel(compare_streamed);
}

static uint64_t swing_ropes(wake_kernel kernel, generator random, int count) {
    rig r = open_on(kernel);
    add(r, WAKE_COLLIDER, "shape=sphere radius=0.7 position=0,-1.5,0");
    for (int i = 0; i < count; i++) {
        wake_vec3 to = random_point(&random, 2);
        wake_effect rope = add(r, WAKE_ROPE, "length=4");
        set_fields(r, rope, "to=%g,%g,%g", to.x, to.y, to.z);
        set_fields(r, rope, "segments=%d", random_chance(&random, 0.7) ? 16 : 2 + i);
        set_fields(r, rope, "pinEnd=%d", random_below(&random, 2));
        set_fields(r, rope, "endMass=%d collideWith=%d", 5 * random_below(&random, 2), i % 3 == 0);
    }
    for (int frame = 0; frame < 12; frame++)
        assert_ok(wake_step(r.world, random_between(&random, 0.005, 0.03)));
    uint64_t hash = wake_world_hash(r.world);
    close_rig(r);
    return hash;
}

static void compare_ropes(wake_kernel kernel) {
    const int counts[] = {1, 5, 17, 40};
    for (int i = 0; i < COUNT(counts); i++)
        assert_int_equal(swing_ropes(kernel, i, counts[i]),
                         swing_ropes(WAKE_KERNEL_SCALAR, i, counts[i]));
}

static void ropes_have_the_bits_of_the_scalar_kernel(void **state) {
    for_each_vector_kernel(compare_ropes);
}

static void the_best_kernel_is_the_widest_available(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_kernel best = wake_world_kernel(r.world);
    assert_true(wake_kernel_available(best));
    wake_world_def def = wake_world_defaults();
    for (def.kernel = best + 1; wake_kernel_name(def.kernel); def.kernel++)
        assert_null(wake_world_create(WAKE_3D, &def));
#ifdef EMULATES_AVX512
    assert_int_equal(best, WAKE_KERNEL_AVX512);
#endif
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strokes_match_the_scalar_kernel),
        cmocka_unit_test(a_streamed_mesh_has_the_same_bytes),
        cmocka_unit_test(ropes_have_the_bits_of_the_scalar_kernel),
        cmocka_unit_test(the_best_kernel_is_the_widest_available),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
