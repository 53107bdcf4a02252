// Finds the colliders that a rope can touch, and follows them through a step.
#include "base/transform.h"
#include "sim/collider/collider.h"
#include "sim/collider/tree.h"
#include "sim/rope/lane.h"

// A box round the nodes as they were at the last collision test, grown by `travel`.
static wake_box swept_box(const wk_rope_lane *lane, float travel) {
    const wk_rope *rope = wk_rope_at(lane->world, lane->ref);
    const wk_rope_hold *holds = wk_lane_holds(lane);
    wake_box box = wk_box_empty();
    for (uint32_t i = 0; i <= wk_rope_last(rope); i++) {
        wk_box_add(&box, holds[i].swept);
    }
    box.min = wk_add(box.min, rope->origin);
    box.max = wk_add(box.max, rope->origin);
    return wk_box_padded(box, travel + lane->radius + wk_lane_rest(lane) / 2);
}

static bool is_within(const wk_rope_lane *lane, uint32_t index, const wake_box *box) {
    const wk_collider *collider = wk_collider_at(lane->world, index);
    const wk_sphere around = wk_sphere_around(box);
    wake_vec3 normal;
    return (collider->def.category & wk_rope_at(lane->world, lane->ref)->def.collide_with) &&
           wk_collider_distance(&collider->def, lane->world->space, around.center, &normal) <=
               around.radius + collider->travel;
}

static void gather_nearby(wk_rope_lane *lane, float travel) {
    const wake_box box = swept_box(lane, travel);
    wk_tree_walk walk;
    wk_tree_begin(lane->world, &walk);
    lane->nearby_count = 0;
    for (uint32_t index; lane->nearby_count <= WK_MOST_NEARBY &&
                         wk_tree_next_in_box(lane->world, &walk, box, &index);) {
        if (is_within(lane, index, &box) && lane->nearby_count++ < WK_MOST_NEARBY) {
            const wk_nearby found = {index, -1};
            lane->nearby[lane->nearby_count - 1] = found;
        }
    }
}

bool wk_rope_may_collide(wk_rope_lane *lane, uint32_t substeps) {
    const wake_world *world = lane->world;
    wk_rope *rope = wk_rope_at(world, lane->ref);
    rope->wound = substeps ? 0 : rope->wound;
    if (!rope->def.collide_with || (!world->ray_cast && !world->state.pools[WAKE_COLLIDER].alive) ||
        (!substeps && !world->state.counters.moved_collider)) {
        return false;
    }
    const wk_style *style = wk_style_of(world, lane->ref);
    const float half_width = style->def.width_unit == WAKE_WIDTH_WORLD
                                 ? wk_max(style->def.width_head, style->def.width_tail) / 2
                                 : 0;
    lane->radius =
        rope->def.radius == WAKE_AUTO ? half_width * rope->def.width_scale : rope->def.radius;
    const wk_rope_node *nodes = wk_rope_nodes(world, rope);
    float fastest = 0, count = (float)substeps;
    for (uint32_t i = 0; i <= wk_rope_last(rope); i++) {
        wk_lane_holds(lane)[i].swept = nodes[i].position;
        fastest = wk_max(fastest, wk_dot(nodes[i].motion, nodes[i].motion));
    }
    const float rate = (float)rope->rate;
    const float fall = wk_length(wk_along(rope->def.gravity, rope->def.wind, rope->def.damping)) *
                       count * count / (rate * rate);
    const float reeled = fabsf(lane->batch->rest_change[lane->lane]) * (float)rope->def.segments;
    lane->travel = lane->share = 0;
    // Twice the fastest node's travel and more, since a rope can crack like a whip.
    lane->reach = (2 * sqrtf(fastest) + reeled) * count + fall + rope->length / 8;
    gather_nearby(lane, lane->reach);
    return lane->nearby_count || (world->ray_cast && substeps);
}

