// Where each node of an instance is at a stop.
#include "prefab/instance.h"

// Seconds over which the direction of travel is measured.
#define DIRECTION_INTERVAL 1e-4

// Past this many jumps at one stop, a node skips the rest with a cut.
#define MOST_JUMPS_AT_ONCE 16

// The rope, beam or bolt will move in the coming step, so this predicts where its end will be.
static wake_vec3 predict_end(const wk_play_context *p, const wk_node_copy *m, wk_node_state *state,
                             uint32_t number) {
    const wk_layer *layer = wk_layer_at(p->world, p->prefab, m->node->end_of);
    const uint32_t copy = wk_paired_copy(wk_node_at(p->world, p->prefab, layer->node), number);
    const wake_id id = wk_parts_of(p->world, p->index)[layer->first_part + copy].id;
    const wk_ref ref = wk_ref_of(id);
    // A rope that is off goes on swinging, and what hangs from it stays.
    if (!wk_holds(p->world, id) ||
        (ref.kind != WAKE_ROPE && !((const wake_trail_def *)wk_cold(p->world, ref))->emitting)) {
        state->hidden = true;
        return state->is_posed ? state->world.origin
                               : wk_node_state_at(p, layer->node, copy)->world.origin;
    }
    return wk_add(wk_kind_at(ref.kind)->geometry.end(p->world, ref, (float)p->stop->dt),
                  wk_transform_vector(p->root, m->copy->origin));
}

// Sets the node's position. Returns its direction of travel, if `align` needs that.
static wk_wide find_position(const wk_play_context *p, const wk_node_copy *m, wk_node_state *state,
                             uint32_t number) {
    if (state->is_host_moved || m->node->end_of >= 0) {
        const wake_vec3 was = state->position;
        state->position = state->is_host_moved ? state->host_position
                                               : wk_confine(predict_end(p, m, state, number));
        const bool is_continuous = state->is_posed && !p->stop->is_jump && !state->cut;
        return wk_widen(state->is_host_moved && !wk_is_zero(state->host_direction)
                            ? state->host_direction
                        : is_continuous ? wk_sub(state->position, was)
                                        : wk_zero());
    }
    const wk_moment time = state->time;
    const wk_wide position = wk_path_at(m, time);
    state->position = wk_narrow(position);
    if (!m->node->align) {
        return wk_widen(wk_zero());
    }
    const wk_wide near_by =
        wk_path_at(m, wk_moment_at(time.seconds + time.side * DIRECTION_INTERVAL, time.side));
    return wk_wide_scale(wk_wide_sub(near_by, position), time.side);
}

static void pose_locally(const wk_play_context *p, const wk_node_copy *m, wk_node_state *state,
                         uint32_t number) {
    const wk_node *node = m->node;
    const wk_wide way = find_position(p, m, state, number);
    if (!state->is_posed) {
        state->turn = state->heading = m->copy->turn;
        state->scale = wk_vec(1, 1, 1);
    }
    if (!node->turns) {
        return;
    }
    if (node->align && wk_wide_dot(way, way) > 0) {
        state->heading = wk_turn_toward(way, p->world->space);
    }
    const wk_wide degrees =
        wk_wide_along(wk_keys_at(p->world, p->prefab, node->rotation, state->time),
                      wk_widen(node->spin), state->time.seconds);
    state->turn = wk_quat_compose(state->heading, wk_turn_by(degrees));
    if (node->scale.count) {
        state->scale = wk_narrow(wk_keys_at(p->world, p->prefab, node->scale, state->time));
    }
}

static bool lie_apart(wake_vec3 a, wake_vec3 b) {
    return wk_distance(a, b) > 1e-4f * (1 + wk_length(a));
}

// Whether the pose jumps. It does not at a seamless loop, or at a sharp corner with `align`.
static bool teleports(const wk_node *node, const wk_node_state *was, const wk_node_state *now) {
    const wake_vec3 probe = {1, 2, 3};
    return lie_apart(was->position, now->position) || lie_apart(was->scale, now->scale) ||
           (!node->align && lie_apart(wk_rotate(was->turn, probe), wk_rotate(now->turn, probe)));
}

// Looks at both sides of the node's next jump, notes what it cuts, and finds the one after.
static void cross_jump(const wk_play_context *p, const wk_node_copy *m, wk_node_state *state,
                       uint32_t number) {
    wk_node_state before = *state, after = *state;
    before.time = wk_node_time(m, wk_moment_at(state->next_jump, WK_BEFORE));
    after.time = wk_node_time(m, wk_moment_at(state->next_jump, WK_AFTER));
    pose_locally(p, m, &before, number);
    pose_locally(p, m, &after, number);
    const wake_track path = wk_track_of(p->world, p->prefab, m->node->path);
    state->cut |=
        wk_track_cuts_at(&path, after.time.seconds) || teleports(m->node, &before, &after);
    state->has_crossed = true;
    state->crossed = after.time.seconds;
    state->next_jump = wk_next_jump(m, state->next_jump);
}

