// The rows of a renderer's tables, from the world's own records.
#ifndef WK_GPU_ROWS_H
#define WK_GPU_ROWS_H

#include "sim/trail/history.h"

/// Trails and blades share one table, so their rows alternate.
static inline uint32_t wk_gpu_row(wk_ref ref) {
    return 2 * ref.index + (ref.kind == WAKE_BLADE);
}

static inline wk_ref wk_gpu_row_ref(uint32_t row) {
    return wk_ref_to(row % 2 ? WAKE_BLADE : WAKE_TRAIL, row / 2);
}

/// The row of the sample at a block of the arena. Rings never overlap there, so nor do their rows.
static inline uint32_t wk_gpu_sample_row(wk_block block) {
    return (uint32_t)((uint64_t)block * WK_CACHE_LINE / WK_RING_BYTES_PER_SAMPLE);
}

wake_gpu_style wk_gpu_style_row(const wake_world *world, uint32_t index);
wake_gpu_style_extra wk_gpu_style_extra_row(const wake_world *world, uint32_t index);
wake_gpu_trail wk_gpu_trail_row(const wake_world *world, wk_ref ref);
wake_gpu_motion wk_gpu_motion_row(const wake_world *world, wk_ref ref);

#endif
