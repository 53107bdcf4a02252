// Each vector kernel against the scalar one.

#include "scenery.h"

enum { SEEDS = 300 };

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

static void open_random_world(scenery *scene, wake_kernel kernel, int seed) {
    double variety = 0.08 * (seed % 5);
    open_scenery(scene, open_on(kernel), seed, 4, variety);
    add_other_kinds(scene, variety);
    play_scenery(scene, 3 + seed % 40);
    add_laid_paths(scene, variety);
}

// One in five looks along an axis, and so sees some legs of a path on a grid end-on.
static wake_view random_detail_view(generator *random) {
    wake_view view = random_view(random);
    if (random_chance(random, 0.2))
        view = (random_chance(random, 0.5) ? perspective_view : orthographic_view)(
            vec(0, 0, 20), vec(0, 0, 0), 40, 800, 600);
    view.cull = 0;
    view.lod_pixels = random_chance(random, 0.4) ? random_between(random, 0.1, 4) : 0;
    return view;
}

// The material stream holds nothing for the vertices that no draw reads it for.
static void blank_unused_materials(const wake_mesh *mesh, const wake_mesh_def *layout,
                                   const wake_mesh_data *data) {
    bool *used = calloc(data->vertex_count, sizeof *used);
    for (uint32_t i = 0; i < data->draw_count; i++) {
        const wake_draw draw = draw_at(mesh, i);
        for (uint32_t k = 0; draw.material_uses && k < draw.vertex_count; k++)
            used[draw.first_vertex + k] = true;
    }
    char *stream = (char *)data->vertices[layout->material.buffer] + layout->material.offset;
    for (size_t i = 0; i < data->vertex_count; i++)
        if (!used[i])
            memset(stream + i * layout->strides[layout->material.buffer], 0,
                   sizeof(wake_vertex_material));
    free(used);
}

static wake_mesh_data build_as(rig *r, const wake_mesh_def *layout, const wake_view *view) {
    use_layout(r, layout);
    assert_ok(wake_build(r->world, view, r->mesh));
    wake_mesh_data data = read_mesh(r->mesh).data;
    assert_at_least(data.index_count, 100);
    if (layout->material.buffer != WAKE_UNUSED)
        blank_unused_materials(r->mesh, layout, &data);
    return data;
}

static void assert_same_words(const void *ours, const void *reference, size_t count, size_t stride,
                              const char *what, int seed) {
    if (!count || !memcmp(ours, reference, count * stride))
        return;
    for (size_t at = 0; at < count * stride; at += 4) {
        float a, b;
        memcpy(&a, (const char *)ours + at, sizeof a);
        memcpy(&b, (const char *)reference + at, sizeof b);
        // NEON's min and max order the two zeros, which those of x86 do not.
        if (memcmp((const char *)ours + at, (const char *)reference + at, 4) != 0 &&
            !(a == 0 && b == 0 && !strcmp(what, "neon")))
            fail_msg("seed %d, %s: item %zu, byte %zu is %.9g (%a), not %.9g (%a)", seed, what,
                     at / stride, at % stride, a, a, b, b);
    }
}

static void assert_same_triangles(const wake_mesh_data *ours, const wake_mesh_data *reference,
                                  int index_bytes, const char *what, int seed) {
    if (ours->vertex_count != reference->vertex_count ||
        ours->index_count != reference->index_count || ours->draw_count != reference->draw_count)
        fail_msg("seed %d, %s: %u vertices, %u indices and %u draws, not %u, %u and %u", seed, what,
                 ours->vertex_count, ours->index_count, ours->draw_count, reference->vertex_count,
                 reference->index_count, reference->draw_count);
    if (memcmp(ours->indices, reference->indices, (size_t)ours->index_count * index_bytes) != 0)
        fail_msg("seed %d, %s: the indices differ", seed, what);
    if (vec_distance(ours->bounds.min, reference->bounds.min) != 0 ||
        vec_distance(ours->bounds.max, reference->bounds.max) != 0)
        fail_msg("seed %d, %s: the bounds differ", seed, what);
}

