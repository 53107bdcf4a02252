// Seeded random effects. The same seed gives the same world on every platform.

#include "scenery.h"

typedef struct field_range {
    const char *name;
    int count;
    double low, high;
} field_range;

static const field_range field_ranges[] = {{"widthHead", 1, 0, 1.5},
                                           {"widthTail", 1, 0, 1.5},
                                           {"alphaTail", 1, 0, 1},
                                           {"colorHead", 3, 0, 1},
                                           {"colorTail", 3, 0, 1},
                                           {"widthCurve", 6, 0, 1},
                                           {"gradient", 15, 0, 1},
                                           {"curveBy", 1, 0, 3},
                                           {"orientation", 1, 0, 2},
                                           {"up", 3, -1, 1},
                                           {"widthUnit", 1, 0, 2},
                                           {"shape", 1, 0, 3},
                                           {"sides", 1, 3, 9},
                                           {"join", 1, 0, 4},
                                           {"miterLimit", 1, 1, 8},
                                           {"cap", 1, 0, 3},
                                           {"dash", 3, 0.1, 2},
                                           {"dashOffset", 1, -9, 9},
                                           {"smoothing", 1, 0, 0.05},
                                           {"feather", 1, 0, 0.3},
                                           {"texture", 1, 1, 3},
                                           {"textureRect", 4, -1, 1},
                                           {"textureMode", 1, 0, 4},
                                           {"tileLength", 1, 0.3, 3},
                                           {"scroll", 1, -3, 3},
                                           {"blend", 1, 0, 3},
                                           {"blendOnce", 1, 0, 2},
                                           {"glowWidth", 1, 0, 4},
                                           {"glowSoftness", 1, 0, 1},
                                           {"layer", 1, 0, 3},
                                           {"tint", 4, 0, 1},
                                           {"widthScale", 1, 0, 3},
                                           {"lifetime", 1, 0.05, 1},
                                           {"minDistance", 1, 0, 1},
                                           {"minInterval", 1, 0, 0.05},
                                           {"maxPoints", 1, 2, 40},
                                           {"maxLength", 1, 0, 6},
                                           {"jumpDistance", 1, 0, 2},
                                           {"drift", 3, -4, 4},
                                           {"gravity", 3, -9, 9},
                                           {"inheritVelocity", 1, -1, 1},
                                           {"turbulence", 1, 0, 3},
                                           {"pointWidth", 1, 0, 3},
                                           {"pointTint", 4, 0, 1},
                                           {"taper", 1, 0, 3},
                                           {"sampleRate", 1, 5, 200},
                                           {"closed", 1, 0, 2},
                                           {"edgeFade", 1, 0, 1},
                                           {"noise", 1, 0, 4},
                                           {"noiseSeed", 1, 0, 65535},
                                           {"offset", 3, -3, 3}};

// These suit only beams, bolts, ropes, ghosts and particles.
static const field_range other_ranges[] = {
    {"seed", 1, 0, 1000},      {"subdivisions", 1, 1, 8},  {"jitter", 1, 0, 0.4},
    {"branchChance", 1, 0, 1}, {"branchDepth", 1, 0, 3},   {"morph", 1, 0, 2},
    {"segments", 1, 1, 40},    {"pinEnd", 1, 0, 2},        {"interval", 1, 0.005, 0.05},
    {"capacity", 1, 1, 40},    {"rotation", 1, -4, 4},     {"attitude", 4, -1, 1},
    {"scale", 2, -2, 2},       {"origin", 2, 0, 1},        {"spriteRect", 4, 0, 1},
    {"flipX", 1, 0, 2},        {"flipY", 1, 0, 2},         {"perDistance", 1, 0, 9},
    {"speed", 1, -5, 9},       {"drag", 1, 0, 9},          {"random", 1, 0, 1},
    {"stretch", 1, 0, 0.2},    {"aspect", 1, 0.2, 4},      {"rotationSpread", 1, 0, 180},
    {"attached", 1, 0, 2},     {"flipbookRate", 1, 0, 30}, {"flipbookRandom", 1, 0, 2}};

