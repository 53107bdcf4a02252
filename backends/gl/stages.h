// The passes that turn the samples of strips into points with sides, for the vertex shader to
// expand. They do what the core does in src/path/ and src/mesh/. Each writes a table with a texel
// for each slot, or for each run of slots.
//
//   pass         writes                                        needed for
//   owners       by run, the strip that it belongs to          all (drawn by strips.c)
//   drift        by slot, a sample where it is now             motion
//   measure      by slot, a segment's steps and length         smoothing, motion
//   run totals   by run, the sums of those
//   smooth       by slot, a point: smoothed and clipped        all
//   steady       by slot, the points again, without jitter     additive blades
//   count bends  by slot, the points that a segment gains      curves, per-point factors
//   run totals   by run, the sums of those
//   divide       by slot, the points again, with those
//   pivots       by slot, where the blade turns                blades
//   rails        by strip, how many rails that takes
//   run sides    by run, a side for points that lack one       ribbons
//   sides        by slot, a side
//   run folds    by run, its flips and the lags at its ends
//   folds        by slot, the side flipped, and its turn
//
// A point depends on all those before it. The passes by run are what keep that cheap: a slot
// looks at its own run, and at one texel for any other.

#ifndef WAKEFX_GL_STAGES_H
#define WAKEFX_GL_STAGES_H

#include "program.h"
#include "target.h"

/// A point takes a texel in each of this many tables, which one pass writes together.
enum { WKGL_POINT_TABLES = 3 };

enum {
    WKGL_OWNERS,
    WKGL_RUNS,
    WKGL_SCRATCH, ///< by slot, for the next few passes
    WKGL_RIBS,    ///< by slot, for the vertex shader: a ribbon's sides, or a blade's pivots
    WKGL_POINTS,
    WKGL_OTHER_POINTS = WKGL_POINTS + WKGL_POINT_TABLES,
    WKGL_STAGE_TABLES = WKGL_OTHER_POINTS + WKGL_POINT_TABLES
};

typedef struct wkgl_stages {
    wkgl_target tables[WKGL_STAGE_TABLES];
} wkgl_stages;

/// What every shader that reads strips is told.
typedef struct wkgl_strip_view {
    wake_gpu_data data;
    float edge_margin;
} wkgl_strip_view;

void wkgl_set_strip_view(const wkgl_device *device, const wkgl_program *program,
                         const wkgl_strip_view *view);

/// The most runs that the stages take at once.
uint32_t wkgl_most_runs(const wkgl_device *device);

/// Binds the table of owners, with room for `runs`, for the caller to fill.
wake_status wkgl_stages_begin(wkgl_device *device, wkgl_stages *stages, uint32_t runs);

/// Runs the passes that `features` need, and leaves their results bound to their units.
wake_status wkgl_stages_run(wkgl_device *device, wkgl_programs *programs, wkgl_stages *stages,
                            const wkgl_strip_view *view, uint32_t runs, uint32_t features);
void wkgl_stages_delete(const wkgl_device *device, wkgl_stages *stages);

#endif
