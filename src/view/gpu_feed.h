// The reader's side of GPU trails: what a renderer has been sent so far.
#ifndef WK_GPU_FEED_H
#define WK_GPU_FEED_H

#include "base/memory.h"

typedef struct wk_gpu_feed {
    wk_buffer strips;
    uint32_t strip_count;
    wake_gpu_data data;
    const wake_world *world; ///< as last built
    uint64_t revision, restores;
    uint32_t sequence;
    wk_buffer trail_cursors, style_cursors;
    uint32_t known_trails, known_styles;
    wk_buffer styles, trails, samples, extras, looks, motions, eddies;
} wk_gpu_feed;

static inline void wk_gpu_free(wk_gpu_feed *feed, const wk_allocator *allocator) {
    wk_buffer *const buffers[] = {
        &feed->strips,  &feed->trail_cursors, &feed->style_cursors, &feed->styles,  &feed->trails,
        &feed->samples, &feed->extras,        &feed->looks,         &feed->motions, &feed->eddies};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is the pointers that are counted
    for (int32_t i = 0; i < WK_COUNT(buffers); i++) {
        wk_buffer_free(buffers[i], allocator);
    }
}

#endif
