// What the scalar steps of the pipeline share: one thread's scratch, and its kernels.
#ifndef WK_WORKSPACE_H
#define WK_WORKSPACE_H

#include "mesh/kernels.h"
#include "path/tracer.h"

/// Values for consecutive channels of a row that resampling is yet to make.
typedef struct wk_patch {
    uint32_t row;
    wk_channel channel;
    uint32_t count;
    float values[WK_RING_CHANNELS];
} wk_patch;

typedef struct wk_workspace {
    wk_tracer tracer;
    const wk_mesh_kernels *kernels;
    bool past_limit; ///< stays set until the owner clears it
    wk_buffer patches;
    uint32_t patch_count;
} wk_workspace;

/// A patch whose values are the caller's to fill; NULL if memory ran out.
static inline wk_patch *wk_add_patch(wk_workspace *work, uint32_t row, wk_channel channel,
                                     uint32_t count) {
    if (!wk_buffer_fit(&work->patches, work->tracer.allocator, work->patch_count + 1,
                       sizeof(wk_patch))) {
        work->tracer.out_of_memory = true;
        return NULL;
    }
    wk_patch *patch = WK_ITEMS(wk_patch, work->patches) + work->patch_count++;
    patch->row = row;
    patch->channel = channel;
    patch->count = count;
    return patch;
}

static inline void wk_apply_patches(wk_workspace *work, wk_path *rows) {
    const wk_patch *patch = WK_ITEMS(wk_patch, work->patches);
    for (uint32_t left = work->patch_count; left; left--, patch++) {
        WK_ASSERT(patch->row < rows->count);
        float *to = wk_channel_of(rows, patch->channel) + patch->row;
        for (size_t k = 0, count = patch->count, stride = rows->stride; k < count; k++) {
            to[k * stride] = patch->values[k];
        }
    }
}

#endif
