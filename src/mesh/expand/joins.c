// Mitred, bevelled and round corners that cover each place once.
//
// A leg ends in a row from where the inner edges meet to its own outer edge. Between two such rows
// the inner arm drops to the centre line, and the outer arm swings round it.
#include "mesh/steps.h"

// The straight stretch on one side of a corner. It may hold many points.
typedef struct leg {
    uint32_t start, end; // points; the start is the corner, or the other end of a loop
    float length;        // as it is seen, and no further than the corner needs to know
    wake_vec3 span;      // to its end
} leg;

typedef struct corner {
    uint32_t point;
    wake_vec3 center;
    wake_vec3 in, out; // the sides of the legs
    leg legs[2];       // toward the head and toward the tail
    float cosine;
    float slide;  // how far the inner edges' meeting lies back along each leg, in half-widths
    float inward; // 1 if the inside is the side of v_max, else -1
    float outer;
    bool mitred, edges_meet;
    wake_vec3 inner; // the arm to where they meet
} corner;

typedef struct joiner {
    wk_workspace *work;
    const wk_stroke *stroke;
    const wk_path *path;
    bool row_is_taken; // the last place has its arms
} joiner;

static bool is_inside_leg(const wk_path *path, uint32_t i) {
    return i > 0 && i + 1 < path->count && !(wk_breaks_at(path, i) & 3) &&
           !(wk_dot(wk_path_vec(path, WK_SIDE, i - 1), wk_path_vec(path, WK_SIDE, i)) <
             WK_STRAIGHT);
}

static leg walk_leg(const wk_path *path, uint32_t point, wk_end toward, float enough) {
    const float *lengths = wk_channel_of(path, WK_SEEN_LENGTH);
    const uint32_t last = path->count - 1;
    leg l = {
        toward == WK_HEAD ? (point ? point : last) : (point < last ? point : 0), 0, 0, {0, 0, 0}};
    l.end = l.start;
    do {
        l.length += toward == WK_HEAD ? lengths[--l.end] : lengths[l.end++];
    } while (l.length <= enough && is_inside_leg(path, l.end));
    l.span = wk_sub(wk_path_point(path, l.end), wk_path_point(path, l.start));
    return l;
}

// tan(turn / 2)
static float slide_between(wake_vec3 in, wake_vec3 out) {
    const wake_vec3 sum = wk_add(in, out);
    return sqrtf(wk_distance_squared(in, out) / wk_max(wk_dot(sum, sum), 1e-12f));
}

// Whether a leg has room for this corner, and for the one at its other end if that turns alike.
static bool leg_has_room(const wk_path *path, const corner *c, const leg *l) {
    const float needed = c->slide * c->outer;
    if (2 * needed <= l->length || needed > l->length || (wk_breaks_at(path, l->end) & 3)) {
        return needed <= l->length;
    }
    const wake_vec3 in = wk_path_vec(path, WK_SIDE, (ptrdiff_t)l->end - 1),
                    out = wk_path_vec(path, WK_SIDE, l->end);
    return wk_dot(wk_cross(in, out), wk_cross(c->in, c->out)) <= 0 ||
           needed + slide_between(in, out) * c->outer <= l->length;
}

static wake_vec3 miter_arm(const corner *c) {
    return wk_scale(wk_add(c->in, c->out), 1 / (1 + c->cosine));
}

static void measure_corner(const joiner *j, uint32_t i, corner *c) {
    const wk_plan *plan = j->stroke->plan;
    const wake_style_def *style = &plan->style->def;
    c->point = i;
    c->center = wk_path_point(j->path, i);
    c->in = wk_path_vec(j->path, WK_SIDE, (ptrdiff_t)i - 1);
    c->out = wk_path_vec(j->path, WK_SIDE, i);
    c->cosine = wk_max(wk_dot(c->in, c->out), -1);
    c->slide = slide_between(c->in, c->out);
    c->outer = wk_outer_radius(j->stroke, i);
    c->legs[WK_HEAD] = walk_leg(j->path, i, WK_HEAD, 2 * c->slide * c->outer);
    c->legs[WK_TAIL] = walk_leg(j->path, i, WK_TAIL, 2 * c->slide * c->outer);
    c->inward =
        wk_dot(wk_as_seen(plan, c->center, c->legs[WK_TAIL].span), c->in) > 0 ? 1.0f : -1.0f;
    c->mitred = style->join == WAKE_JOIN_MITER &&
                (1 + c->cosine) * style->miter_limit * style->miter_limit >= 2 - 1e-5f;
    c->edges_meet = c->cosine > -0.99999f && leg_has_room(j->path, c, &c->legs[WK_HEAD]) &&
                    leg_has_room(j->path, c, &c->legs[WK_TAIL]);
    c->inner = wk_zero();
    if (c->edges_meet && c->mitred) {
        c->inner = wk_scale(miter_arm(c), c->inward);
    } else if (c->edges_meet) {
        // Following the leg, in depth too, keeps even a very sharp corner's vertex beside the path.
        const wake_vec3 back = wk_as_seen(plan, c->center, c->legs[WK_HEAD].span);
        c->inner = wk_along(
            wk_scale(c->in, c->inward), back,
            wk_ratio(c->slide, plan->on_screen ? wk_length(back) : c->legs[WK_HEAD].length));
    }
}

