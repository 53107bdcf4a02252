// Centripetal Catmull-Rom splines for centre lines, and arcs for blades.
#include "path/smooth.h"

#include "mesh/kernels.h"

#define MOST_STEPS 64

typedef struct bezier {
    wake_vec3 p[4];
} bezier;

// Four points around a segment, and the parameter's span between each two. An
// outer span of 0 means that the curve ends, or has a corner, on that side.
typedef struct stretch {
    wake_vec3 p[4];
    float span[3];
} stretch;

typedef struct arc {
    bezier base, reach, direction; // reach is tip - base
    float lengths[2];
    float pivot; // the place along the blade that moves least
} arc;

static wake_vec3 bezier_at(const bezier *curve, float t) {
    wake_vec3 a = wk_mix(curve->p[0], curve->p[1], t), b = wk_mix(curve->p[1], curve->p[2], t);
    wake_vec3 c = wk_mix(curve->p[2], curve->p[3], t);
    return wk_mix(wk_mix(a, b, t), wk_mix(b, c, t), t);
}

// Velocity at the middle of three points, in units of the `inner` span.
static wake_vec3 velocity_between(wake_vec3 outer_step, float outer, wake_vec3 inner_step,
                                  float inner) {
    float weight = inner / (outer + inner);
    return wk_along(wk_scale(inner_step, 1 - weight), outer_step, weight * inner / outer);
}

static bezier bezier_through(const stretch *s) {
    wake_vec3 chord = wk_sub(s->p[2], s->p[1]), start = chord, end = chord;
    bool before = s->span[0] > 0 && s->span[1] > 0, after = s->span[2] > 0 && s->span[1] > 0;
    if (before) {
        start = velocity_between(wk_sub(s->p[1], s->p[0]), s->span[0], chord, s->span[1]);
    }
    if (after) {
        end = velocity_between(wk_sub(s->p[3], s->p[2]), s->span[2], chord, s->span[1]);
    }
    // A free end goes on bending as the other end does, so that arcs stay round to the last.
    start = before ? start : wk_sub(wk_scale(chord, 2), end);
    end = after ? end : wk_sub(wk_scale(chord, 2), start);
    bezier curve = {
        {s->p[1], wk_along(s->p[1], start, 1.0f / 3), wk_along(s->p[2], end, -1.0f / 3), s->p[2]}};
    return curve;
}

static arc arc_through(const wk_pose *poses, const float *spans) {
    stretch base, reach, direction;
    for (int32_t i = 0; i < 4; i++) {
        base.p[i] = poses[i].base;
        reach.p[i] = wk_sub(poses[i].tip, poses[i].base);
        direction.p[i] = wk_unit(reach.p[i]);
    }
    for (int32_t i = 0; i < 3; i++) {
        base.span[i] = reach.span[i] = direction.span[i] = spans[i];
    }
    wake_vec3 turn = wk_sub(reach.p[2], reach.p[1]);
    float pivot = wk_ratio(-wk_dot(wk_sub(base.p[2], base.p[1]), turn), wk_dot(turn, turn));
    arc result = {bezier_through(&base),
                  bezier_through(&reach),
                  bezier_through(&direction),
                  {wk_length(reach.p[1]), wk_length(reach.p[2])},
                  wk_clamp(pivot, -2, 1)};
    return result;
}

// The pivot follows its spline and the blade turns about it, which is exact for a pure rotation.
static wk_pose arc_at(const arc *curve, float t) {
    wake_vec3 shrunk = bezier_at(&curve->reach, t);
    wake_vec3 direction =
        wk_unit_or(bezier_at(&curve->direction, t), wk_perpendicular(curve->direction.p[0]));
    wake_vec3 reach = wk_scale(direction, wk_lerp(curve->lengths[0], curve->lengths[1], t));
    wake_vec3 base = wk_along(bezier_at(&curve->base, t), wk_sub(shrunk, reach), curve->pivot);
    wk_pose pose = {wk_confine(base), wk_confine(wk_add(base, reach))};
    return pose;
}

wk_pose wk_pose_between(wk_pose from, wk_pose to, float share) {
    const wk_pose poses[4] = {from, from, to, to};
    const float spans[3] = {0, 1, 0};
    arc curve = arc_through(poses, spans);
    return arc_at(&curve, share);
}

static arc blade_curve(const wk_path *path, uint32_t segment) {
    const float *age = wk_channel_of(path, WK_AGE);
    const uint32_t around[4] = {segment - (segment > 0), segment, segment + 1,
                                wk_min_u32(segment + 2, path->count - 1)};
    wk_pose poses[4];
    float spans[3], moves[3];
    for (int32_t i = 0; i < 4; i++) {
        poses[i].base = wk_path_vec(path, WK_BASE_X, around[i]);
        poses[i].tip = wk_path_point(path, around[i]);
    }
    for (int32_t i = 0; i < 3; i++) {
        spans[i] = age[around[i + 1]] - age[around[i]];
        moves[i] = wk_distance(poses[i].tip, poses[i + 1].tip) +
                   wk_distance(poses[i].base, poses[i + 1].base);
    }
    // A neighbour at rest, or far faster, says nothing about this segment and would make it loop.
    for (int32_t i = 0; i < 3; i += 2) {
        if (moves[i] == 0 || moves[i] * spans[1] > 8 * moves[1] * spans[i]) {
            spans[i] = 0;
        }
    }
    return arc_through(poses, spans);
}

