// Distances to solids, and rays against them.
#include "sim/collider/solid.h"

#define MISS HUGE_VALF

static wake_vec3 to_local(const wake_collider_def *collider, wake_space space, wake_vec3 v) {
    return wk_unrotate(collider->rotation, wk_in_space(v, space));
}

static wake_vec3 box_extents(const wake_collider_def *collider, wake_space space) {
    wake_vec3 half = collider->half_extents;
    return wk_vec(half.x, half.y, space == WAKE_2D ? 4 * WAKE_MAX_COORDINATE : half.z);
}

static wake_vec3 capsule_axis(const wake_collider_def *collider, wake_space space) {
    return collider->shape == WAKE_COLLIDER_CAPSULE ? wk_in_space(collider->half_axis, space)
                                                    : wk_zero();
}

static wake_vec3 plane_normal(const wake_collider_def *collider, wake_space space) {
    return wk_unit_or(wk_in_space(collider->normal, space), wk_vec(0, 1, 0));
}

static float box_distance(wake_vec3 half, wake_vec3 p, wake_vec3 *normal) {
    wake_vec3 outside = wk_sub(p, wk_lower(wk_upper(p, wk_scale(half, -1)), half));
    wake_vec3 gap = wk_sub(wk_magnitudes(p), half);
    float nearest = wk_max(gap.x, wk_max(gap.y, gap.z));
    wake_vec3 face = nearest == gap.x   ? wk_vec(copysignf(1, p.x), 0, 0)
                     : nearest == gap.y ? wk_vec(0, copysignf(1, p.y), 0)
                                        : wk_vec(0, 0, copysignf(1, p.z));
    *normal = wk_unit_or(outside, face);
    return nearest > 0 ? wk_length(outside) : nearest;
}

float wk_collider_distance(const wake_collider_def *collider, wake_space space, wake_vec3 point,
                           wake_vec3 *normal) {
    wake_vec3 p = to_local(collider, space, wk_sub(point, collider->position)), out;
    float distance;
    if (collider->shape == WAKE_COLLIDER_PLANE) {
        out = plane_normal(collider, space);
        distance = wk_dot(p, out);
    } else if (collider->shape == WAKE_COLLIDER_BOX) {
        distance = box_distance(box_extents(collider, space), p, &out);
    } else {
        wake_vec3 end = capsule_axis(collider, space), start = wk_scale(end, -1);
        wake_vec3 away = wk_sub(p, wk_mix(start, end, wk_nearest_share(start, end, p)));
        out = wk_unit_or(away, wk_perpendicular(end));
        distance = wk_length(away) - collider->radius;
    }
    *normal = wk_in_space(wk_rotate(collider->rotation, out), space);
    return distance;
}

// Where origin + t * direction first comes within `radius` of zero. Starting from the closest point
// keeps its precision for small spheres far away.
static float enter_sphere(wake_vec3 origin, wake_vec3 direction, float radius) {
    float pace = wk_dot(direction, direction);
    float nearest = wk_ratio(-wk_dot(origin, direction), pace);
    wake_vec3 miss = wk_along(origin, direction, nearest);
    float slack = radius * radius - wk_dot(miss, miss);
    return pace > 1e-12f && slack >= 0 && nearest >= 0 ? wk_max(nearest - sqrtf(slack / pace), 0)
                                                       : MISS;
}

static float enter_capsule(wake_vec3 origin, wake_vec3 direction, wake_vec3 half_axis,
                           float radius) {
    wake_vec3 axis = wk_unit(half_axis);
    float t = enter_sphere(wk_reject(origin, axis), wk_reject(direction, axis), radius);
    if (t != MISS && fabsf(wk_dot(wk_along(origin, direction, t), axis)) <= wk_length(half_axis)) {
        return t;
    }
    return wk_min(enter_sphere(wk_sub(origin, half_axis), direction, radius),
                  enter_sphere(wk_add(origin, half_axis), direction, radius));
}

