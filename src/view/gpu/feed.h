// The GPU path's lists, and what a renderer has been sent so far.
#ifndef WK_GPU_FEED_H
#define WK_GPU_FEED_H

#include "base/memory.h"

typedef struct wk_gpu_feed {
    wk_buffer strips, strip_materials, runs, emitters;
    wk_buffer emitter_slots; ///< for each emitter, its index in the world
    uint32_t strip_count, strip_material_count, run_count, emitter_count;
    wake_gpu_data data;
    const wake_world *world; ///< as last built
    uint64_t revision, restores;
    uint32_t sequence;
    wk_buffer trail_cursors, style_cursors, emitter_cursors;
    uint32_t known_trails, known_styles, known_emitters;
    wk_buffer styles, trails, samples, extras, style_extras, motions, turbulences;
} wk_gpu_feed;

static inline void wk_gpu_empty(wk_gpu_feed *feed) {
    feed->strip_count = feed->strip_material_count = feed->run_count = feed->emitter_count = 0;
}

/// The next changes will be everything.
static inline void wk_gpu_forget(wk_gpu_feed *feed) {
    feed->known_trails = feed->known_styles = feed->known_emitters = 0;
}

static inline void wk_gpu_free(wk_gpu_feed *feed, const wk_allocator *allocator) {
    wk_buffer *const buffers[] = {
        &feed->strips,   &feed->trail_cursors, &feed->style_cursors,   &feed->styles,
        &feed->trails,   &feed->samples,       &feed->extras,          &feed->style_extras,
        &feed->motions,  &feed->turbulences,   &feed->strip_materials, &feed->runs,
        &feed->emitters, &feed->emitter_slots, &feed->emitter_cursors};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is the pointers that are counted
    for (int32_t i = 0; i < WK_COUNT(buffers); i++) {
        wk_buffer_free(buffers[i], allocator);
    }
}

#endif
