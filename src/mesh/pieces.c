// Cuts a path into the pieces that are drawn: its dashes, and what is before the near plane.
#include "mesh/stroker.h"

static bool take_slice(wk_stroker *stroker, wk_path *piece, const wk_path *path, wk_place head,
                       wk_place tail) {
    bool taken = wk_path_slice(piece, path, stroker->tracer.allocator, head, tail);
    stroker->tracer.out_of_memory |= !taken;
    return taken;
}

// A point's place in the dash pattern is origin + direction * its distance from the head.
typedef struct dash_ruler {
    double origin, direction, period;
    int32_t count;
} dash_ruler;

// A trail's dashes are measured from where it began, so that they stay where they were laid.
static dash_ruler ruler_for(const wk_stroker *stroker, const wk_path *path) {
    const wake_style_def *style = &stroker->shading.style->def;
    // An odd number of lengths swaps dashes and gaps each time round.
    dash_ruler ruler = {0, path->traits.has_history ? -1.0 : 1.0, 0,
                        style->dash_count * (1 + style->dash_count % 2)};
    for (int32_t i = 0; i < ruler.count; i++) {
        ruler.period += style->dash[i % style->dash_count];
    }
    double origin = path->traits.travelled + style->dash_offset - style->dash_speed * stroker->time;
    ruler.origin = wk_fraction(origin / ruler.period) * ruler.period;
    return ruler;
}

static void stroke_dash(wk_stroker *stroker, const wk_path *path, const dash_ruler *ruler,
                        double from, double to) {
    float a = (float)((from - ruler->origin) * ruler->direction),
          b = (float)((to - ruler->origin) * ruler->direction);
    if (take_slice(stroker, &stroker->dash, path, wk_path_locate(path, wk_min(a, b), WK_HEAD),
                   wk_path_locate(path, wk_max(a, b), WK_TAIL))) {
        wk_stroke_piece(stroker, &stroker->dash);
    }
}

static void stroke_dashes(wk_stroker *stroker, wk_path *path) {
    const wake_style_def *style = &stroker->shading.style->def;
    if (!style->dash_count) {
        wk_stroke_piece(stroker, path);
        return;
    }
    const float *distance = wk_channel_of(path, WK_DISTANCE);
    dash_ruler ruler = ruler_for(stroker, path);
    double head = ruler.origin + ruler.direction * distance[0];
    double tail = ruler.origin + ruler.direction * distance[path->count - 1];
    double low = fmin(head, tail), high = fmax(head, tail), first = floor(low / ruler.period);
    double periods = (high - low) / ruler.period;
    if (!(periods * ruler.count / 2 <= WAKE_MAX_PIECES)) {
        stroker->past_limit = true;
        wk_stroke_piece(stroker, path);
        return;
    }
    for (int32_t period = 0; period <= (int32_t)periods + 1 && !stroker->tracer.out_of_memory;
         period++) {
        double at = (first + period) * ruler.period;
        for (int32_t i = 0; i < ruler.count; i += 2) {
            double length = style->dash[i % style->dash_count];
            double from = fmax(at, low), to = fmin(at + length, high);
            // A dash of no length is a dot, if it has caps to make one.
            if (length > 0 ? to - from > 1e-5 * fmin(length, high - low)
                           : from <= to && style->cap != WAKE_CAP_BUTT) {
                stroke_dash(stroker, path, &ruler, from, to);
            }
            at += length + style->dash[(i + 1) % style->dash_count];
        }
    }
}

// Behind the eye a pixel has no size, so a width in pixels is only drawn before the near plane.
static void stroke_visible(wk_stroker *stroker, wk_path *path) {
    const wk_plane *front = &stroker->shading.camera->planes[0];
    float depth = wk_plane_at(front, wk_path_point(path, 0));
    wk_place head = {0, 0}, tail = {path->count - 2, 1};
    bool crossed = false;
    for (uint32_t i = 1; i < path->count; i++) {
        float next = wk_plane_at(front, wk_path_point(path, i));
        if ((depth >= 0) != (next >= 0)) {
            wk_place crossing = {i - 1, depth / (depth - next)};
            if (depth >= 0 && take_slice(stroker, &stroker->visible, path, head, crossing)) {
                stroke_dashes(stroker, &stroker->visible);
            }
            head = crossing;
            crossed = true;
        }
        depth = next;
    }
    if (depth >= 0 && (!crossed || take_slice(stroker, &stroker->visible, path, head, tail))) {
        stroke_dashes(stroker, crossed ? &stroker->visible : path);
    }
}

void wk_stroke_pieces(wk_stroker *stroker, wk_path *path) {
    if (stroker->shading.pixel_widths && stroker->shading.camera->perspective != 0) {
        stroke_visible(stroker, path);
    } else {
        stroke_dashes(stroker, path);
    }
}