static float enter_box(wake_vec3 origin, wake_vec3 direction, wake_vec3 half, wake_vec3 *face) {
    const float from[3] = {origin.x, origin.y, origin.z},
                pace[3] = {direction.x, direction.y, direction.z};
    const float size[3] = {half.x, half.y, half.z};
    float enter = -MISS, leave = MISS;
    for (int32_t axis = 0; axis < 3; axis++) {
        if (fabsf(pace[axis]) < 1e-12f) {
            leave = fabsf(from[axis]) > size[axis] ? -1 : leave;
            continue;
        }
        float wall = copysignf(size[axis], pace[axis]), arrival = (-wall - from[axis]) / pace[axis];
        if (arrival > enter) {
            float back = -copysignf(1, pace[axis]);
            enter = arrival;
            *face = wk_vec(axis == 0 ? back : 0, axis == 1 ? back : 0, axis == 2 ? back : 0);
        }
        leave = wk_min(leave, (wall - from[axis]) / pace[axis]);
    }
    return enter >= 0 && enter <= leave ? enter : MISS;
}

float wk_collider_ray(const wake_collider_def *collider, wake_space space, const wake_ray *ray,
                      wake_vec3 *normal) {
    wake_vec3 origin = to_local(collider, space, wk_sub(ray->origin, collider->position));
    wake_vec3 direction = to_local(collider, space, ray->direction);
    float height = wk_collider_distance(collider, space, ray->origin, normal);
    if (height < 0 || height > ray->length) {
        return MISS;
    }
    if (collider->shape == WAKE_COLLIDER_PLANE) {
        float descent = -wk_dot(direction, plane_normal(collider, space));
        return descent > 0 ? height / descent : MISS;
    }
    if (collider->shape == WAKE_COLLIDER_BOX) {
        wake_vec3 face = wk_zero();
        float t = enter_box(origin, direction, box_extents(collider, space), &face);
        *normal = wk_rotate(collider->rotation, face);
        return t;
    }
    float t = enter_capsule(origin, direction, capsule_axis(collider, space), collider->radius);
    if (t <= ray->length) {
        (void)wk_collider_distance(collider, space, wk_along(ray->origin, ray->direction, t),
                                   normal);
    }
    return t;
}

wake_box wk_collider_box(const wake_collider_def *collider, wake_space space) {
    wake_box box = {collider->position, collider->position};
    wake_vec3 reach = wk_vec(1, 1, 1);
    if (collider->shape == WAKE_COLLIDER_BOX) {
        const wake_vec3 half = box_extents(collider, space);
        const wake_vec3 axes[3] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
        reach = wk_zero();
        for (int32_t i = 0; i < 3; i++) {
            reach = wk_add(reach, wk_magnitudes(wk_rotate(collider->rotation, axes[i])));
        }
    } else {
        reach =
            wk_along(wk_magnitudes(wk_rotate(collider->rotation, capsule_axis(collider, space))),
                     reach, collider->radius);
    }
    // In 2D, a solid that is tilted out of the plane can cut it anywhere.
    if (collider->shape == WAKE_COLLIDER_PLANE ||
        (space == WAKE_2D && (collider->rotation.x != 0 || collider->rotation.y != 0))) {
        reach = wk_scale(wk_vec(1, 1, 1), WK_BOUNDLESS);
    }
    box.min = wk_in_space(wk_sub(box.min, reach), space);
    box.max = wk_in_space(wk_add(box.max, reach), space);
    return box;
}

float wk_collider_depth(const wake_collider_def *collider, wake_space space) {
    const wake_vec3 half = box_extents(collider, space);
    return collider->shape == WAKE_COLLIDER_PLANE ? WK_BOUNDLESS
           : collider->shape == WAKE_COLLIDER_BOX ? wk_min(wk_min(half.x, half.y), half.z)
                                                  : collider->radius;
}
