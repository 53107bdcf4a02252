// Lines: points that the host gives, kept in the world or drawn for one frame.
#ifndef WK_LINE_H
#define WK_LINE_H

#include "sim/kind.h"

/// Reads a caller's wake_points into `ours` and checks every number.
wake_status wk_points_read(wk_error *error, wake_points *ours, const wake_points *theirs);

/// The pointers are valid until the arena next grows.
wake_points wk_line_points(const wake_world *world, wk_ref ref);

/// The size of their positions, widths and colours, which a line keeps side by side.
size_t wk_points_bytes(const wake_points *points);

/// Takes checked points, which may be in the arena only if wk_line_reserve has been called.
wake_status wk_line_put_points(wake_world *world, wk_ref ref, const wake_points *points);
wake_status wk_line_reserve(wake_world *world, wk_ref ref, size_t bytes);

void wk_trace_points(wk_tracer *tracer, const wake_line_def *def, const wake_points *points);

#endif
