// A world with everything in it.

#include "stage.h"

// The stage is laid out in metres with y up.
static wake_vec3 at(const stage *s, double x, double y, double z) {
    return wake_world_space(s->world) == WAKE_2D ? vec(100 * x, -100 * y, 0) : vec(x, y, z);
}

static double metres(const stage *s, double length) {
    return at(s, length, 0, 0).x;
}

// To and fro along most of a circle, by its rational points.
static wake_vec3 circling(const stage *s, int frame, int period, double radius, double height) {
    double t = 4 * fabs((double)(frame % period) / period - 0.5) * 2 - 2;
    return at(s, radius * (1 - t * t) / (1 + t * t), height + radius * 2 * t / (1 + t * t), t / 4);
}

static wake_id add(stage *s, wake_kind kind, double width) {
    wake_id id = s->ids[kind] = wake_create(s->world, kind);
    set_field(s->world, id, "width", width);
    set_field(s->world, id, "smoothing", kind <= WAKE_BLADE ? metres(s, 0.002) : 0);
    set_word(s->world, id, "curveBy", "length");
    return id;
}

static void add_strokes(stage *s) {
    wake_world *world = s->world;
    wake_effect trail = add(s, WAKE_TRAIL, metres(s, 0.1));
    set_vector(world, trail, "drift", at(s, 0, 0.5, 0));
    set_field(world, trail, "turbulence", metres(s, 0.25));
    add(s, WAKE_BLADE, 1);
    const wake_vec3 corners[] = {at(s, 0, 0, 0), at(s, 1, 0, 1), at(s, 1, 2, 0)};
    wake_points points = wake_points_of(corners, COUNT(corners));
    assert_ok(wake_line_set_points(world, add(s, WAKE_LINE, metres(s, 0.05)), &points));
    set_field(world, add(s, WAKE_BEAM, metres(s, 0.05)), "bounces", 6);
    wake_effect bolt = add(s, WAKE_LIGHTNING, metres(s, 0.02));
    set_field(world, bolt, "morph", 1);
    set_field(world, bolt, "jitter", 0.125);
    set_field(world, bolt, "branchDepth", 2);
    set_field(world, bolt, "branchScale", 0.5);
    add(s, WAKE_GHOSTS, 1);
    wake_effect sparks = add(s, WAKE_PARTICLES, metres(s, 0.1));
    assert_ok(wake_particles_set_source(world, sparks, s->ids[WAKE_BLADE]));
    set_word(world, sparks, "source", "path");
    set_field(world, sparks, "rate", 100);
    set_field(world, sparks, "perDistance", 1 / metres(s, 0.25));
    set_field(world, sparks, "speed", metres(s, 2));
    set_field(world, sparks, "radius", metres(s, 0.125));
    set_field(world, sparks, "inheritVelocity", 0.25);
    set_field(world, sparks, "random", 0.5);
    set_field(world, sparks, "drag", 2);
    add(s, WAKE_STYLE, metres(s, 0.05));
}

static void add_solids(stage *s) {
    wake_world *world = s->world;
    make_plane(world, at(s, 0, -2, 0), at(s, 0.125, 1, 0));
    wake_collider box = make_box(world, at(s, 2, -1, 0), vec(metres(s, 0.5), metres(s, 0.25), 2));
    set_field(world, box, "rotation", 0, 0, 1, 4);
    make_capsule(world, at(s, -1, -1, 0), at(s, 0.25, 0.25, 1), metres(s, 0.25));
    s->ids[WAKE_COLLIDER] = make_sphere(world, at(s, 0, 0, 0), metres(s, 0.375));
}

// Its prototypes are the stage's own effects.
void add_prefabs(stage *s) {
    const wake_parameter power = {sizeof power, 1, "power", {1}};
    const wake_track_key swell[] = {{0, {1}}, {0.25, {3}}, {0.5, {0.5}}};
    const wake_wave wave = {at(s, 0.5, 0.25, 0), {3, 2, 1}, {90, 0, 0}};
    const wake_binding bindings[] = {{"widthScale", "power", {swell, 3, WAKE_EASE_SMOOTH}, 1},
                                     {"intensity", "power"},
                                     {"power", "power"}};
    wake_prefab_node nodes[2] = {wake_prefab_node_defaults(), wake_prefab_node_defaults()};
    nodes[0].waves = &wave;
    nodes[0].wave_count = nodes[0].align = 1;
    nodes[1].parent = 0;
    nodes[1].velocity = at(s, 2, 0, 0);
    nodes[1].drag = 4;
    nodes[1].delay = 0.0625;
    nodes[1].count = 3;
    nodes[1].vary_turn = vec(0, 0, 90);
    wake_prefab_layer layers[] = {wake_prefab_layer_of(0, s->ids[WAKE_BLADE]),
                                  wake_prefab_layer_of(1, s->ids[WAKE_TRAIL]),
                                  wake_prefab_layer_of(0, s->ids[WAKE_PARTICLES])};
    layers[1].bindings = bindings;
    layers[1].binding_count = 2;
    layers[2].source = 0;
    wake_prefab_def def = prefab_def_of(nodes, 2, layers, 3);
    def.parameters = &power;
    def.parameter_count = 1;
    def.duration = 0.5;
    s->prefab = wake_prefab_create(s->world, &def);

    nodes[0].loop = 0.375;
    layers[0] = wake_prefab_layer_of(0, s->prefab);
    layers[0].bindings = bindings + 2;
    layers[0].binding_count = 1;
    def = (wake_prefab_def){sizeof def, 1, 1, 1, nodes, layers, &power};
    s->instance = wake_spawn(s->world, wake_prefab_create(s->world, &def), NULL);
    s->clock = wake_clock_create(s->world);
    assert_ok(wake_set_clock(s->world, s->instance, s->clock));
}

