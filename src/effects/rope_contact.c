// Keeps a rope's nodes out of colliders, and out of what the host's callback reports.
#include "effects/collider.h"
#include "effects/rope.h"

static float *lane_value(const wk_rope_lane *lane, uint32_t node, size_t row) {
    return lane->batch->rows + ((size_t)node * WK_ROPE_ROWS + row) * lane->lanes + lane->lane;
}

static wake_vec3 lane_vector(const wk_rope_lane *lane, uint32_t node, size_t row) {
    return wk_vec(*lane_value(lane, node, row), *lane_value(lane, node, row + 1),
                  *lane_value(lane, node, row + 2));
}

static void add_to_lane(const wk_rope_lane *lane, uint32_t node, size_t row, wake_vec3 v) {
    *lane_value(lane, node, row) += v.x;
    *lane_value(lane, node, row + 1) += v.y;
    *lane_value(lane, node, row + 2) += v.z;
}

static wake_vec3 node_in_world(const wk_rope_lane *lane, uint32_t node) {
    return wk_add(wk_rope_at(lane->world, lane->ref)->origin,
                  lane_vector(lane, node, WK_ROW_POSITION));
}

static bool is_loose(const wk_rope_lane *lane, uint32_t node) {
    return *lane_value(lane, node, WK_ROW_WEIGHT) > 0;
}

// The node loses its motion into the surface but gains none out of it, so a deep overlap does not
// fling it.
static void push_out(const wk_rope_lane *lane, uint32_t node, wake_vec3 normal, float depth,
                     float friction) {
    wake_vec3 motion = lane_vector(lane, node, WK_ROW_MOTION), sliding = wk_reject(motion, normal);
    float stopped = wk_max(-wk_dot(motion, normal), 0);
    wake_vec3 drag =
        wk_scale(sliding, -wk_min(wk_ratio(friction * stopped, wk_length(sliding)), 1));
    add_to_lane(lane, node, WK_ROW_POSITION, wk_along(drag, normal, depth));
    add_to_lane(lane, node, WK_ROW_MOTION, wk_along(drag, normal, stopped));
}

static bool is_in_range(const wk_rope_lane *lane, const wake_collider_def *collider) {
    wake_vec3 normal;
    return (collider->category & wk_rope_at(lane->world, lane->ref)->def.collide_with) &&
           wk_collider_distance(collider, lane->world->space, lane->range.center, &normal) <=
               lane->range.radius;
}

bool wk_rope_may_collide(wk_rope_lane *lane, uint32_t substeps) {
    const wake_world *world = lane->world;
    const wk_rope *rope = wk_rope_at(world, lane->ref);
    if (!rope->def.collide_with || (!world->ray_cast && !world->state.pools[WAKE_COLLIDER].alive)) {
        return false;
    }
    const wk_style *style = wk_style_of(world, lane->ref);
    float half_width = style->def.width_unit == WAKE_WIDTH_WORLD
                           ? wk_max(style->def.width_head, style->def.width_tail) / 2
                           : 0;
    lane->radius =
        rope->def.radius == WAKE_AUTO ? half_width * rope->def.width_scale : rope->def.radius;
    const wk_rope_node *nodes = wk_rope_nodes(world, rope);
    wake_box box = wk_box_empty();
    float fastest = 0, count = (float)substeps;
    for (uint32_t i = 0; i <= wk_rope_last(rope); i++) {
        wk_box_add(&box, wk_add(rope->origin, nodes[i].position));
        fastest = wk_max(fastest, wk_dot(nodes[i].motion, nodes[i].motion));
    }
    // Twice the fastest node's travel, since a rope can crack like a whip.
    float fall =
        wk_length(rope->def.gravity) * count * count / ((float)rope->rate * (float)rope->rate);
    lane->range = wk_sphere_around(&box);
    lane->range.radius += lane->radius + 2 * sqrtf(fastest) * count + fall + rope->length / 8;
    bool any = world->ray_cast != NULL;
    for (wk_ref ref = wk_before(WAKE_COLLIDER); !any && wk_next(world, &ref);) {
        any = is_in_range(lane, wk_collider_at(world, ref));
    }
    return any;
}

void wk_rope_collide(const wk_rope_lane *lane) {
    const wake_world *world = lane->world;
    for (wk_ref ref = wk_before(WAKE_COLLIDER); wk_next(world, &ref);) {
        const wake_collider_def *collider = wk_collider_at(world, ref);
        for (uint32_t i = 0, count = is_in_range(lane, collider) ? lane->batch->node_count : 0;
             i < count; i++) {
            wake_vec3 normal;
            float depth = lane->radius - wk_collider_distance(collider, world->space,
                                                              node_in_world(lane, i), &normal);
            if (depth > 0 && is_loose(lane, i)) {
                push_out(lane, i, normal, depth, collider->friction);
            }
        }
    }
    const wk_rope_hold *holds = wk_rope_holds(world, wk_rope_at(world, lane->ref));
    for (uint32_t i = 0; world->ray_cast && i < lane->batch->node_count; i++) {
        float depth = lane->radius - wk_plane_at(&holds[i].surface, node_in_world(lane, i));
        if (depth > 0 && !wk_is_zero(holds[i].surface.normal) && is_loose(lane, i)) {
            push_out(lane, i, holds[i].surface.normal, depth, holds[i].friction);
        }
    }
}

static bool find_surface(const wk_rope_lane *lane, wake_vec3 from, wake_vec3 way, float length,
                         wk_rope_hold *hold) {
    const wake_world *world = lane->world;
    wake_ray ray = {sizeof ray,
                    wk_rope_at(world, lane->ref)->def.collide_with,
                    wk_id_of(world, lane->ref),
                    from,
                    way,
                    length,
                    lane->radius};
    wake_hit hit;
    if (wk_is_zero(way) || !wk_cast_host(world, &ray, &hit)) {
        return false;
    }
    hold->surface.normal = wk_unit(wk_rope_vector(world, hit.normal));
    hold->surface.offset = -wk_dot(hold->surface.normal, hit.point);
    hold->friction = hit.friction;
    return true;
}

// A ray a substep would cost the host too much. So each node casts along its whole step,
// and remembers the surface that it finds for as long as a second ray finds it still there.
void wk_rope_probe(const wk_rope_lane *lane) {
    const wk_rope *rope = wk_rope_at(lane->world, lane->ref);
    const wk_rope_node *before = wk_rope_nodes(lane->world, rope);
    wk_rope_hold *holds = wk_rope_holds(lane->world, rope);
    const float skin = 0.05f * rope->length / (float)rope->def.segments;
    for (uint32_t i = 0; i < lane->batch->node_count; i++) {
        wake_vec3 from = wk_add(rope->origin, before[i].position), to = node_in_world(lane, i),
                  known = holds[i].surface.normal;
        wake_vec3 way = wk_unit(wk_sub(to, from));
        bool found = is_loose(lane, i) &&
                     (find_surface(lane, wk_along(from, known, skin), way,
                                   wk_distance(from, to) + lane->radius + skin, &holds[i]) ||
                      find_surface(lane, wk_along(to, known, skin), wk_scale(known, -1),
                                   2 * (lane->radius + skin), &holds[i]));
        float depth = lane->radius - wk_plane_at(&holds[i].surface, to);
        if (!found) {
            holds[i].surface.normal = wk_zero();
        } else if (depth > 0) {
            push_out(lane, i, holds[i].surface.normal, depth, holds[i].friction);
        }
    }
}
