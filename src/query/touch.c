// Hit tests: a capsule against strokes, and against the surface that a blade sweeps.
#include "base/sized.h"
#include "query/collector.h"
#include "sim/clock.h"
#include "sim/trail/history.h"

// How closely a sweep follows a blade's arc, as a share of the blade's length.
#define SWEEP_TOLERANCE 0.001f
#define MOST_SWING_PIECES 64

typedef struct closest_point {
    float gap;   // between the capsule's axis and the nearest point
    float share; // of the way along the segment, or across the quad from its newer edge
    wake_vec3 point;
} closest_point;

static closest_point nearer(closest_point a, closest_point b) {
    return b.gap < a.gap ? b : a;
}

static closest_point closest_at(const wake_capsule *target, wake_vec3 point, float share) {
    closest_point result = {
        wk_distance(point,
                    wk_mix(target->a, target->b, wk_nearest_share(target->a, target->b, point))),
        share, point};
    return result;
}

static closest_point closest_on_segment(const wake_capsule *target, wake_vec3 from, wake_vec3 to) {
    // The nearest point of the two lines, then each end clamped against the other.
    wake_vec3 axis = wk_unit(wk_sub(target->b, target->a));
    float share =
        wk_nearest_share(wk_reject(from, axis), wk_reject(to, axis), wk_reject(target->a, axis));
    wake_vec3 on_axis = wk_mix(target->a, target->b,
                               wk_nearest_share(target->a, target->b, wk_mix(from, to, share)));
    share = wk_nearest_share(from, to, on_axis);
    return closest_at(target, wk_mix(from, to, share), share);
}

static bool triangle_holds(const wake_vec3 *corners, wake_vec3 normal, wake_vec3 p) {
    bool inside = !wk_is_zero(normal);
    for (int32_t i = 0; i < 3; i++) {
        inside &= wk_dot(wk_cross(wk_sub(corners[(i + 1) % 3], corners[i]), wk_sub(p, corners[i])),
                         normal) >= 0;
    }
    return inside;
}

static closest_point closest_on_triangle(const wake_capsule *target, const wake_vec3 *corners) {
    wake_vec3 normal = wk_unit(
        wk_cross(wk_unit(wk_sub(corners[1], corners[0])), wk_unit(wk_sub(corners[2], corners[0]))));
    float height_a = wk_dot(wk_sub(target->a, corners[0]), normal),
          height_b = wk_dot(wk_sub(target->b, corners[0]), normal);
    // The projection of either end on the plane, or where the axis passes through the plane.
    const wake_vec3 feet[3] = {
        wk_along(target->a, normal, -height_a), wk_along(target->b, normal, -height_b),
        wk_mix(target->a, target->b, wk_saturate(wk_ratio(height_a, height_a - height_b)))};
    closest_point best = {HUGE_VALF, 0, {0, 0, 0}};
    for (int32_t i = 0; i < 3; i++) {
        best = nearer(best, closest_on_segment(target, corners[i], corners[(i + 1) % 3]));
        if ((i < 2 || height_a * height_b < 0) && triangle_holds(corners, normal, feet[i])) {
            closest_point face = {i == 2 ? 0 : fabsf(i ? height_b : height_a), 0, feet[i]};
            best = nearer(best, face);
        }
    }
    return best;
}

static float distance_to_blade(wk_pose pose, wake_vec3 p) {
    return wk_distance(p, wk_mix(pose.base, pose.tip, wk_nearest_share(pose.base, pose.tip, p)));
}

static closest_point closest_on_quad(const wake_capsule *target, wk_pose newer, wk_pose older) {
    const wake_vec3 strip[4] = {newer.base, newer.tip, older.base, older.tip};
    closest_point best =
        nearer(closest_on_triangle(target, strip), closest_on_triangle(target, strip + 1));
    float from_newer = distance_to_blade(newer, best.point);
    best.share = wk_ratio(from_newer, from_newer + distance_to_blade(older, best.point));
    return best;
}

static wk_pose collected_pose(const wk_collector *collector, int32_t i) {
    wk_pose pose = {WK_ITEMS(wk_point_info, collector->infos)[i].base,
                    WK_ITEMS(wake_vec3, collector->points)[i]};
    return pose;
}

