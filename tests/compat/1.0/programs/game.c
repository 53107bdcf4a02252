// A 2D game's use of every effect, through defs, named fields, queries and snapshots.

#include "expect.h"

#include <string.h>
#include <wakefx/wakefx.h>

static float length_of(wake_world *world, wake_effect effect) {
    float length = 0;
    EXPECT_OK(wake_query_length(world, effect, &length));
    return length;
}

static void trail(wake_world *world) {
    wake_style_def look = wake_style_defaults(world, WAKE_TRAIL);
    look.width_head = 12;
    look.blend = WAKE_BLEND_ADDITIVE;
    look.glow_softness = 0.25f;
    wake_trail_def def = wake_trail_defaults(world);
    EXPECT(def.lifetime == 0.5f && def.min_distance == 1 && def.max_points == WAKE_AUTO);
    def.style = wake_style_create(world, &look);
    wake_effect effect = wake_trail_create(world, &def);
    for (int frame = 0; frame < 100; frame++) {
        EXPECT_OK(wake_move(world, effect, (float)frame, 0, 0));
        EXPECT_OK(wake_step(world, 0.01));
    }
    EXPECT_NEAR(length_of(world, effect), 50, 0.01);
    wake_path_point middle = {sizeof middle};
    EXPECT_OK(wake_query_point_at(world, effect, 25, &middle));
    EXPECT_NEAR(middle.width, 6, 0.01);
    EXPECT_NEAR(middle.age, 0.25, 1e-3);

    wake_value value = {sizeof value};
    EXPECT_OK(wake_get(world, effect, "glowSoftness", &value));
    EXPECT(value.count == 1 && value.numbers[0] == 0.25);
    EXPECT(wake_set_number(world, effect, "lifetime", -2) == WAKE_ERROR_VALUE);
    EXPECT(strstr(wake_world_error(world), "lifetime"));
    EXPECT_OK(wake_preset_apply(world, effect, "neon"));
    EXPECT_OK(wake_retire(world, effect));
    EXPECT_OK(wake_step(world, 60));
    EXPECT(wake_kind_of(world, effect) == WAKE_NOTHING);
}

static void sword(wake_world *world) {
    wake_blade_def def = wake_blade_defaults(world);
    def.base = (wake_vec3){0, 10, 0};
    def.tip = (wake_vec3){0, 50, 0};
    wake_effect blade = wake_blade_create(world, &def);
    wake_transform hand = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-100, 0, 0}};
    for (int frame = 0; frame < 2; frame++, hand.origin.x += 200) {
        EXPECT_OK(wake_blade_place(world, blade, &hand));
        EXPECT_OK(wake_step(world, 0.02));
    }
    wake_path_point hit = {sizeof hit};
    wake_capsule target = {{0, 30, 0}, {0, 30, 0}, 1};
    EXPECT_OK(wake_query_sweep(world, blade, target, wake_world_time(world) - 0.02, &hit));
    EXPECT(hit.found);
}

static void laser_and_lightning(wake_world *world) {
    wake_collider_def ball = wake_collider_defaults(world);
    ball.shape = WAKE_COLLIDER_SPHERE;
    ball.position = (wake_vec3){100, 0, 0};
    ball.radius = 20;
    ball.tag = 42;
    wake_collider collider = wake_collider_create(world, &ball);
    wake_beam_def laser = wake_beam_defaults(world);
    laser.to = (wake_vec3){300, 0, 0};
    wake_effect beam = wake_beam_create(world, &laser);
    wake_lightning_def strike = wake_lightning_defaults(world);
    strike.to = (wake_vec3){0, 200, 0};
    wake_effect bolt = wake_lightning_create(world, &strike);
    EXPECT_OK(wake_step(world, 0.01));

    wake_hit hit = {sizeof hit};
    EXPECT_OK(wake_beam_get_hit(world, beam, 0, &hit));
    EXPECT(hit.collider == collider && hit.tag == 42);
    EXPECT_NEAR(hit.distance, 80, 1e-3);
    wake_paths paths = {sizeof paths};
    EXPECT_OK(wake_query_paths(world, bolt, &paths));
    EXPECT(paths.starts[1] == 33);
    EXPECT_NEAR(paths.points[32].y, 200, 1e-3);
}

