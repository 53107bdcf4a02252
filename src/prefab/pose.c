// Where each node of an instance is at a stop.
#include "prefab/instance.h"

// Seconds over which the direction of travel is measured.
#define GLANCE 1e-4

// Past this many jumps at one stop, a node skips the rest with a cut.
#define MOST_JUMPS_AT_ONCE 16

// The rope, beam or bolt will move in the coming step, so this predicts where its end will be.
static wake_vec3 ride_end(const wk_playing *p, const wk_mover *m, wk_actor *actor,
                          uint32_t number) {
    const wk_layer *layer = wk_layer_at(p->world, p->prefab, m->node->end_of);
    const uint32_t copy = wk_paired_copy(wk_node_at(p->world, p->prefab, layer->node), number);
    const wake_id id = wk_parts_of(p->world, p->index)[layer->first_part + copy].id;
    const wk_ref ref = wk_ref_of(id);
    // A rope that is off goes on swinging, and what hangs from it stays.
    if (!wk_holds(p->world, id) ||
        (ref.kind != WAKE_ROPE && !((const wake_trail_def *)wk_cold(p->world, ref))->emitting)) {
        actor->hidden = true;
        return actor->is_posed ? actor->world.origin
                               : wk_actor_at(p, layer->node, copy)->world.origin;
    }
    return wk_add(wk_kind_at(ref.kind)->geometry.end(p->world, ref, (float)p->stop->dt),
                  wk_transform_vector(p->root, m->copy->origin));
}

// Sets the actor's position. Returns its direction of travel, if `align` needs that.
static wk_wide find_position(const wk_playing *p, const wk_mover *m, wk_actor *actor,
                             uint32_t number) {
    if (actor->is_given || m->node->end_of >= 0) {
        const wake_vec3 was = actor->position;
        actor->position =
            actor->is_given ? actor->given_position : wk_confine(ride_end(p, m, actor, number));
        const bool is_continuous = actor->is_posed && !p->stop->is_jump && !actor->cut;
        return wk_widen(actor->is_given && !wk_is_zero(actor->given_way) ? actor->given_way
                        : is_continuous ? wk_sub(actor->position, was)
                                        : wk_zero());
    }
    const wk_moment time = actor->time;
    const wk_wide position = wk_path_at(m, time);
    actor->position = wk_narrow(position);
    if (!m->node->align) {
        return wk_widen(wk_zero());
    }
    const wk_wide near_by =
        wk_path_at(m, wk_moment_at(time.seconds + time.side * GLANCE, time.side));
    return wk_wide_scale(wk_wide_sub(near_by, position), time.side);
}

static void pose_locally(const wk_playing *p, const wk_mover *m, wk_actor *actor, uint32_t number) {
    const wk_node *node = m->node;
    const wk_wide way = find_position(p, m, actor, number);
    if (!actor->is_posed) {
        actor->turn = actor->heading = m->copy->turn;
        actor->scale = wk_vec(1, 1, 1);
    }
    if (!node->turns) {
        return;
    }
    if (node->align && wk_wide_dot(way, way) > 0) {
        actor->heading = wk_turn_toward(way, p->world->space);
    }
    const wk_wide degrees =
        wk_wide_along(wk_keys_at(p->world, p->prefab, node->rotation, actor->time),
                      wk_widen(node->spin), actor->time.seconds);
    actor->turn = wk_quat_compose(actor->heading, wk_turn_by(degrees));
    if (node->scale.count) {
        actor->scale = wk_narrow(wk_keys_at(p->world, p->prefab, node->scale, actor->time));
    }
}

static bool lie_apart(wake_vec3 a, wake_vec3 b) {
    return wk_distance(a, b) > 1e-4f * (1 + wk_length(a));
}

// Whether the pose jumps. It does not at a seamless loop, or at a sharp corner with `align`.
static bool teleports(const wk_node *node, const wk_actor *was, const wk_actor *now) {
    const wake_vec3 probe = {1, 2, 3};
    return lie_apart(was->position, now->position) || lie_apart(was->scale, now->scale) ||
           (!node->align && lie_apart(wk_rotate(was->turn, probe), wk_rotate(now->turn, probe)));
}

// Looks at both sides of the actor's next jump, notes what it cuts, and finds the one after.
static void cross_jump(const wk_playing *p, const wk_mover *m, wk_actor *actor, uint32_t number) {
    wk_actor before = *actor, after = *actor;
    before.time = wk_node_time(m, wk_moment_at(actor->next_jump, WK_BEFORE));
    after.time = wk_node_time(m, wk_moment_at(actor->next_jump, WK_AFTER));
    pose_locally(p, m, &before, number);
    pose_locally(p, m, &after, number);
    const wake_track path = wk_track_of(p->world, p->prefab, m->node->path);
    actor->cut |=
        wk_track_cuts_at(&path, after.time.seconds) || teleports(m->node, &before, &after);
    actor->has_crossed = true;
    actor->crossed = after.time.seconds;
    actor->next_jump = wk_next_jump(m, actor->next_jump);
}

