// The three neon parameters that have keys of their own.

#ifndef WAKEFX_TOOL_NEON_H
#define WAKEFX_TOOL_NEON_H

#include "inspector.h"

typedef enum neon_parameter { NEON_INTENSITY, NEON_CORE, NEON_WIDTH, NEON_COUNT } neon_parameter;

/// Moves a parameter by some steps, which may be 0, and reports its value. Of the picked effects
/// it changes the neon ones, or all of them if none is.
bool neon_change(inspector *edits, neon_parameter parameter, int steps, inspector_report *report);

#endif
