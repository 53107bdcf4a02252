// The frames of tubes and crosses: the part that must go from one segment to the next.
#ifndef WK_FRAMES_H
#define WK_FRAMES_H

#include "mesh/stroke.h"

/// Gives the last point of each piece a WK_DIRECTION, and a closed path's first point one before
/// it.
void wk_pad_directions(wk_path *path);

/// The unit side that the frame of a piece starts from.
wake_vec3 wk_first_side(const wk_plan *plan, const wk_path *path, uint32_t piece);

/// Replaces WK_TWIST, each segment's turn from the one before, with the running total of those
/// turns.
void wk_sum_twists(wk_path *path);

#endif
