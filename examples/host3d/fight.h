// The game: a swordsman and a launcher attack a crate that hangs on a chain.

#ifndef FIGHT_H
#define FIGHT_H

#include "boxes.h"

#include <stdbool.h>
#include <wakefx/scene.h>

enum { MAX_ROCKETS = 4, MAX_BOXES = 8 + MAX_ROCKETS };

typedef struct body {
    wake_vec3 position, velocity;
} body;

typedef struct rocket {
    body body;
    wake_effect effect; // null once it has hit
} rocket;

typedef struct fight {
    wake_world *world;
    wake_prefab cut, rocket, blast;
    wake_clock melee; // the clock of the sword and the chain, stopped briefly by each hit
    double stopped_until, next_cut, next_rocket;
    wake_effect slash, chain;
    body crate;
    rocket rockets[MAX_ROCKETS];
    int launches, sword_hits, rocket_hits;
} fight;

// Returns false if a prefab is missing, with the reason on the scene.
bool fight_start(fight *self, wake_world *world, wake_scene *effects);
void fight_update(fight *self, float dt);

// Writes up to MAX_BOXES, and returns how many.
int fight_boxes(const fight *self, box *boxes);

#endif
