// Effects as components in EnTT. An effect is an id, so a component is a plain value, and one
// system for each kind moves it. `ecs FILE.bmp` saves one frame and prints what is alive.

#include "canvas.h"

#include <cmath>
#include <cstdio>
#include <entt/entt.hpp>

namespace {

using Position = wake_vec3;

struct Orbit {
    Position center;
    float radius, rate;
};
struct Velocity {
    float x, y;
};
struct Lifetime {
    float seconds;
};
struct Launcher {
    wake_style style;
    int launched;
};
struct Target {
    entt::entity entity;
};

template <wake_kind Kind> struct Effect { wake_effect id; };
using Trail = Effect<WAKE_TRAIL>;
using Beam = Effect<WAKE_BEAM>;
using Rope = Effect<WAKE_ROPE>;
using Ghosts = Effect<WAKE_GHOSTS>;

wake_world *world_of(entt::registry &registry) {
    return registry.ctx().get<wake_world *>();
}

template <wake_kind Kind> wake_effect attach(entt::registry &registry, entt::entity entity) {
    return registry.emplace<Effect<Kind>>(entity, wake_create(world_of(registry), Kind)).id;
}

// When an entity dies, its effect is left to fade and then frees itself.
template <typename Component> void retire(entt::registry &registry, entt::entity entity) {
    wake_retire(world_of(registry), registry.get<Component>(entity).id);
}

template <typename Component> void move_effects(entt::registry &registry) {
    for (auto [entity, effect, at] : registry.view<Component, Position>().each()) {
        wake_move(world_of(registry), effect.id, at.x, at.y, at.z);
        if (const Target *target = registry.try_get<Target>(entity)) {
            Position end = registry.get<Position>(target->entity);
            wake_move_end(world_of(registry), effect.id, end.x, end.y, end.z);
        }
    }
}

entt::entity spawn(entt::registry &registry, Orbit orbit) {
    entt::entity entity = registry.create();
    registry.emplace<Position>(entity, orbit.center);
    registry.emplace<Orbit>(entity, orbit);
    return entity;
}

void populate(entt::registry &registry) {
    wake_world *world = world_of(registry);
    entt::entity runner = spawn(registry, {{700, 270, 0}, 150, 2});
    wake_set_word(world, attach<WAKE_GHOSTS>(registry, runner), "texture", "runner");

    entt::entity turret = spawn(registry, {{480, 490, 0}, 0, 0});
    const double red[] = {1, 0.2, 0.25};
    wake_set(world, attach<WAKE_BEAM>(registry, turret), "color", red, 3);
    registry.emplace<Target>(turret, runner);

    entt::entity post = spawn(registry, {{380, 50, 0}, 0, 0});
    wake_effect leash = attach<WAKE_ROPE>(registry, post);
    wake_set_number(world, leash, "length", 560);
    wake_set_number(world, leash, "damping", 2);
    wake_set_word(world, leash, "pinEnd", "true");
    registry.emplace<Target>(post, runner);

    wake_style_def look = wake_style_defaults(world, WAKE_TRAIL);
    look.width_head = 9;
    look.feather = 2;
    look.cap = WAKE_CAP_ROUND;
    look.blend = WAKE_BLEND_ADDITIVE;
    registry.emplace<Launcher>(registry.create(), wake_style_create(world, &look), 0);
}

// Thousands of trails can share one style, each with a tint of its own.
void launch_rocket(entt::registry &registry, wake_style style, float time) {
    entt::entity rocket = registry.create();
    registry.emplace<Position>(rocket, 200.0f, 520.0f, 0.0f);
    registry.emplace<Velocity>(rocket, 130 * std::sin(time * 23), -640 + 80 * std::cos(time * 31));
    registry.emplace<Lifetime>(rocket, 1.5f);
    wake_trail_def def = wake_trail_defaults(world_of(registry));
    def.style = style;
    def.tint = {0.6f + 0.4f * std::sin(time * 7), 0.55f, 0.6f + 0.4f * std::cos(time * 7), 1};
    registry.emplace<Trail>(rocket, wake_trail_create(world_of(registry), &def));
}

void update(entt::registry &registry, float dt) {
    auto time = static_cast<float>(wake_world_time(world_of(registry)));
    for (auto [entity, launcher] : registry.view<Launcher>().each())
        for (; launcher.launched < static_cast<int>(12 * time); launcher.launched++)
            launch_rocket(registry, launcher.style, time);
    for (auto [entity, at, orbit] : registry.view<Position, Orbit>().each())
        at = {orbit.center.x + orbit.radius * std::cos(orbit.rate * time),
              orbit.center.y + orbit.radius * std::sin(orbit.rate * time), 0};
    for (auto [entity, at, velocity] : registry.view<Position, Velocity>().each()) {
        velocity.y += 600 * dt;
        at = {at.x + velocity.x * dt, at.y + velocity.y * dt, 0};
    }
    for (auto [entity, lifetime] : registry.view<Lifetime>().each()) {
        lifetime.seconds -= dt;
        if (lifetime.seconds <= 0)
            registry.destroy(entity);
    }

    move_effects<Trail>(registry);
    move_effects<Beam>(registry);
    move_effects<Rope>(registry);
    move_effects<Ghosts>(registry);
    wake_step(world_of(registry), dt);
}

void draw(entt::registry &registry, canvas &screen) {
    canvas_draw_world(&screen);
    for (auto [entity, at, orbit] : registry.view<Position, Orbit>().each())
        canvas_draw_disc(&screen, at, 7, {220, 230, 255, 255});
}

} // namespace

int main(int argc, char **argv) { // NOLINT(bugprone-exception-escape): out of memory may end it
    canvas screen = canvas_open("wakefx with EnTT");
    entt::registry registry;
    registry.ctx().emplace<wake_world *>(screen.world);
    registry.on_destroy<Trail>().connect<&retire<Trail>>();
    registry.on_destroy<Beam>().connect<&retire<Beam>>();
    registry.on_destroy<Rope>().connect<&retire<Rope>>();
    registry.on_destroy<Ghosts>().connect<&retire<Ghosts>>();
    populate(registry);

    for (float dt = 0; canvas_next_frame(&screen, &dt);) {
        if (argc > 1) {
            for (int frame = 0; frame < 600; frame++)
                update(registry, 1.0f / 60);
            draw(registry, screen);
            canvas_save(&screen, argv[1]);
            break;
        }
        update(registry, dt);
        draw(registry, screen);
    }
    std::printf("%zu rockets, %d trails\n", registry.view<Trail>().size(),
                wake_world_count(screen.world, WAKE_TRAIL));
    canvas_close(&screen);
    return 0;
}