// `half` is 1 for the arm on the side of v_max, else -1.
static void patch_arm(const joiner *j, uint32_t row, float half, wake_vec3 arm, float sign,
                      float slide) {
    wk_patch *patch = wk_add_patch(j->work, row, half > 0 ? WK_ARM : WK_MIN_ARM, WK_ARM_CHANNELS);
    if (patch) {
        patch->values[0] = arm.x;
        patch->values[1] = arm.y;
        patch->values[2] = arm.z;
        patch->values[WK_SIGN - WK_ARM] = sign;
        patch->values[WK_SLIDE - WK_ARM] = slide;
    }
}

static uint32_t next_row(joiner *j, const corner *c) {
    wk_places *places = &j->work->tracer.places;
    if (j->row_is_taken) {
        wk_places_add(places, c->point, 0);
    }
    j->row_is_taken = true;
    return places->count - 1;
}

static void add_wedge_row(joiner *j, const corner *c, wake_vec3 outer) {
    const uint32_t row = next_row(j, c);
    patch_arm(j, row, c->inward, wk_zero(), 0, 0);
    patch_arm(j, row, -c->inward, outer, -c->inward, 0);
}

static void add_wedge(joiner *j, const corner *c) {
    const wk_plan *plan = j->stroke->plan;
    const wake_vec3 from = wk_scale(c->in, -c->inward);
    add_wedge_row(j, c, from);
    if (c->mitred) {
        add_wedge_row(j, c, wk_scale(miter_arm(c), -c->inward));
    } else if (plan->style->def.join == WAKE_JOIN_ROUND) {
        const float angle = acosf(c->cosine);
        const uint32_t steps =
            wk_arc_steps(plan, wk_channel_of(j->path, WK_PIXEL)[c->point], c->outer, angle);
        if (steps > 1) {
            const wake_vec3 ahead = wk_unit(wk_cross(wk_ribbon_plane(plan, c->center), c->in));
            const float by_cosine = cosf(angle / (float)steps),
                        by_sine = sinf(angle / (float)steps);
            float cosine = by_cosine, sine = by_sine;
            for (uint32_t step = 1; step < steps; step++) {
                add_wedge_row(j, c, wk_along(wk_scale(from, cosine), ahead, sine));
                const float next = cosine * by_cosine - sine * by_sine;
                sine = sine * by_cosine + cosine * by_sine;
                cosine = next;
            }
        }
    }
    add_wedge_row(j, c, wk_scale(c->out, -c->inward));
}

// Within a corner's reach, a point's inner edge would lie under the other leg. It goes to where the
// two edges meet. `stretch` is the leg's length along the path for each unit that is seen.
static void fold_leg_points(const joiner *j, const corner *c, wk_end toward, uint32_t row,
                            float stretch) {
    const leg *l = &c->legs[toward];
    const float *lengths = wk_channel_of(j->path, WK_SEEN_LENGTH);
    const wake_vec3 meeting = wk_along(c->center, c->inner, c->outer);
    float left = c->slide * c->outer;
    for (uint32_t i = l->start;;) {
        left -= toward == WK_HEAD ? lengths[--i] : lengths[i++];
        if (i == l->end || left <= 0) {
            return;
        }
        const float outer = wk_outer_radius(j->stroke, i);
        if (outer > 1e-3f * c->outer) {
            patch_arm(j, row + i - l->start, c->inward,
                      wk_scale(wk_sub(meeting, wk_path_point(j->path, i)), 1 / outer), c->inward,
                      left * stretch / outer);
        }
    }
}

static void end_leg(joiner *j, const corner *c, wk_end toward) {
    const uint32_t row = next_row(j, c);
    const leg *l = &c->legs[toward];
    const wake_vec3 side = toward == WK_HEAD ? c->in : c->out;
    if (!c->edges_meet) { // the legs are too short to share a corner, so each keeps its own end
        patch_arm(j, row, 1, side, 1, 0);
        patch_arm(j, row, -1, wk_scale(side, -1), -1, 0);
        return;
    }
    const float stretch =
        wk_ratio(wk_length(l->span), l->length) * (toward == WK_HEAD ? -1.0f : 1.0f);
    patch_arm(j, row, c->inward, c->inner, c->inward, c->slide * stretch);
    patch_arm(j, row, -c->inward, c->mitred ? wk_scale(c->inner, -1) : wk_scale(side, -c->inward),
              -c->inward, c->mitred ? -c->slide * stretch : 0);
    if (l->start == c->point) {
        fold_leg_points(j, c, toward, row, stretch);
    }
}

bool wk_join_corners(wk_workspace *work, const wk_stroke *stroke, uint32_t flagged) {
    wk_path *rows = stroke->rows;
    wk_places *places = &work->tracer.places;
    joiner j = {work, stroke, rows, false};
    wk_places_clear(places);
    work->patch_count = 0;
    for (uint32_t k = 0; k < flagged; k++) {
        corner c;
        measure_corner(&j, wk_integers_of(rows, WK_FLAGGED)[k], &c);
        wk_places_keep(places, rows, c.point + 1);
        j.row_is_taken = false;
        if (c.point > 0) { // a loop's first corner only starts its leg, and its last fills the rest
            end_leg(&j, &c, WK_HEAD);
            if (!c.mitred || !c.edges_meet) {
                add_wedge(&j, &c);
            }
        }
        end_leg(&j, &c, WK_TAIL);
    }
    wk_places_keep(places, rows, rows->count);
    if (!wk_resample(&work->tracer, rows)) {
        return false;
    }
    work->kernels->free_arms(rows);
    wk_apply_patches(work, rows);
    return true;
}
