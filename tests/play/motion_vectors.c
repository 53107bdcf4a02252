// previous_position: each vertex says where it was in the frame before.

#include "rig.h"

typedef struct moving_vertex {
    wake_vec3 position, previous;
} moving_vertex;

typedef struct shot {
    moving_vertex vertices[2048];
    uint32_t count;
} shot;

static wake_mesh *motion_mesh(wake_world *world) {
    wake_mesh_def def = wake_mesh_defaults();
    def.uv.buffer = def.color.buffer = WAKE_UNUSED;
    def.previous_position = (wake_attribute){0, offsetof(moving_vertex, previous)};
    def.gpu_extended = 1;
    wake_mesh *mesh = wake_mesh_create(world, &def);
    assert_non_null(mesh);
    return mesh;
}

static void step_and_shoot(wake_world *world, wake_mesh *mesh, double dt, shot *out) {
    wake_mesh_data data = {sizeof data};
    assert_ok(wake_step(world, dt));
    assert_ok(wake_build(world, NULL, mesh));
    assert_ok(wake_mesh_get_data(mesh, &data));
    assert_in_range(out->count = data.vertex_count, 4, COUNT(out->vertices));
    memcpy(out->vertices, data.vertices[0], out->count * sizeof *out->vertices);
}

// The last `count` vertices of a shot came from where the shot before had its last. Both are
// thin, since the turning of a stroke about its centre line is not followed.
static void assert_comes_from(const shot *now, const shot *before, uint32_t count, double margin) {
    double farthest = 0;
    for (uint32_t i = 1; i <= count; i++) {
        const moving_vertex *vertex = &now->vertices[now->count - i];
        assert_near_point(vertex->previous, before->vertices[before->count - i].position, margin);
        farthest = fmax(farthest, vec_distance(vertex->previous, vertex->position));
    }
    assert_at_least(farthest, 10 * margin);
}

static void assert_at_rest(const shot *now) {
    for (uint32_t i = 0; i < now->count; i++)
        assert_near_point(now->vertices[i].previous, now->vertices[i].position, 0);
}

static wake_transform turning_frame(int frame) {
    const float c = (float)cos(frame * 0.1), s = (float)sin(frame * 0.1);
    return (wake_transform){{c, s, 0}, {-s, c, 0}, {0, 0, 0}, {(float)frame * 3, 0, 0}};
}