static void grapple(wake_world *world) {
    wake_rope_def def = wake_rope_defaults(world);
    def.to = (wake_vec3){0, 200, 0};
    def.end_mass = 1;
    wake_effect rope = wake_rope_create(world, &def);
    EXPECT_OK(wake_step(world, 0.01));
    wake_snapshot *before = wake_snapshot_create(world);
    EXPECT_OK(wake_snapshot_take(world, before));
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        EXPECT_OK(wake_snapshot_restore(world, before));
        EXPECT_OK(wake_rope_push(world, rope, WAKE_ROPE_END, (wake_vec3){100, 0, 0}));
        for (int frame = 0; frame < 20; frame++)
            EXPECT_OK(wake_step(world, 0.01));
        hashes[run] = wake_world_hash(world);
    }
    wake_rope_node end = {sizeof end};
    EXPECT_OK(wake_rope_get_node(world, rope, WAKE_ROPE_END, &end));
    EXPECT(hashes[0] == hashes[1] && end.position.x > 0);
    EXPECT_NEAR(length_of(world, rope), 200, 6);
    wake_snapshot_destroy(before);
}

static void dash(wake_world *world) {
    wake_ghosts_def def = wake_ghosts_defaults(world);
    def.emitting = 1;
    def.payload = 7;
    wake_effect ghosts = wake_ghosts_create(world, &def);
    for (int frame = 0; frame < 11; frame++) {
        EXPECT_OK(wake_move(world, ghosts, (float)frame, 0, 0));
        EXPECT_OK(wake_step(world, 0.01));
    }
    wake_ghost ghost = {sizeof ghost};
    EXPECT(wake_ghosts_count(world, ghosts) == 3);
    EXPECT_OK(wake_ghosts_get_ghost(world, ghosts, 1, &ghost));
    EXPECT(ghost.payload == 7);
    EXPECT_NEAR(ghost.position.x, 4, 0.01);
}

// A renderer of the game's own would draw these triangles; this one sums their area.
static void line(wake_world *world) {
    static const wake_vec3 corners[] = {{0, 0, 0}, {100, 0, 0}, {100, 100, 0}};
    wake_points points = wake_points_of(corners, 3);
    wake_effect effect = wake_line_create(world, NULL);
    EXPECT_OK(wake_line_set_points(world, effect, &points));
    EXPECT_OK(wake_set_number(world, effect, "width", 20));
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_mesh_data data = {sizeof data};
    wake_draw draw = {sizeof draw};
    EXPECT_OK(wake_build(world, NULL, mesh));
    EXPECT_OK(wake_mesh_get_data(mesh, &data));
    EXPECT_OK(wake_mesh_get_draw(mesh, 0, &draw));

    const wake_vertex *vertices = data.vertices[0];
    const uint32_t *index = (const uint32_t *)data.indices + draw.first_index;
    double area = 0;
    for (uint32_t i = 0; i < draw.index_count; i += 3) {
        wake_vertex a = vertices[index[i]], b = vertices[index[i + 1]], c = vertices[index[i + 2]];
        area += fabsf((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    }
    EXPECT_NEAR(area, 4000, 1);
    wake_mesh_destroy(mesh);
}

int main(void) {
    void (*const parts[])(wake_world *) = {trail, sword, laser_and_lightning, grapple, dash, line};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        wake_world_def def = wake_world_defaults();
        wake_world *world = wake_world_create(WAKE_2D, &def);
        parts[i](world);
        wake_world_destroy(world);
    }
    return 0;
}
