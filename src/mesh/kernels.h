// The vector loops of the stroker, chosen at run time. kernel_body.h defines them.
#ifndef WK_KERNELS_H
#define WK_KERNELS_H

#include "base/simd/names.h"
#include "path/tracer.h"

/// Where there is no cut end to anti-alias.
#define WK_NO_END 1e20f

/// One recorded point. Rings of these are a power of two long, 16 at the least.
typedef struct wk_sample {
    wake_vec3 position;
    uint32_t tick;
} wk_sample;

/// A run of a ring, newest first.
typedef struct wk_ring_run {
    const wk_sample *samples;
    const float *distances; ///< running totals; their signs are not the stroker's business
    uint32_t mask, first, count;
    uint32_t now;
} wk_ring_run;

/// Everything that decides a point's side, width, colour and texture coordinates.
typedef struct wk_shading {
    const wk_style *style;
    const wk_paint *paint;
    const wk_camera *camera;
    wake_vec3 eye; ///< a ribbon at p faces eye - p * perspective
    float perspective;
    bool pixel_widths;
    bool splits_tiles; ///< u must stay within the texture's rectangle
    float margin;      ///< pixels
    wk_course course;
    wk_channel u_channel;
    float u_scale, u_offset;
    float v_min, v_max;
    float cut_ends[2]; ///< the distance of each; -WK_NO_END and WK_NO_END where there is none
} wk_shading;

/// A box for each lane, which saves gathering the lanes for every ribbon.
typedef struct wk_lane_bounds {
    float min[3][WK_MAX_LANES], max[3][WK_MAX_LANES];
} wk_lane_bounds;

typedef struct wk_ribbon_target {
    wake_vertex *vertices;
    wake_vertex_detail *details; ///< or NULL
    bool stream;                 ///< write past the cache
    wk_lane_bounds *bounds;
} wk_ribbon_target;

typedef struct wk_kernels {
    /// Fills the basic channels.
    void (*gather)(wk_path *path, const wk_ring_run *run);

    /// The same for a path that needs nothing more: also clips the last segment to the
    /// path's lifetime, and seals it.
    void (*gather_sealed)(wk_path *path, const wk_ring_run *run);

    /// Gives the ends neighbours and the slack harmless values. The rest need a sealed path.
    void (*seal)(wk_path *path);

    /// Fits a centripetal Catmull-Rom spline: for each segment, its velocity at both ends, and
    /// how many chords keep within the tracer's tolerance of it, not yet rounded up.
    void (*fit_spline)(wk_path *path, const wk_tracer *tracer);

    /// Unit sides: at each point, or of the segment after it. False if any is zero,
    /// for want of a direction, or if sides at points are opposed.
    bool (*point_sides)(wk_path *path, const wk_shading *shading);
    bool (*segment_sides)(wk_path *path, const wk_shading *shading);

    /// Turns the sides of an open path's segments into mitres. False, with the
    /// sides spoilt, if any corner needs more than two vertices.
    bool (*miter)(wk_path *path, float half_width, float limit);

    /// Fills the half-width, colour, u and along channels of some points.
    void (*shade)(wk_path *path, const wk_shading *shading, uint32_t first, uint32_t count);

    /// Writes two vertices a point, and not a byte more.
    void (*ribbon)(const wk_path *path, const wk_shading *shading, const wk_ribbon_target *target);

    /// point_sides and ribbon in one, for a plain style, the basic channels and no margin or
    /// details. False as point_sides is. It prefetches a ring of the same size at `upcoming`.
    bool (*plain_ribbon)(const wk_path *path, const wk_shading *shading,
                         const wk_ribbon_target *target, const char *upcoming);

    /// Call it after streaming, before another thread reads.
    void (*fence)(void);
} wk_kernels;

/// The kernel must be available.
const wk_kernels *wk_kernels_for(wake_kernel kernel);

#endif
