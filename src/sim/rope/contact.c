// Keeps a rope out of colliders, and out of what the host's callback reports.
#include "sim/collider/collider.h"
#include "sim/rope/lane.h"

// A rope this near a solid, in links, may be bent round it. Its nodes jiggle, so a test for exact
// contact would be too strict.
#define TOUCHING_GAP 0.25f

#define SWEEP_ROUNDS 12
#define SWEEP_PASSES 4

// A point of the rope against a solid.
typedef struct rope_contact {
    float share; // of the way from a node to the next
    float gap;   // negative within the solid
    wake_vec3 normal;
    wake_vec3 motion; // of the surface, in a substep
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
    motion = wk_sub(motion, contact.motion);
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
    rope_contact contact = {share, 0, {0, 0, 0}, {0, 0, 0}};
    contact.gap =
        wk_collider_distance(solid, lane->world->space, point, &contact.normal) - lane->radius;
    return contact;
}

// A corner or a thin post can come between two nodes. The gap along a link is convex, so its
// tangents at either side cross beneath its lowest point.
static bool find_link_contact(const wk_rope_lane *lane, const wake_collider_def *solid,
                              wake_vec3 start, wake_vec3 end, rope_contact before,
                              rope_contact after, float widest_gap, rope_contact *lowest) {
    const wake_vec3 link = wk_sub(end, start);
    after.share = 1;
    for (int32_t round = 0; round < 4; round++) {
        float falling = wk_dot(before.normal, link), rising = wk_dot(after.normal, link),
              width = after.share - before.share;
        if (!(falling < 0 && rising > 0)) {
            return round > 0;
        }
        float run =
            wk_clamp((before.gap - after.gap + rising * width) / (rising - falling), 0, width);
        if (before.gap + falling * run > widest_gap) {
            return false;
        }
        rope_contact middle =
            contact_at(lane, solid, wk_along(start, link, before.share + run), before.share + run);
        *(wk_dot(middle.normal, link) < 0 ? &before : &after) = middle;
        *lowest = middle;
        // At the lowest point the normal is at right angles to the link, whatever face is nearest.
        lowest->normal = wk_unit(wk_reject(middle.normal, wk_unit(link)));
    }
    return true;
}

// Where a point would be if it had moved with the solid.
static wake_vec3 carried_by(const wk_sweep *sweep, wake_vec3 point) {
    if (!sweep->moves) {
        return point;
    }
    const wake_vec3 local = wk_unrotate(sweep->last_rotation, wk_sub(point, sweep->last_position));
    return wk_add(sweep->solid.position, wk_rotate(sweep->solid.rotation, local));
}

static bool meet_swept(const wk_rope_lane *lane, const wk_sweep *sweep, uint32_t node,
                       rope_contact contact) {
    if (sweep->pushes && contact.gap < 0) {
        const wake_vec3 at = wk_lane_position(lane, node);
        contact.motion = wk_rope_vector(lane->world, wk_sub(carried_by(sweep, at), at));
    }
    return meet_solid(lane, node, contact, sweep->solid.friction);
}

static rope_contact nearest_of_link(const wk_rope_lane *lane, const wake_collider_def *solid,
                                    wake_vec3 start, wake_vec3 end) {
    const rope_contact before = contact_at(lane, solid, start, 0);
    if (wk_same(start, end)) {
        return before;
    }
    const rope_contact after = contact_at(lane, solid, end, 1);
    rope_contact between;
    return find_link_contact(lane, solid, start, end, before, after, HUGE_VALF, &between) ? between
           : after.gap < before.gap                                                       ? after
                                                                                          : before;
}

