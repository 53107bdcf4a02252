// Beams: straight from hit to hit.
#ifndef WK_BEAM_H
#define WK_BEAM_H

#include "sim/state.h"

/// Casts the beam anew.
void wk_beam_step(wake_world *world, wk_ref ref);

#endif
