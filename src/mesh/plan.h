// The plan: what a style, a layout and a camera ask of each stage.
//
//   trace -> refine -> | shade -> expand -> pack |
//                      |   once for each pass    |
//
// A stage that a look does not need is left out, and no look has a pipeline of its own.
#ifndef WK_PLAN_H
#define WK_PLAN_H

#include "base/ticks.h"
#include "material/style.h"
#include "mesh/pack/layout.h"
#include "path/camera.h"
#include "path/path.h"

/// How a point becomes a row of vertices.
typedef enum wk_shape {
    WK_SHAPE_RIBBON, ///< across the line between its neighbours
    WK_SHAPE_JOINED, ///< a ribbon with mitred, bevelled or round corners
    WK_SHAPE_BLADE,
    WK_SHAPE_CROSS,
    WK_SHAPE_TUBE,
    WK_SHAPE_SPRITE
} wk_shape;

/// The optional steps, in the order in which they run.
enum {
    // Refine
    WK_STEP_STEADY = 1 << 0,    ///< keep a trembling blade from adding its light twice
    WK_STEP_THIN = 1 << 1,      ///< drop the points that level of detail does not need
    WK_STEP_KEYS = 1 << 2,      ///< add points where the width or the colour bends
    WK_STEP_TILES = 1 << 3,     ///< split the stroke wherever its texture repeats
    WK_STEP_NEAR_CLIP = 1 << 4, ///< behind the eye, a pixel has no size
    WK_STEP_DASHES = 1 << 5,
    // Expand
    WK_STEP_EXTEND = 1 << 6, ///< move ends out, for square caps and for the edge margin
    WK_STEP_NORMALS = 1 << 7,
    WK_STEP_CAPS = 1 << 8
};

/// A glow is a pass under the stroke, and a cross has a pass for each of its planes.
#define WK_MOST_PASSES 4

typedef struct wk_pass {
    const wk_paint *paint;
    bool is_glow;
    bool is_soft;      ///< it fades out toward its edges, and so needs no margin
    bool second_plane; ///< of a cross
    /// Edge vertices lie this many pixels, and this many units, outside the width.
    float fringe_pixels, fringe_units;
} wk_pass;

typedef struct wk_plan {
    const wk_style *style;
    wk_primitive primitive;
    const wk_layout *layout;
    const wk_camera *camera;
    wake_space space;
    int64_t tick;      ///< on the effect's clock
    float pixel_slope; ///< how fast a pixel grows with depth

    wk_shape shape;
    uint32_t steps;
    uint32_t pass_count;
    wk_pass passes[WK_MOST_PASSES];
    bool is_bare_ribbon; ///< one pass of two rails, with no step that adds a row or a channel

    wake_vec3 eye; ///< a ribbon at p faces eye - p * perspective
    float perspective;
    bool pixel_widths;
    bool on_screen; ///< ribbons spread in the screen's plane: pixel widths, in perspective
    bool textured;
    bool writes_material; ///< the stream of wake_vertex_material
    bool clamps_u;        ///< joins and caps must not take u out of its tile
    wake_cap cap;
    float u_scroll;
    wake_vec3 sprite_axes[2]; ///< toward a sprite's right and its bottom, before its attitude
    wake_vec3 particle_axes[2];
    float arc_tolerance; ///< pixels by which a chord of a round join or cap may miss its circle
    float widest_arc;    ///< radians
} wk_plan;

/// Starts the plans of a build.
void wk_plan_open(wk_plan *plan, const wk_layout *layout, const wk_camera *camera,
                  wake_space space);

/// The directions of a particle's right and of its bottom, before it is turned.
void wk_particle_axes(const wk_camera *camera, const wk_style *style, wake_space space,
                      wake_vec3 *axes);

void wk_plan_compile(wk_plan *plan, const wk_style *style, wk_primitive primitive);

static inline void wk_plan_set_time(wk_plan *plan, int64_t tick) {
    plan->tick = tick;
    plan->u_scroll = (float)wk_style_scroll(plan->style, wk_seconds(tick));
}

static inline wake_vec3 wk_facing_at(const wk_plan *plan, wake_vec3 p) {
    return wk_along(plan->eye, p, -plan->perspective);
}

/// The unit normal of the plane in which a ribbon's joins and caps at `p` are drawn.
static inline wake_vec3 wk_ribbon_plane(const wk_plan *plan, wake_vec3 p) {
    return plan->on_screen ? wk_scale(plan->camera->forward, -1) : wk_unit(wk_facing_at(plan, p));
}

/// A step from `p`, as it looks in that plane. Its part along the normal means nothing.
static inline wake_vec3 wk_as_seen(const wk_plan *plan, wake_vec3 p, wake_vec3 step) {
    if (!plan->on_screen) {
        return step;
    }
    const wake_vec3 to_eye = wk_facing_at(plan, wk_add(p, step)), forward = plan->camera->forward;
    return wk_confine(
        wk_along(step, to_eye, -wk_ratio(wk_dot(step, forward), wk_dot(to_eye, forward))));
}

#define WK_FINEST_ARC ((float)WK_PI / 32)

/// How many chords make `angle` radians of a circle look round. A chord of angle a misses the
/// circle by radius * a^2 / 8.
static inline uint32_t wk_arc_steps(const wk_plan *plan, float pixel, float radius, float angle) {
    const float step = sqrtf(wk_ratio(8 * plan->arc_tolerance * pixel, radius));
    return (uint32_t)(angle / wk_clamp(step, WK_FINEST_ARC, plan->widest_arc) - 0.001f) + 1;
}

#endif
