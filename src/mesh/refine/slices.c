// Cuts a path into the pieces that are drawn: its dashes, and what is before the near plane.
#include "mesh/steps.h"

// Walks along one piece of a path, and lists slices of it in order.
typedef struct slicer {
    wk_places *places;
    const float *distance;
    uint32_t segment, last;
    float shortest; // a segment shorter than this would have no reliable direction
} slicer;

static slicer slicer_for(wk_workspace *work, const wk_path *path, wk_piece piece) {
    const wake_vec3 head = wk_path_point(path, piece.first);
    const float size = fabsf(head.x) + fabsf(head.y) + fabsf(head.z) + wk_piece_length(path, piece);
    slicer s = {&work->tracer.places, wk_channel_of(path, WK_DISTANCE), piece.first, piece.last,
                2e-5f * size};
    return s;
}

// Moves to the last segment that starts at or before `distance`.
WK_INLINE void advance_to(slicer *s, float distance) {
    uint32_t segment = s->segment, passed;
    do { // counted with no branch, since a dash's few points are hard to predict
        const float *ahead = s->distance + segment + 1;
        const int32_t left = (int32_t)(s->last - segment - 1);
        passed = 0;
        WK_KEEP_LOOP
        for (int32_t k = 0; k < 8; k++) {
            passed += (uint32_t)((ahead[k] <= distance) & (k < left));
        }
        segment += passed;
    } while (passed == 8);
    s->segment = segment;
}

static float share_at(const slicer *s, float distance) {
    const float *ends = s->distance + s->segment;
    return wk_saturate(wk_ratio(distance - ends[0], ends[1] - ends[0]));
}

// A slice of no length becomes the shortest that has a direction, which its caps need.
WK_INLINE void add_slice(slicer *s, float from, float to) {
    from = wk_min(from, s->distance[s->last] - s->shortest);
    to = wk_max(to, from + s->shortest);
    advance_to(s, from + s->shortest / 2);
    wk_places_begin_piece(s->places);
    wk_places_add(s->places, s->segment, share_at(s, from));
    const uint32_t first = s->segment;
    advance_to(s, to - s->shortest / 2);
    wk_places_add_points(s->places, first + 1, s->segment + 1);
    wk_places_add(s->places, s->segment, share_at(s, to));
}

// A closed path stays closed only if slices reach its seam from both sides.
static bool take_slices(wk_workspace *work, wk_path *path) {
    const wk_places *places = &work->tracer.places;
    work->tracer.out_of_memory |= places->out_of_memory;
    if (!places->count) {
        return false;
    }
    const uint32_t last = places->count - 1;
    path->traits.closed &= places->segments[0] == 0 && places->shares[0] == 0 &&
                           places->segments[last] == path->count - 2 && places->shares[last] == 1;
    path->traits.side = wk_zero();
    return wk_resample(&work->tracer, path);
}

bool wk_clip_to_near_plane(wk_workspace *work, const wk_plan *plan, wk_path *path) {
    const wk_plane *front = &plan->camera->planes[0];
    if (!work->kernels->crosses_plane(path, front)) {
        return true;
    }
    wk_places_clear(&work->tracer.places);
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        slicer s = slicer_for(work, path, piece);
        float depth = wk_plane_at(front, wk_path_point(path, piece.first)),
              from = s.distance[piece.first];
        for (uint32_t i = piece.first; i < piece.last; i++) {
            const float next = wk_plane_at(front, wk_path_point(path, i + 1));
            if ((depth >= 0) != (next >= 0)) {
                const float crossing =
                    wk_lerp(s.distance[i], s.distance[i + 1], depth / (depth - next));
                if (depth >= 0) {
                    add_slice(&s, from, crossing);
                }
                from = crossing;
            }
            depth = next;
        }
        if (depth >= 0) {
            add_slice(&s, from, s.distance[piece.last]);
        }
    }
    return take_slices(work, path);
}

// One period of a dash pattern, from head to tail.
typedef struct dash_pattern {
    double starts[WAKE_MAX_KEYS], lengths[WAKE_MAX_KEYS], period;
    int32_t count;
    double phase; // how far into it the head is
} dash_pattern;

// A trail's dashes are measured from where it began, so that they stay where they were laid.
static dash_pattern pattern_for(const wk_plan *plan, const wk_traits *traits) {
    const wake_style_def *style = &plan->style->def;
    const int32_t given = style->dash_count;
    // An odd number of lengths swaps dashes and gaps each time round.
    dash_pattern pattern = {{0}, {0}, 0, given % 2 ? given : given / 2, 0};
    for (int32_t k = 0; k < pattern.count; k++) {
        const int32_t dash = 2 * (traits->has_history ? pattern.count - 1 - k : k);
        const double length = style->dash[dash % given], gap = style->dash[(dash + 1) % given];
        pattern.starts[k] = pattern.period + (traits->has_history ? gap : 0);
        pattern.lengths[k] = length;
        pattern.period += length + gap;
    }
    const double origin =
        traits->travelled + style->dash_offset - style->dash_speed * wk_seconds(plan->tick);
    pattern.phase =
        wk_fraction((traits->has_history ? -origin : origin) / pattern.period) * pattern.period;
    return pattern;
}

static void add_dashes(slicer *s, const dash_pattern *pattern, double origin, bool has_caps) {
    const double low = s->distance[s->segment], high = s->distance[s->last];
    // From the period before, whose last dot may lie on the head.
    const double first = floor((low - origin) / pattern->period) - 1;
    const int32_t periods = (int32_t)((high - low) / pattern->period) + 3;
    s->shortest = (float)fmin(s->shortest, pattern->period / 100);
    for (int32_t period = 0; period < periods; period++) {
        const double at = origin + (first + period) * pattern->period;
        for (int32_t k = 0; k < pattern->count; k++) {
            const double start = at + pattern->starts[k], length = pattern->lengths[k];
            const double from = start > low ? start : low,
                         to = start + length < high ? start + length : high;
            // A dash of no length is a dot, if it has caps to make one.
            if (length > 0 ? to - from > 1e-5 * (length < high - low ? length : high - low) ||
                                 (has_caps && low == high && from <= to)
                           : has_caps && from <= to) {
                add_slice(s, (float)from, (float)to);
            }
        }
    }
}

bool wk_cut_dashes(wk_workspace *work, const wk_plan *plan, wk_path *path) {
    const dash_pattern pattern = pattern_for(plan, &path->traits);
    const float *distance = wk_channel_of(path, WK_DISTANCE);
    if (!((distance[path->count - 1] - distance[0]) / pattern.period * pattern.count <=
          WAKE_MAX_PIECES)) {
        work->past_limit = true;
        return true;
    }
    wk_places_clear(&work->tracer.places);
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        slicer s = slicer_for(work, path, piece);
        const double head =
            path->traits.has_history || !wk_path_has(path, WK_PIECE_DISTANCE)
                ? 0
                : distance[piece.first] - wk_channel_of(path, WK_PIECE_DISTANCE)[piece.first];
        add_dashes(&s, &pattern, head - pattern.phase, plan->style->def.cap != WAKE_CAP_BUTT);
    }
    return take_slices(work, path);
}
