// A flat stroke as a row of ribs. A rib is a cross-section with a vertex in each
// of a few lanes, and an arm of its own to either side, so that joins and caps
// are only ribs whose arms swing round.
#ifndef WK_RIBS_H
#define WK_RIBS_H

#include "mesh/stroker.h"

#define WK_MOST_LANES 5
#define WK_MOST_ARC_STEPS 32

/// Which half of the last rib the next one shares, middle included.
typedef enum wk_hinge { WK_HINGE_MIN, WK_HINGE_MAX, WK_HINGE_MIDDLE, WK_HINGE_NONE } wk_hinge;

typedef struct wk_ribs {
    wk_stroker *stroker;
    const wk_path *path;
    bool soft, has_middle;
    bool backward; ///< ribs are coming from tail to head
    bool open;     ///< there is a last rib to join the next to
    uint32_t lane_count;
    uint32_t last[WK_MOST_LANES];

    // Of the current point.
    wk_full_vertex shared;
    wake_vec3 center;
    float outer, inner, edge; ///< radii: of the vertices, of full opacity, and where v ends
    float feather, opacity;
    float middle; ///< where the middle lane lies, from -1 to 1 of the inner radius
} wk_ribs;

/// `has_middle` puts a lane on the centre line.
void wk_ribs_begin(wk_ribs *ribs, wk_stroker *stroker, const wk_path *path, bool has_middle);

/// How far the edge vertices of a point lie from it.
float wk_ribs_outer(const wk_ribs *ribs, uint32_t point);

/// The unit normal of the plane in which joins and caps at `center` are drawn.
wake_vec3 wk_ribs_plane(const wk_ribs *ribs, wake_vec3 center);

/// A step from `center`, as it looks in that plane.
wake_vec3 wk_ribs_flatten(const wk_ribs *ribs, wake_vec3 center, wake_vec3 step);

/// Whether that plane is the screen's, as it is for pixel widths in perspective.
static inline bool wk_ribs_on_screen(const wk_ribs *ribs) {
    return ribs->stroker->shading.pixel_widths && ribs->stroker->shading.perspective != 0;
}

/// Moves to a point, and makes room for `count` ribs there. `side` only serves its normal.
bool wk_ribs_visit(wk_ribs *ribs, uint32_t point, wake_vec3 side, uint32_t count);

/// The arms point to the edges of v_min and v_max, in half-widths.
void wk_ribs_add(wk_ribs *ribs, wake_vec3 min_arm, wake_vec3 max_arm, wk_hinge hinge);

static inline void wk_ribs_add_straight(wk_ribs *ribs, wake_vec3 side) {
    wk_ribs_add(ribs, wk_scale(side, -1), side, WK_HINGE_NONE);
}

/// Closes an end as the style asks: with a round cap, or a feathered edge.
void wk_ribs_cap(const wk_ribs *body, wk_end end, wake_vec3 side);

#endif
