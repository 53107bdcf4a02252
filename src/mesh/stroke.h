// A stroke: one pass over a path, as a grid of vertices. Each point of its path is a row, and each
// row has a vertex on each of a few rails that run from head to tail.
//
// An arm is the vector from a point to one edge, and a rib is the line across a flat row. A join or
// a cap is only more rows at the same point, with their arms turned round it.
#ifndef WK_STROKE_H
#define WK_STROKE_H

#include "mesh/plan.h"

/// The channels that a path gains as it becomes rows.
enum {
    // A flat row has an arm toward each edge, in half-widths. At first it has only WK_ARM, and the
    // other arm is its opposite. Joins and caps need "free" arms, which are stored separately.
    WK_ARM = WK_SCRATCH,  ///< three channels: toward the edge of v_max
    WK_SIGN = WK_ARM + 3, ///< which edge the arm ends on, 1 or -1; 0 for the centre line
    WK_SLIDE,             ///< how far toward the tail that is, in half-widths
    WK_MIN_ARM,           ///< the same five for the other arm
    WK_ARM_CHANNELS = WK_MIN_ARM - WK_ARM,

    // A tube's row is a ring: cos * side + sin * other + bend * q, where q is how far the vertex
    // lies toward the inside of a corner.
    WK_RING_SIDE = WK_ARM,
    WK_RING_OTHER = WK_RING_SIDE + 3,
    WK_RING_BEND = WK_RING_OTHER + 3,
    WK_RING_INWARD = WK_RING_BEND + 3,    ///< two channels: q at the side, and at the other
    WK_RING_OUTSIDE = WK_RING_INWARD + 2, ///< 1 if the bend moves the outside of the corner too

    WK_TANGENT,
    WK_RING_CHANNELS = WK_TANGENT + 3 - WK_RING_SIDE,
    WK_NORMAL = WK_TANGENT + 3,
    WK_RING_SPREAD = WK_NORMAL, ///< in a cap, a factor on the radius
    WK_RING_LEAN,               ///< and the part of the normals that is along the tangent
    WK_HALF_WIDTH = WK_NORMAL + 3,
    WK_PIXEL, ///< its size at the point
    WK_FROM_HEAD,
    WK_FROM_TAIL,
    WK_PIECE_DISTANCE, ///< from the head of each piece, if several were traced
    WK_U_GAIN,         ///< in place of u_per_length, where pieces differ in it
    WK_PIVOT,          ///< where along its arm a blade turns
    WK_FLIPPED,        ///< 1 where a ribbon's arm has been turned over, else 0

    // These last for one step, and are never resampled.
    WK_SIDE,                      ///< three channels: of the segment after the point
    WK_SEEN_LENGTH = WK_SIDE + 3, ///< of that segment, in the ribbon's plane
    WK_DIRECTION = WK_SIDE + 3,   ///< three channels: of that segment
    WK_TWIST = WK_DIRECTION + 3,  ///< two channels: a cosine and a sine
    WK_SQUARED = WK_SIDE,         ///< the length of an arm that is not yet a unit vector
    WK_TURN = WK_SIDE,
    WK_ROOM,
    WK_TURN_UP,
    WK_TURN_DOWN,
    WK_STILL = WK_SIDE, ///< of a blade's segment: 1 if it hardly moves, 0 if it does, -1 at a break
    WK_STEADIED,        ///< six channels: the tip and the base
    WK_FLAGGED = WK_TWIST + 2 ///< integers: the points that a vector loop left to be mended
};

/// The value of from_head or from_tail where there is no cut end to anti-alias.
#define WK_NO_END 1e20f

/// A turn with a cosine above this counts as straight.
#define WK_STRAIGHT 0.99995f

/// The most chords in half of a round cap.
#define WK_MOST_CAP_STEPS 16

/// How u, before the texture's rectangle, follows a path.
typedef struct wk_texturing {
    wk_source u;
    float u_per_length; ///< 0 where it does not follow the distance
} wk_texturing;

typedef struct wk_stroke {
    const wk_plan *plan;
    const wk_pass *pass;
    wk_path *rows;
    wk_shape shape;
    uint32_t rails;
    uint32_t pivot_rails; ///< of a blade: those between its edges
    uint32_t fan_count;   ///< the last pieces, which are round caps and not strips
    wk_texturing texturing;
    wk_source from_ends[2]; ///< the distance inside each cut end
    wk_source laid, life;   ///< if the plan writes the material stream
    uint32_t material_word; ///< the row, and the seed above it
    uint32_t packer;
} wk_stroke;

/// How far the edge vertices of a row lie from its point.
static inline float wk_outer_radius(const wk_stroke *stroke, uint32_t row) {
    return wk_channel_of(stroke->rows, WK_HALF_WIDTH)[row] +
           (wk_channel_of(stroke->rows, WK_PIXEL)[row] * stroke->pass->fringe_pixels +
            stroke->pass->fringe_units);
}

#endif
