// The host simulates every body. It spawns effects and moves them, and they free themselves.

#include "fight.h"

#define CRATE_MASS 80.0f
#define CRATE_RADIUS 0.4f
#define HIT_STOP 0.12

static const wake_vec3 hook = {0, 3.9f, 0}, hero = {-1.7f, 1.2f, 0.2f}, launcher = {6, 0.5f, -5};

static wake_vec3 mul_add(wake_vec3 a, wake_vec3 b, float scale) {
    return (wake_vec3){a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z};
}

static float length(wake_vec3 v) {
    return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
}

// Built-in prefabs point along +x.
static wake_transform facing(wake_vec3 origin, wake_vec3 direction) {
    wake_vec3 x = mul_add((wake_vec3){0, 0, 0}, direction, 1 / length(direction));
    float level = fmaxf(hypotf(x.x, x.z), 1e-6f);
    wake_vec3 z = {-x.z / level, 0, x.x / level};
    return (wake_transform){x, {-z.z * x.y, level, z.x * x.y}, z, origin};
}

static void blast(fight *self, wake_vec3 where, double size) {
    wake_transform there = facing(where, (wake_vec3){1, 0, 0});
    wake_effect effect = wake_spawn(self->world, self->blast, &there);
    wake_set_number(self->world, effect, "size", size);
    wake_set_number(self->world, effect, "seed", (self->sword_hits + self->rocket_hits) % 1000);
}

bool fight_start(fight *self, wake_world *world, wake_scene *effects) {
    *self = (fight){world, .next_cut = 0.6, .crate.position = {0, 1.3f, 0}};
    self->cut = wake_scene_prefab(effects, world, "cut", NULL);
    self->rocket = wake_scene_prefab(effects, world, "rocket", NULL);
    self->blast = wake_scene_prefab(effects, world, "blast", NULL);
    self->melee = wake_clock_create(world);

    self->chain = wake_create(world, WAKE_ROPE);
    wake_preset_apply(world, self->chain, "chain");
    wake_set_clock(world, self->chain, self->melee);
    wake_move(world, self->chain, hook.x, hook.y, hook.z);
    wake_move_end(world, self->chain, 0, self->crate.position.y, 0);
    wake_set_number(world, self->chain, "length", hook.y - self->crate.position.y);
    wake_set_word(world, self->chain, "pinEnd", "true");
    return self->cut && self->rocket && self->blast;
}

// The chain gives the force that holds the crate, and is then told where the crate went.
static void swing_crate(fight *self, float dt) {
    body *crate = &self->crate;
    crate->velocity = mul_add(crate->velocity, crate->velocity, -1.5f * dt);
    crate->velocity.y -= 9.81f * dt;
    wake_vec3 force = {0, 0, 0};
    wake_rope_pull(self->world, self->chain, crate->position, crate->velocity, CRATE_MASS, dt,
                   &force);
    crate->velocity = mul_add(crate->velocity, force, dt / CRATE_MASS);
    crate->position = mul_add(crate->position, crate->velocity, dt);
    wake_move_end(self->world, self->chain, crate->position.x, crate->position.y,
                  crate->position.z);
}

static void swing_sword(fight *self) {
    if (wake_clock_time(self->world, self->melee) < self->next_cut)
        return;
    self->next_cut += 1.3;
    float tilt = self->sword_hits % 2 ? -0.5f : 0.4f;
    wake_transform hand = {
        {1, 0, 0}, {0, cosf(tilt), sinf(tilt)}, {0, -sinf(tilt), cosf(tilt)}, hero};
    self->slash = wake_spawn(self->world, self->cut, &hand);
    wake_set_clock(self->world, self->slash, self->melee);
}

// The query tests the whole swing of the last step, so a fast sword cannot skip the crate.
static void check_sword_hit(fight *self, double since) {
    wake_effect edge = wake_instance_find(self->world, self->slash, "edge", WAKE_BLADE);
    wake_capsule crate = {self->crate.position, self->crate.position, CRATE_RADIUS};
    wake_path_point hit = {sizeof hit};
    if (!edge || wake_query_sweep(self->world, edge, crate, since, &hit) != WAKE_OK || !hit.found)
        return;
    self->slash = 0;
    self->sword_hits++;
    self->stopped_until = wake_world_time(self->world) + HIT_STOP;
    self->crate.velocity.x += 1.5f;
    blast(self, hit.position, 0.4);
}

