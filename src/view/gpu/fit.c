// Whether `gpu_extended` can draw a trail or a blade, given that it can draw its style.
#include "view/gpu/gpu.h"
#include "view/order.h"

#include <assert.h>

// A style's members are listed in gpu_features.c. A trail's members either affect only recording or
// are sent in its rows. The exception is max_length.
static_assert(sizeof(wake_trail_def) == 128 && sizeof(wake_blade_def) == 192,
              "a new member must reach the GPU's rows, or keep its trail on the CPU");

// The GPU draws each strip on its own. But eddies are averaged across a gap, and the glow of one
// strip must not be painted over the stroke of another.
static bool strips_stand_alone(const wake_blade_def *def, const wk_style *style) {
    return def->turbulence == 0 &&
           (!(style->gpu_features & WAKE_GPU_GLOW) || style->def.blend == WAKE_BLEND_ADDITIVE);
}

// Behind the eye a pixel has no size, so such a trail has to be cut into pieces.
static bool may_cross_near_plane(const wake_mesh *mesh, const wake_world *world, wk_ref ref,
                                 const wk_style *style) {
    const wk_sphere sphere = wk_drawn_sphere(mesh, style, wk_history_extent(world, ref));
    return wk_plane_at(&mesh->camera.planes[0], sphere.center) < sphere.radius;
}

bool wk_gpu_can_draw_extended(const wake_mesh *mesh, const wake_world *world, wk_ref ref,
                              const wk_style *style) {
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    const uint32_t flags = wk_history_at(world, ref)->flags;
    if (((flags & WK_RESHAPED) && (cold->frame || cold->def.max_length > 0)) ||
        ((flags & WK_DRIFTS) && wk_layout_wants(&mesh->layout, WK_VALUE_PREVIOUS)) ||
        ((flags & WK_BROKEN) && !strips_stand_alone(&cold->def, style))) {
        return false;
    }
    return !(style->gpu_features & WAKE_GPU_PIXEL_WIDTHS) || ref.kind == WAKE_BLADE ||
           mesh->camera.perspective == 0 || !may_cross_near_plane(mesh, world, ref, style);
}