static wk_sweep sweep_of(const wk_rope_lane *lane, const wk_collider *collider, float share,
                         float moved) {
    // Near the rope's own origin, floats are precise enough for its motion.
    const wk_rope *rope = wk_rope_at(lane->world, lane->ref);
    const wake_vec3 origin = rope->origin;
    const float part = share - lane->share;
    wk_sweep sweep = {collider->def,        wk_zero(), collider->def.rotation,
                      collider->travel > 0, false,     false};
    sweep.solid.position = wk_sub(collider->def.position, origin);
    if (sweep.moves) {
        const wake_vec3 from = wk_along(wk_sub(collider->last_position, origin),
                                        collider->last_trend, rope->last_lead),
                        to = wk_along(sweep.solid.position, collider->trend, rope->lead);
        moved += (wk_distance(from, to) + collider->turn_travel) * part;
        sweep.last_position = wk_mix(from, to, lane->share);
        sweep.last_rotation =
            wk_quat_mix(collider->last_rotation, collider->def.rotation, lane->share);
        sweep.solid.position = wk_mix(from, to, share);
        sweep.solid.rotation = wk_quat_mix(collider->last_rotation, collider->def.rotation, share);
        // A single jump does not count as a velocity, and must not throw the rope.
        sweep.pushes = collider->was_moving;
    }
    sweep.may_tunnel =
        collider->def.shape != WAKE_COLLIDER_PLANE &&
        2 * moved > wk_collider_depth(&collider->def, lane->world->space) + lane->radius;
    return sweep;
}

// The furthest that any node is from where it last met the colliders.
static float longest_move(const wk_rope_lane *lane) {
    const wk_rope_hold *holds = wk_lane_holds(lane);
    float longest = 0;
    for (uint32_t i = 0; i < lane->batch->node_count; i++) {
        longest = wk_max(longest, wk_distance_squared(wk_lane_position(lane, i), holds[i].swept));
    }
    return sqrtf(longest);
}

static bool meet_nearby(const wk_rope_lane *lane, wk_nearby *nearby, float share, float *moved) {
    const wk_collider *collider = wk_collider_at(lane->world, nearby->index);
    if (lane->travel + *moved + collider->travel * share < nearby->clear_until) {
        return false;
    }
    const wk_sweep sweep = sweep_of(lane, collider, share, *moved);
    float gap;
    const bool touches = wk_rope_meet_collider(lane, &sweep, &gap);
    nearby->clear_until = touches ? -1 : lane->travel - *moved + collider->travel * share + gap;
    *moved = touches ? longest_move(lane) : *moved;
    return touches;
}

static bool meet_all_in_tree(const wk_rope_lane *lane, float share, float *moved) {
    const wake_box box = swept_box(lane, *moved);
    bool touches = false;
    wk_tree_walk walk;
    wk_tree_begin(lane->world, &walk);
    for (wk_nearby one; wk_tree_next_in_box(lane->world, &walk, box, &one.index);) {
        one.clear_until = -1;
        touches |= is_within(lane, one.index, &box) && meet_nearby(lane, &one, share, moved);
    }
    return touches;
}

bool wk_rope_collide(wk_rope_lane *lane, float share) {
    float moved = longest_move(lane);
    if (lane->travel + moved > lane->reach) { // it has been hit, or has whipped
        const float more = 2 * (lane->travel + moved);
        gather_nearby(lane, more);
        lane->reach = lane->travel + more;
    }
    bool touches = lane->nearby_count > WK_MOST_NEARBY && meet_all_in_tree(lane, share, &moved);
    for (uint32_t i = 0; lane->nearby_count <= WK_MOST_NEARBY && i < lane->nearby_count; i++) {
        touches |= meet_nearby(lane, &lane->nearby[i], share, &moved);
    }
    touches |= lane->world->ray_cast && wk_rope_meet_surfaces(lane);
    wk_rope_hold *holds = wk_lane_holds(lane);
    for (uint32_t i = 0; i < lane->batch->node_count; i++) {
        holds[i].swept = wk_lane_position(lane, i);
    }
    lane->travel += moved;
    lane->share = share;
    return touches;
}
