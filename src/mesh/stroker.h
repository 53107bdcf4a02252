// The one stroker: it turns the paths of every effect into triangles.
//
// A path is refined (refine.c), cut into pieces (pieces.c), given sides (sides.c)
// and then written by a kernel, or else rib by rib (ribs.c, joins.c) or ring by
// ring (tube.c).
#ifndef WK_STROKER_H
#define WK_STROKER_H

#include "mesh/geometry.h"
#include "mesh/kernels.h"

typedef struct wk_stroker {
    wk_tracer tracer; ///< first, so that a visitor finds its stroker
    double time;
    bool split_repeats;
    bool deferred;   ///< the effect is one ribbon, still in tracer.path, and nothing is staged
    bool past_limit; ///< stays set until the owner clears it
    wk_shading shading;
    wk_geometry geometry;
    wk_path visible, dash; ///< pieces
    wk_buffer places;
    wk_lane_bounds lane_bounds;
} wk_stroker;

/// Starts a build. The stroker is all zeros before its first.
void wk_stroker_open(wk_stroker *stroker, const wk_allocator *allocator, const wk_kernels *kernels,
                     const wk_camera *camera, const wake_mesh_def *layout, double time);
void wk_stroker_free(wk_stroker *stroker);

/// Of all that was stroked since it was opened. It may be empty.
wake_box wk_stroker_bounds(const wk_stroker *stroker);

static inline void wk_stroker_clear(wk_stroker *stroker) {
    stroker->geometry.vertex_count = stroker->geometry.index_count = 0;
    stroker->deferred = false;
}

/// Paths traced from now on are stroked in this way: the style's `stroke` or its `glow`.
void wk_stroker_use(wk_stroker *stroker, const wk_style *style, const wk_paint *paint);

/// Writes the vertices of a deferred ribbon.
static inline void wk_stroker_put_ribbon(wk_stroker *stroker, wake_vertex *vertices,
                                         wake_vertex_detail *details, bool stream) {
    wk_ribbon_target target = {vertices, details, stream, &stroker->lane_bounds};
    stroker->tracer.kernels->ribbon(&stroker->tracer.path, &stroker->shading, &target);
}

/// Or stages it, like any other geometry.
void wk_stage_ribbon(wk_stroker *stroker, wk_path *path);

/// The shortest way from a sealed path to its vertices, for what plain_ribbon can do.
void wk_stroke_plain(wk_stroker *stroker, wk_path *path, wake_vertex *vertices, bool stream,
                     const void *upcoming);

/// A flat picture: its top left corner, and the ways to its right and its bottom edge.
typedef struct wk_sprite {
    wake_vec3 corner, right, down;
    wake_rect rect;
    wake_rgba color;
    float age, along;
} wk_sprite;

void wk_stroke_sprite(wk_stroker *stroker, const wk_sprite *sprite);

// ---- Between the stroker's own files ----

/// Room for this much more geometry. On failure it notes that memory ran out.
bool wk_stroker_fit(wk_stroker *stroker, uint64_t vertices, uint64_t indices);

/// Adds a point wherever a curve or a gradient bends, and two where an atlas tile repeats.
bool wk_refine(wk_stroker *stroker, wk_path *path);

/// Strokes the parts of a path that are dashes and lie before the near plane.
void wk_stroke_pieces(wk_stroker *stroker, wk_path *path);
void wk_stroke_piece(wk_stroker *stroker, wk_path *path);

/// Gives sides to the first `count` points that lack one; with `align`, also turns
/// any that oppose the one before.
void wk_mend_sides(wk_path *path, const wk_shading *shading, uint32_t count, bool align);

/// Of an open path's segments: turns sides over where it runs on ahead but, seen end-on, looks
/// like a hairpin.
void wk_unfold_sides(wk_path *path);

/// Gives points that were added close together one side, so that their ribs do not cross.
void wk_weld_sides(wk_path *path);

/// Sides that follow the path without twisting, whatever the view.
void wk_transport_sides(wk_path *path, wake_vec3 up);

/// Of a shaded path: turns a blade's two edges into a centre line and its sides.
void wk_center_blade(wk_path *path, const wk_shading *shading);

/// These take a shaded path with sides: at points, or for wk_stroke_joined of segments.
void wk_stroke_smooth(wk_stroker *stroker, const wk_path *path);
void wk_stroke_joined(wk_stroker *stroker, const wk_path *path);
void wk_stroke_tube(wk_stroker *stroker, const wk_path *path);

/// The round caps of a ribbon that a kernel wrote. Its end points must be shaded.
void wk_cap_ribbon(wk_stroker *stroker, const wk_path *path);

static inline wake_vec3 wk_facing_at(const wk_shading *shading, wake_vec3 p) {
    return wk_along(shading->eye, p, -shading->perspective);
}

/// How many chords make `angle` radians of a circle look round.
static inline uint32_t wk_arc_steps(const wk_shading *shading, wake_vec3 center, float radius,
                                    float angle) {
    const float stray_pixels = 0.1f;
    float step = sqrtf(wk_ratio(8 * stray_pixels * wk_pixel_size(shading->camera, center), radius));
    return (uint32_t)ceilf(
        wk_max(angle / wk_clamp(step, (float)WK_PI / 32, (float)WK_PI / 8) - 0.001f, 1));
}

/// The parts of a vertex that are the same all the way across a shaded point.
void wk_vertex_at(wk_full_vertex *full, const wk_path *path, const wk_shading *shading, uint32_t i);

#endif