static void launch_rocket(fight *self) {
    if (wake_world_time(self->world) < self->next_rocket)
        return;
    self->next_rocket += 0.7;
    rocket *next = &self->rockets[self->launches++ % MAX_ROCKETS];
    if (next->effect)
        wake_retire(self->world, next->effect);
    next->body =
        (body){launcher, self->launches % 2 ? (wake_vec3){-2, 9, -3} : (wake_vec3){2, 5, 9}};
    wake_transform muzzle = facing(launcher, next->body.velocity);
    next->effect = wake_spawn(self->world, self->rocket, &muzzle);
    wake_set_number(self->world, next->effect, "seed", self->launches % 1000);
}

static void fly_rocket(fight *self, rocket *flying, float dt) {
    body *at = &flying->body;
    wake_vec3 gap = mul_add(self->crate.position, at->position, -1);
    float distance = length(gap);
    at->velocity = mul_add(mul_add(at->velocity, at->velocity, -3 * dt), gap, 26 * dt / distance);
    at->position = mul_add(at->position, at->velocity, dt);
    wake_transform pose = facing(at->position, at->velocity);
    wake_place(self->world, flying->effect, &pose);
    if (distance > 2 * CRATE_RADIUS)
        return;
    wake_retire(self->world, flying->effect); // its smoke stays, and clears by itself
    flying->effect = 0;
    self->rocket_hits++;
    self->crate.velocity = mul_add(self->crate.velocity, at->velocity, 0.1f);
    blast(self, at->position, 0.8);
}

void fight_update(fight *self, float dt) {
    double now = wake_world_time(self->world);
    bool stopped = now < self->stopped_until;
    wake_clock_set_scale(self->world, self->melee, stopped ? 0 : 1);
    if (!stopped && dt > 0)
        swing_crate(self, dt);
    swing_sword(self);
    launch_rocket(self);
    for (int i = 0; i < MAX_ROCKETS; i++)
        if (self->rockets[i].effect)
            fly_rocket(self, &self->rockets[i], dt);
    wake_step(self->world, dt);
    check_sword_hit(self, now);
}

int fight_boxes(const fight *self, box *boxes) {
    wake_vec3 crate = self->crate.position;
    const box fixed[] = {
        {{0, -0.1f, -2}, {22, 0.2f, 16}, {0.24f, 0.26f, 0.3f}},
        {{3.4f, 2, 2}, {0.6f, 4, 0.6f}, {0.3f, 0.32f, 0.38f}},
        {{0, 2, -3}, {0.4f, 4, 0.4f}, {0.3f, 0.32f, 0.38f}},
        {{0, 4, -1.3f}, {0.3f, 0.2f, 3.4f}, {0.3f, 0.32f, 0.38f}},
        {{launcher.x, 0.3f, launcher.z}, {0.9f, 0.6f, 0.9f}, {0.3f, 0.38f, 0.3f}},
        {{hero.x, 0.7f, hero.z}, {0.35f, 1.4f, 0.5f}, {0.2f, 0.35f, 0.55f}},
        {{hero.x, 1.6f, hero.z}, {0.28f, 0.28f, 0.28f}, {0.7f, 0.6f, 0.5f}},
        {{crate.x, crate.y, crate.z}, {0.7f, 0.7f, 0.7f}, {0.55f, 0.38f, 0.2f}},
    };
    int count = 0;
    for (; count < (int)(sizeof fixed / sizeof *fixed); count++)
        boxes[count] = fixed[count];
    for (int i = 0; i < MAX_ROCKETS; i++) {
        wake_vec3 at = self->rockets[i].body.position;
        if (self->rockets[i].effect)
            boxes[count++] = (box){{at.x, at.y, at.z}, {0.14f, 0.14f, 0.14f}, {0.8f, 0.8f, 0.8f}};
    }
    return count;
}
