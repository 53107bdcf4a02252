// The stroker runs the pipeline for one effect at a time, on one thread. An effect is first taken
// as far as its rows, which tells its size, and is written once the mesh has found it a place.
#ifndef WK_STROKER_H
#define WK_STROKER_H

#include "mesh/workspace.h"

/// The indices of one triangle never differ by more than this, so 16-bit draws can split anywhere.
#define WK_INDEX_LOCALITY 1024

/// How much geometry an effect has.
typedef struct wk_size {
    uint32_t vertices, indices;
    uint32_t glow_indices; ///< the first ones
    uint32_t strip_rails;  ///< if it is one plain strip, whose indices follow from its size; else 0
} wk_size;

extern const wk_size wk_no_size;

typedef struct wk_stroker {
    wk_workspace work;
    wk_plan plan;
    wk_stroke strokes[WK_MOST_PASSES];
    wk_path copies[WK_MOST_PASSES - 1]; ///< the rows of all but the last pass
    wk_size size;
    float closed_length; ///< of the path as it was traced, if it is a loop with a material
    bool is_bare;        ///< the last effect prepared was a bare ribbon of this plan
    wk_packers packers;
    wk_buffer block;
    wk_lane_bounds bounds;
} wk_stroker;

/// Starts a build. The stroker is all zeros before its first, and keeps to one layout.
void wk_stroker_open(wk_stroker *stroker, const wk_allocator *allocator, wake_kernel kernel,
                     const wk_layout *layout, const wk_camera *camera, wake_space space);
void wk_stroker_free(wk_stroker *stroker);

/// Gives the tracer that an effect is to fill. `tick` is the effect's own time.
static inline wk_tracer *wk_stroker_begin(wk_stroker *stroker, const wk_style *style,
                                          wk_primitive primitive, int64_t tick) {
    if (stroker->plan.style != style || stroker->plan.primitive != primitive) {
        wk_plan_compile(&stroker->plan, style, primitive);
        stroker->is_bare = false;
    }
    if (WK_UNLIKELY(stroker->plan.tick != tick)) {
        wk_plan_set_time(&stroker->plan, tick);
    }
    wk_tracer_use(&stroker->work.tracer, style);
    return &stroker->work.tracer;
}

/// Takes what was traced as far as its rows. The size is all zeros if there is nothing to draw, or
/// if memory ran out. It lasts until the next effect. Writing it cannot fail.
const wk_size *wk_stroker_prepare(wk_stroker *stroker);

void wk_stroker_write_vertices(wk_stroker *stroker, void *const *buffers, uint32_t first_vertex,
                               uint32_t material_row);

/// `first` is the index of the effect's first vertex.
void wk_stroker_write_indices(const wk_stroker *stroker, uint32_t *to, uint32_t first);

/// Of all that was written since it was opened. It may be empty.
wake_box wk_stroker_bounds(const wk_stroker *stroker);

#endif
