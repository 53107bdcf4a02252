// The joins and caps of tubes.
#include "mesh/steps.h"

#include <string.h>

// A corner, in the plane of its two legs.
typedef struct elbow {
    wake_vec3 bisector, inward, axis;
    float half_turn; // radians
    float side[2];   // the ring's side: its parts toward the inside and along the axis
    float stretch;   // of the ring's inner half onto the mitre; 0 if there is no room
} elbow;

static elbow measure_elbow(const wk_stroke *stroke, uint32_t i) {
    const wk_path *rows = stroke->rows;
    const wake_style_def *style = &stroke->plan->style->def;
    const wake_vec3 in = wk_path_vec(rows, WK_DIRECTION, (ptrdiff_t)i - 1),
                    out = wk_path_vec(rows, WK_DIRECTION, i);
    const wake_vec3 side = wk_unit(wk_path_vec(rows, WK_SIDE, i)), center = wk_path_point(rows, i);
    elbow e;
    e.inward = wk_unit(wk_sub(out, in));
    if (1 + wk_dot(in, out) > 1e-3f) {
        e.bisector = wk_unit(wk_add(in, out));
        e.axis = wk_cross(e.bisector, e.inward);
    } else { // straight back: about the axis that takes the frame of one leg to that of the other
        const wake_vec3 before = wk_path_vec(rows, WK_SIDE, i ? i - 1 : rows->count - 2);
        const wake_vec3 sum = wk_reject(wk_add(before, side), e.inward);
        e.axis = wk_length(sum) > 0.05f ? wk_unit(sum) : wk_unit(wk_cross(e.inward, side));
        e.bisector = wk_cross(e.inward, e.axis);
    }
    const float cosine = wk_max(wk_dot(out, e.bisector), 0), sine = wk_dot(out, e.inward);
    e.half_turn = atan2f(sine, cosine);
    e.side[0] = wk_dot(side, wk_along(wk_scale(e.inward, cosine), e.bisector, -sine));
    e.side[1] = wk_dot(side, e.axis);
    const float shorter = wk_min(wk_distance(center, wk_path_point(rows, (ptrdiff_t)i - 1)),
                                 wk_distance(center, wk_path_point(rows, i + 1)));
    const bool has_room = style->join != WAKE_JOIN_SMOOTH && cosine * style->miter_limit >= 1 &&
                          wk_outer_radius(stroke, i) * sine <= shorter * cosine;
    e.stretch = has_room ? 1 / cosine : 0;
    return e;
}

// The outer half of the ring turns about the corner, while its inner half stays on the mitre.
static void patch_ring(wk_workspace *work, uint32_t row, const elbow *e, float angle) {
    wk_patch *patch = wk_add_patch(work, row, WK_RING_SIDE, WK_RING_CHANNELS);
    if (!patch) {
        return;
    }
    const float cosine = cosf(angle), sine = sinf(angle);
    const wake_vec3 tangent = wk_along(wk_scale(e->bisector, cosine), e->inward, sine);
    const wake_vec3 inward = wk_along(wk_scale(e->inward, cosine), e->bisector, -sine);
    const wake_vec3 side = wk_unit_or(wk_along(wk_scale(inward, e->side[0]), e->axis, e->side[1]),
                                      e->axis),
                    other = wk_cross(tangent, side);
    const wake_vec3 bend =
        e->stretch > 0 ? wk_sub(wk_scale(e->inward, e->stretch), inward) : wk_zero();
    const wake_vec3 values[WK_RING_CHANNELS / 3] = {
        side, other, bend, {wk_dot(inward, side), wk_dot(inward, other), 0}, tangent};
    memcpy(patch->values, values, sizeof values);
}

bool wk_join_tube(wk_workspace *work, const wk_stroke *stroke, uint32_t flagged) {
    wk_path *rows = stroke->rows;
    wk_places *places = &work->tracer.places;
    const wake_join join = stroke->plan->style->def.join;
    wk_places_clear(places);
    work->patch_count = 0;
    for (uint32_t k = 0; k < flagged; k++) {
        const uint32_t i = wk_integers_of(rows, WK_FLAGGED)[k];
        const elbow e = measure_elbow(stroke, i);
        // A round corner is as fine as the tube's own sides.
        const uint32_t steps = join == WAKE_JOIN_BEVEL || join == WAKE_JOIN_MITER
                                   ? 1
                                   : (uint32_t)(e.half_turn / (float)WK_PI *
                                                (float)wk_max_u32(stroke->rails - 1, 12)) +
                                         1;
        wk_places_keep(places, rows, i + 1);
        // A loop's first corner only starts its leg, and its last fills the rest.
        for (uint32_t step = i ? 0 : steps; step <= steps; step++) {
            if (i && step) {
                wk_places_add(places, i, 0);
            }
            patch_ring(work, places->count - 1, &e,
                       e.half_turn * (2 * (float)step / (float)steps - 1));
        }
    }
    wk_places_keep(places, rows, rows->count);
    if (!wk_resample(&work->tracer, rows)) {
        return false;
    }
    for (wk_channel channel = WK_RING_BEND; channel <= WK_RING_OUTSIDE; channel++) {
        if (!wk_path_has(rows, channel)) {
            wk_fill_channel(&work->tracer, rows, channel, 0);
        }
    }
    wk_apply_patches(work, rows);
    return true;
}

// A lid is two rings that face along the tube, and a dome is rings that lean more and more.
static void add_tube_cap(wk_workspace *work, const wk_stroke *stroke, uint32_t row, wk_end end,
                         uint32_t steps) {
    wk_path *rows = stroke->rows;
    const bool domed = stroke->plan->cap == WAKE_CAP_ROUND;
    float *spread = wk_channel_of(rows, WK_RING_SPREAD) + rows->count,
          *lean = wk_channel_of(rows, WK_RING_LEAN) + rows->count;
    work->kernels->repeat_row(rows, row, steps + 1);
    for (uint32_t step = 0; step <= steps; step++) {
        const uint32_t ring = end == WK_HEAD ? steps - step : step;
        const double turn = 0.25 * step / steps;
        spread[ring] = step == 0 ? 1 : step == steps ? 0 : wk_cosine(turn);
        lean[ring] = (end == WK_HEAD ? -1.0f : 1.0f) * (!domed || step == steps ? 1
                                                        : step == 0             ? 0
                                                                                : wk_sine(turn));
    }
}

bool wk_cap_tube(wk_workspace *work, const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const uint32_t steps = stroke->plan->cap == WAKE_CAP_ROUND ? (stroke->rails - 1) / 4 + 2 : 1;
    wk_fill_channel(&work->tracer, rows, WK_RING_SPREAD, 1);
    wk_fill_channel(&work->tracer, rows, WK_RING_LEAN, 0);
    for (uint32_t index = 0, count = 2 * rows->piece_count; index < count; index++) {
        const wk_piece piece = wk_piece_at(rows, index / 2);
        const wk_end end = (wk_end)(index % 2);
        if (wk_needs_cap(rows, piece, end)) {
            if (!wk_tracer_fit(&work->tracer, rows, (uint64_t)rows->count + steps + 1)) {
                return false;
            }
            add_tube_cap(work, stroke, wk_end_row(piece, end), end, steps);
        }
    }
    return true;
}
