// Mitred, bevelled and round corners that cover each place once.
#include "mesh/ribs.h"

// A turn this slight is mitred whatever the join, since no bevel or arc would show.
#define ALMOST_STRAIGHT 0.9995f

// A bend, or an end of the path. The points between two corners lie in a straight leg.
typedef struct corner {
    uint32_t point;
    uint32_t before, after; // the corners at the far ends of its legs
    wake_vec3 center;
    wake_vec3 in, out; // the sides of the legs
    float cosine;
    float slide;  // how far the inner edges' meeting lies back along each leg, in half-widths
    float inward; // 1 if the inside is the side of v_max, else -1
    float outer;
    bool mitred, edges_meet;
    wake_vec3 inner; // the arm to where they meet
} corner;

static bool is_straight(wake_vec3 in, wake_vec3 out) {
    return wk_distance_squared(in, out) < 4e-6f;
}

// Past the end of a loop it goes round; at the end of any other path it stays.
static uint32_t next_corner(const wk_path *path, uint32_t i, wk_end toward) {
    uint32_t end = wk_end_index(path, toward);
    i = i == end && path->traits.closed ? path->count - 1 - end : i;
    while (i != end) {
        i = toward == WK_HEAD ? i - 1 : i + 1;
        if (i != end &&
            !is_straight(wk_path_vec(path, WK_SIDE_X, i - 1), wk_path_vec(path, WK_SIDE_X, i))) {
            break;
        }
    }
    return i;
}

static wake_vec3 leg_to(const wk_ribs *ribs, const corner *c, uint32_t far_end) {
    return wk_ribs_flatten(ribs, c->center, wk_sub(wk_path_point(ribs->path, far_end), c->center));
}

static corner measure_corner(const wk_ribs *ribs, uint32_t i) {
    const wk_path *path = ribs->path;
    uint32_t last = path->count - 1;
    corner c = {i, next_corner(path, i, WK_HEAD), next_corner(path, i, WK_TAIL),
                wk_path_point(path, i)};
    c.in = wk_path_vec(path, WK_SIDE_X, i > 0 ? i - 1 : path->traits.closed ? last - 1 : 0);
    c.out = wk_path_vec(path, WK_SIDE_X, i < last ? i : path->traits.closed ? 0 : last - 1);
    c.cosine = wk_clamp(wk_dot(c.in, c.out), -1, 1);
    c.slide = wk_distance(c.in, c.out) / wk_max(wk_length(wk_add(c.in, c.out)), 1e-6f);
    c.inward = wk_dot(leg_to(ribs, &c, c.after), c.in) > 0 ? 1.0f : -1.0f;
    c.outer = wk_ribs_outer(ribs, i);
    return c;
}

// How much of the leg that it shares with this corner a neighbouring corner takes.
static float taken_by(const wk_ribs *ribs, uint32_t neighbor, const corner *c) {
    corner other = measure_corner(ribs, neighbor);
    return other.inward == c->inward ? other.slide * c->outer : 0;
}

// False if the inner edges would meet past the end of a leg.
static bool find_inner_arm(const wk_ribs *ribs, corner *c) {
    wake_vec3 back = leg_to(ribs, c, c->before);
    float behind = wk_length(back), ahead = wk_length(leg_to(ribs, c, c->after));
    float needed = c->slide * c->outer;
    if (c->cosine <= -0.99999f || needed > wk_min(behind, ahead)) {
        return false;
    }
    if (2 * needed > wk_min(behind, ahead) && (needed + taken_by(ribs, c->before, c) > behind ||
                                               needed + taken_by(ribs, c->after, c) > ahead)) {
        return false;
    }
    // Following the leg, in depth too, keeps even a very sharp corner's vertex beside the path.
    if (!wk_ribs_on_screen(ribs)) {
        back = wk_sub(wk_path_point(ribs->path, c->before), c->center);
    }
    c->inner = wk_along(wk_scale(c->in, c->inward), back, wk_ratio(c->slide, behind));
    return true;
}

static wake_vec3 miter_arm(const corner *c) {
    return wk_scale(wk_add(c->in, c->out), 1 / (1 + c->cosine));
}

static corner plan_corner(const wk_ribs *ribs, uint32_t i) {
    const wake_style_def *style = &ribs->stroker->shading.style->def;
    corner c = measure_corner(ribs, i);
    bool within_limit = (1 + c.cosine) * style->miter_limit * style->miter_limit >= 2 - 1e-5f;
    c.mitred = is_straight(c.in, c.out) ||
               (within_limit && (style->join == WAKE_JOIN_MITER || c.cosine > ALMOST_STRAIGHT));
    c.edges_meet = is_straight(c.in, c.out) || find_inner_arm(ribs, &c);
    if (c.mitred && c.edges_meet) {
        c.inner = wk_scale(miter_arm(&c), c.inward);
    }
    return c;
}

