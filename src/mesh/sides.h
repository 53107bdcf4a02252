// The rare cases in finding a ribbon's sides, which its vector loops leave to scalar code.
#ifndef WK_SIDES_H
#define WK_SIDES_H

#include "mesh/stroke.h"

/// Folds do not show in a ribbon whose half-width is under this many pixels.
#define WK_UNSEEN_FOLD 3.0f

/// Room to turn that no fold outlasts.
#define WK_ENDLESS_ROOM 1e3f

/// Once a side is turned over, so are all that follow it in its piece. Given a bit for each lane
/// that opposes the one before, and the last call's result, this gives the lanes to turn over.
static inline uint32_t wk_carry_flips(uint32_t opposed, uint32_t breaks, uint32_t before) {
    uint32_t flips = before >> 31 ? UINT32_MAX : 0;
    for (uint32_t events = opposed | breaks; events; events &= events - 1) {
        const uint32_t lane = wk_lowest_bit(events), onward = UINT32_MAX << lane;
        flips = breaks >> lane & 1 ? flips & ~onward : flips ^ onward;
    }
    return flips;
}

/// Gives each zero vector in three channels the nearest one toward the head or, failing that, the
/// tail. A piece with none takes a side across `plan`'s facing. Sides at points are also turned
/// over where they oppose the one before; otherwise the vectors are those of segments.
void wk_borrow_sides(const wk_plan *plan, wk_path *path, wk_channel channel, bool at_points);

/// Fills WK_TURN_UP and WK_TURN_DOWN about the flagged segments, which turn more than they have
/// room to.
void wk_spread_turns(wk_path *path, uint32_t flagged);

#endif