static void vary_field(scenery *scene, wake_effect effect, const field_range *range) {
    wake_kind kind = wake_kind_of(scene->rig.world, effect);
    wake_field field = {.size = sizeof field};
    if (wake_field_at(kind, wake_field_find(kind, range->name), &field) != WAKE_OK)
        return;
    bool whole = field.type == WAKE_FIELD_INTEGER || field.type == WAKE_FIELD_BOOL ||
                 field.type == WAKE_FIELD_CHOICE || field.type == WAKE_FIELD_TEXTURE;
    double values[WAKE_MAX_VALUES];
    for (int i = 0; i < range->count; i++) {
        double value = random_between(&scene->random, range->low, range->high);
        bool is_place = field.type == WAKE_FIELD_KEYS && i % field.key_size == 0;
        values[i] = whole      ? floor(value)
                    : is_place ? (i + value * field.key_size) / range->count
                               : value;
    }
    if (wake_set(scene->rig.world, effect, range->name, values, range->count) != WAKE_OK)
        fail_msg("%s", wake_world_error(scene->rig.world));
}

static wake_vec3 wander(scenery *scene, int index, double dt) {
    wake_vec3 *velocity = &scene->velocities[index], *position = &scene->positions[index];
    int event = random_below(&scene->random, 40);
    if (event == 0)
        return *position;
    *velocity = vec_add(vec_scale(*velocity, event == 1 ? -1 : 0.9),
                        random_point(&scene->random, event < 5 ? 20 : 3));
    return *position = vec_add(*position, vec_scale(*velocity, dt));
}

static void lay_line(scenery *scene, int index, double variety) {
    enum { MOST_POINTS = 40 };
    wake_vec3 positions[MOST_POINTS];
    float widths[MOST_POINTS];
    wake_rgba colors[MOST_POINTS];
    wake_points points =
        wake_points_of(positions, 2 + random_below(&scene->random, MOST_POINTS - 1));
    for (int i = 0; i < points.count; i++) {
        positions[i] = wander(scene, index, 0.05);
        widths[i] = random_between(&scene->random, 0, 2);
        colors[i] = (wake_rgba){widths[i] / 2, 1, 0.5f, 1 - widths[i] / 2};
    }
    points.widths = random_chance(&scene->random, variety) ? widths : NULL;
    points.colors = random_chance(&scene->random, variety) ? colors : NULL;
    assert_ok(wake_line_set_points(scene->rig.world, scene->effects[index], &points));
}

static void vary_fields(scenery *scene, int index, const field_range *ranges, int count,
                        double variety) {
    for (int f = 0; f < count; f++)
        if (random_chance(&scene->random, variety))
            vary_field(scene, scene->effects[index], &ranges[f]);
}

static int add_effect(scenery *scene, wake_kind kind, double variety) {
    assert_true(scene->count < MOST_EFFECTS);
    int index = scene->count++;
    scene->effects[index] = add(scene->rig, kind, "");
    scene->positions[index] = random_point(&scene->random, 8);
    vary_fields(scene, index, field_ranges, COUNT(field_ranges), variety);
    return index;
}

void open_scenery(scenery *scene, rig r, uint64_t seed, int count, double variety) {
    *scene = (scenery){.rig = r, .random = seed};
    for (int i = 0; i < count; i++) {
        const wake_kind kinds[] = {WAKE_TRAIL, WAKE_TRAIL, WAKE_BLADE, WAKE_LINE, WAKE_LINE};
        wake_kind kind = kinds[random_below(&scene->random, COUNT(kinds))];
        add_effect(scene, kind, variety);
        if (random_chance(&scene->random, variety / 2)) {
            wake_transform frame = {
                {0, 2, 0}, {-1, 0, 0.5f}, {0, 0, 1}, random_point(&scene->random, 5)};
            assert_ok(wake_set_frame(r.world, scene->effects[i], &frame));
        }
        if (kind == WAKE_LINE)
            lay_line(scene, i, variety);
    }
}

