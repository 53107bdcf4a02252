// Trace: takes an effect's points, and finishes the path that queries and meshes both start from.
#ifndef WK_TRACER_H
#define WK_TRACER_H

#include "material/style.h"
#include "path/kernels.h"

typedef struct wk_tracer {
    const wk_allocator *allocator;
    const wk_path_kernels *kernels;
    const wk_style *style;
    const wk_camera *camera; ///< NULL for a query
    bool keeps_dots;         ///< a query wants a path of no length too, if its caps are drawn
    float reach;             ///< if not 0, a query needs only this much from the head
    float smoothing;         ///< the style's, unless a query wants better
    bool as_recorded;   ///< with no drift, and whatever is past the lifetime or greatest length
    bool out_of_memory; ///< stays set until the owner clears it
    bool wants_motion;
    wake_transform back; ///< the storage for path.traits.back
    wk_path path, spare;
    wk_places places;
} wk_tracer;

/// The tracer is all zeros before it is first opened.
void wk_tracer_open(wk_tracer *tracer, const wk_allocator *allocator,
                    const wk_path_kernels *kernels, const wk_camera *camera);
void wk_tracer_free(wk_tracer *tracer);

/// Readies the tracer for an effect, which may then leave its path empty.
static inline void wk_tracer_use(wk_tracer *tracer, const wk_style *style) {
    tracer->style = style;
    tracer->smoothing = style->def.smoothing;
    tracer->as_recorded = false;
    tracer->path.count = tracer->path.piece_count = 0;
}

/// Makes room for `count` points in a path. On failure it sets `out_of_memory`.
static inline bool wk_tracer_fit(wk_tracer *tracer, wk_path *path, uint64_t count) {
    if (WK_UNLIKELY(!wk_path_fit(path, tracer->allocator, count))) {
        tracer->out_of_memory = true;
        return false;
    }
    return true;
}

/// Empties the tracer's path, and gives it plain traits, positions and room for `count` points.
/// NULL if memory ran out.
static inline wk_path *wk_trace_begin(wk_tracer *tracer, uint32_t count) {
    static const wk_traits plain = {
        false,     false, false, false, HUGE_VALF, HUGE_VALF, 1,    {1, 1, 1, 1}, {WK_ALONG, 1, 0},
        {0, 0, 0}, 0,     0,     0,     0,         NULL,      NULL, NULL,         NULL,
        0};
    wk_path *path = &tracer->path;
    path->count = path->piece_count = 0;
    path->channels = WK_BITS3(WK_X);
    path->traits = plain;
    return wk_tracer_fit(tracer, path, count) ? path : NULL;
}

static inline void wk_trace_point(wk_path *path, wake_vec3 point) {
    wk_path_set_vec(path, WK_X, path->count++, point);
}

/// Gives a path the channels for the motion of its points, if they are wanted.
static inline bool wk_trace_motion(const wk_tracer *tracer, wk_path *path) {
    path->channels |= tracer->wants_motion ? WK_BITS3(WK_MOTION) : 0;
    return tracer->wants_motion;
}

/// Smooths, measures, clips and links the pieces that were traced, and sets its `along`. Each is
/// left with two points or more. False if there is none.
bool wk_trace_finish(wk_tracer *tracer);

/// Replaces a path by its values at tracer->places, and links it. False if memory ran out.
bool wk_resample(wk_tracer *tracer, wk_path *path);

/// Fills a piece of one channel from the same piece of another.
static inline void wk_map_piece(const wk_tracer *tracer, wk_path *path, wk_piece piece,
                                wk_channel to, wk_channel from, wk_mapping mapping) {
    tracer->kernels->map(wk_channel_of(path, to) + piece.first,
                         wk_channel_of(path, from) + piece.first, piece.last + 1 - piece.first,
                         &mapping);
    path->channels |= WK_BIT(to);
}

/// Gives a path a channel that has one value all along.
static inline void wk_fill_channel(const wk_tracer *tracer, wk_path *path, wk_channel channel,
                                   float value) {
    tracer->kernels->fill(wk_channel_of(path, channel), path->count, value);
    path->channels |= WK_BIT(channel);
}

#endif
