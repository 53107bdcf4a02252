// The vector loops that turn paths into vertices, chosen at run time. Those that return a count
// have listed that many rare cases in WK_FLAGGED, for scalar code to mend where they are.
#ifndef WK_MESH_KERNELS_H
#define WK_MESH_KERNELS_H

#include "mesh/pack/packer.h"

/// Width and colour may miss their true values by this share of their greatest.
#define WK_SHADE_TOLERANCE (1.0f / 1024)

/// A blade's move backward counts as jitter if it is under this many pixels and under
/// WK_JITTER_SHARE, and the blade moves forward again within this many ribs.
#define WK_JITTER_PIXELS 2.0f
#define WK_JITTER_RIBS 16

/// A box for each lane, which saves gathering the lanes for every stroke.
typedef struct wk_lane_bounds {
    float min[3][WK_MAX_LANES], max[3][WK_MAX_LANES];
} wk_lane_bounds;

/// Where a stroke's vertices go.
typedef struct wk_vertex_target {
    void *const *buffers;
    uint32_t first_vertex;
    float *block; ///< scratch, WK_RAIL_STRIDE floats a rail
    wk_lane_bounds *bounds;
} wk_vertex_target;

typedef struct wk_mesh_kernels {
    // Refine

    /// Fills WK_TURN: how much the path, its width and its colour change course at each point.
    void (*measure_turns)(const wk_plan *plan, wk_path *path, float half_width, float pixels);

    /// Flags segments in which the width or the colour may be far from linear.
    uint32_t (*find_bends)(const wk_plan *plan, wk_path *path);

    bool (*crosses_plane)(const wk_path *path, const wk_plane *plane);

    void (*steady_blade)(const wk_camera *camera, wk_path *path);

    // Shade. Colours are worked out as the vertices are written.

    /// Fills WK_HALF_WIDTH and WK_PIXEL. A ribbon does so as it finds its arms.
    void (*shade_widths)(const wk_stroke *stroke);

    // Expand

    /// Each of these fills WK_ARM for its shape. The last two flag corners that need more rows.
    void (*ribbon_arms)(const wk_stroke *stroke);
    void (*blade_arms)(wk_stroke *stroke);
    uint32_t (*miter_arms)(const wk_stroke *stroke);
    uint32_t (*solid_frames)(const wk_stroke *stroke);

    void (*find_normals)(const wk_stroke *stroke);

    /// Fills WK_FLIPPED, for a ribbon with a material.
    void (*find_flips)(const wk_stroke *stroke);

    /// Gives each row two arms of its own, if it has only the one.
    void (*free_arms)(wk_path *rows);

    /// Appends a piece of `count` copies of a row. There must be room.
    void (*repeat_row)(wk_path *rows, uint32_t row, uint32_t count);

    /// Appends a round cap at a row: a hub, and steps + 1 rows whose arms close from `side` and its
    /// opposite until they meet `outward`. `sign` is -1 at a head and 1 at a tail.
    void (*add_fan)(wk_path *rows, uint32_t row, uint32_t steps, wake_vec3 side, wake_vec3 outward,
                    float sign);

    // Pack

    /// Each writes the stroke's vertices, and not a byte more. The first two are for a fused
    /// packer. write_thin_ribbon takes a bare ribbon that has no arms yet, and gives up if it meets
    /// a rare case.
    bool (*write_thin_ribbon)(const wk_stroke *stroke, const wk_vertex_target *target);
    void (*write_ribs)(const wk_stroke *stroke, const wk_vertex_target *target);
    void (*write_vertices)(const wk_stroke *stroke, const wk_packer *packer,
                           const wk_vertex_target *target);

    void (*write_indices)(uint32_t *to, uint32_t count, const wk_pattern *pattern, uint32_t first);
} wk_mesh_kernels;

/// The kernel must be available.
const wk_mesh_kernels *wk_mesh_kernels_for(wake_kernel kernel);

#endif
