// A small game on SDL2's own renderer, in which the effects are the mechanics. It plays itself
// until a key is pressed. `game FILE.bmp` saves one frame and prints the score.

#include "canvas.h"

#include <stdio.h>

#define HELP "A D run, Shift dash, W grapple, mouse aim, left sword, right laser, E lightning"

enum { DRONES = 6, FLOOR = 500, HERO_RADIUS = 28, DRONE_RADIUS = 14 };
enum { SWORD, LASER, LIGHTNING, WEAPONS };
static const wake_vec3 hooks[] = {{240, 60, 0}, {480, 60, 0}, {720, 60, 0}};

typedef struct input {
    float run;
    bool dash, grapple, fire[WEAPONS];
    wake_vec3 aim;
} input;

typedef struct drone {
    wake_vec3 position;
    wake_collider body;
    double returns_at;
} drone;

typedef struct game {
    wake_world *world;
    wake_vec3 hero, velocity;
    bool faces_left;
    float swing, swing_aim; // the sword's progress from 0 to 1, and its direction
    wake_effect ghosts, rope, weapons[WEAPONS];
    drone drones[DRONES];
    int score[WEAPONS];
} game;

static wake_vec3 along(wake_vec3 from, float angle, float distance) {
    return (wake_vec3){from.x + distance * cosf(angle), from.y + distance * sinf(angle), 0};
}

