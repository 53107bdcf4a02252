// Keeps a rope out of colliders, and out of what the host's callback reports.
#include "sim/collider.h"
#include "sim/rope_lane.h"

// A rope this near a solid, in links, may be bent round it. Its nodes jiggle, so touching is too
// strict.
#define TOUCHING_GAP 0.25f

// A point of the rope against a solid.
typedef struct rope_contact {
    float share; // of the way from a node to the next
    float gap;   // negative within the solid
    wake_vec3 normal;
} rope_contact;

// The rope loses its motion into the surface but gains none out of it, so a deep overlap does not
// fling it.
static void push_out(const wk_rope_lane *lane, uint32_t node, rope_contact contact,
                     float friction) {
    const uint32_t ends[2] = {node, contact.share > 0 ? node + 1 : node};
    const float levers[2] = {(1 - contact.share) * wk_lane_weight(lane, ends[0]),
                             contact.share * wk_lane_weight(lane, ends[1])};
    const float give = wk_lerp(levers[0], levers[1], contact.share);
    if (!(contact.gap < 0 && give > 0)) {
        return;
    }
    wake_vec3 motion = wk_mix(wk_lane_vector(lane, ends[0], WK_ROW_MOTION),
                              wk_lane_vector(lane, ends[1], WK_ROW_MOTION), contact.share);
    wake_vec3 sliding = wk_reject(motion, contact.normal);
    float stopped = wk_max(-wk_dot(motion, contact.normal), 0);
    wake_vec3 drag =
        wk_scale(sliding, -wk_min(wk_ratio(friction * stopped, wk_length(sliding)), 1));
    for (int32_t end = 0; end < 2; end++) {
        float part = wk_min(levers[end] / give, 2); // next to a pin, the lever has no bound
        wk_lane_add(lane, ends[end], WK_ROW_POSITION,
                    wk_scale(wk_along(drag, contact.normal, -contact.gap), part));
        wk_lane_add(lane, ends[end], WK_ROW_MOTION,
                    wk_scale(wk_along(drag, contact.normal, stopped), part));
    }
}

// Returns whether it is near enough to count as a touch.
static bool meet_solid(const wk_rope_lane *lane, uint32_t node, rope_contact contact,
                       float friction) {
    if (!(contact.gap < TOUCHING_GAP * wk_lane_rest(lane))) {
        return false;
    }
    wake_vec3 point = wk_lane_position(lane, node);
    if (contact.share > 0) {
        point = wk_mix(point, wk_lane_position(lane, node + 1), contact.share);
    }
    wk_rope_touch touch = {wk_along(point, contact.normal, -contact.gap), contact.normal};
    wk_lane_holds(lane)[node].touches[contact.share > 0] = touch;
    push_out(lane, node, contact, friction);
    return true;
}

static rope_contact contact_at(const wk_rope_lane *lane, const wake_collider_def *solid,
                               wake_vec3 point, float share) {
    rope_contact contact = {share, 0, {0, 0, 0}};
    contact.gap =
        wk_collider_distance(solid, lane->world->space, point, &contact.normal) - lane->radius;
    return contact;
}

// A corner or a thin post can come between two nodes. The gap along a link is convex, so its
// tangents at either side cross beneath its lowest point.
static bool find_link_contact(const wk_rope_lane *lane, const wake_collider_def *solid,
                              uint32_t node, rope_contact before, rope_contact after,
                              rope_contact *lowest) {
    const wake_vec3 start = wk_lane_position(lane, node),
                    link = wk_sub(wk_lane_position(lane, node + 1), start);
    after.share = 1;
    for (int32_t round = 0; round < 4; round++) {
        float falling = wk_dot(before.normal, link), rising = wk_dot(after.normal, link),
              width = after.share - before.share;
        if (!(falling < 0 && rising > 0)) {
            return round > 0;
        }
        float run =
            wk_clamp((before.gap - after.gap + rising * width) / (rising - falling), 0, width);
        if (before.gap + falling * run > TOUCHING_GAP * wk_lane_rest(lane)) {
            return false;
        }
        rope_contact middle =
            contact_at(lane, solid, wk_along(start, link, before.share + run), before.share + run);
        *(wk_dot(middle.normal, link) < 0 ? &before : &after) = middle;
        *lowest = middle;
        // At the lowest point the way out is square to the link, whatever face is nearest.
        lowest->normal = wk_unit(wk_reject(middle.normal, wk_unit(link)));
    }
    return true;
}

