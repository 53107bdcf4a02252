// Adds points where a straight blend of width or colour would be wrong: at the keys of a curve or a
// gradient, and wherever two factors change at once, since their product is a parabola.
#include "mesh/steps.h"

// A key this near to a point, as a share of the segment, counts as on the point.
#define ON_A_POINT 1e-5f

#define MOST_BEND_STEPS 32

typedef struct bent_segment {
    uint32_t index;
    float along_change;
    float width_change, tint_change; // of the points' own factors
    float width_tolerance;
} bent_segment;

static float own_change(const wk_path *path, wk_channel channel, uint32_t i) {
    const float *values = wk_channel_of(path, channel) + i;
    return wk_path_has(path, channel)
               ? fabsf(values[1] - values[0]) / wk_max(wk_max(values[0], values[1]), 1)
               : 0;
}

static bent_segment measure_segment(const wk_plan *plan, const wk_path *path, uint32_t i) {
    bent_segment segment = {i, fabsf(wk_along_at(path, i + 1) - wk_along_at(path, i)),
                            own_change(path, WK_WIDTH, i), 0, WK_SHADE_TOLERANCE};
    for (wk_channel channel = WK_RED; channel <= WK_ALPHA; channel++) {
        segment.tint_change = wk_max(segment.tint_change, own_change(path, channel, i));
    }
    if (segment.width_change > 0 && !plan->pixel_widths &&
        !wk_path_has(path, WK_BASE)) { // a hairline's shape cannot show
        const float pixel = wk_min(wk_pixel_size(plan->camera, wk_path_point(path, i)),
                                   wk_pixel_size(plan->camera, wk_path_point(path, i + 1)));
        const float *widths = wk_channel_of(path, WK_WIDTH) + i;
        const float widest = plan->style->half_width * path->traits.width_scale *
                             wk_max(wk_max(widths[0], widths[1]), 1);
        segment.width_tolerance = wk_max(
            WK_SHADE_TOLERANCE, wk_ratio(0.1f * plan->camera->smoothing_pixels * pixel, widest));
    }
    return segment;
}

// Divides the part of a segment between two shares of it, which holds no key.
static void divide_evenly(wk_places *places, const bent_segment *segment, const wk_variation *v,
                          float from, float to) {
    const float change = segment->along_change, scale = change * (to - from) * (to - from) / 4;
    const float width_error =
        (v->width_bend * change + v->width_slope * segment->width_change) * scale;
    const float color_error =
        (v->color_bend * change + v->color_slope * segment->tint_change) * scale;
    if (width_error <= segment->width_tolerance && color_error <= WK_SHADE_TOLERANCE) {
        return;
    }
    const float excess =
        wk_max(width_error / segment->width_tolerance, color_error / WK_SHADE_TOLERANCE);
    const uint32_t steps = (uint32_t)wk_min(sqrtf(excess) + 1, MOST_BEND_STEPS);
    for (uint32_t k = 1; k < steps; k++) {
        wk_places_add(places, segment->index, wk_lerp(from, to, (float)k / (float)steps));
    }
}

static void divide_segment(wk_places *places, const wk_plan *plan, const wk_path *path,
                           uint32_t i) {
    const wk_style *style = plan->style;
    const bent_segment segment = measure_segment(plan, path, i);
    const float from = wk_along_at(path, i), to = wk_along_at(path, i + 1);
    int32_t below = 0; // keys at or below the present place
    for (int32_t k = 0; k < style->key_count; k++) {
        below += style->keys[k] <= from;
    }
    float done = 0;
    for (;;) { // by speed, the place can fall as well as rise
        const bool rises = below < style->key_count && style->keys[below] < to;
        if (!rises && !(below > 0 && style->keys[below - 1] > to)) {
            break;
        }
        const float share = (style->keys[rises ? below : below - 1] - from) / (to - from);
        divide_evenly(places, &segment, &style->variations[below], done, share);
        if (share > ON_A_POINT && share < 1 - ON_A_POINT) {
            wk_places_add(places, i, share);
        }
        done = share;
        below += rises ? 1 : -1;
    }
    divide_evenly(places, &segment, &style->variations[below], done, 1);
}

bool wk_insert_keys(wk_workspace *work, const wk_plan *plan, wk_path *path) {
    const uint32_t flagged = work->kernels->find_bends(plan, path),
                   *segments = wk_integers_of(path, WK_FLAGGED);
    wk_places *places = &work->tracer.places;
    if (!flagged) {
        return true;
    }
    wk_places_clear(places);
    for (uint32_t k = 0; k < flagged; k++) {
        wk_places_keep(places, path, segments[k] + 1);
        divide_segment(places, plan, path, segments[k]);
    }
    if (places->count == places->next_point && !places->out_of_memory) {
        return true;
    }
    wk_places_keep(places, path, path->count);
    return wk_resample(&work->tracer, path);
}
