// Carries an effect's paths, one at a time, to whoever wants them: the stroker or a query.
#ifndef WK_TRACER_H
#define WK_TRACER_H

#include "material/style.h"
#include "path/camera.h"
#include "path/path.h"

typedef struct wk_tracer wk_tracer;

/// Gets a finished path of two points or more, and may change it.
typedef void wk_visit_fn(wk_tracer *tracer, wk_path *path);

struct wk_tracer {
    const wk_allocator *allocator;
    const struct wk_kernels *kernels;
    const wk_style *style;
    const wk_camera *camera; ///< or NULL
    float smoothing;         ///< the style's, unless a query wants better
    bool ignores_limits;     ///< keep what is past the lifetime and the greatest length
    bool out_of_memory;      ///< stays set until the owner clears it
    wk_visit_fn *visit;
    wk_path path, spare;

    wk_buffer work; ///< the effect's scratch
};

/// An empty path with room for `count` points, or NULL.
static inline wk_path *wk_trace_begin(wk_tracer *tracer, uint32_t count) {
    if (WK_UNLIKELY(!wk_path_begin(&tracer->path, tracer->allocator, count))) {
        tracer->out_of_memory = true;
        return NULL;
    }
    return &tracer->path;
}

/// Appends a point with no age, unless it repeats the last. Returns whether it did.
static inline bool wk_trace_point(wk_path *path, wake_vec3 point) {
    if (path->count && wk_same(point, wk_path_point(path, path->count - 1))) {
        return false;
    }
    wk_channel_of(path, WK_AGE)[path->count] = 0;
    wk_path_set_vec(path, WK_X, path->count++, point);
    return true;
}

/// Measures, smooths and clips the path, and hands it to the visitor.
void wk_trace_end(wk_tracer *tracer);

void wk_tracer_free(wk_tracer *tracer);

/// How a style's curves run along a path: the place is `channel` times `scale`, clamped.
typedef struct wk_course {
    wk_channel channel;
    float scale;
} wk_course;

static inline wk_course wk_course_of(const wk_path *path, const wk_style *style) {
    wk_course course = {WK_PACE, 1};
    if (style->def.curve_by == WAKE_BY_AGE && path->traits.has_history) {
        course.channel = WK_AGE;
        course.scale = 1 / path->traits.lifetime;
    } else if (!(path->channels & WK_BIT(WK_PACE))) {
        course.channel = WK_DISTANCE;
        course.scale = wk_ratio(1, wk_path_length(path));
    }
    return course;
}

#endif
