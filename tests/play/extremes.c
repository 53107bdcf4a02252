// Whatever value a field accepts, the world steps, builds and answers with finite numbers.

#include "stage.h"

static bool is_finite(wake_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool answers_are_finite(wake_world *world, wake_effect effect) {
    wake_box bounds = bounds_of(world, effect);
    wake_path_point point = point_along(world, effect, 1), touched = {sizeof touched};
    assert_ok(wake_query_touch(world, effect, (wake_capsule){.radius = 10}, &touched));
    bool finite = is_finite(bounds.min) && is_finite(bounds.max) && is_finite(point.position) &&
                  is_finite(point.direction) && is_finite(touched.position) &&
                  isfinite(point.width) && isfinite(length_of(world, effect));
    if (wake_kind_of(world, effect) == WAKE_ROPE)
        finite &= isfinite(tension_of(world, effect)) &&
                  is_finite(node_of(world, effect, WAKE_ROPE_END).velocity);
    return finite;
}

static void check_world(const stage *s, wake_mesh *mesh, wake_kind kind, const char *name,
                        double value) {
    wake_view view = perspective_view(vec(1, 2, 9), vec(0, 0, 0), 60, 640, 480);
    view.layer_mask = kind == WAKE_COLLIDER ? UINT64_MAX : ~(uint64_t)1;
    play_frames(s, 10, 13);
    wake_status status = wake_build(s->world, &view, mesh);
    built drawn = read_mesh(mesh);
    bool finite = status == WAKE_OK || status == WAKE_ERROR_LIMIT;
    for (uint32_t i = 0; i < drawn.data.vertex_count; i++)
        finite &= is_finite(position_at(&drawn, i)) &&
                  isfinite(drawn.vertices[i].u + drawn.vertices[i].v);
    if (!finite || !answers_are_finite(s->world, s->ids[kind == WAKE_COLLIDER ? WAKE_ROPE : kind]))
        fail_msg("a %s with %s at %g is not finite", wake_kind_name(kind), name, value);
    assert_sound(&drawn);
}

static void set_to(const stage *s, wake_kind kind, const wake_field *field, double value) {
    double numbers[WAKE_MAX_NUMBERS];
    for (int i = 0; i < field->max_count; i++)
        numbers[i] = field->type == WAKE_FIELD_KEYS && i % field->key_size == 0 ? 0.5 : value;
    wake_status status = wake_set(s->world, s->ids[kind], field->name, numbers, field->max_count);
    assert_true(status == WAKE_OK || status == WAKE_ERROR_VALUE);
}

static double extreme_of(const wake_field *field, int which) {
    const double values[] = {field->min, field->max, 1e-20, 1e-42};
    // The greatest ring is legal, but too much memory to fill thousands of times.
    const bool fills = !strcmp(field->name, "maxPoints") || field->max == WAKE_MAX_PARTICLES;
    return fills ? fmin(values[which], 1000) : values[which];
}

typedef struct bench {
    stage stage;
    wake_mesh *mesh;
    wake_snapshot *start;
} bench;

// The effect under test is alone on its layer.
static bench open_bench(wake_space space, wake_kind kind) {
    bench b = {open_stage(space, NULL, 0), NULL, NULL};
    b.mesh = wake_mesh_create(b.stage.world, NULL);
    b.start = wake_snapshot_create(b.stage.world);
    if (kind != WAKE_COLLIDER)
        set_field(b.stage.world, b.stage.ids[kind], "layer", 1);
    play_frames(&b.stage, 5, 10);
    assert_ok(wake_snapshot_take(b.stage.world, b.start));
    return b;
}

static void close_bench(bench *b) {
    wake_snapshot_destroy(b->start);
    wake_mesh_destroy(b->mesh);
    wake_world_destroy(b->stage.world);
}

static void each_field_at_each_extreme_leaves_all_finite(void **state) {
    for (int kind = 0; kind < KINDS; kind += kind + 1 == WAKE_STYLE ? 2 : 1) {
        bench b = open_bench(WAKE_3D, (wake_kind)kind);
        wake_field field = {sizeof field};
        for (int i = 0; wake_field_at((wake_kind)kind, i / 4, &field) == WAKE_OK; i++) {
            assert_ok(wake_snapshot_restore(b.stage.world, b.start));
            set_to(&b.stage, (wake_kind)kind, &field, extreme_of(&field, i % 4));
            check_world(&b.stage, b.mesh, (wake_kind)kind, field.name, extreme_of(&field, i % 4));
        }
        close_bench(&b);
    }
}

static void several_extremes_at_once_leave_a_simulation_finite(void **state) {
    const wake_kind kinds[] = {WAKE_BEAM, WAKE_ROPE, WAKE_GHOSTS, WAKE_COLLIDER, WAKE_PARTICLES};
    generator random = 7;
    for (int variant = 0; variant < 2 * COUNT(kinds); variant++) {
        const wake_kind kind = kinds[variant / 2];
        const int own =
            wake_field_count(kind) - (kind == WAKE_COLLIDER ? 0 : wake_field_count(WAKE_STYLE));
        bench b = open_bench((wake_space)(variant % 2), kind);
        for (int trial = 0; trial < 60; trial++) {
            wake_field field = {sizeof field};
            assert_ok(wake_snapshot_restore(b.stage.world, b.start));
            for (int edit = 0; edit < 5; edit++) {
                assert_ok(wake_field_at(kind, random_below(&random, own), &field));
                set_to(&b.stage, kind, &field, extreme_of(&field, random_below(&random, 4)));
            }
            check_world(&b.stage, b.mesh, kind, "a mix of fields, in the trial", trial);
        }
        close_bench(&b);
    }
}

static void a_rope_that_is_yanked_across_the_world_stays_finite_and_recovers(void **state) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    make_sphere(world, vec(5, 5, 5), 1);
    wake_effect rope = make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(2, 0, 0));
    set_field(world, rope, "endMass", 1e6);
    set_field(world, rope, "length", 2);
    for (int frame = 0; frame < 20; frame++) {
        move_to(world, rope, vec_scale(vec(1e9, -1e9, 1e9), frame % 2 ? 1 : -1));
        assert_ok(wake_rope_push(world, rope, 5, vec(1e9, 1e9, -1e9)));
        assert_ok(wake_step(world, 0.002));
        assert_true(answers_are_finite(world, rope));
    }
    move_to(world, rope, vec(0, 0, 0));
    set_field(world, rope, "damping", 20);
    run_for(world, 5, 20);
    assert_at_most(length_of(world, rope), 2.06);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_at_each_extreme_leaves_all_finite),
        cmocka_unit_test(several_extremes_at_once_leave_a_simulation_finite),
        cmocka_unit_test(a_rope_that_is_yanked_across_the_world_stays_finite_and_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