static bool meet_collider(const wk_rope_lane *lane, wake_collider_def solid) {
    // Near the rope's own origin, numbers are as fine as its motion needs.
    solid.position = wk_sub(solid.position, wk_rope_at(lane->world, lane->ref)->origin);
    bool touches = false;
    rope_contact before = {0, 0, {0, 0, 0}}, between;
    for (uint32_t i = 0; i < lane->batch->node_count; i++) {
        rope_contact here = contact_at(lane, &solid, wk_lane_position(lane, i), 0);
        touches |= meet_solid(lane, i, here, solid.friction);
        here.gap = wk_lane_weight(lane, i) > 0 ? wk_max(here.gap, 0) : here.gap;
        if (i > 0 && here.gap < wk_lane_rest(lane) &&
            *wk_lane_value(lane, i - 1, WK_ROW_LINK) != 0 &&
            find_link_contact(lane, &solid, i - 1, before, here, &between)) {
            touches |= meet_solid(lane, i - 1, between, solid.friction);
        }
        before = here;
    }
    return touches;
}

static rope_contact surface_contact(const wk_rope_lane *lane, uint32_t node,
                                    const wk_rope_hold *hold) {
    float origin_height = wk_plane_at(&hold->surface, wk_rope_at(lane->world, lane->ref)->origin);
    rope_contact contact = {
        0,
        origin_height + wk_dot(hold->surface.normal, wk_lane_position(lane, node)) - lane->radius,
        hold->surface.normal};
    return contact;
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
    lane->nearby = 0;
    for (wk_ref ref = wk_before(WAKE_COLLIDER); wk_next(world, &ref);) {
        lane->nearby |= (uint64_t)is_in_range(lane, wk_collider_at(world, ref)) << ref.index % 64;
    }
    return lane->nearby || world->ray_cast;
}

bool wk_rope_collide(const wk_rope_lane *lane) {
    const wake_world *world = lane->world;
    bool touches = false;
    for (wk_ref ref = wk_before(WAKE_COLLIDER); wk_next(world, &ref);) {
        if ((lane->nearby >> ref.index % 64 & 1) && is_in_range(lane, wk_collider_at(world, ref))) {
            touches |= meet_collider(lane, *wk_collider_at(world, ref));
        }
    }
    const wk_rope_hold *holds = wk_lane_holds(lane);
    for (uint32_t i = 0; world->ray_cast && i < lane->batch->node_count; i++) {
        if (!wk_is_zero(holds[i].surface.normal)) {
            touches |= meet_solid(lane, i, surface_contact(lane, i, &holds[i]), holds[i].friction);
        }
    }
    return touches;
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
        wake_vec3 from = wk_add(rope->origin, before[i].position),
                  to = wk_add(rope->origin, wk_lane_position(lane, i)),
                  known = holds[i].surface.normal;
        wake_vec3 way = wk_unit(wk_sub(to, from));
        bool found = wk_lane_weight(lane, i) > 0 &&
                     (find_surface(lane, wk_along(from, known, skin), way,
                                   wk_distance(from, to) + lane->radius + skin, &holds[i]) ||
                      find_surface(lane, wk_along(to, known, skin), wk_scale(known, -1),
                                   2 * (lane->radius + skin), &holds[i]));
        if (found) {
            push_out(lane, i, surface_contact(lane, i, &holds[i]), holds[i].friction);
        } else {
            holds[i].surface.normal = wk_zero();
        }
    }
}
