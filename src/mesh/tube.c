// Tubes: a ring of vertices at each point, with real normals.
#include "mesh/stroker.h"

#define MOST_SIDES 64

typedef struct tube {
    wk_stroker *stroker;
    const wk_path *path;
    uint32_t sides;
    float cosines[MOST_SIDES + 1], sines[MOST_SIDES + 1];
    bool open; // there is a last ring to join the next to

    // Of the current point.
    wk_full_vertex shared;
    wake_vec3 center, tangent, side;
    wake_vec3 bend; // in a mitred corner, the ring is longer by this vector's length along it
    float radius;
} tube;

static void visit_ring(tube *t, uint32_t i) {
    const wk_shading *shading = &t->stroker->shading;
    const wake_style_def *style = &shading->style->def;
    wk_vertex_at(&t->shared, t->path, shading, i);
    t->shared.detail.v_min = t->shared.detail.v_max = 0;
    t->center = wk_path_point(t->path, i);
    t->side = wk_path_vec(t->path, WK_SIDE_X, i);
    t->tangent = wk_unit_or(wk_path_tangent(t->path, i), wk_perpendicular(t->side));
    t->radius =
        t->shared.detail.half_width + shading->margin * wk_pixel_size(shading->camera, t->center);
    t->bend = wk_zero();
    if (style->join != WAKE_JOIN_SMOOTH &&
        (t->path->traits.closed || (i > 0 && i + 1 < t->path->count))) {
        wake_vec3 in = wk_unit_or(wk_sub(t->center, wk_path_neighbor(t->path, i, -1)), t->tangent);
        wake_vec3 out = wk_unit_or(wk_sub(wk_path_neighbor(t->path, i, 1), t->center), t->tangent);
        wake_vec3 bisector = wk_unit_or(wk_add(in, out), t->tangent);
        float stretch = 1 / wk_max(wk_dot(in, bisector), 1 / style->miter_limit);
        t->side = wk_unit_or(wk_reject(t->side, bisector), wk_perpendicular(bisector));
        t->tangent = bisector;
        t->bend = wk_scale(wk_unit(wk_sub(out, in)), wk_max(stretch - 1, 0));
    }
    t->shared.extra.tangent = t->tangent;
}

// `spread` scales the ring, and `lean` tips its normals along the tangent; `dome` moves it there
// too.
static void add_ring(tube *t, float spread, float lean, bool dome) {
    const wk_shading *shading = &t->stroker->shading;
    wk_geometry *geometry = &t->stroker->geometry;
    wake_vec3 other = wk_cross(t->tangent, t->side), bend_axis = wk_unit(t->bend);
    wake_vec3 center = wk_along(t->center, t->tangent, dome ? lean * t->radius : 0);
    uint32_t first = geometry->vertex_count, ring = t->sides + 1;
    for (uint32_t k = 0; k < ring; k++) {
        wk_full_vertex full = t->shared;
        wake_vec3 radial = wk_along(wk_scale(t->side, t->cosines[k]), other, t->sines[k]);
        wake_vec3 arm = wk_along(radial, t->bend, wk_dot(radial, bend_axis));
        wake_vec3 position = wk_along(center, arm, spread * t->radius);
        // In perspective each vertex is seen along a ray of its own.
        wake_vec3 to_eye = wk_unit(wk_toward_eye(shading->camera, position));
        wake_vec3 across = wk_unit_or(wk_cross(t->tangent, to_eye), t->side);
        wk_place_vertex(&full, position);
        full.vertex.v = wk_lerp(shading->v_min, shading->v_max, (float)k / (float)t->sides);
        full.extra.normal = wk_along(wk_scale(radial, sqrtf(1 - lean * lean)), t->tangent, lean);
        full.detail.across = spread * t->radius * wk_dot(radial, across);
        full.detail.facing = wk_dot(full.extra.normal, to_eye);
        wk_add_vertex(geometry, &full);
    }
    for (uint32_t k = first; t->open && k < first + t->sides; k++) {
        wk_add_quad(geometry, k - ring, k + 1 - ring, k, k + 1);
    }
    t->open = true;
}

// A butt end stays open; a square one has a lid, and a round one a dome.
static void add_tube_cap(tube *t, wk_end end, uint32_t steps) {
    wake_cap cap = t->stroker->shading.style->def.cap;
    float outward = end == WK_HEAD ? -1.0f : 1.0f;
    if (cap == WAKE_CAP_SQUARE) {
        t->open = false;
        add_ring(t, end == WK_HEAD ? 0.0f : 1.0f, outward, false);
        add_ring(t, end == WK_HEAD ? 1.0f : 0.0f, outward, false);
        t->open = false;
    }
    for (uint32_t step = 0; cap == WAKE_CAP_ROUND && step < steps; step++) {
        double turn = 0.25 * (end == WK_HEAD ? steps - step : step + 1) / steps;
        add_ring(t, wk_cosine(turn), outward * wk_saturate(wk_sine(turn)), true);
    }
}

void wk_stroke_tube(wk_stroker *stroker, const wk_path *path) {
    tube t;
    t.stroker = stroker;
    t.path = path;
    t.sides = (uint32_t)stroker->shading.style->def.sides;
    t.open = false;
    uint32_t cap_steps = t.sides / 4 + 2;
    uint64_t vertices = ((uint64_t)path->count + 2 * (uint64_t)cap_steps) * (t.sides + 1);
    if (!wk_stroker_fit(stroker, vertices, 6 * vertices)) {
        return;
    }
    for (uint32_t k = 0; k <= t.sides; k++) {
        t.cosines[k] = wk_cosine((double)(k % t.sides) / t.sides);
        t.sines[k] = wk_sine((double)(k % t.sides) / t.sides);
    }
    for (uint32_t i = 0; i < path->count; i++) {
        visit_ring(&t, i);
        if (i == 0 && !path->traits.closed) {
            add_tube_cap(&t, WK_HEAD, cap_steps);
        }
        add_ring(&t, 1, 0, false);
        if (i + 1 == path->count && !path->traits.closed) {
            add_tube_cap(&t, WK_TAIL, cap_steps);
        }
    }
}