static wk_pose tapered_pose(const wk_collector *collector, int32_t i, wake_taper taper) {
    const wk_point_info *info = WK_ITEMS(wk_point_info, collector->infos) + i;
    float factor = wk_style_width_at(collector->tracer.style, info->along) * info->width_factor;
    wk_pose pose = collected_pose(collector, i);
    wake_vec3 anchor = wk_mix(pose.base, pose.tip, 0.5f * (float)taper);
    wk_pose tapered = {wk_mix(anchor, pose.base, factor), wk_mix(anchor, pose.tip, factor)};
    return tapered;
}

static wake_status check_capsule(wk_error *error, const wake_capsule *target) {
    WK_TRY(wk_check_vector(error, target->a, "the capsule's a"));
    WK_TRY(wk_check_vector(error, target->b, "the capsule's b"));
    if (!(target->radius >= 0 && target->radius <= WAKE_MAX_COORDINATE)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "the capsule's radius must be from 0 to 1e9, not %g", target->radius);
    }
    return WAKE_OK;
}

// How far a segment's stroke and the capsule's axis are apart, and where.
static float stroke_gap(const wk_collector *collector, int32_t path, int32_t i,
                        const wake_capsule *target, wake_path_point *where) {
    const wake_vec3 *points = WK_ITEMS(wake_vec3, collector->points) + i;
    const wk_point_info *infos = WK_ITEMS(wk_point_info, collector->infos) + i;
    const wake_style_def *style = &collector->tracer.style->def;
    // A wider place can be nearer than the nearest point of the centre line: an end, or a key.
    float shares[5 + WAKE_MAX_KEYS] = {closest_on_segment(target, points[0], points[1]).share, 0, 1,
                                       wk_nearest_share(points[0], points[1], target->a),
                                       wk_nearest_share(points[0], points[1], target->b)};
    int32_t count = infos[0].width_factor == infos[1].width_factor &&
                            style->width_head == style->width_tail && !style->width_curve_count
                        ? 1
                        : 5;
    for (int32_t k = 0; k < style->width_curve_count; k++) {
        shares[count] =
            wk_ratio(style->width_curve[k].at - infos[0].along, infos[1].along - infos[0].along);
        count += shares[count] > 0 && shares[count] < 1;
    }
    float least = HUGE_VALF;
    for (int32_t k = 0; k < count; k++) {
        wake_path_point point = wk_collected_at(collector, path, i, shares[k]);
        float gap = closest_at(target, point.position, shares[k]).gap - point.width / 2;
        if (gap < least) {
            least = gap;
            *where = point;
        }
    }
    return least;
}

wake_status wake_query_touch(wake_world *world, wake_effect effect, wake_capsule target,
                             wake_path_point *point) {
    wk_ref ref;
    WK_TRY(wk_collect_id(world, effect, &ref));
    WK_TRY(check_capsule(&world->error, &target));
    const wk_collector *collector = world->collector;
    wake_path_point found = wk_no_point(), where = found;
    float least = target.radius;
    for (int32_t path = 0, i = -1; wk_next_segment(collector, &path, &i);) {
        float gap;
        if (collector->is_blade) {
            wake_taper taper = wk_history_cold_at(world, ref)->def.taper;
            closest_point nearest = closest_on_quad(&target, tapered_pose(collector, i, taper),
                                                    tapered_pose(collector, i + 1, taper));
            where = wk_collected_at(collector, path, i, nearest.share);
            where.position = nearest.point;
            gap = nearest.gap;
        } else {
            gap = stroke_gap(collector, path, i, &target, &where);
        }
        if (gap < least || (gap == least && !found.found)) {
            least = gap;
            found = where;
        }
    }
    return wk_sized_write(&world->error, point, &found, sizeof found, "wake_path_point");
}

// Paths run from new to old, so the last touch found is the earliest.
static void sweep_collected(const wk_collector *collector, const wake_capsule *target, float oldest,
                            wake_path_point *found) {
    const wk_point_info *infos = WK_ITEMS(wk_point_info, collector->infos);
    for (int32_t path = 0, i = -1;
         wk_next_segment(collector, &path, &i) && infos[i].age <= oldest;) {
        float within = infos[i + 1].age > oldest
                           ? (oldest - infos[i].age) / (infos[i + 1].age - infos[i].age)
                           : 1;
        wk_pose newer = collected_pose(collector, i), older = collected_pose(collector, i + 1);
        older.base = wk_mix(newer.base, older.base, within);
        older.tip = wk_mix(newer.tip, older.tip, within);
        closest_point nearest = closest_on_quad(target, newer, older);
        if (nearest.gap <= target->radius) {
            *found = wk_collected_at(collector, path, i, nearest.share * within);
            found->position = nearest.point;
        }
    }
}