// No kernel uses a fused multiply-add or an estimate, so not one bit may differ.
static void compare_meshes(wake_kernel kernel) {
    const char *name = wake_kernel_name(kernel);
    for (int seed = 0; seed < SEEDS; seed++) {
        scenery ours, scalar;
        open_random_world(&ours, kernel, seed);
        open_random_world(&scalar, WAKE_KERNEL_SCALAR, seed);
        assert_int_equal(wake_world_hash(ours.rig.world), wake_world_hash(scalar.rig.world));
        wake_mesh_def layouts[] = {wake_mesh_defaults(),
                                   seed % 2 ? material_layout() : detailed_layout(),
                                   random_layout(&ours.random), random_layout(&ours.random)};
        layouts[1].edge_margin = 1;
        for (const wake_mesh_def *layout = layouts; layout < layouts + COUNT(layouts); layout++) {
            wake_view view = random_detail_view(&ours.random);
            wake_mesh_data a = build_as(&ours.rig, layout, &view),
                           b = build_as(&scalar.rig, layout, &view);
            for (int i = 0; i < WAKE_MAX_BUFFERS && a.vertex_count == b.vertex_count; i++)
                if (layout->strides[i])
                    assert_same_words(a.vertices[i], b.vertices[i], a.vertex_count,
                                      layout->strides[i], name, seed);
            assert_same_triangles(&a, &b, layout->index_bytes, name, seed);
        }
        close_rig(ours.rig);
        close_rig(scalar.rig);
    }
}

static void meshes_have_the_bits_of_the_scalar_kernel(void **state) {
    for_each_vector_kernel(compare_meshes);
}

static wake_mesh_def in_separate_arrays(wake_mesh_def layout) {
    layout.strides[0] = 3 * sizeof(float);
    layout.strides[2] = 2 * sizeof(float);
    layout.strides[3] = 4;
    layout.uv = (wake_attribute){2, 0};
    layout.color = (wake_attribute){3, 0};
    return layout;
}

// By value, since a zero may have either sign.
static void assert_same_values(const wake_mesh_data *ours, const wake_mesh_data *apart, int seed) {
    for (size_t i = 0; i < ours->vertex_count; i++) {
        const wake_vertex *vertex = (const wake_vertex *)ours->vertices[0] + i;
        const float *position = (const float *)apart->vertices[0] + 3 * i,
                    *uv = (const float *)apart->vertices[2] + 2 * i;
        if (vertex->x != position[0] || vertex->y != position[1] || vertex->z != position[2] ||
            vertex->u != uv[0] || vertex->v != uv[1] ||
            memcmp(vertex->color, (const uint8_t *)apart->vertices[3] + 4 * i, 4) != 0)
            fail_msg("seed %d: vertex %zu differs", seed, i);
    }
    if (ours->material_count && ours->carries_materials &&
        memcmp(ours->vertices[4], apart->vertices[4],
               ours->vertex_count * sizeof(wake_vertex_material)) != 0)
        fail_msg("seed %d: the material streams differ", seed);
    const float *details = ours->vertices[1], *others = apart->vertices[1];
    const size_t floats = ours->vertex_count * sizeof(wake_vertex_detail) / sizeof(float);
    for (size_t i = 0; details && i < floats; i++)
        if (details[i] != others[i])
            fail_msg("seed %d: detail float %zu is %.9g, not %.9g", seed, i, details[i], others[i]);
}

// The default vertex has a loop of its own for ribbons that are thin on screen.
static void the_default_vertex_has_the_values_of_any_other_layout(void **state) {
    for (int seed = 0; seed < SEEDS; seed++) {
        scenery scene;
        wake_kernel kernel = WAKE_KERNEL_SSE2 + seed % 4;
        open_random_world(&scene, wake_kernel_available(kernel) ? kernel : WAKE_KERNEL_SCALAR,
                          SEEDS + seed);
        rig other = {scene.rig.world, NULL};
        for (int round = 0; round < 4; round++) {
            wake_mesh_def native = round % 2 ? material_layout() : wake_mesh_defaults();
            native.edge_margin = (float)random_below(&scene.random, 2);
            native.premultiply = random_below(&scene.random, 2);
            const wake_mesh_def apart = in_separate_arrays(native);
            wake_view view = random_detail_view(&scene.random);
            if (round / 2)
                view.width = view.height = random_between(&scene.random, 20, 200);
            wake_mesh_data a = build_as(&scene.rig, &native, &view),
                           b = build_as(&other, &apart, &view);
            assert_same_triangles(&a, &b, 4, "default vertex", seed);
            assert_same_values(&a, &b, seed);
        }
        wake_mesh_destroy(other.mesh);
        close_rig(scene.rig);
    }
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
        cmocka_unit_test(meshes_have_the_bits_of_the_scalar_kernel),
        cmocka_unit_test(the_default_vertex_has_the_values_of_any_other_layout),
        cmocka_unit_test(ropes_have_the_bits_of_the_scalar_kernel),
        cmocka_unit_test(the_best_kernel_is_the_widest_available),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
