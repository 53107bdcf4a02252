// The look that a recording has when nothing is set.

#ifndef WAKEFX_TOOL_LOOK_H
#define WAKEFX_TOOL_LOOK_H

#include "trajectory.h"

/// Totals over the effects of one kind. Distances are in world units, and times in the file's
/// seconds.
typedef struct motion {
    wake_kind kind;
    size_t count;
    double span;           ///< the height of a usual picture
    double duration;       ///< of the recording
    double length;         ///< travelled by all
    double time;           ///< spent travelling, by all
    double steps;          ///< between samples, of all
    double corner_segment; ///< the longest step into or out of a sharp turn
} motion;

motion motion_measure(wake_kind kind, const trajectory *trajectories, size_t count, double span,
                      double duration);

/// Long enough to show where each is heading, and short enough to tell them apart.
double look_lifetime(const motion *all);

/// The more there is in view at once, the thinner and dimmer it is drawn.
wake_style_def look_style(const wake_world *world, const motion *all, double lifetime);

/// Scales any style, such as a preset's, to the width that suits the recording. It picks round
/// joins where smooth ones would pinch.
void look_fit_style(wake_style_def *style, const motion *all, double lifetime);

/// Bright at the tip and transparent at the base, where every sweep overlaps.
void look_color_blade(wake_blade_def *blade);

wake_rgba look_color(size_t index);

#endif
