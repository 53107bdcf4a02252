// The rare cases in finding a ribbon's sides, which its vector loops leave to scalar code.
#ifndef WK_SIDES_H
#define WK_SIDES_H

#include "mesh/stroke.h"

/// Folds do not show in a ribbon whose half-width is under this many pixels.
#define WK_UNSEEN_FOLD 12.0f

/// The WK_ROOM of a segment that may turn by any angle.
#define WK_ENDLESS_ROOM 1e3f

/// Replaces each zero vector in three channels with the nearest non-zero one toward the head, or
/// else toward the tail. A piece with none gets a vector at right angles to the view. With
/// `at_points` there is a vector for each point, and one that opposes the one before is flipped.
/// Without it, there is one for each segment.
void wk_borrow_sides(const wk_plan *plan, wk_path *path, wk_channel channel, bool at_points);

/// Points or segments, up to but not including `end`.
typedef struct wk_range {
    uint32_t first, end;
} wk_range;

/// Fills WK_TURN_UP and WK_TURN_DOWN about the flagged segments, which turn more than they have
/// room to, and gives the points that it reached. False if it needs more than the `measured`
/// segments.
bool wk_spread_turns(wk_path *path, wk_range measured, uint32_t flagged, wk_range *turned);

#endif
