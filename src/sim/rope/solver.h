// The rope solver: a rope in each SIMD lane, with the same bits on every kernel.
//
// A substep moves the nodes, corrects the even links and then the odd, and holds
// each node within reach of its nearest pins, which is what keeps a heavy load
// from stretching a light rope.
#ifndef WK_ROPE_SOLVER_H
#define WK_ROPE_SOLVER_H

#include "base/simd/names.h"

#include <wakefx/wakefx.h>

/// Positions are from the rope's own origin, and motion is kept apart from them,
/// since a substep's fall is near the precision of a position in the world.
typedef struct wk_rope_node {
    wake_vec3 position;
    float weight;     ///< 1 / mass; 0 if pinned
    wake_vec3 motion; ///< in one substep
    float link;       ///< 1 if joined to the next node, else 0
} wk_rope_node;

/// In a batch, each float of a node is a row with a value for each lane.
enum {
    WK_ROW_POSITION = 0,
    WK_ROW_WEIGHT = 3,
    WK_ROW_MOTION = 4,
    WK_ROW_LINK = 7,
    WK_ROPE_ROWS = 8
};

/// Ropes with equally many nodes, solved together.
typedef struct wk_rope_batch {
    float *rows;
    uint32_t node_count;
    bool flat;      ///< z takes no part
    bool irregular; ///< some rope is severed, or has a pin other than at its start
    wk_rope_node *nodes[WK_MAX_LANES]; ///< every lane has some; spare ones repeat a rope
    float fall[3][WK_MAX_LANES];       ///< motion gained in a substep
    float keep[WK_MAX_LANES];          ///< the share of motion that damping leaves
    float rest[WK_MAX_LANES], rest_change[WK_MAX_LANES]; ///< of a link, and in a substep
    float pull[3][WK_MAX_LANES]; ///< mass times the corrections to the last node, summed
} wk_rope_batch;

typedef struct wk_rope_solver {
    uint32_t lanes;
    void (*load)(wk_rope_batch *batch);
    void (*substep)(wk_rope_batch *batch);
    void (*save)(const wk_rope_batch *batch, uint32_t ropes);
} wk_rope_solver;

const wk_rope_solver *wk_rope_solver_for(wake_kernel kernel);

#endif