static void work_instances(const stage *s, int frame) {
    move_to(s->world, s->instance, circling(s, frame, 80, 1, 2));
    if (frame % 16 == 8) {
        assert_ok(wake_clock_set_scale(s->world, s->clock, (float)(frame / 16 % 3) * 0.75f));
        set_field(s->world, s->instance, "power", 1 + frame % 5);
        assert_int_not_equal(wake_spawn(s->world, s->prefab, NULL), 0);
    }
}

static wake_effect add_rope(stage *s, int i) {
    const int segments[] = {12, 12, 7, 12, 31, 12, 1, 12, 2, 12, 7};
    wake_rope_def def = wake_rope_defaults(s->world);
    def.style = s->ids[WAKE_STYLE];
    def.segments = i % 2 && i > 20 ? i - 18 : segments[i % COUNT(segments)];
    def.from = at(s, i / 8.0 - 2, 1, 0);
    def.to = at(s, i / 8.0, 1.25, 0.5);
    def.length = (float)metres(s, 2.5 + i % 4 / 4.0);
    def.pin_start = i % 13 != 12;
    def.pin_end = i % 3 == 1;
    def.end_mass = i % 5 == 0 ? 50 : 0;
    def.quality = i % 7 == 6 ? 250 : WAKE_AUTO;
    def.collide_with = i % 4 < 2;
    wake_effect rope = wake_rope_create(s->world, &def);
    if (i % 6 == 5)
        assert_ok(wake_rope_pin(s->world, rope, def.segments / 2, at(s, i / 8.0 - 1, 1.5, 0)));
    return rope;
}

stage open_stage(wake_space space, const wake_world_def *def, int rope_count) {
    stage s = {.world = wake_world_create(space, def), .rope_count = rope_count};
    assert_non_null(s.world);
    add_strokes(&s);
    add_solids(&s);
    s.ids[WAKE_ROPE] = add_rope(&s, 0);
    for (int i = 0; i < rope_count; i++)
        s.ropes[i] = add_rope(&s, i + 1);
    return s;
}

static void work_ropes(const stage *s, int frame) {
    wake_effect grapple = s->ids[WAKE_ROPE];
    move_to(s->world, grapple, vec_add(at(s, -2, 0, 0), circling(s, frame, 240, 0.25, 1)));
    if (frame % 60 == 30) {
        assert_ok(wake_rope_push(s->world, grapple, WAKE_ROPE_END, at(s, 100, 0, 20)));
        set_field(s->world, grapple, "length", metres(s, frame % 120 == 30 ? 2 : 2.5));
    }
    for (int i = 0; i < s->rope_count && frame == 70; i += 3)
        assert_ok(i % 2 ? wake_rope_sever(s->world, s->ropes[i], 0)
                        : wake_rope_release(s->world, s->ropes[i], WAKE_ROPE_END));
}

void play_frames(const stage *s, int first, int end) {
    const double steps[] = {1.0 / 60, 1.0 / 144, 1.0 / 30, 0, 1.0 / 60};
    wake_world *world = s->world;
    for (int frame = first; frame < end; frame++) {
        move_to(world, s->ids[WAKE_TRAIL], circling(s, frame, 40, 2, 0));
        move_ends(world, s->ids[WAKE_BLADE], circling(s, frame, 30, 0.25, 1),
                  circling(s, frame, 30, 1, 1));
        move_to(world, s->ids[WAKE_LINE], circling(s, frame, 120, 1, 0));
        move_ends(world, s->ids[WAKE_BEAM], at(s, -3, 1, 0), circling(s, frame, 120, 3, -3));
        move_ends(world, s->ids[WAKE_LIGHTNING], at(s, 0, 5, 1), circling(s, frame, 60, 1, 0));
        move_to(world, s->ids[WAKE_GHOSTS], circling(s, frame, 60, 3, 0));
        move_to(world, s->ids[WAKE_PARTICLES], circling(s, frame, 60, 1, 0));
        move_to(world, s->ids[WAKE_COLLIDER], circling(s, frame, 240, 0.5, -0.5));
        work_ropes(s, frame);
        if (s->instance)
            work_instances(s, frame);
        assert_ok(wake_step(world, steps[frame % COUNT(steps)]));
    }
}

uint64_t fingerprint(wake_world *world) {
    wake_world *copy = wake_world_create(wake_world_space(world), NULL);
    wake_snapshot *snapshot = wake_snapshot_create(copy);
    wake_mesh *mesh = wake_mesh_create(copy, NULL);
    assert_ok(wake_snapshot_take(world, snapshot));
    assert_ok(wake_snapshot_restore(copy, snapshot));
    built drawn = build_mesh(copy, NULL, mesh);
    uint64_t print = wake_world_hash(copy) ^ mesh_hash(&drawn);
    for (int kind = 0; kind < KINDS; kind++)
        print = 31 * print + (uint64_t)wake_world_count(copy, (wake_kind)kind);
    wake_mesh_destroy(mesh);
    wake_snapshot_destroy(snapshot);
    wake_world_destroy(copy);
    return print;
}
