// The colliders of a world: how they move, and rays against them all.
#include "sim/collider/collider.h"

#include "base/transform.h"
#include "sim/collider/tree.h"
#include "sim/kind.h"

bool wk_cast_host(const wake_world *world, const wake_ray *ray, wake_hit *hit) {
    wake_hit theirs = {sizeof theirs, ray->length, 0, 0, {0, 0, 0}, wk_scale(ray->direction, -1), 1,
                       0.4f};
    if (!world->ray_cast || !world->ray_cast(world->ray_cast_user, ray, &theirs) ||
        !(theirs.distance >= 0 && theirs.distance <= ray->length)) {
        return false;
    }
    wake_hit ours = {sizeof ours,
                     theirs.distance,
                     0,
                     theirs.tag,
                     wk_along(ray->origin, ray->direction, theirs.distance),
                     wk_unit_or(theirs.normal, wk_scale(ray->direction, -1)),
                     theirs.reflects != 0,
                     wk_clamp(theirs.friction, 0, 10)};
    *hit = ours;
    return true;
}

bool wk_cast(const wake_world *world, const wake_ray *ray, wake_hit *hit) {
    bool found = ray->collide_with && wk_cast_host(world, ray, hit);
    float nearest = found ? hit->distance : ray->length;
    wk_tree_walk walk;
    wk_tree_begin(world, &walk);
    for (uint32_t index;
         ray->collide_with && wk_tree_next_on_ray(world, &walk, ray, nearest, &index);) {
        const wake_collider_def *collider = &wk_collider_at(world, index)->def;
        wake_vec3 normal = wk_zero();
        const float t = collider->category & ray->collide_with
                            ? wk_collider_ray(collider, world->space, ray, &normal)
                            : HUGE_VALF;
        // Of two at one distance the lower index wins, whatever the shape of the tree.
        if (t < nearest || (t == nearest && (!found || index < wk_id_index(hit->collider)))) {
            wake_hit ours = {sizeof ours,
                             t,
                             wk_id_of(world, wk_ref_to(WAKE_COLLIDER, index)),
                             collider->tag,
                             wk_along(ray->origin, ray->direction, t),
                             normal,
                             collider->reflects != 0,
                             collider->friction};
            *hit = ours;
            nearest = t;
            found = true;
        }
    }
    return found;
}

wake_status wake_world_set_ray_cast(wake_world *world, wake_ray_cast_fn *cast, void *user) {
    if (!world) {
        return WAKE_ERROR_VALUE;
    }
    world->ray_cast = cast;
    world->ray_cast_user = user;
    return WAKE_OK;
}

static void list_as_moving(wake_world *world, uint32_t index, bool listed) {
    wk_collider *collider = wk_collider_at(world, index);
    uint32_t *first = &world->state.counters.moved_collider;
    if (listed == collider->is_listed) {
        return;
    }
    collider->is_listed = listed;
    if (listed) {
        collider->earlier = 0;
        collider->later = *first;
    }
    *(collider->earlier ? &wk_collider_at(world, collider->earlier - 1)->later : first) =
        listed ? index + 1 : collider->later;
    if (collider->later) {
        wk_collider_at(world, collider->later - 1)->earlier =
            listed ? index + 1 : collider->earlier;
    }
}

// A turn moves a point by at most twice the distance between the quaternions, times its radius.
static float turn_travel_of(const wk_collider *collider, const wake_box *box) {
    const wake_quat a = wk_quat_unit(collider->last_rotation),
                    b = wk_quat_unit(collider->def.rotation);
    const float side = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1.0f : 1.0f;
    const wake_vec3 apart = wk_along(wk_vec(a.x, a.y, a.z), wk_vec(b.x, b.y, b.z), -side);
    const float turn = 2 * sqrtf(wk_dot(apart, apart) + (a.w - side * b.w) * (a.w - side * b.w));
    return 1.2f * turn * wk_distance(box->min, box->max) / 2;
}

// Its box in the tree holds all that it sweeps in the coming step.
static void place_collider(wake_world *world, uint32_t index) {
    wk_collider *collider = wk_collider_at(world, index);
    const wake_box box = wk_collider_box(&collider->def, world->space);
    if (collider->teleports || collider->steps_at_birth == world->state.counters.steps) {
        collider->last_position = collider->def.position;
        collider->last_rotation = collider->def.rotation;
        collider->last_trend = wk_zero();
    }
    const wake_vec3 move = wk_sub(collider->def.position, collider->last_position);
    collider->trend = wk_steady_motion(move, collider->last_move);
    collider->turn_travel = turn_travel_of(collider, &box);
    collider->travel =
        collider->turn_travel + wk_length(move) +
        WK_MOST_LEAD * (wk_length(collider->trend) + wk_length(collider->last_trend));
    list_as_moving(world, index,
                   collider->travel > 0 || collider->was_moving || collider->teleports);
    wk_tree_place(world, index, wk_box_padded(box, collider->travel),
                  box.max.x - box.min.x >= WK_BOUNDLESS);
}

static bool step_colliders(wake_world *world, wake_kind kind) {
    (void)kind;
    for (uint32_t next = world->state.counters.moved_collider; next;) {
        const uint32_t index = next - 1;
        wk_collider *collider = wk_collider_at(world, index);
        next = collider->later;
        const wake_vec3 move = wk_sub(collider->def.position, collider->last_position);
        const bool moved = collider->turn_travel > 0 || !wk_is_zero(move);
        if (wk_clock_at(world, 0)->ticks > 0) {
            collider->was_moving = moved;
            collider->last_move = move;
            collider->last_trend = collider->trend;
        }
        collider->last_position = collider->def.position;
        collider->last_rotation = collider->def.rotation;
        collider->trend = wk_zero();
        collider->turn_travel = 0;
        collider->travel = WK_MOST_LEAD * wk_length(collider->last_trend);
        collider->teleports = false;
        if (!moved) { // one that goes on moving would only grow its box again
            place_collider(world, index);
        }
    }
    return false;
}

static wake_status adopt_collider(wake_world *world, wk_ref ref, const void *def) {
    wk_collider *collider = wk_collider_at(world, ref.index);
    if (!collider->def.size) {
        collider->steps_at_birth = world->state.counters.steps;
    }
    collider->def = *(const wake_collider_def *)def;
    place_collider(world, ref.index);
    return WAKE_OK;
}

static void release_collider(wake_world *world, wk_ref ref) {
    list_as_moving(world, ref.index, false);
    wk_tree_remove(world, ref.index);
}

static void move_collider(wake_world *world, wk_ref ref, wake_vec3 position) {
    wk_collider_at(world, ref.index)->def.position = position;
    place_collider(world, ref.index);
}

static void cut_collider(wake_world *world, wk_ref ref) {
    wk_collider_at(world, ref.index)->teleports = true;
    place_collider(world, ref.index);
}

static void shift_collider(wake_world *world, wk_ref ref, wake_vec3 offset) {
    wk_shift(&wk_collider_at(world, ref.index)->def.position, offset);
    wk_shift(&wk_collider_at(world, ref.index)->last_position, offset);
    place_collider(world, ref.index);
}

const wk_kind wk_collider_kind = {
    {sizeof(wk_tree_slot), sizeof(wk_collider), adopt_collider, NULL, NULL, release_collider},
    {move_collider, NULL, shift_collider, cut_collider, NULL, NULL, NULL},
    {NULL, step_colliders},
    {WK_CENTER_LINE}};
