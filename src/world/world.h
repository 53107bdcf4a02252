// What the world's own files share.
#ifndef WK_WORLD_H
#define WK_WORLD_H

#include "prefab/instance.h"
#include "sim/clock.h"
#include "sim/thing.h"

void wk_state_free(wk_state *state, const wk_allocator *allocator);

#endif
