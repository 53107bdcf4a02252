// Null pointers, bad ids and NaNs, passed to the public functions.

#include "stage.h"

enum {
    TRAIL = 1 << WAKE_TRAIL,
    BLADE = 1 << WAKE_BLADE,
    LINE = 1 << WAKE_LINE,
    BEAM = 1 << WAKE_BEAM,
    BOLT = 1 << WAKE_LIGHTNING,
    ROPE = 1 << WAKE_ROPE,
    GHOSTS = 1 << WAKE_GHOSTS,
    STYLE = 1 << WAKE_STYLE,
    COLLIDER = 1 << WAKE_COLLIDER,
    PARTICLES = 1 << WAKE_PARTICLES,
    EFFECT = (STYLE - 1) | PARTICLES,
    ANYTHING = (1 << KINDS) - 1,
    NUMBER = 1 << 16, // it takes `x`
    POINTER = 1 << 17 // it takes a pointer that must not be null
};

// One way of making every call. With a good world and id, x = 1 and no nulls, each succeeds.
typedef struct attempt {
    wake_world *world;
    wake_id id;
    float x;
    bool nulls;
    int wanted, seen; // which call to make
    int takes;        // of that call
    const char *text;
    wake_status status;
} attempt;

#define P(pointer) (a->nulls ? NULL : (pointer))
#define CALL(what_it_takes, call)                                                                  \
    if (a->seen++ == a->wanted)                                                                    \
    a->takes = (what_it_takes), a->text = #call, a->status = (call)

