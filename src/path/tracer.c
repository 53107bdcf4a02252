// What happens to every path between its effect and a query or a mesh.
#include "path/tracer.h"

void wk_tracer_open(wk_tracer *tracer, const wk_allocator *allocator,
                    const wk_path_kernels *kernels, const wk_camera *camera) {
    tracer->allocator = tracer->places.allocator = allocator;
    tracer->kernels = kernels;
    tracer->camera = camera;
    tracer->out_of_memory = false;
}

void wk_tracer_free(wk_tracer *tracer) {
    wk_buffer_free(&tracer->path.buffer, tracer->allocator);
    wk_buffer_free(&tracer->spare.buffer, tracer->allocator);
    wk_buffer_free(&tracer->places.buffer, tracer->allocator);
}

static bool resample_into_spare(wk_tracer *tracer, const wk_path *path) {
    tracer->out_of_memory |= tracer->places.out_of_memory;
    if (tracer->out_of_memory || !wk_tracer_fit(tracer, &tracer->spare, tracer->places.count)) {
        return false;
    }
    tracer->kernels->resample(&tracer->spare, path, &tracer->places);
    return true;
}

static bool swap_with_spare(wk_tracer *tracer, wk_path *path) {
    const wk_places *places = &tracer->places;
    wk_path *spare = &tracer->spare;
    float *const data = path->data;
    const size_t stride = path->stride;
    const wk_buffer buffer = path->buffer;
    path->data = spare->data;
    path->stride = spare->stride;
    path->buffer = spare->buffer;
    spare->data = data;
    spare->stride = stride;
    spare->buffer = buffer;

    uint32_t *starts = wk_integers_of(path, WK_STARTS);
    for (uint32_t piece = 1; piece < places->piece_count; piece++) {
        starts[piece] = places->starts[piece];
    }
    path->piece_count = places->piece_count;
    path->count = starts[path->piece_count] = places->count;
    wk_path_link(path);
    // The two buffers are swapped often, so both grow now. Then a steady frame allocates nothing.
    return wk_tracer_fit(tracer, spare, path->count);
}

bool wk_resample(wk_tracer *tracer, wk_path *path) {
    return resample_into_spare(tracer, path) && swap_with_spare(tracer, path);
}

static bool smooth_path(wk_tracer *tracer, wk_path *path) {
    const wk_style *style = tracer->style;
    const bool in_world = style->def.width_unit == WAKE_WIDTH_WORLD;
    wk_tolerance tolerance = {tracer->smoothing,
                              {{0, 0, 0}, 0},
                              in_world ? style->half_width * path->traits.width_scale : 0};
    if (tracer->camera) {
        tolerance.on_screen =
            wk_scale_plane(tracer->camera->pixel, tracer->camera->smoothing_pixels);
    }
    if (!tracer->kernels->fit_spline(path, &tolerance, &tracer->places)) {
        return true;
    }
    if (!resample_into_spare(tracer, path)) {
        return false;
    }
    tracer->kernels->bend(&tracer->spare, path, &tracer->places);
    return swap_with_spare(tracer, path);
}

static void find_along_by_speed(wk_path *path, const wake_style_def *style) {
    const float *distance = wk_channel_of(path, WK_DISTANCE), *age = wk_channel_of(path, WK_AGE);
    float *along = wk_channel_of(path, WK_ALONG);
    for (uint32_t i = 0; i < path->count; i++) {
        const uint32_t newer = i - !wk_is_break(path, i), older = i + !wk_is_break(path, i + 1);
        const float speed = wk_ratio(distance[older] - distance[newer], age[older] - age[newer]);
        along[i] =
            wk_saturate(wk_ratio(speed - style->speed_head, style->speed_tail - style->speed_head));
    }
    path->channels |= WK_BIT(WK_ALONG);
}

static void find_along(const wk_tracer *tracer, wk_path *path) {
    wk_source *along = &path->traits.along;
    if (tracer->style->def.curve_by == WAKE_BY_AGE && path->traits.has_history) {
        along->channel = WK_AGE;
        along->scale = 1 / path->traits.lifetime;
        return;
    }
    if (path->piece_count == 1) {
        along->channel = WK_DISTANCE;
        along->scale = wk_ratio(1, wk_max(wk_channel_of(path, WK_DISTANCE)[path->count - 1],
                                          path->traits.whole_length));
        return;
    }
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        const wk_mapping by_length = {wk_channel_of(path, WK_DISTANCE)[piece.first],
                                      wk_ratio(1, wk_piece_length(path, piece)), 0};
        wk_map_piece(tracer, path, piece, WK_ALONG, WK_DISTANCE, by_length);
    }
}

static void number_segments(wk_path *path) {
    float *u = wk_channel_of(path, WK_U);
    u[0] = 0;
    for (uint32_t i = 1; i < path->count; i++) {
        u[i] = wk_is_break(path, i) ? 0 : u[i - 1] + 1;
    }
    path->channels |= WK_BIT(WK_U);
}

// A path that never leaves one place is drawn as its caps alone, as in SVG.
static void drop_repeats(const wk_tracer *tracer, wk_path *path) {
    const bool may_be_dot = (tracer->camera || tracer->keeps_dots) &&
                            tracer->style->def.cap != WAKE_CAP_BUTT && path->piece_count == 1 &&
                            path->count >= 2;
    wk_path_compact(path, true);
    if (may_be_dot && !path->count) {
        path->count = 2;
        path->traits.closed = false;
        wk_path_end_piece(path);
    }
}

static bool has_lone_points(const wk_path *path) {
    bool found = false;
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        found |= piece.first == piece.last;
    }
    return found;
}

static bool relink(wk_path *path) {
    if (path->count) {
        wk_path_link(path);
    }
    return path->count != 0;
}

bool wk_trace_finish(wk_tracer *tracer) {
    wk_path *path = &tracer->path;
    const wk_traits *traits = &path->traits;
    const wake_style_def *style = &tracer->style->def;
    if (path->count < 2 || tracer->out_of_memory) {
        return false;
    }
    if (WK_UNLIKELY(path->piece_count > 1 && has_lone_points(path))) {
        wk_path_compact(path, false);
    }
    if (!relink(path)) {
        return false;
    }
    // In a trail or a blade, a repeated point marks a stop, and both of its ages are needed.
    if (!traits->has_history && WK_UNLIKELY(tracer->kernels->has_repeats(path))) {
        drop_repeats(tracer, path);
        if (!relink(path)) {
            return false;
        }
    }
    if (style->curve_by == WAKE_BY_SPEED && traits->has_history) {
        find_along_by_speed(path, style);
    }
    if (style->texture_mode == WAKE_TEXTURE_PER_SEGMENT) {
        number_segments(path);
    }
    if (tracer->smoothing > 0 && !smooth_path(tracer, path)) {
        return false;
    }
    // Recorded distances are what pins a static texture, so those stay.
    if (!traits->has_history || (traits->displaced && style->texture_mode != WAKE_TEXTURE_STATIC)) {
        tracer->kernels->measure(path);
        path->channels |= WK_BIT(WK_DISTANCE);
    }
    if (traits->has_history && !tracer->as_recorded) {
        const uint32_t count = path->count;
        wk_path_clip(path, WK_AGE, traits->lifetime);
        if (traits->max_length < HUGE_VALF) {
            wk_path_clip(path, WK_DISTANCE, traits->max_length);
        }
        if (path->count != count && !relink(path)) {
            return false;
        }
    }
    if (!wk_path_has(path, WK_ALONG)) {
        find_along(tracer, path);
    }
    return true;
}