// Advances the node's own time. Returns the instance's time, limited so that a stop just before a
// jump does not cross this node's next jump.
static wk_moment follow_time(const wk_play_context *p, const wk_node_copy *m, wk_node_state *state,
                             uint32_t number) {
    wk_moment time = p->stop->time;
    if (p->stop->reschedules) {
        state->next_jump = wk_next_jump(m, time.seconds);
    }
    if (time.side == WK_BEFORE) {
        time.seconds = fmin(time.seconds, state->next_jump);
    }
    for (int32_t crossed = 0; p->stop->is_jump && state->next_jump <= time.seconds + WK_MOMENT;
         crossed++) {
        cross_jump(p, m, state, number);
        if (crossed == MOST_JUMPS_AT_ONCE) {
            state->cut = true;
            state->next_jump = wk_next_jump(m, time.seconds);
        }
    }
    state->last_time = state->time;
    state->time = wk_node_time(m, time);
    return time;
}

static bool has_plain_axes(const wake_transform *t) {
    return wk_same(t->x_axis, wk_vec(1, 0, 0)) && wk_same(t->y_axis, wk_vec(0, 1, 0)) &&
           wk_same(t->z_axis, wk_vec(0, 0, 1));
}

// Matrices are composed, not rotations and scales apart, so that a child is mirrored and stretched
// with its parent.
static void place_in_world(const wk_node *node, const wake_transform *frame, wk_node_state *state) {
    wake_transform *world = &state->world;
    *world = *frame;
    world->origin =
        node->end_of >= 0 ? state->position : wk_confine(wk_transform(frame, state->position));
    if (node->turns) {
        const wake_transform local = wk_local_transform(state);
        world->x_axis = wk_confine(wk_transform_vector(frame, local.x_axis));
        world->y_axis = wk_confine(wk_transform_vector(frame, local.y_axis));
        world->z_axis = wk_confine(wk_transform_vector(frame, local.z_axis));
    }
    // Testing both flags with one load, just after a store to one of them, would stall.
    const bool has_turned = state->has_turned || !has_plain_axes(world);
    state->is_placed |= has_turned || !wk_is_zero(world->origin);
    state->has_turned = has_turned;
}

static void pose_node_copy(const wk_play_context *p, const wk_node *node, wk_node_state *state,
                           uint32_t number) {
    const wk_stop *stop = p->stop;
    const wk_node_state *parent =
        node->parent < 0 ? NULL : wk_node_state_at(p, node->parent, number);
    state->is_posed &= !stop->is_first;
    state->cut = state->host_takes_over;
    state->has_crossed = state->host_takes_over = false;
    state->hidden = false;
    if (node->is_timed || state->is_host_moved || stop->is_jump || stop->reschedules) {
        const wk_node_copy m = wk_node_copy_of(p, node, number);
        const wk_moment time = follow_time(p, &m, state, number);
        state->has_started = wk_has_started(m.copy, time);
        state->cycle = node->spawns ? wk_cycle_at(&m, time) : 0;
        if (node->moves || state->is_host_moved || stop->reschedules) {
            pose_locally(p, &m, state, number);
        }
    }
    state->hidden |= (parent && parent->hidden) || (node->hide_until_start && !state->has_started);
    state->cut |= parent ? parent->cut : stop->is_cut;
    state->is_posed = true;
    place_in_world(node, parent ? &parent->world : p->root, state);
}

double wk_pose_nodes(const wk_play_context *p, int32_t first, int32_t end) {
    const int32_t *order = WK_IN_PREFAB(const int32_t, p->world, p->prefab, p->prefab->order);
    wk_node_state *states = wk_node_states_in(p->world, wk_instance_at(p->world, p->index)->block);
    double next_jump = HUGE_VAL;
    for (int32_t i = first; i < end; i++) {
        const wk_node *node = wk_node_at(p->world, p->prefab, order[i]);
        for (uint32_t number = 0; number < node->count; number++) {
            wk_node_state *state = states + node->first_copy + number;
            pose_node_copy(p, node, state, number);
            next_jump = state->next_jump < next_jump ? state->next_jump : next_jump;
        }
    }
    return next_jump;
}

wk_turn_and_scale wk_orientation_of(const wk_play_context *p, const wk_node *node,
                                    uint32_t number) {
    const wk_node *parent = node->parent < 0 ? NULL : wk_node_at(p->world, p->prefab, node->parent);
    const wk_turn_and_scale outer =
        parent ? wk_orientation_of(p, parent, wk_paired_copy(parent, number))
               : wk_decompose(p->root);
    const wk_node_state *state =
        wk_node_states_in(p->world, wk_instance_at(p->world, p->index)->block) + node->first_copy +
        number;
    const wake_vec3 signs = wk_multiply(wk_signs(outer.scale), wk_signs(state->scale));
    const wk_turn_and_scale found = {
        wk_quat_compose(outer.turn, wk_quat_mirrored(state->turn, wk_signs(outer.scale))),
        wk_multiply(signs, wk_axis_lengths(&state->world))};
    return found;
}
