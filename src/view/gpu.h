// What a build asks of the GPU path.
#ifndef WK_GPU_H
#define WK_GPU_H

#include "sim/history.h"
#include "view/mesh.h"

/// The greatest ring that a wake_gpu_strip can address.
#define WK_GPU_RING_BITS 15

/// Trails and blades share one table, so their rows alternate.
static inline uint32_t wk_gpu_row(wk_ref ref) {
    return 2 * ref.index + (ref.kind == WAKE_BLADE);
}

static inline bool wk_gpu_can_draw(const wake_mesh *mesh, const wake_world *world, wk_ref ref,
                                   const wk_style *style) {
    const wake_mesh_def *def = &mesh->layout.def;
    if (!def->gpu || !(WK_KIND(ref.kind) & WK_ANY_HISTORY)) {
        return false;
    }
    const wk_history *history = wk_history_at(world, ref);
    return style->is_plain && !(def->split_repeats && style->state.repeats) &&
           wk_history_is_plain(history) && history->ring_bits <= WK_GPU_RING_BITS;
}

/// Eight bits to sort by. A GPU draw pads each strip to its longest, so rings of a size go
/// together.
static inline uint32_t wk_gpu_batch(const wake_world *world, wk_ref ref) {
    return (uint32_t)ref.kind << 5 | wk_history_at(world, ref)->ring_bits;
}

/// What it counts against a vertex budget.
static inline uint32_t wk_gpu_vertices(const wake_world *world, wk_ref ref) {
    return 2 * wk_history_at(world, ref)->count;
}

void wk_gpu_note_build(wake_mesh *mesh, const wake_world *world);

/// Lists a trail or a blade's strips, and adds them to the draws.
void wk_gpu_place_strips(wake_mesh *mesh, const wake_world *world, const wk_item *item);

#endif
