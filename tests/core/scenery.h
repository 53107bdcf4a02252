// Seeded random effects. The same seed gives the same world on every platform.

#ifndef WAKEFX_TEST_SCENERY_H
#define WAKEFX_TEST_SCENERY_H

#include "rig.h"

enum { MOST_EFFECTS = 400 };

typedef struct scenery {
    rig rig;
    generator random;
    int count;
    wake_effect effects[MOST_EFFECTS];
    wake_vec3 positions[MOST_EFFECTS], velocities[MOST_EFFECTS];
} scenery;

/// Fills a world with trails, blades and lines around the origin. `variety` is the chance that
/// each field leaves its default.
void open_scenery(scenery *scene, rig r, uint64_t seed, int count, double variety);

/// Adds a beam, a bolt, a rope, ghosts, particles and an effect made from a preset.
void add_other_kinds(scenery *scene, double variety);

/// Adds trails and lines that are already laid: along a gentle curve of many points, and on a small
/// grid, where paths repeat, double straight back and line up with the axes.
void add_laid_paths(scenery *scene, double variety);

/// Moves everything, now and then with a rest, a reversal or a cut, and steps.
void play_scenery(scenery *scene, int frames);

wake_view random_view(generator *random);

/// Any attributes in any formats, interleaved or apart. Padding is never left in a stride.
wake_mesh_def random_layout(generator *random);

#endif
