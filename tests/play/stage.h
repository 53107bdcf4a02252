// A world with everything in it, driven by exact arithmetic so that every processor agrees.

#ifndef WAKEFX_PLAY_STAGE_H
#define WAKEFX_PLAY_STAGE_H

#include "rig.h"

#define KINDS (WAKE_PARTICLES + 1)
#define STAGE_ROPES 41

static inline int next_effect(int kind) {
    return kind == WAKE_GHOSTS ? WAKE_PARTICLES : kind + 1;
}

typedef struct stage {
    wake_world *world;
    wake_id ids[KINDS]; ///< one of each kind
    wake_effect ropes[STAGE_ROPES];
    int rope_count;
    wake_prefab prefab;   ///< which lasts half a second, and has the parameter "power"
    wake_effect instance; ///< of one that spawns it again and again
    wake_clock clock;
} stage;

/// With up to STAGE_ROPES more ropes, of mixed sizes and pins. Nothing rests on a default look.
stage open_stage(wake_space space, const wake_world_def *def, int rope_count);

/// Adds the prefab, the instance and its clock.
void add_prefabs(stage *s);

/// Moves everything and steps, for each frame from `first` up to `end`.
void play_frames(const stage *s, int first, int end);

/// A hash of the simulation, the counts and the triangles. It is worked out in a copy, so the
/// world's own memory and scratch are left alone.
uint64_t fingerprint(wake_world *world);

#endif