// Advances the actor's own time. Returns the instance's time, limited so that a stop just before a
// jump does not cross this actor's next jump.
static wk_moment follow_time(const wk_playing *p, const wk_mover *m, wk_actor *actor,
                             uint32_t number) {
    wk_moment time = p->stop->time;
    if (p->stop->reschedules) {
        actor->next_jump = wk_next_jump(m, time.seconds);
    }
    if (time.side == WK_BEFORE) {
        time.seconds = fmin(time.seconds, actor->next_jump);
    }
    for (int32_t crossed = 0; p->stop->is_jump && actor->next_jump <= time.seconds + WK_MOMENT;
         crossed++) {
        cross_jump(p, m, actor, number);
        if (crossed == MOST_JUMPS_AT_ONCE) {
            actor->cut = true;
            actor->next_jump = wk_next_jump(m, time.seconds);
        }
    }
    actor->last_time = actor->time;
    actor->time = wk_node_time(m, time);
    return time;
}

static bool has_plain_axes(const wake_transform *t) {
    return wk_same(t->x_axis, wk_vec(1, 0, 0)) && wk_same(t->y_axis, wk_vec(0, 1, 0)) &&
           wk_same(t->z_axis, wk_vec(0, 0, 1));
}

// Matrices are composed, not rotations and scales apart, so that a child is mirrored and stretched
// with its parent.
static void place_in_world(const wk_node *node, const wake_transform *frame, wk_actor *actor) {
    wake_transform *world = &actor->world;
    *world = *frame;
    world->origin =
        node->end_of >= 0 ? actor->position : wk_confine(wk_transform(frame, actor->position));
    if (node->turns) {
        const wake_transform local = wk_local_transform(actor);
        world->x_axis = wk_confine(wk_transform_vector(frame, local.x_axis));
        world->y_axis = wk_confine(wk_transform_vector(frame, local.y_axis));
        world->z_axis = wk_confine(wk_transform_vector(frame, local.z_axis));
    }
    actor->has_turned = actor->has_turned || !has_plain_axes(world);
    actor->is_placed = actor->is_placed || actor->has_turned || !wk_is_zero(world->origin);
}

static void pose_actor(const wk_playing *p, const wk_node *node, wk_actor *actor, uint32_t number) {
    const wk_stop *stop = p->stop;
    const wk_actor *parent = node->parent < 0 ? NULL : wk_actor_at(p, node->parent, number);
    actor->is_posed &= !stop->is_first;
    actor->cut = actor->takes_over;
    actor->has_crossed = actor->takes_over = false;
    actor->hidden = false;
    if (node->is_timed || actor->is_given || stop->is_jump || stop->reschedules) {
        const wk_mover m = wk_mover_of(p, node, number);
        const wk_moment time = follow_time(p, &m, actor, number);
        actor->has_started = wk_has_started(m.copy, time);
        actor->cycle = node->spawns ? wk_cycle_at(&m, time) : 0;
        if (node->moves || actor->is_given || stop->reschedules) {
            pose_locally(p, &m, actor, number);
        }
    }
    actor->hidden |= (parent && parent->hidden) || (node->hide_until_start && !actor->has_started);
    actor->cut |= parent ? parent->cut : stop->is_cut;
    actor->is_posed = true;
    place_in_world(node, parent ? &parent->world : p->root, actor);
}

double wk_pose_nodes(const wk_playing *p, int32_t first, int32_t end) {
    const int32_t *order = WK_IN_PREFAB(const int32_t, p->world, p->prefab, p->prefab->order);
    wk_actor *actors = wk_actors_in(p->world, wk_instance_at(p->world, p->index)->block);
    double next_jump = HUGE_VAL;
    for (int32_t i = first; i < end; i++) {
        const wk_node *node = wk_node_at(p->world, p->prefab, order[i]);
        for (uint32_t number = 0; number < node->count; number++) {
            wk_actor *actor = actors + node->first_copy + number;
            pose_actor(p, node, actor, number);
            next_jump = actor->next_jump < next_jump ? actor->next_jump : next_jump;
        }
    }
    return next_jump;
}

wk_turn_and_scale wk_orientation_of(const wk_playing *p, const wk_node *node, uint32_t number) {
    const wk_node *parent = node->parent < 0 ? NULL : wk_node_at(p->world, p->prefab, node->parent);
    const wk_turn_and_scale outer =
        parent ? wk_orientation_of(p, parent, wk_paired_copy(parent, number))
               : wk_decompose(p->root);
    const wk_actor *actor = wk_actors_in(p->world, wk_instance_at(p->world, p->index)->block) +
                            node->first_copy + number;
    const wake_vec3 signs = wk_multiply(wk_signs(outer.scale), wk_signs(actor->scale));
    const wk_turn_and_scale found = {
        wk_quat_compose(outer.turn, wk_quat_mirrored(actor->turn, wk_signs(outer.scale))),
        wk_multiply(signs, wk_axis_lengths(&actor->world))};
    return found;
}
