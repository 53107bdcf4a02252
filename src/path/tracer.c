// What happens to every path between its effect and its visitor.
#include "path/tracer.h"

#include "path/smooth.h"

static void add_pace(wk_path *path, const wake_style_def *style) {
    const float *distance = wk_channel_of(path, WK_DISTANCE), *age = wk_channel_of(path, WK_AGE);
    float *pace = wk_channel_of(path, WK_PACE);
    for (uint32_t i = 0; i < path->count; i++) {
        uint32_t newer = i ? i - 1 : 0, older = wk_min_u32(i + 1, path->count - 1);
        float speed = wk_ratio(distance[older] - distance[newer], age[older] - age[newer]);
        pace[i] =
            wk_saturate(wk_ratio(speed - style->speed_head, style->speed_tail - style->speed_head));
    }
    path->channels |= WK_BIT(WK_PACE);
}

static void number_segments(wk_path *path) {
    float *u = wk_channel_of(path, WK_U);
    for (uint32_t i = 0; i < path->count; i++) {
        u[i] = (float)i;
    }
    path->channels |= WK_BIT(WK_U);
}

void wk_trace_end(wk_tracer *tracer) {
    wk_path *path = &tracer->path;
    const wake_style_def *style = &tracer->style->def;
    if (path->count < 2) {
        return;
    }
    if (style->curve_by == WAKE_BY_SPEED && path->traits.has_history) {
        add_pace(path, style);
    }
    if (style->texture_mode == WAKE_TEXTURE_PER_SEGMENT) {
        number_segments(path);
    }
    if (tracer->smoothing > 0 && !wk_smooth(tracer)) {
        tracer->out_of_memory = true;
        return;
    }
    // Recorded distances are what pins a static texture, so those stay.
    if (!path->traits.has_history ||
        (path->traits.displaced && style->texture_mode != WAKE_TEXTURE_STATIC)) {
        wk_path_measure(path);
    }
    if (!tracer->ignores_limits) {
        wk_path_clip(path, WK_AGE, path->traits.lifetime);
        wk_path_clip(path, WK_DISTANCE, path->traits.max_length);
    }
    if (path->count >= 2) {
        tracer->visit(tracer, path);
    }
}

void wk_tracer_free(wk_tracer *tracer) {
    wk_buffer_free(&tracer->path.buffer, tracer->allocator);
    wk_buffer_free(&tracer->spare.buffer, tracer->allocator);

    wk_buffer_free(&tracer->work, tracer->allocator);
}