static float distance(wake_vec3 a, wake_vec3 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static void move_ends(game *g, wake_effect effect, wake_vec3 from, wake_vec3 to) {
    wake_move(g->world, effect, from.x, from.y, 0);
    wake_move_end(g->world, effect, to.x, to.y, 0);
}

static game create_game(wake_world *world) {
    game g = {world, .hero = {120, FLOOR - HERO_RADIUS, 0}, .swing = 1};
    g.ghosts = wake_create(world, WAKE_GHOSTS);
    wake_set_word(world, g.ghosts, "texture", "runner");
    wake_set(world, g.ghosts, "spriteSize", (double[]){2 * HERO_RADIUS, 2 * HERO_RADIUS}, 2);

    g.weapons[SWORD] = wake_create(world, WAKE_BLADE);
    wake_set_number(world, g.weapons[SWORD], "lifetime", 0.2);
    wake_set_number(world, g.weapons[SWORD], "smoothing", 0.5);
    wake_set(world, g.weapons[SWORD], "baseColor", (double[]){0.2, 0.4, 1, 0}, 4);
    g.weapons[LASER] = wake_create(world, WAKE_BEAM);
    wake_set(world, g.weapons[LASER], "color", (double[]){1, 0.2, 0.25}, 3);
    wake_set_number(world, g.weapons[LASER], "bounces", 2);
    wake_set_number(world, g.weapons[LASER], "maxLength", 1500);
    g.weapons[LIGHTNING] = wake_create(world, WAKE_LIGHTNING);

    wake_collider_def mirror = wake_collider_defaults(world);
    mirror.shape = WAKE_COLLIDER_PLANE;
    mirror.position = (wake_vec3){0, FLOOR, 0};
    mirror.normal = (wake_vec3){0, -1, 0};
    mirror.reflects = true;
    wake_collider_create(world, &mirror);
    return g;
}

// ---- The hero ---------------------------------------------------------------

// The hero becomes the mass on the rope's end, so the rope does the swinging.
static void throw_grapple(game *g) {
    wake_rope_def def = wake_rope_defaults(g->world);
    def.from = hooks[SDL_clamp((int)(g->hero.x + (g->faces_left ? -240 : 0)) / 240, 0, 2)];
    def.to = g->hero;
    def.length = distance(def.from, def.to);
    def.end_mass = 50 * def.mass;
    def.reel_speed = 110;
    def.collide_with = 0;
    g->rope = wake_rope_create(g->world, &def);
    wake_vec3 momentum = {g->velocity.x * def.end_mass, g->velocity.y * def.end_mass, 0};
    wake_rope_push(g->world, g->rope, WAKE_ROPE_END, momentum);
    wake_set_number(g->world, g->rope, "length", 240);
}

static void move_hero(game *g, input in, float dt) {
    if (in.run != 0)
        g->faces_left = in.run < 0;
    if (in.grapple && !g->rope)
        throw_grapple(g);
    if (!in.grapple && g->rope) {
        wake_destroy(g->world, g->rope);
        g->rope = 0;
    }

    if (!g->rope) {
        float grip = g->hero.y >= FLOOR - HERO_RADIUS || in.dash ? 12 : 1;
        g->velocity.x += (in.run * (in.dash ? 800 : 260) - g->velocity.x) * grip * dt;
        g->velocity.y = grip > 1 && g->velocity.y >= 0 ? 0 : g->velocity.y + 980 * dt;
        g->hero.x = SDL_clamp(g->hero.x + g->velocity.x * dt, 0, CANVAS_WIDTH);
        g->hero.y = fminf(g->hero.y + g->velocity.y * dt, FLOOR - HERO_RADIUS);
    }
    wake_move(g->world, g->ghosts, g->hero.x, g->hero.y, 0);
    wake_set_number(g->world, g->ghosts, "flipX", g->faces_left);
    wake_emit(g->world, g->ghosts, in.dash);
}

static void aim_weapons(game *g, input in, float dt) {
    float aim = atan2f(in.aim.y - g->hero.y, in.aim.x - g->hero.x);
    if (in.fire[SWORD] && g->swing >= 1) {
        wake_cut(g->world, g->weapons[SWORD]);
        g->swing = 0;
        g->swing_aim = aim;
    }
    float angle = g->swing_aim + 4 * (g->swing - 0.5f);
    move_ends(g, g->weapons[SWORD], along(g->hero, angle, 30), along(g->hero, angle, 110));
    wake_emit(g->world, g->weapons[SWORD], g->swing < 1);
    g->swing += dt / 0.22f;

    move_ends(g, g->weapons[LASER], along(g->hero, aim, 20), along(g->hero, aim, 1500));
    wake_emit(g->world, g->weapons[LASER], in.fire[LASER]);
    move_ends(g, g->weapons[LIGHTNING], (wake_vec3){in.aim.x + 60, 0, 0}, in.aim);
    wake_emit(g->world, g->weapons[LIGHTNING], in.fire[LIGHTNING]);
}

// ---- Drones -----------------------------------------------------------------

static void fly_drones(game *g, double time) {
    for (int i = 0; i < DRONES; i++) {
        drone *d = &g->drones[i];
        d->position = along((wake_vec3){230 + 130 * (float)i, i % 2 ? 200 : 380, 0},
                            (float)time + (float)i, 40);
        if (!d->body && time >= d->returns_at) {
            wake_collider_def def = wake_collider_defaults(g->world);
            def.shape = WAKE_COLLIDER_SPHERE;
            def.radius = DRONE_RADIUS;
            def.reflects = false;
            d->body = wake_collider_create(g->world, &def);
        }
        if (d->body)
            wake_move(g->world, d->body, d->position.x, d->position.y, 0);
    }
}

static bool is_hit(game *g, const drone *d, int weapon, double since) {
    wake_effect effect = g->weapons[weapon];
    wake_capsule target = {d->position, d->position, DRONE_RADIUS};
    wake_path_point touch = {sizeof touch};
    wake_hit last = {sizeof last};
    if (weapon == SWORD) // tests the whole swing of this step
        wake_query_sweep(g->world, effect, target, since, &touch);
    else if (weapon == LIGHTNING)
        wake_query_touch(g->world, effect, target, &touch);
    else if (wake_beam_hit_count(g->world, effect) > 0)
        wake_beam_get_hit(g->world, effect, wake_beam_hit_count(g->world, effect) - 1, &last);
    return touch.found || last.collider == d->body;
}

// The sparks are retired at once, so they free themselves when they have faded.
static void explode(game *g, drone *d) {
    wake_effect sparks = wake_create(g->world, WAKE_PARTICLES);
    wake_set(g->world, sparks, "color", (double[]){1, 0.6, 0.2}, 3);
    wake_set_number(g->world, sparks, "burst", 16);
    wake_set_number(g->world, sparks, "speed", 160);
    wake_set_number(g->world, sparks, "stretch", 0.1);
    wake_move(g->world, sparks, d->position.x, d->position.y, 0);
    wake_retire(g->world, sparks);
    wake_destroy(g->world, d->body);
    *d = (drone){.returns_at = wake_world_time(g->world) + 2};
}

static void update(game *g, input in, float dt) {
    double before = wake_world_time(g->world);
    move_hero(g, in, dt);
    aim_weapons(g, in, dt);
    fly_drones(g, before + dt);
    wake_step(g->world, dt);

    wake_rope_node end = {sizeof end};
    if (g->rope && wake_rope_get_node(g->world, g->rope, WAKE_ROPE_END, &end) == WAKE_OK) {
        g->hero = end.position;
        g->velocity = end.velocity;
    }
    for (drone *d = g->drones; d < g->drones + DRONES; d++)
        for (int weapon = 0; weapon < WEAPONS && d->body; weapon++)
            if (is_hit(g, d, weapon, before)) {
                explode(g, d);
                g->score[weapon]++;
            }
}

// ---- Input and picture ------------------------------------------------------

static input read_input(void) {
    const Uint8 *key = SDL_GetKeyboardState(NULL);
    int x, y;
    Uint32 buttons = SDL_GetMouseState(&x, &y);
    return (input){
        .run = (float)(key[SDL_SCANCODE_D] - key[SDL_SCANCODE_A]),
        .dash = key[SDL_SCANCODE_LSHIFT],
        .grapple = key[SDL_SCANCODE_W],
        .fire = {buttons & SDL_BUTTON_LMASK, buttons & SDL_BUTTON_RMASK, key[SDL_SCANCODE_E]},
        .aim = {(float)x, (float)y, 0},
    };
}

static bool is_between(double time, double start, double end) {
    return time > start && time < end;
}

static input autopilot(const game *g) {
    double time = wake_world_time(g->world), beat = fmod(time, 3);
    bool back = fmod(time, 6) >= 3;
    return (input){
        .run = back ? -1.0f : 1.0f,
        .dash = is_between(beat, 0.3, 1.3),
        .grapple = is_between(beat, 0.6, 2),
        .fire = {beat < 1.3, beat < 0.1 || is_between(beat, 1.1, 1.5), is_between(beat, 1, 1.6)},
        .aim = g->drones[beat < 1 ? 1 : 5].position,
    };
}

static void draw(const game *g, canvas *screen) {
    SDL_SetRenderDrawColor(screen->renderer, 40, 50, 80, 255);
    SDL_RenderFillRect(screen->renderer, &(SDL_Rect){0, FLOOR, CANVAS_WIDTH, CANVAS_HEIGHT});
    for (size_t i = 0; i < SDL_arraysize(hooks); i++)
        canvas_draw_disc(screen, hooks[i], 7, (SDL_Color){150, 160, 190, 255});
    for (const drone *d = g->drones; d < g->drones + DRONES; d++)
        if (d->body)
            canvas_draw_disc(screen, d->position, DRONE_RADIUS, (SDL_Color){255, 150, 50, 255});
    canvas_draw_world(screen);
    SDL_FRect hero = {g->hero.x - HERO_RADIUS, g->hero.y - HERO_RADIUS, 2 * HERO_RADIUS,
                      2 * HERO_RADIUS};
    SDL_RenderCopyExF(screen->renderer, canvas_texture(screen, WAKE_BUILTIN_RUNNER), NULL, &hero, 0,
                      NULL, g->faces_left ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

int main(int argc, char **argv) {
    canvas screen = canvas_open(HELP);
    game g = create_game(screen.world);
    bool playing = false;
    for (float dt; canvas_next_frame(&screen, &dt);) {
        if (argc > 1) {
            for (int frame = 0; frame < 72; frame++)
                update(&g, autopilot(&g), 1.0f / 60);
            draw(&g, &screen);
            canvas_save(&screen, argv[1]);
            break;
        }
        input in = read_input();
        playing |=
            in.run != 0 || in.grapple || in.fire[SWORD] || in.fire[LASER] || in.fire[LIGHTNING];
        update(&g, playing ? in : autopilot(&g), dt);
        draw(&g, &screen);
    }
    printf("sword %d, laser %d, lightning %d\n", g.score[SWORD], g.score[LASER],
           g.score[LIGHTNING]);
    canvas_close(&screen);
    return 0;
}