void add_other_kinds(scenery *scene, double variety) {
    wake_world *world = scene->rig.world;
    wake_preset preset = {.size = sizeof preset};
    assert_ok(wake_preset_at(random_below(&scene->random, wake_preset_count()), &preset));
    const wake_kind kinds[] = {preset.kind, WAKE_BEAM,   WAKE_LIGHTNING,
                               WAKE_ROPE,   WAKE_GHOSTS, WAKE_PARTICLES};
    for (int i = 0; i < COUNT(kinds); i++) {
        int index = add_effect(scene, kinds[i], i ? variety : 0);
        wake_effect effect = scene->effects[index];
        if (i)
            vary_fields(scene, index, other_ranges, COUNT(other_ranges), 2 * variety);
        else
            assert_ok(wake_preset_apply(world, effect, preset.name));
        if (i && kinds[i] == WAKE_PARTICLES)
            set_fields(scene->rig, effect, "rate=200 flipbook=%d,2",
                       1 + random_below(&scene->random, 4));
        wake_vec3 to = random_point(&scene->random, 8);
        if (wake_field_find(kinds[i], "to") >= 0)
            assert_ok(wake_move_end(world, effect, to.x, to.y, to.z));
        if (kinds[i] == WAKE_LINE)
            lay_line(scene, index, variety);
    }
}

enum { MOST_LAID = 150 };

static int lay_curve(generator *random, wake_vec3 *points) {
    int count = 2 + random_below(random, MOST_LAID - 1);
    wake_vec3 rates = random_point(random, 0.15), reach = random_point(random, 6);
    for (int i = 0; i < count; i++)
        points[i] = vec(reach.x * sinf(rates.x * (float)i), reach.y * cosf(rates.y * (float)i),
                        reach.z * sinf(rates.z * (float)i));
    return count;
}

static int lay_on_grid(generator *random, wake_vec3 *points) {
    int count = 3 + random_below(random, 36);
    double spacing = random_between(random, 0.3, 3);
    for (int i = 0; i < count; i++) {
        wake_vec3 p = random_point(random, 1.4);
        points[i] = i > 1 && random_chance(random, 0.3)
                        ? points[i - 2]
                        : vec_scale(vec(roundf(p.x), roundf(p.y), roundf(p.z)), spacing);
    }
    return count;
}

void add_laid_paths(scenery *scene, double variety) {
    wake_world *world = scene->rig.world;
    for (int i = 0; i < 4; i++) {
        wake_vec3 points[MOST_LAID];
        int count = (i / 2 ? lay_curve : lay_on_grid)(&scene->random, points);
        int index = add_effect(scene, i % 2 ? WAKE_TRAIL : WAKE_LINE, variety);
        scene->positions[index] = points[count - 1];
        wake_points given = wake_points_of(points, count);
        wake_sample samples[MOST_LAID];
        for (int k = 0; k < count; k++)
            samples[k] =
                (wake_sample){.time = wake_world_time(world) - 0.4 * (count - 1 - k) / count,
                              .position = points[k]};
        assert_ok(i % 2 ? wake_add_samples(world, scene->effects[index], samples, count)
                        : wake_line_set_points(world, scene->effects[index], &given));
    }
}

static void move_effect(scenery *scene, int index, double dt) {
    wake_world *world = scene->rig.world;
    wake_effect effect = scene->effects[index];
    wake_kind kind = wake_kind_of(world, effect);
    if (kind == WAKE_LINE)
        return;
    if (random_chance(&scene->random, 0.02))
        assert_ok(wake_cut(world, effect));
    wake_vec3 p = wander(scene, index, dt);
    assert_ok(wake_move(world, effect, p.x, p.y, p.z));
    wake_vec3 tip = vec_add(p, vec_scale(scene->velocities[index], 0.1));
    if (kind == WAKE_BLADE)
        assert_ok(wake_move_end(world, effect, tip.x, tip.y + 1, tip.z));
}

