// Lines: points that the host gives, kept in the world or drawn for one frame.
#ifndef WK_LINE_H
#define WK_LINE_H

#include "sim/state.h"

/// Reads a caller's wake_points into `ours` and checks every number.
wake_status wk_points_read(wk_error *error, wake_points *ours, const wake_points *theirs);

/// `frame` may be NULL.
void wk_trace_points(wk_tracer *tracer, const wake_line_def *def, const wake_points *points,
                     const wake_transform *frame);

wake_status wk_line_set_frame(wake_world *world, wk_ref ref, const wake_transform *frame);
wake_status wk_line_copy_points(wake_world *world, wk_ref to, wk_ref from);

#endif