static void add_swung(wk_ribs *ribs, const corner *c, wake_vec3 outer, bool hinged) {
    if (c->inward > 0) {
        wk_ribs_add(ribs, outer, c->inner, hinged ? WK_HINGE_MAX : WK_HINGE_NONE);
    } else {
        wk_ribs_add(ribs, c->inner, outer, hinged ? WK_HINGE_MIN : WK_HINGE_NONE);
    }
}

// Fills the outside of a corner, by ribs that share their inner half.
static void swing_outer_arm(wk_ribs *ribs, const corner *c) {
    const wk_shading *shading = &ribs->stroker->shading;
    wake_vec3 from = wk_scale(c->in, -c->inward), to = wk_scale(c->out, -c->inward);
    add_swung(ribs, c, from, false);
    if (c->mitred) {
        add_swung(ribs, c, wk_scale(miter_arm(c), -c->inward), true);
    } else if (shading->style->def.join == WAKE_JOIN_ROUND) {
        wake_vec3 ahead = wk_unit(wk_cross(wk_ribs_plane(ribs, c->center), c->in));
        float angle = acosf(c->cosine);
        uint32_t steps = wk_arc_steps(shading, c->center, c->outer, angle);
        for (uint32_t step = 1; step < steps; step++) {
            float turn = angle * (float)step / (float)steps;
            add_swung(ribs, c, wk_along(wk_scale(from, cosf(turn)), ahead, sinf(turn)), true);
        }
    }
    add_swung(ribs, c, to, true);
}

// The first corner of a loop adds only its last rib; the loop's end fills the rest.
static void add_join(wk_ribs *ribs, const corner *c) {
    uint32_t i = c->point;
    // Where a tile ends on a corner the point comes twice, and the whole mitre is the second's.
    bool repeated = i > 0 && !is_straight(c->in, c->out) &&
                    wk_same(c->center, wk_path_point(ribs->path, i - 1));
    if (c->mitred && c->edges_meet && !repeated) {
        wk_ribs_add_straight(ribs, miter_arm(c));
    } else if (c->edges_meet && i == 0) {
        add_swung(ribs, c, wk_scale(c->out, -c->inward), false);
    } else if (c->edges_meet) {
        swing_outer_arm(ribs, c);
    } else { // the legs are too short to share a corner, so each keeps its own end
        if (i > 0) {
            wk_ribs_add_straight(ribs, c->in);
            ribs->open = false;
            swing_outer_arm(ribs, c);
            ribs->open = false;
        }
        if (i + 1 < ribs->path->count) {
            wk_ribs_add_straight(ribs, c->out);
        }
    }
}

// A point on a leg. Within a corner's reach its inner edge would lie under the other leg, so
// it goes to where the two edges meet.
static void add_leg_rib(wk_ribs *ribs, wake_vec3 side, const corner *ends) {
    wake_vec3 arms[2] = {wk_scale(side, -1), side};
    for (const corner *c = ends; c < ends + 2; c++) {
        if (c->edges_meet && !is_straight(c->in, c->out) && ribs->outer > 1e-3f * c->outer &&
            wk_length(wk_ribs_flatten(ribs, c->center, wk_sub(ribs->center, c->center))) <
                c->slide * c->outer) {
            wake_vec3 reach = wk_along(wk_sub(c->center, ribs->center), c->inner, c->outer);
            arms[c->inward > 0] = wk_scale(reach, wk_ratio(1, ribs->outer));
        }
    }
    wk_ribs_add(ribs, arms[0], arms[1], WK_HINGE_NONE);
}

void wk_stroke_joined(wk_stroker *stroker, const wk_path *path) {
    wk_ribs ribs;
    // A profile bends round a corner only if the corner has a vertex on the centre line.
    wk_ribs_begin(&ribs, stroker, path, stroker->shading.style->def.join != WAKE_JOIN_MITER);
    corner ends[2]; // of the current leg
    ends[WK_HEAD] = ends[WK_TAIL] = plan_corner(&ribs, 0);
    for (uint32_t i = 0; i < path->count; i++) {
        if (i > ends[WK_TAIL].point) {
            ends[WK_HEAD] = ends[WK_TAIL];
            ends[WK_TAIL] = plan_corner(&ribs, ends[WK_HEAD].after);
        }
        const corner *c = i == ends[WK_TAIL].point ? &ends[WK_TAIL] : NULL;
        wake_vec3 side = c ? wk_add(c->in, c->out) : wk_path_vec(path, WK_SIDE_X, i);
        if (!wk_ribs_visit(&ribs, i, side, WK_MOST_ARC_STEPS + 4)) {
            return;
        }
        if (c) {
            add_join(&ribs, c);
        } else {
            add_leg_rib(&ribs, side, ends);
        }
    }
    wk_ribs_cap(&ribs, WK_HEAD, wk_path_vec(path, WK_SIDE_X, 0));
    wk_ribs_cap(&ribs, WK_TAIL, wk_path_vec(path, WK_SIDE_X, path->count - 2));
}
