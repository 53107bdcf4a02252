// What a build asks of the GPU path.
#ifndef WK_GPU_H
#define WK_GPU_H

#include "material/gpu_features.h"
#include "sim/particles/particles.h"
#include "sim/trail/history.h"
#include "view/mesh.h"

/// The greatest ring that a wake_gpu_strip can address.
#define WK_GPU_RING_BITS 15

bool wk_gpu_can_draw_extended(const wake_mesh *mesh, const wake_world *world, wk_ref ref,
                              const wk_style *style);

bool wk_gpu_can_draw_particles(const wake_world *world, wk_ref ref, const wk_style *style);

/// The GPU takes particles in their own way, and trails and blades in another.
static inline bool wk_is_particles(wk_ref ref) {
    return ref.kind == WAKE_PARTICLES;
}

static inline bool wk_gpu_can_draw(const wake_mesh *mesh, const wake_world *world, wk_ref ref,
                                   const wk_style *style) {
    const wake_mesh_def *def = &mesh->layout.def;
    if (!def->gpu || !(WK_KIND(ref.kind) & WK_ANY_HISTORY)) {
        return def->gpu_extended && wk_is_particles(ref) &&
               def->previous_position.buffer == WAKE_UNUSED &&
               wk_gpu_can_draw_particles(world, ref, style);
    }
    const wk_history *history = wk_history_at(world, ref);
    if ((style->gpu_features & WK_CPU_ONLY) || (def->split_repeats && style->state.repeats) ||
        history->ring_bits > WK_GPU_RING_BITS) {
        return false;
    }
    if (!def->gpu_extended) {
        return !(history->flags & WK_RESHAPED) && !history->effect.clock &&
               !(style->gpu_features & ~(uint32_t)WAKE_GPU_TILES);
    }
    return (!(history->flags & (WK_RESHAPED | WK_BROKEN)) &&
            !(style->gpu_features & WAKE_GPU_PIXEL_WIDTHS)) ||
           wk_gpu_can_draw_extended(mesh, world, ref, style);
}

/// Eight bits to sort by. A GPU draw pads each strip to its longest, so rings of a size go
/// together.
static inline uint32_t wk_gpu_batch(const wake_world *world, wk_ref ref) {
    return wk_is_particles(ref) ? 255
                                : (uint32_t)ref.kind << 5 | wk_history_at(world, ref)->ring_bits;
}

/// What it counts against a vertex budget.
static inline uint32_t wk_gpu_vertices(const wake_world *world, wk_ref ref) {
    return wk_is_particles(ref) ? 4 * wk_emitter_at(world, ref)->count
                                : 2 * wk_history_at(world, ref)->count;
}

void wk_gpu_note_build(wake_mesh *mesh, const wake_world *world);

/// Lists a trail or a blade's strips, and adds them to the draws.
void wk_gpu_place_strips(wake_mesh *mesh, const wake_world *world, const wk_item *item);

/// The same for the runs of an effect of particles.
void wk_gpu_place_particles(wake_mesh *mesh, const wake_world *world, const wk_item *item);

#endif
