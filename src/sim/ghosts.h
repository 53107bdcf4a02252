// Ghosts: fading copies of a sprite, captured at exact times.
#ifndef WK_GHOSTS_H
#define WK_GHOSTS_H

#include "sim/state.h"

void wk_ghosts_move(wake_world *world, wk_ref ref, wake_vec3 position);
void wk_ghosts_cut(wake_world *world, wk_ref ref);
void wk_ghosts_retire(wake_world *world, wk_ref ref);

/// Returns whether it is retired and has faded.
bool wk_ghosts_step(wake_world *world, wk_ref ref, int64_t before);

void wk_ghosts_stroke(const wake_world *world, wk_ref ref, wk_stroker *stroker);

/// Of the quads, for any camera. It may be empty.
wake_box wk_ghosts_bounds(const wake_world *world, wk_ref ref);

#endif