static float stray_from(wake_vec3 a, wake_vec3 b, wake_vec3 p) {
    return wk_distance(p, wk_mix(a, b, wk_nearest_share(a, b, p)));
}

// A bound on the stray of one chord. With n chords it is n^2 times less.
static float arc_stray(const arc *curve) {
    wk_pose start = arc_at(curve, 0), end = arc_at(curve, 1);
    float stray = 0;
    for (int32_t quarter = 1; quarter < 4; quarter++) {
        wk_pose pose = arc_at(curve, (float)quarter / 4);
        stray = wk_max(stray, wk_max(stray_from(start.tip, end.tip, pose.tip),
                                     stray_from(start.base, end.base, pose.base)));
    }
    return 2 * stray;
}

static void plan_arcs(const wk_tracer *tracer, wk_path *path) {
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        float tolerance = tracer->smoothing;
        if (tracer->camera) {
            float pixel = wk_min(wk_pixel_size(tracer->camera, wk_path_point(path, i)),
                                 wk_pixel_size(tracer->camera, wk_path_point(path, i + 1)));
            tolerance = wk_max(tolerance, tracer->camera->smoothing_pixels * pixel);
        }
        arc curve = blade_curve(path, i);
        wk_channel_of(path, WK_STEPS)[i] = sqrtf(arc_stray(&curve) / tolerance);
    }
}

static uint32_t round_steps_up(wk_path *path) {
    float *steps = wk_channel_of(path, WK_STEPS);
    uint32_t total = 0;
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        float wanted = wk_clamp(steps[i], 1, MOST_STEPS);
        int32_t whole = (int32_t)wanted + ((float)(int32_t)wanted < wanted);
        steps[i] = (float)whole;
        total += (uint32_t)whole;
    }
    return total;
}

// A channel is a cubic in each segment. With no velocities given, that is a straight line.
static void subdivide_channel(float *to, const wk_path *from, int32_t channel, const float *starts,
                              const float *ends) {
    const float *value = wk_channel_of(from, channel), *steps = wk_channel_of(from, WK_STEPS);
    const uint32_t segments = from->count - 1;
    for (uint32_t i = 0; i < segments; i++) {
        const float first = value[i], change = value[i + 1] - first, step = 1 / steps[i];
        const float lead = starts ? starts[i] - change : 0, lag = ends ? change - ends[i] : 0;
        *to++ = first;
        for (int32_t k = 1, count = (int32_t)steps[i]; k < count; k++) {
            float t = (float)k * step;
            *to++ = first + t * (change + (1 - t) * wk_lerp(lead, lag, t));
        }
    }
    *to = value[segments];
}

static void bend_into_arcs(wk_path *to, const wk_path *from) {
    const float *steps = wk_channel_of(from, WK_STEPS);
    for (uint32_t i = 0, first = 0; i + 1 < from->count; first += (uint32_t)steps[i++]) {
        if (steps[i] == 1) {
            continue;
        }
        arc curve = blade_curve(from, i);
        for (uint32_t k = 1; k < (uint32_t)steps[i]; k++) {
            wk_pose pose = arc_at(&curve, (float)k / steps[i]);
            wk_path_set_vec(to, WK_X, first + k, pose.tip);
            wk_path_set_vec(to, WK_BASE_X, first + k, pose.base);
        }
    }
}

bool wk_smooth(wk_tracer *tracer) {
    wk_path *from = &tracer->path, *to = &tracer->spare;
    const bool blade = from->traits.blade != NULL;
    if (blade) {
        plan_arcs(tracer, from);
    } else {
        tracer->kernels->seal(from);
        tracer->kernels->fit_spline(from, tracer);
    }
    const uint32_t count = round_steps_up(from) + 1;
    if (count == from->count) {
        return true;
    }
    if (!wk_path_like(to, from, tracer->allocator, count)) {
        return false;
    }
    for (int32_t channel = 0; from->channels >> channel; channel++) {
        bool curved = channel <= WK_Z && !blade;
        if (from->channels & WK_BIT(channel)) {
            subdivide_channel(wk_channel_of(to, channel), from, channel,
                              curved ? wk_channel_of(from, WK_START_VELOCITY + channel) : NULL,
                              curved ? wk_channel_of(from, WK_END_VELOCITY + channel) : NULL);
        }
    }
    to->count = count;
    if (blade) {
        bend_into_arcs(to, from);
    }
    wk_path smoothed = *to;
    *to = *from;
    *from = smoothed;
    // The two change places each time, so both get the room.
    to->count = 0;
    return wk_path_fit(to, tracer->allocator, count);
}
