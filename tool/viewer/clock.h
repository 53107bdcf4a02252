// The viewer's time: playing, stepping and starting again.

#ifndef WAKEFX_TOOL_CLOCK_H
#define WAKEFX_TOOL_CLOCK_H

#include "state.h"

/// Advances by `seconds` of real time, and starts again at the end.
void clock_play(viewer *self, double seconds);
void clock_step(viewer *self);
void clock_restart(viewer *self);

/// Seconds of the show for each real second.
double clock_speed(const viewer *self);

#endif
