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
                                           {"offset", 3, -3, 3}};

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

static wake_vec3 wander(scenery *scene, int actor, double dt) {
    wake_vec3 *velocity = &scene->velocities[actor], *position = &scene->positions[actor];
    int event = random_below(&scene->random, 40);
    if (event == 0)
        return *position;
    *velocity = vec_add(vec_scale(*velocity, event == 1 ? -1 : 0.9),
                        random_point(&scene->random, event < 5 ? 20 : 3));
    return *position = vec_add(*position, vec_scale(*velocity, dt));
}

static void lay_line(scenery *scene, int actor, double variety) {
    enum { MOST_POINTS = 40 };
    wake_vec3 positions[MOST_POINTS];
    float widths[MOST_POINTS];
    wake_rgba colors[MOST_POINTS];
    wake_points points =
        wake_points_of(positions, 2 + random_below(&scene->random, MOST_POINTS - 1));
    for (int i = 0; i < points.count; i++) {
        positions[i] = wander(scene, actor, 0.05);
        widths[i] = random_between(&scene->random, 0, 2);
        colors[i] = (wake_rgba){widths[i] / 2, 1, 0.5f, 1 - widths[i] / 2};
    }
    points.widths = random_chance(&scene->random, variety) ? widths : NULL;
    points.colors = random_chance(&scene->random, variety) ? colors : NULL;
    assert_ok(wake_line_set_points(scene->rig.world, scene->effects[actor], &points));
}

void open_scenery(scenery *scene, rig r, uint64_t seed, int count, double variety) {
    *scene = (scenery){.rig = r, .random = seed, .count = count};
    for (int i = 0; i < count; i++) {
        const wake_kind kinds[] = {WAKE_TRAIL, WAKE_TRAIL, WAKE_BLADE, WAKE_LINE, WAKE_LINE};
        wake_kind kind = kinds[random_below(&scene->random, COUNT(kinds))];
        scene->effects[i] = add(r, kind, "");
        scene->positions[i] = random_point(&scene->random, 8);
        for (int f = 0; f < COUNT(field_ranges); f++)
            if (random_chance(&scene->random, variety))
                vary_field(scene, scene->effects[i], &field_ranges[f]);
        if (random_chance(&scene->random, variety / 2)) {
            wake_transform frame = {
                {0, 2, 0}, {-1, 0, 0.5f}, {0, 0, 1}, random_point(&scene->random, 5)};
            assert_ok(wake_set_frame(r.world, scene->effects[i], &frame));
        }
        if (kind == WAKE_LINE)
            lay_line(scene, i, variety);
    }
}

static void move_actor(scenery *scene, int actor, double dt) {
    wake_world *world = scene->rig.world;
    wake_effect effect = scene->effects[actor];
    wake_kind kind = wake_kind_of(world, effect);
    if (kind != WAKE_TRAIL && kind != WAKE_BLADE)
        return;
    if (random_chance(&scene->random, 0.02))
        assert_ok(wake_cut(world, effect));
    wake_vec3 p = wander(scene, actor, dt);
    assert_ok(wake_move(world, effect, p.x, p.y, p.z));
    wake_vec3 tip = vec_add(p, vec_scale(scene->velocities[actor], 0.1));
    if (kind == WAKE_BLADE)
        assert_ok(wake_move_end(world, effect, tip.x, tip.y + 1, tip.z));
}

void play_scenery(scenery *scene, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        double dt = random_between(&scene->random, 0.002, 0.03);
        for (int i = 0; i < scene->count; i++)
            move_actor(scene, i, dt);
        assert_ok(wake_step(scene->rig.world, dt));
    }
}

wake_view random_view(generator *random) {
    wake_vec3 eye = random_point(random, 25), target = random_point(random, 6);
    float zoom = random_between(random, 5, 70);
    return random_chance(random, 0.7) ? perspective_view(eye, target, zoom, 800, 600)
                                      : orthographic_view(eye, target, zoom / 3, 800, 600);
}
