// Cuts a mesh's GPU draws into batches: runs of strips that are all given the same room.
//
// Only the GPU knows how many points a strip has once it is refined. So each strip gets a fixed
// number of slots, one a point, and a fixed number of vertices. What it does not need is skipped.

#ifndef WAKEFX_GL_BATCHES_H
#define WAKEFX_GL_BATCHES_H

#include "device.h"

/// Slots are given out in runs of this many, as in slots.glsl.
enum { WKGL_RUN = 16 };

/// Bits of a batch's features, beside those of wake_gpu_feature. As in tables.glsl.
enum {
    WKGL_BLADES = 1 << 16,
    WKGL_RIBBONS = 1 << 17,
    WKGL_PATTERN = 1 << 18, ///< a texture, a material or a profile
    WKGL_REPEATS = 1 << 19,
    WKGL_ADDITIVE_BLADES = 1 << 20
};

typedef struct wkgl_batch {
    uint32_t first_strip, strip_count;
    uint32_t features;
    uint32_t runs_each;
    uint32_t vertices_each;
    uint32_t first_run; ///< set by wkgl_strips_prepare
} wkgl_batch;

typedef struct wkgl_batches {
    wk_heap_block items;
    uint32_t count;
} wkgl_batches;

static inline wkgl_batch *wkgl_batch_at(const wkgl_batches *batches, uint32_t index) {
    return (wkgl_batch *)batches->items.bytes + index;
}

/// Lists them in the order of the draws. None has more than `most_runs` in all.
wake_status wkgl_batches_list(wkgl_device *device, wkgl_batches *batches, const wake_mesh *mesh,
                              uint32_t most_runs);

#endif