#define DEF_CALLS(kind, name, member)                                                              \
    wake_##name##_def name##_def = wake_##name##_defaults(w);                                      \
    name##_def.member = a->x;                                                                      \
    CALL((kind) | POINTER | NUMBER, wake_##name##_set(w, id, P(&name##_def)));                     \
    CALL((kind) | POINTER, wake_##name##_get(w, id, P(&name##_def)));                              \
    CALL(NUMBER, wake_##name##_create(w, &name##_def) ? WAKE_OK : WAKE_ERROR_VALUE)

static void call_with_defs(attempt *a, wake_world *w, wake_id id) {
    DEF_CALLS(TRAIL, trail, min_distance);
    DEF_CALLS(BLADE, blade, tip.y);
    DEF_CALLS(LINE, line, offset.z);
    DEF_CALLS(BEAM, beam, direction.x);
    DEF_CALLS(BOLT, lightning, to.x);
    DEF_CALLS(ROPE, rope, from.y);
    DEF_CALLS(GHOSTS, ghosts, attitude.w);
    DEF_CALLS(PARTICLES, particles, gravity.y);
    DEF_CALLS(COLLIDER, collider, radius);
    wake_style_def look = wake_style_defaults(w, WAKE_LINE);
    uint8_t pixels[4 * 4 * 4];
    look.width_head = a->x;
    CALL(NUMBER, wake_style_create(w, &look) ? WAKE_OK : WAKE_ERROR_VALUE);
    CALL(EFFECT | STYLE | POINTER | NUMBER, wake_style_set(w, id, P(&look)));
    CALL(EFFECT | STYLE | POINTER, wake_style_get(w, id, P(&look)));
    CALL(EFFECT | STYLE | POINTER, wake_style_bake(w, id, 4, 4, P(pixels)));
    CALL(EFFECT, wake_style_attach(w, id, 0));
    CALL(POINTER, wake_style_def_init(w, WAKE_BEAM, P(&look), sizeof look));
    CALL(POINTER, wake_def_init(w, WAKE_LINE, P(&line_def), sizeof line_def));
}

static void call_controls(attempt *a, wake_world *w, wake_id id) {
    const wake_vec3 v = {1, a->x, 0}, corners[] = {{0, 0, 0}, v};
    const wake_transform frame = {{1, 0, 0}, {0, 0.5f, 0}, {0, 0, a->x}, {0, 0, 0}};
    const wake_sample at_time = {1e3 * a->x, {0, 0, 0}, {0, 1, 0}}, at_place = {1, v, v};
    const wake_points points = wake_points_of(corners, 2);
    const wake_points widths = {sizeof widths, 1, corners, &a->x, NULL};
    const wake_points colors = {sizeof colors, 1, corners, NULL, &(wake_rgba){1, 1, 1, a->x}};
    CALL(NUMBER, wake_step(w, a->x));
    CALL(NUMBER, wake_world_shift(w, v));
    CALL(0, wake_world_set_ray_cast(w, NULL, NULL));
    CALL(ANYTHING, wake_destroy(w, id));
    CALL(EFFECT, wake_retire(w, id));
    CALL(EFFECT | COLLIDER, wake_cut(w, id));
    CALL(EFFECT, wake_clear(w, id));
    CALL(EFFECT | COLLIDER | NUMBER, wake_move(w, id, 0, 0, a->x));
    CALL(BLADE | BEAM | BOLT | ROPE | NUMBER, wake_move_end(w, id, a->x, 0, 0));
    CALL(EFFECT | COLLIDER | NUMBER | POINTER, wake_move_many(w, &id, 0, P(&v.x), 0, 1));
    CALL(EFFECT | COLLIDER | POINTER, wake_move_many(w, P(&id), 0, &corners[0].x, 0, 1));
    CALL(EFFECT, wake_emit(w, id, -7));
    CALL(TRAIL | BLADE | LINE | GHOSTS | NUMBER, wake_set_frame(w, id, &frame));
    CALL(BLADE | NUMBER | POINTER, wake_blade_place(w, id, P(&frame)));
    CALL(TRAIL | BLADE | NUMBER | POINTER, wake_add_samples(w, id, P(&at_time), 1));
    CALL(TRAIL | BLADE | NUMBER, wake_add_samples(w, id, &at_place, 1));
    CALL(LINE | NUMBER | POINTER, wake_line_set_points(w, id, P(&points)));
    CALL(LINE | NUMBER, wake_line_set_points(w, id, &widths));
    CALL(LINE | NUMBER, wake_line_set_points(w, id, &colors));
    CALL(ROPE | NUMBER, wake_rope_pin(w, id, 2, v));
    CALL(ROPE | NUMBER, wake_rope_push(w, id, 2, v));
    CALL(PARTICLES, wake_particles_set_source(w, id, 0));
    CALL(ROPE, wake_rope_release(w, id, 0));
    CALL(ROPE, wake_rope_sever(w, id, 2));
    const double number = a->x;
    CALL(EFFECT | STYLE | NUMBER | POINTER, wake_set(w, id, "width", P(&number), 1));
    CALL(EFFECT | STYLE | NUMBER | POINTER, wake_set_number(w, id, P("dashOffset"), number));
    CALL(EFFECT | STYLE | POINTER, wake_set_word(w, id, "cap", P("round")));
    CALL(EFFECT | STYLE | POINTER, wake_set_word(w, id, P("cap"), "round"));
    CALL(EFFECT | STYLE | POINTER, wake_preset_apply(w, id, P("neon")));
}

static void call_readers(attempt *a, wake_world *w, wake_id id) {
    const wake_capsule far_end = {{0, 0, 0}, {a->x, 0, 0}, 1}, fat = {{0, 0, 0}, {0, 0, 0}, a->x};
    wake_hit hit = {sizeof hit};
    wake_rope_node node = {sizeof node};
    wake_ghost ghost = {sizeof ghost};
    wake_value value = {sizeof value};
    wake_paths paths = {sizeof paths};
    wake_path_point point = {sizeof point};
    wake_box box;
    float number;
    CALL(BEAM | POINTER, wake_beam_get_hit(w, id, 0, P(&hit)));
    CALL(ROPE | POINTER, wake_rope_get_node(w, id, 0, P(&node)));
    CALL(ROPE | POINTER, wake_rope_get_tension(w, id, P(&number)));
    CALL(GHOSTS | POINTER, wake_ghosts_get_ghost(w, id, 0, P(&ghost)));
    double numbers[WAKE_MAX_NUMBERS];
    int32_t count = WAKE_MAX_NUMBERS;
    static wake_particle list[1000] = {{sizeof(wake_particle)}};
    CALL(PARTICLES | POINTER, wake_particles_list(w, id, P(list), COUNT(list)));
    CALL(EFFECT | STYLE | POINTER, wake_get_numbers(w, id, "ramp", P(numbers), &count));
    CALL(EFFECT | STYLE | POINTER, wake_get_numbers(w, id, "ramp", numbers, P(&count)));
    CALL(EFFECT | STYLE | POINTER, wake_get(w, id, "width", P(&value)));
    CALL(EFFECT | STYLE | POINTER, wake_get(w, id, P("width"), &value));
    CALL(EFFECT | POINTER, wake_query_paths(w, id, P(&paths)));
    CALL(EFFECT | POINTER, wake_query_length(w, id, P(&number)));
    CALL(EFFECT | POINTER, wake_query_bounds(w, id, P(&box)));
    CALL(EFFECT | POINTER, wake_query_point_at(w, id, 1, P(&point)));
    CALL(EFFECT | POINTER | NUMBER, wake_query_nearest(w, id, far_end.b, P(&point)));
    CALL(EFFECT | POINTER | NUMBER, wake_query_touch(w, id, far_end, P(&point)));
    CALL(EFFECT | NUMBER, wake_query_touch(w, id, fat, &point));
    CALL(BLADE | POINTER | NUMBER, wake_query_sweep(w, id, far_end, 0, P(&point)));
    CALL(POINTER, a->nulls || !w ? wake_snapshot_take(w, NULL) : WAKE_OK);
    CALL(POINTER, a->nulls || !w ? wake_snapshot_restore(w, NULL) : WAKE_OK);
    assert_true(isfinite(vec_length(point.position) + point.width + point.distance));
}

static attempt make_call(int which, wake_world *world, wake_id id, float x, bool nulls) {
    attempt a = {.world = world, .id = id, .x = x, .nulls = nulls, .wanted = which};
    call_with_defs(&a, world, id);
    call_controls(&a, world, id);
    call_readers(&a, world, id);
    return a;
}

static void expect(attempt a, wake_status status) {
    if (a.status != status)
        fail_msg("%s with x = %g gave \"%s\", not \"%s\"", a.text, a.x, wake_status_name(a.status),
                 wake_status_name(status));
    if (status != WAKE_OK)
        assert_at_least(strlen(wake_world_error(a.world)), a.takes & ANYTHING ? 10 : 0);
}

// What a call takes; its text is NULL past the last.
static attempt describe(int which) {
    return make_call(which, NULL, 0, 1, false);
}

static stage played_stage(void) {
    stage s = open_stage(WAKE_3D, NULL, 0);
    play_frames(&s, 25, 35);
    return s;
}

static wake_id fitting_id(const stage *s, int takes) {
    for (int kind = 0; kind < KINDS; kind++)
        if (takes & 1 << kind)
            return s->ids[kind];
    return 0;
}

static void every_call_refuses_a_null_world(void **state) {
    for (int call = 0; describe(call).text; call++)
        expect(describe(call), WAKE_ERROR_VALUE);
    assert_int_equal(wake_create(NULL, WAKE_STYLE) | wake_clone(NULL, 1) | wake_style_of(NULL, 1) |
                         wake_world_hash(NULL),
                     0);
    assert_int_equal(wake_world_count(NULL, WAKE_TRAIL) | wake_beam_hit_count(NULL, 1) |
                         wake_ghosts_count(NULL, 1),
                     0);
    assert_int_equal(wake_kind_of(NULL, 1), WAKE_NOTHING);
    assert_true(wake_world_time(NULL) == 0 && wake_world_space(NULL) == WAKE_2D &&
                wake_world_kernel(NULL) == WAKE_KERNEL_BEST);
    assert_null(wake_snapshot_create(NULL));
    assert_null(wake_mesh_create(NULL, NULL));
    wake_world_destroy(NULL);
    wake_snapshot_destroy(NULL);
    wake_mesh_destroy(NULL);
}

static void every_call_refuses_null_pointers_and_wild_numbers_and_changes_nothing(void **state) {
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -2e9f};
    stage s = played_stage();
    const uint64_t before = fingerprint(s.world);
    for (int call = 0; describe(call).text; call++) {
        const int takes = describe(call).takes;
        if (takes & POINTER)
            expect(make_call(call, s.world, fitting_id(&s, takes), 1, true), WAKE_ERROR_VALUE);
        for (int i = 0; i < COUNT(wild) && (takes & NUMBER); i++)
            expect(make_call(call, s.world, fitting_id(&s, takes), wild[i], false),
                   WAKE_ERROR_VALUE);
    }
    wake_path_point point = {sizeof point};
    assert_int_equal(wake_query_point_at(s.world, s.ids[WAKE_LINE], NAN, &point), WAKE_ERROR_VALUE);
    assert_int_equal(
        wake_query_sweep(s.world, s.ids[WAKE_BLADE], (wake_capsule){.radius = 1}, NAN, &point),
        WAKE_ERROR_VALUE);
    assert_int_equal(fingerprint(s.world), before);
    wake_world_destroy(s.world);
}

static void assert_names_nothing(wake_world *world, wake_id id) {
    for (int call = 0; describe(call).text; call++)
        if (describe(call).takes & ANYTHING)
            expect(make_call(call, world, id, 1, false), WAKE_ERROR_ID);
    assert_int_equal(wake_kind_of(world, id), WAKE_NOTHING);
    assert_int_equal(wake_clone(world, id) | wake_style_of(world, id), 0);
    assert_int_equal(wake_beam_hit_count(world, id) | wake_ghosts_count(world, id), 0);
}

static void every_call_refuses_null_stale_and_made_up_ids(void **state) {
    stage s = played_stage();
    wake_id stale[KINDS];
    for (int kind = 0; kind < KINDS; kind++) { // with a new thing in each one's slot
        assert_ok(wake_destroy(s.world, stale[kind] = wake_create(s.world, (wake_kind)kind)));
        assert_in_range(wake_create(s.world, (wake_kind)kind), 1, ((uint64_t)1 << 53) - 1);
    }
    const uint64_t before = fingerprint(s.world);
    for (int kind = 0; kind < KINDS; kind++) {
        const wake_id ids[] = {stale[kind],
                               (wake_id)kind,
                               UINT64_MAX - (wake_id)kind,
                               s.ids[kind] + 5000,
                               stale[kind] | (uint64_t)1 << 55,
                               s.ids[kind] | (uint64_t)1 << 63};
        for (int i = 0; i < COUNT(ids); i++)
            assert_names_nothing(s.world, ids[i]);
    }
    assert_int_equal(wake_style_attach(s.world, s.ids[WAKE_LINE], stale[WAKE_STYLE]),
                     WAKE_ERROR_ID);
    assert_int_equal(wake_style_attach(s.world, s.ids[WAKE_LINE], s.ids[WAKE_BEAM]),
                     WAKE_ERROR_KIND);
    assert_int_equal(fingerprint(s.world), before);
    wake_world_destroy(s.world);
}

static void every_call_takes_its_own_kinds_and_refuses_the_rest(void **state) {
    stage s = played_stage();
    wake_snapshot *snapshot = wake_snapshot_create(s.world);
    assert_ok(wake_snapshot_take(s.world, snapshot));
    const uint64_t before = wake_world_hash(s.world);
    for (int call = 0; describe(call).text; call++) {
        for (int kind = 0; kind < KINDS; kind++) {
            attempt a = make_call(call, s.world, s.ids[kind], 1, false);
            if (!(a.takes & ANYTHING) || a.takes & 1 << kind) {
                expect(a, WAKE_OK);
                assert_ok(wake_snapshot_restore(s.world, snapshot));
            } else { // a collider is known to the calls by name, but has no style
                expect(a, a.status == WAKE_ERROR_NAME && kind == WAKE_COLLIDER ? WAKE_ERROR_NAME
                                                                               : WAKE_ERROR_KIND);
            }
        }
        assert_int_equal(wake_world_hash(s.world), before);
    }
    wake_snapshot_destroy(snapshot);
    wake_world_destroy(s.world);
}

static void huge_and_tiny_numbers_are_refused_or_leave_a_sound_world(void **state) {
    const float odd[] = {1e9f, -1e9f, 1e-20f, 1e-44f, -0.0f};
    for (int call = 0; describe(call).text; call++) {
        for (int i = 0; i < COUNT(odd) && (describe(call).takes & NUMBER); i++) {
            stage s = played_stage();
            wake_mesh *mesh = wake_mesh_create(s.world, NULL);
            attempt a =
                make_call(call, s.world, fitting_id(&s, describe(call).takes), odd[i], false);
            expect(a, a.status == WAKE_OK ? WAKE_OK : WAKE_ERROR_VALUE);
            run_for(s.world, 0.04, 50);
            build_mesh(s.world, NULL, mesh);
            wake_mesh_destroy(mesh);
            wake_world_destroy(s.world);
        }
    }
}

static void calls_on_meshes_refuse_nulls_and_wild_numbers(void **state) {
    stage s = played_stage();
    wake_mesh *mesh = wake_mesh_create(s.world, NULL);
    wake_mesh_def def = wake_mesh_defaults();
    wake_mesh_data data = {sizeof data};
    wake_draw draw = {sizeof draw};
    wake_gpu_data gpu = {sizeof gpu};
    wake_gpu_changes changes = {sizeof changes};
    const wake_vec3 ends[] = {{0, 0, 0}, {NAN, 0, 0}};
    const wake_points good = wake_points_of(ends, 1), wild = wake_points_of(ends, 2),
                      none = wake_points_of(NULL, 2), negative = wake_points_of(ends, -1);
    build_mesh(s.world, NULL, mesh);
    const wake_status refusals[] = {wake_build(s.world, NULL, NULL),
                                    wake_mesh_get_def(NULL, &def),
                                    wake_mesh_get_def(mesh, NULL),
                                    wake_mesh_set_buffers(NULL, NULL),
                                    wake_mesh_get_data(NULL, &data),
                                    wake_mesh_get_data(mesh, NULL),
                                    wake_mesh_get_draw(NULL, 0, &draw),
                                    wake_mesh_get_draw(mesh, 0, NULL),
                                    wake_mesh_get_draw(mesh, UINT32_MAX, &draw),
                                    wake_mesh_add_line(NULL, mesh, NULL, &good),
                                    wake_mesh_add_line(s.world, NULL, NULL, &good),
                                    wake_mesh_add_line(s.world, mesh, NULL, NULL),
                                    wake_mesh_add_line(s.world, mesh, NULL, &wild),
                                    wake_mesh_add_line(s.world, mesh, NULL, &none),
                                    wake_mesh_add_line(s.world, mesh, NULL, &negative),
                                    wake_gpu_get_data(NULL, &gpu),
                                    wake_gpu_get_data(mesh, NULL),
                                    wake_gpu_take_changes(NULL, 0, &changes),
                                    wake_gpu_take_changes(mesh, 0, NULL)};
    for (int i = 0; i < COUNT(refusals); i++)
        if (refusals[i] != WAKE_ERROR_VALUE)
            fail_msg("call %d gave \"%s\"", i, wake_status_name(refusals[i]));
    assert_int_equal(wake_build(NULL, NULL, mesh), WAKE_ERROR_VALUE);
    for (int i = 0; i < 18; i++) {
        wake_view view = wake_view_defaults(640, 480);
        *(i < 16 ? &view.matrix[i] : i == 16 ? &view.width : &view.height) = i % 2 ? NAN : INFINITY;
        assert_int_equal(wake_build(s.world, &view, mesh), WAKE_ERROR_VALUE);
    }
    def.edge_margin = NAN;
    assert_null(wake_mesh_create(s.world, &def));
    assert_non_null(wake_mesh_error(NULL));
    wake_mesh_destroy(mesh);
    wake_world_destroy(s.world);
}

static void calls_with_no_world_refuse_nulls_and_wild_numbers(void **state) {
    const wake_vec3 eye = {0, 0, 5}, target = {0, 0, 0}, up = {0, 1, 0}, wild = {NAN, 0, 0};
    wake_view view = wake_view_defaults(640, 480);
    wake_field field = {sizeof field};
    wake_preset preset = {sizeof preset};
    uint8_t pixels[4];
    int32_t side;
    const wake_status refusals[] = {wake_view_perspective(NULL, eye, target, up, 60, 1, 9),
                                    wake_view_perspective(&view, wild, target, up, 60, 1, 9),
                                    wake_view_perspective(&view, eye, eye, up, 60, 1, 9),
                                    wake_view_perspective(&view, eye, target, up, NAN, 1, 9),
                                    wake_view_perspective(&view, eye, target, up, 60, 9, 1),
                                    wake_view_orthographic(NULL, eye, target, up, 4, 1, 9),
                                    wake_view_orthographic(&view, eye, wild, up, 4, 1, 9),
                                    wake_view_orthographic(&view, eye, target, up, 0, 1, 9),
                                    wake_view_orthographic(&view, eye, target, up, 4, NAN, 9),
                                    wake_field_at(WAKE_NOTHING, 0, &field),
                                    wake_field_at(WAKE_ROPE, -1, &field),
                                    wake_field_at(WAKE_ROPE, 0, NULL),
                                    wake_preset_at(-1, &preset),
                                    wake_preset_at(wake_preset_count(), &preset),
                                    wake_preset_at(0, NULL),
                                    wake_builtin_size(WAKE_BUILTIN_FIRE, NULL, NULL),
                                    wake_builtin_size((wake_builtin)15, &side, &side),
                                    wake_builtin_pixels(WAKE_BUILTIN_FIRE, NULL, SIZE_MAX),
                                    wake_builtin_pixels(WAKE_BUILTIN_FIRE, pixels, sizeof pixels)};
    for (int i = 0; i < COUNT(refusals); i++)
        if (refusals[i] == WAKE_OK)
            fail_msg("call %d succeeded", i);
    assert_true(!wake_kind_name((wake_kind)99) && !wake_kernel_name((wake_kernel)99) &&
                !wake_builtin_name((wake_builtin)99));
    assert_true(wake_status_name((wake_status)99) && !wake_kernel_available((wake_kernel)99) &&
                !wake_field_count((wake_kind)99));
    assert_true(wake_field_find(WAKE_ROPE, NULL) < 0 && wake_nearest_name(NULL, NULL, 3) < 0);
    assert_null(wake_world_create((wake_space)2, NULL));
    wake_world_def_init(NULL, 48);
    wake_mesh_def_init(NULL, 48);
    wake_points_init(NULL, 32);
    wake_view_init(NULL, 96, 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_refuses_a_null_world),
        cmocka_unit_test(every_call_refuses_null_pointers_and_wild_numbers_and_changes_nothing),
        cmocka_unit_test(every_call_refuses_null_stale_and_made_up_ids),
        cmocka_unit_test(every_call_takes_its_own_kinds_and_refuses_the_rest),
        cmocka_unit_test(huge_and_tiny_numbers_are_refused_or_leave_a_sound_world),
        cmocka_unit_test(calls_on_meshes_refuse_nulls_and_wild_numbers),
        cmocka_unit_test(calls_with_no_world_refuse_nulls_and_wild_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
