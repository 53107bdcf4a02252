// Seeded random effects. The same seed gives the same world on every platform.

#ifndef WAKEFX_TEST_SCENERY_H
#define WAKEFX_TEST_SCENERY_H

#include "rig.h"

enum { MOST_ACTORS = 400 };

typedef struct scenery {
    rig rig;
    generator random;
    int count;
    wake_effect effects[MOST_ACTORS];
    wake_vec3 positions[MOST_ACTORS], velocities[MOST_ACTORS];
} scenery;

/// Fills a world with trails, blades and lines around the origin. `variety` is the chance that
/// each field leaves its default.
void open_scenery(scenery *scene, rig r, uint64_t seed, int count, double variety);

/// Moves everything, now and then with a rest, a reversal or a cut, and steps.
void play_scenery(scenery *scene, int frames);

wake_view random_view(generator *random);

#endif