static void ropes_lines_beams_and_bolts_come_from_their_last_places(void **state) {
    static shot shots[2];
    const wake_kind kinds[] = {WAKE_ROPE, WAKE_LINE, WAKE_BEAM, WAKE_LIGHTNING};
    for (int k = 0; k < COUNT(kinds); k++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_mesh *mesh = motion_mesh(world);
        const wake_effect effect = wake_create(world, kinds[k]);
        set_field(world, effect, "width", 0.002);
        set_field(world, effect, "glowWidth", 0);
        set_field(world, effect, "smoothing", 0);
        set_word(world, effect, "join", "smooth");
        set_word(world, effect, "cap", "butt");
        if (kinds[k] == WAKE_LIGHTNING)
            set_field(world, effect, "interval", 0);
        if (kinds[k] == WAKE_BEAM) {
            set_field(world, effect, "bounces", 1);
            make_plane(world, vec(150, 0, 0), vec(-1, 0, 0));
        }
        for (int frame = 0; frame < 12; frame++) {
            const wake_vec3 corners[] = {{0, 0, 0}, {50, (float)frame * 4, 0}, {90, 0, 0}};
            const wake_points points = wake_points_of(corners, 3);
            const wake_transform turned = turning_frame(frame);
            move_to(world, effect, vec(2 * frame, 7, 0));
            if (kinds[k] == WAKE_LINE) {
                assert_ok(wake_line_set_points(world, effect, &points));
                assert_ok(wake_set_frame(world, effect, &turned));
            } else {
                assert_ok(wake_move_end(world, effect, (float)(200 + 2 * frame), 7, 0));
            }
            if (kinds[k] == WAKE_BEAM)
                set_field(world, effect, "from", 2 * frame, 7 + frame);
            step_and_shoot(world, mesh, 1.0 / 60, &shots[frame % 2]);
            if (frame == 0)
                assert_at_rest(&shots[0]);
            else
                assert_comes_from(&shots[frame % 2], &shots[!(frame % 2)], shots[frame % 2].count,
                                  0.01);
        }
        step_and_shoot(world, mesh, 0, &shots[0]);
        assert_at_rest(&shots[0]);
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

static void smoke_and_blades_follow_their_drift_wind_and_frame(void **state) {
    static shot shots[2];
    for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_BLADE; kind++) {
        wake_world *world = wake_world_create(WAKE_2D, NULL);
        wake_mesh *mesh = motion_mesh(world);
        const wake_effect effect = wake_create(world, kind);
        set_field(world, effect, "width", kind == WAKE_BLADE ? 1 : 0.002);
        set_field(world, effect, "lifetime", 9);
        set_field(world, effect, "smoothing", 0);
        set_field(world, effect, "drift", 0, -40);
        set_field(world, effect, "gravity", 0, 90);
        set_word(world, effect, "blend", "alpha");
        for (int frame = 0; frame < 20; frame++) {
            const wake_transform turned = turning_frame(frame);
            assert_ok(wake_set_frame(world, effect, &turned));
            set_field(world, effect, "wind", 5 * frame, 0);
            move_to(world, effect, vec(10 * frame, 0, 0));
            if (frame < 2)
                assert_ok(wake_step(world, 0.02));
            else
                step_and_shoot(world, mesh, 0.02, &shots[frame % 2]);
            if (frame > 2)
                assert_comes_from(&shots[frame % 2], &shots[!(frame % 2)], 4, 0.01);
        }
        wake_mesh_destroy(mesh);
        wake_world_destroy(world);
    }
}

static void particles_come_from_where_they_were_until_they_are_frozen(void **state) {
    static shot shots[2];
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = motion_mesh(world);
    const wake_effect sparks = wake_create(world, WAKE_PARTICLES);
    const wake_clock clock = wake_clock_create(world);
    assert_ok(wake_set_clock(world, sparks, clock));
    set_field(world, sparks, "width", 2);
    set_field(world, sparks, "rate", 0);
    set_field(world, sparks, "burst", 20);
    set_field(world, sparks, "speed", 300);
    set_field(world, sparks, "drag", 2);
    set_field(world, sparks, "gravity", 0, 200);
    set_field(world, sparks, "wind", 30, 0);
    set_field(world, sparks, "attached", 1);
    for (int frame = 0; frame < 10; frame++) {
        move_to(world, sparks, vec(3 * frame, 0, 0));
        step_and_shoot(world, mesh, 1.0 / 60, &shots[frame % 2]);
        if (frame > 0)
            assert_comes_from(&shots[frame % 2], &shots[!(frame % 2)], 80, 0.01);
    }
    assert_ok(wake_clock_set_scale(world, clock, 0));
    step_and_shoot(world, mesh, 1.0 / 60, &shots[0]);
    assert_at_rest(&shots[0]);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

static void a_shift_of_the_world_is_no_motion(void **state) {
    static shot now;
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = motion_mesh(world);
    make_span(world, WAKE_BEAM, vec(0, 0, 0), vec(64, 0, 0));
    make_span(world, WAKE_LIGHTNING, vec(0, 0, 0), vec(64, 0, 0));
    set_field(world, make_span(world, WAKE_ROPE, vec(0, 0, 0), vec(64, 0, 0)), "gravity", 0, 0);
    run_for(world, 0.1, 60);
    assert_ok(wake_world_shift(world, vec(1024, 0, 0)));
    step_and_shoot(world, mesh, 1.0 / 60, &now);
    for (uint32_t i = 0; i < now.count; i++)
        assert_near_point(now.vertices[i].previous, now.vertices[i].position, 1e-3);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ropes_lines_beams_and_bolts_come_from_their_last_places),
        cmocka_unit_test(smoke_and_blades_follow_their_drift_wind_and_frame),
        cmocka_unit_test(particles_come_from_where_they_were_until_they_are_frozen),
        cmocka_unit_test(a_shift_of_the_world_is_no_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