// Follows the link from `first` to `last`, or one node, over the substep as the solid sees it. A
// solid is convex, so it lies behind the plane at its nearest point, and the link can safely move
// until an end meets that plane. If it comes to touch, the contact is with the plane there.
static bool find_impact(const wk_rope_lane *lane, const wk_sweep *sweep, uint32_t first,
                        uint32_t last, rope_contact *contact) {
    const wake_vec3 goals[2] = {wk_lane_position(lane, first), wk_lane_position(lane, last)};
    wake_vec3 ends[2] = {carried_by(sweep, wk_lane_holds(lane)[first].swept),
                         carried_by(sweep, wk_lane_holds(lane)[last].swept)};
    const float close =
        0.01f * wk_max(wk_distance(ends[0], goals[0]), wk_distance(ends[1], goals[1]));
    for (int32_t round = 1;; round++) {
        *contact = nearest_of_link(lane, &sweep->solid, ends[0], ends[1]);
        const wake_vec3 nearest = wk_mix(ends[0], ends[1], contact->share);
        float safe = 1;
        for (int32_t end = 0; end < 2; end++) {
            const float closing = wk_dot(wk_sub(ends[end], goals[end]), contact->normal);
            const float height =
                wk_max(contact->gap + wk_dot(wk_sub(ends[end], nearest), contact->normal), 0);
            safe = closing > height ? wk_min(safe, height / closing) : safe;
        }
        if (safe == 1) {
            return false;
        }
        const bool touches = contact->gap < close,
                   at_end = first != last && (contact->share == 0 || contact->share == 1);
        if ((touches && !at_end) || round == SWEEP_ROUNDS) {
            const wake_vec3 goal = wk_mix(goals[0], goals[1], contact->share);
            contact->gap += wk_dot(wk_sub(goal, nearest), contact->normal);
            return contact->gap < 0 && !at_end;
        }
        // Stop just short of the plane, so that the link stays on its own side of a solid with no
        // thickness. A node that touches is handled already, but the link may still turn about it
        // and pass through the solid.
        const float advance =
            wk_max(0.995f * safe, at_end ? 1 / (float)(SWEEP_ROUNDS + 1 - round) : 0);
        ends[0] = wk_mix(ends[0], goals[0], advance);
        ends[1] = wk_mix(ends[1], goals[1], advance);
    }
}

// Brings back whatever has gone through the solid, or too deep into it.
static bool undo_tunnelling(const wk_rope_lane *lane, const wk_sweep *sweep) {
    bool touches = false;
    for (uint32_t span = 0; span < 2; span++) {
        for (uint32_t i = 0; i + span < lane->batch->node_count; i++) {
            rope_contact contact;
            if ((!span || *wk_lane_value(lane, i, WK_ROW_LINK) != 0) &&
                find_impact(lane, sweep, i, i + span, &contact)) {
                touches |= meet_swept(lane, sweep, i, contact);
            }
        }
    }
    return touches;
}

bool wk_rope_meet_collider(const wk_rope_lane *lane, const wk_sweep *sweep, float *least_gap) {
    const wake_collider_def *solid = &sweep->solid;
    const float rest = wk_lane_rest(lane), touching = TOUCHING_GAP * rest;
    bool touches = false;
    // Moving one link moves the next, which may then have gone through in its turn.
    for (int32_t pass = 0; sweep->may_tunnel && pass < SWEEP_PASSES && undo_tunnelling(lane, sweep);
         pass++) {
        touches = true;
    }
    rope_contact before = {0, 0, {0, 0, 0}, {0, 0, 0}}, between;
    float least = HUGE_VALF;
    for (uint32_t i = 0; i < lane->batch->node_count; i++) {
        rope_contact here = contact_at(lane, solid, wk_lane_position(lane, i), 0);
        touches |= meet_swept(lane, sweep, i, here);
        least = wk_min(least, here.gap);
        here.gap = wk_lane_weight(lane, i) > 0 ? wk_max(here.gap, 0) : here.gap;
        if (i > 0 && *wk_lane_value(lane, i - 1, WK_ROW_LINK) != 0) {
            const wake_vec3 start = wk_lane_position(lane, i - 1), end = wk_lane_position(lane, i);
            const float lowest = (before.gap + here.gap - wk_distance(start, end)) / 2;
            least = wk_min(least, lowest);
            if (lowest < touching &&
                find_link_contact(lane, solid, start, end, before, here, touching, &between)) {
                touches |= meet_swept(lane, sweep, i - 1, between);
            }
        }
        before = here;
    }
    *least_gap = least - touching;
    return touches;
}

static rope_contact surface_contact(const wk_rope_lane *lane, uint32_t node,
                                    const wk_rope_hold *hold) {
    float origin_height = wk_plane_at(&hold->surface, wk_rope_at(lane->world, lane->ref)->origin);
    rope_contact contact = {
        0,
        origin_height + wk_dot(hold->surface.normal, wk_lane_position(lane, node)) - lane->radius,
        hold->surface.normal,
        {0, 0, 0}};
    return contact;
}

bool wk_rope_meet_surfaces(const wk_rope_lane *lane) {
    const wk_rope_hold *holds = wk_lane_holds(lane);
    bool touches = false;
    for (uint32_t i = 0; i < lane->batch->node_count; i++) {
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

// One ray for each substep would cost the host too much. So each node casts along its whole step,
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