void play_scenery(scenery *scene, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        double dt = random_between(&scene->random, 0.002, 0.03);
        for (int i = 0; i < scene->count; i++)
            move_effect(scene, i, dt);
        assert_ok(wake_step(scene->rig.world, dt));
    }
}

wake_view random_view(generator *random) {
    wake_vec3 eye = random_point(random, 25), target = random_point(random, 6);
    float zoom = random_between(random, 5, 70);
    return random_chance(random, 0.7) ? perspective_view(eye, target, zoom, 800, 600)
                                      : orthographic_view(eye, target, zoom / 3, 800, 600);
}

// Appends an attribute to one of the first `buffers` buffers.
static wake_attribute place(wake_mesh_def *layout, generator *random, int buffers, int count,
                            wake_vertex_format format) {
    int buffer = random_below(random, buffers);
    wake_attribute at = {buffer, layout->strides[buffer]};
    layout->strides[buffer] += 4 * (format == WAKE_FORMAT_FLOAT ? count : (count + 1) / 2);
    return at;
}

static wake_vertex_format random_format(generator *random, wake_vertex_format last) {
    return random_chance(random, 0.6) ? WAKE_FORMAT_FLOAT
                                      : (wake_vertex_format)random_below(random, (int)last + 1);
}

wake_mesh_def random_layout(generator *random) {
    wake_mesh_def layout = wake_mesh_defaults();
    layout.strides[0] = 0;
    layout.position_floats = 2 + random_chance(random, 0.8);
    layout.float_color = random_chance(random, 0.3);
    layout.premultiply = random_chance(random, 0.3);
    layout.split_repeats = random_chance(random, 0.2);
    layout.index_bytes = random_chance(random, 0.3) ? 2 : 4;
    layout.edge_margin = random_chance(random, 0.4) ? 1 : 0;
    layout.position_format = random_format(random, WAKE_FORMAT_HALF);
    layout.uv_format = random_format(random, WAKE_FORMAT_SNORM16);
    layout.normal_format = random_format(random, WAKE_FORMAT_SNORM16);
    if (layout.normal_format == WAKE_FORMAT_UNORM16)
        layout.normal_format = WAKE_FORMAT_SNORM16;
    const struct {
        wake_attribute *at;
        double chance;
        int count;
        wake_vertex_format format;
    } uses[] = {{&layout.position, 1, layout.position_floats, layout.position_format},
                {&layout.uv, 0.9, 2, layout.uv_format},
                {&layout.color, 0.9, layout.float_color ? 4 : 1, WAKE_FORMAT_FLOAT},
                {&layout.normal, 0.4, 3, layout.normal_format},
                {&layout.tangent, 0.3, 3, layout.normal_format},
                {&layout.age, 0.3, 1, WAKE_FORMAT_FLOAT},
                {&layout.distance, 0.3, 1, WAKE_FORMAT_FLOAT},
                {&layout.detail, 0.4, 8, WAKE_FORMAT_FLOAT}};
    int buffers = 1 + random_below(random, 4), first = random_below(random, COUNT(uses));
    for (int k = 0; k < COUNT(uses); k++) {
        int i = (first + k) % COUNT(uses);
        *uses[i].at = random_chance(random, uses[i].chance)
                          ? place(&layout, random, buffers, uses[i].count, uses[i].format)
                          : (wake_attribute){WAKE_UNUSED, 0};
    }
    if (layout.detail.buffer != WAKE_UNUSED && random_chance(random, 0.7))
        layout.material = place(&layout, random, buffers, 4, WAKE_FORMAT_FLOAT);
    return layout;
}