static wk_pose pose_in_world(const wake_world *world, wk_block frame, wk_pose pose) {
    pose.base = wk_frame_point(world, frame, pose.base);
    pose.tip = wk_frame_point(world, frame, pose.tip);
    return pose;
}

// The part of the last step's swing that is no older than `oldest`, newest piece first.
static void sweep_swing(const wake_world *world, wk_ref ref, const wake_capsule *target,
                        float oldest, wake_path_point *found) {
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    const wk_swing *swing = wk_swing_of(world, ref);
    const wk_pose from = pose_in_world(world, cold->frame, swing->from),
                  to = pose_in_world(world, cold->frame, swing->to);
    const float seconds = (float)wk_seconds(swing->end - swing->start),
                length = wk_distance(to.base, to.tip);
    const float part = oldest < seconds ? wk_saturate(wk_ratio(oldest, seconds)) : 1;
    // The gap between a chord and its arc grows with the square of the chord's length.
    wk_pose newer = to, middle = wk_pose_between(from, to, 0.5f);
    float bulge = wk_max(wk_distance(middle.tip, wk_mix(from.tip, to.tip, 0.5f)),
                         wk_distance(middle.base, wk_mix(from.base, to.base, 0.5f)));
    const int32_t pieces = (int32_t)wk_clamp(1 + sqrtf(wk_ratio(bulge, SWEEP_TOLERANCE * length)),
                                             1, MOST_SWING_PIECES);
    for (int32_t i = 0; i < pieces; i++) {
        float back = part * (float)(i + 1) / (float)pieces;
        wk_pose older = back < 1 ? wk_pose_between(from, to, 1 - back) : from;
        closest_point nearest = closest_on_quad(target, newer, older);
        if (nearest.gap <= target->radius) {
            back = part * ((float)i + nearest.share) / (float)pieces;
            wake_path_point hit = {sizeof hit,
                                   1,
                                   0,
                                   wk_distance(newer.tip, older.tip) * ((float)i + nearest.share),
                                   nearest.point,
                                   wk_unit(wk_sub(older.tip, newer.tip)),
                                   length,
                                   wk_max(back * seconds, 0)};
            *found = hit;
        }
        newer = older;
    }
}

wake_status wake_query_sweep(wake_world *world, wake_effect blade, wake_capsule target,
                             double since, wake_path_point *point) {
    wk_ref ref;
    WK_TRY(wk_find(world, blade, WK_KIND(WAKE_BLADE), &ref));
    WK_TRY(check_capsule(&world->error, &target));
    if (isnan(since)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "since is NaN");
    }
    since = wk_own_time(world, ref, since);
    wake_path_point found = wk_no_point();
    wk_pose pose;
    bool emitting = wk_blade_pose(world, ref, &pose);
    float length = wk_distance(pose.base, pose.tip);
    closest_point nearest = closest_on_segment(&target, pose.base, pose.tip);
    if (emitting &&
        nearest.gap <= target.radius) { // a blade at rest has no path, but it is still there
        found.found = 1;
        found.position = nearest.point;
        found.width = length;
    }
    const wk_swing *swing = &((const wk_blade_cold *)wk_cold(world, ref))->swing;
    const float oldest = (float)fmin(fmax(wk_time_of(world, ref) - since, -1), 1e9);
    const bool swung = swing->happened && swing->end == wk_tick_of(world, ref);
    if (swung && oldest >= 0) {
        sweep_swing(world, ref, &target, oldest, &found);
    }
    // A host's own sum of steps may be a tick from the clock.
    if (!swung || since < wk_seconds(swing->start - 1)) {
        WK_TRY(wk_collect(world, ref, wk_max(SWEEP_TOLERANCE * length, 1e-9f)));
        sweep_collected(world->collector, &target, oldest, &found);
    }
    return wk_sized_write(&world->error, point, &found, sizeof found, "wake_path_point");
}
