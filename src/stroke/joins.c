// Mitred, bevelled and round corners that cover each place once.
#include "stroke/ribs.h"

// A turn this slight is mitred whatever the join, since no bevel or arc would show.
#define ALMOST_STRAIGHT 0.9995f

typedef struct corner {
    wake_vec3 in, out;  // the sides of the segments that meet
    wake_vec3 back, on; // from the corner to the far end of each
    float cosine;
    float slide; // how far the inner edges' meeting lies back along each, in half-widths
} corner;

static corner corner_at(const wk_path *path, uint32_t i) {
    uint32_t last = path->count - 1;
    uint32_t before = i > 0 ? i - 1 : path->traits.closed ? last - 1 : 0;
    uint32_t after = i < last ? i : path->traits.closed ? 0 : last - 1;
    corner c;
    c.in = wk_path_vec(path, WK_SIDE_X, before);
    c.out = wk_path_vec(path, WK_SIDE_X, after);
    c.back = wk_sub(wk_path_point(path, before), wk_path_point(path, before + 1));
    c.on = wk_sub(wk_path_point(path, after + 1), wk_path_point(path, after));
    c.cosine = wk_clamp(wk_dot(c.in, c.out), -1, 1);
    c.slide = wk_distance(c.in, c.out) / wk_max(wk_length(wk_add(c.in, c.out)), 1e-6f);
    return c;
}

// How much of the segment that it shares with this corner a neighbouring corner takes.
static float taken_by(const wk_path *path, uint32_t neighbor, const corner *c, float half_width) {
    corner other = corner_at(path, neighbor);
    bool same_side = (wk_dot(other.on, other.in) > 0) == (wk_dot(c->on, c->in) > 0);
    return same_side ? other.slide * half_width : 0;
}

// The arm to where the inner edges meet, on the side of v_max; false if that is past a segment's
// end.
static bool find_inner_arm(const wk_ribs *ribs, uint32_t i, const corner *c, float inward,
                           wake_vec3 *arm) {
    const wk_path *path = ribs->path;
    const wk_shading *shading = &ribs->stroker->shading;
    wake_vec3 facing = wk_unit(wk_facing_at(shading, ribs->center));
    float behind = wk_length(wk_reject(c->back, facing)),
          ahead = wk_length(wk_reject(c->on, facing));
    float needed = c->slide * ribs->outer;
    uint32_t last = path->count - 1;
    if (c->cosine <= -0.99999f || needed > wk_min(behind, ahead)) {
        return false;
    }
    if (2 * needed > wk_min(behind, ahead) &&
        (needed + taken_by(path, i > 0 ? i - 1 : last - 1, c, ribs->outer) > behind ||
         needed + taken_by(path, i < last ? i + 1 : 1, c, ribs->outer) > ahead)) {
        return false;
    }
    // Following the segment, in depth too, keeps even a very sharp corner's vertex beside the path.
    *arm = wk_along(wk_scale(c->in, inward), c->back, wk_ratio(c->slide, behind));
    return true;
}

static void add_swung(wk_ribs *ribs, float inward, wake_vec3 inner, wake_vec3 outer, bool hinged) {
    if (inward > 0) {
        wk_ribs_add(ribs, outer, inner, hinged ? WK_HINGE_MAX : WK_HINGE_NONE);
    } else {
        wk_ribs_add(ribs, inner, outer, hinged ? WK_HINGE_MIN : WK_HINGE_NONE);
    }
}

// Fills the outside of a corner, by ribs that share their inner half.
static void swing_outer_arm(wk_ribs *ribs, const corner *c, float inward, wake_vec3 inner,
                            bool mitred) {
    const wk_shading *shading = &ribs->stroker->shading;
    wake_vec3 from = wk_scale(c->in, -inward), to = wk_scale(c->out, -inward);
    add_swung(ribs, inward, inner, from, false);
    if (mitred) {
        add_swung(ribs, inward, inner, wk_scale(wk_add(from, to), 1 / (1 + c->cosine)), true);
    } else if (shading->style->def.join == WAKE_JOIN_ROUND) {
        wake_vec3 ahead = wk_unit(wk_cross(wk_unit(wk_facing_at(shading, ribs->center)), c->in));
        float angle = acosf(c->cosine);
        uint32_t steps = wk_arc_steps(shading, ribs->center, ribs->outer, angle);
        for (uint32_t step = 1; step < steps; step++) {
            float turn = angle * (float)step / (float)steps;
            add_swung(ribs, inward, inner, wk_along(wk_scale(from, cosf(turn)), ahead, sinf(turn)),
                      true);
        }
    }
    add_swung(ribs, inward, inner, to, true);
}

// The first corner of a loop adds only its last rib; the loop's end fills the rest.
static void add_join(wk_ribs *ribs, uint32_t i, const corner *c) {
    const wake_style_def *style = &ribs->stroker->shading.style->def;
    float inward = wk_dot(c->on, c->in) > 0 ? 1.0f : -1.0f;
    bool within_limit = (1 + c->cosine) * style->miter_limit * style->miter_limit >= 2 - 1e-5f;
    bool mitred = within_limit && (style->join == WAKE_JOIN_MITER || c->cosine > ALMOST_STRAIGHT);
    wake_vec3 inner = wk_zero();
    bool edges_meet = c->slide < 1e-3f || find_inner_arm(ribs, i, c, inward, &inner);
    if (c->slide < 1e-3f || (mitred && edges_meet)) {
        wk_ribs_add_straight(ribs, wk_scale(wk_add(c->in, c->out), 1 / (1 + c->cosine)));
    } else if (edges_meet && i == 0) {
        add_swung(ribs, inward, inner, wk_scale(c->out, -inward), false);
    } else if (edges_meet) {
        swing_outer_arm(ribs, c, inward, inner, false);
    } else { // the segments are too short to share a corner, so each keeps its own end
        if (i > 0) {
            wk_ribs_add_straight(ribs, c->in);
            ribs->open = false;
            swing_outer_arm(ribs, c, inward, wk_zero(), mitred);
            ribs->open = false;
        }
        if (i + 1 < ribs->path->count) {
            wk_ribs_add_straight(ribs, c->out);
        }
    }
}

void wk_stroke_joined(wk_stroker *stroker, const wk_path *path) {
    wk_ribs ribs;
    // A profile bends round a corner only if the corner has a vertex on the centre line.
    wk_ribs_begin(&ribs, stroker, path, stroker->shading.style->def.join != WAKE_JOIN_MITER);
    for (uint32_t i = 0; i < path->count; i++) {
        corner c = corner_at(path, i);
        if (!wk_ribs_visit(&ribs, i, wk_add(c.in, c.out), WK_MOST_ARC_STEPS + 4)) {
            return;
        }
        add_join(&ribs, i, &c);
    }
    wk_ribs_cap(&ribs, WK_HEAD, wk_path_vec(path, WK_SIDE_X, 0));
    wk_ribs_cap(&ribs, WK_TAIL, wk_path_vec(path, WK_SIDE_X, path->count - 2));
}
