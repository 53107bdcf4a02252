// Lines: points that the host gives, kept in the world or drawn for one frame.
#ifndef WK_LINE_H
#define WK_LINE_H

#include "sim/kind.h"

/// Reads a caller's wake_points into `ours` and checks every number.
wake_status wk_points_read(wk_error *error, wake_points *ours, const wake_points *theirs);

/// `frame` may be NULL.
void wk_trace_points(wk_tracer *tracer, const wake_line_def *def, const wake_points *points,
                     const wake_transform *frame);

#endif
