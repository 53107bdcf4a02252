// How each kind of layer follows its node.
#include "prefab/instance.h"
#include "sim/trail/history.h"

static wake_vec3 point_on(const wake_transform *t, wake_vec3 local) {
    return wk_confine(wk_transform(t, local));
}

static bool has_anchor(int32_t node, wk_keys point) {
    return node >= 0 || point.count > 0;
}

static wake_vec3 anchor_or(const wk_part_context *d, int32_t node, wk_keys point,
                           wake_vec3 otherwise) {
    const wk_play_context *p = d->p;
    return node >= 0 ? wk_node_state_at(p, node, d->number)->world.origin
           : point.count
               ? point_on(p->root,
                          wk_narrow(wk_keys_at(p->world, p->prefab, point, d->state->time)))
               : otherwise;
}

static wake_vec3 start_or(const wk_part_context *d, wake_vec3 otherwise) {
    return anchor_or(d, d->layer->from_node, d->layer->from, otherwise);
}

static wake_vec3 end_or(const wk_part_context *d, wake_vec3 otherwise) {
    const wk_instance *instance = wk_instance_at(d->p->world, d->p->index);
    return instance->has_end && d->layer->to_node < 0
               ? instance->end
               : anchor_or(d, d->layer->to_node, d->layer->to, otherwise);
}

static bool anchor_is_cut(const wk_part_context *d, int32_t node, wk_keys point) {
    const wake_track track = wk_track_of(d->p->world, d->p->prefab, point);
    return node >= 0 ? wk_node_state_at(d->p, node, d->number)->cut
                     : point.count &&
                           (d->p->stop->is_cut ||
                            (d->state->has_crossed && wk_track_cuts_at(&track, d->state->crossed)));
}

static bool part_is_cut(const wk_part_context *d) {
    const wk_layer *layer = d->layer;
    return (has_anchor(layer->from_node, layer->from)
                ? anchor_is_cut(d, layer->from_node, layer->from)
                : d->state->cut) ||
           (layer->kind == WAKE_BLADE && anchor_is_cut(d, layer->to_node, layer->to));
}

// A direction keeps its length, and is mirrored but not stretched by its own node's scale.
static wake_vec3 aim_with_node(const wk_part_context *d, wake_vec3 direction) {
    if (!d->state->has_turned) {
        return direction;
    }
    const wake_vec3 own =
        wk_rotate(d->state->turn, wk_multiply(direction, wk_signs(d->state->scale)));
    const wake_vec3 turned = wk_transform_vector(wk_parent_frame(d->p, d->node, d->number), own);
    return wk_confine(wk_scale(wk_unit_or(turned, wk_unit(own)), wk_length(direction)));
}

static wake_status set_part_frame(wk_part_context *d, wake_transform frame) {
    const wake_status status =
        wk_kind_at(d->ref.kind)->controls.set_frame(d->p->world, d->ref, &frame, false);
    wk_refresh_pointers(d);
    return status;
}

static wake_status sample_history(wk_part_context *d, wk_pose pose) {
    wake_world *world = d->p->world;
    const wk_stop *stop = d->p->stop;
    const wk_layer *layer = d->layer;
    const bool is_still = !d->node->is_animated && layer->from_node < 0 && layer->to_node < 0 &&
                          layer->from.count < 2 && layer->to.count < 2;
    if ((stop->is_opening && is_still) || wk_instance_at(world, d->p->index)->retired) {
        return WAKE_OK;
    }
    WK_TRY(wk_history_reserve(world, d->ref, 2));
    wk_history_add(world, d->ref, pose, wk_tick_of(world, d->ref) + stop->ticks);
    wk_history_expire(world, d->ref);
    wk_refresh_pointers(d);
    return WAKE_OK;
}

static wake_status follow_with_trail(wk_part_context *d) {
    const wake_vec3 position = d->layer->local ? d->state->position : d->state->world.origin;
    const wk_pose pose = {position, position};
    if (d->p->stop->is_timed) {
        return sample_history(d, pose);
    }
    wk_history_move(wk_history_at(d->p->world, d->ref), position);
    return WAKE_OK;
}

static wake_status follow_with_blade(wk_part_context *d) {
    const wake_blade_def *def = &wk_history_cold_at(d->p->world, d->ref)->def;
    const wake_transform t = d->layer->local ? wk_local_transform(d->state) : d->state->world;
    const wake_vec3 base =
        has_anchor(d->layer->to_node, d->layer->to) ? t.origin : point_on(&t, def->base);
    const wk_pose pose = {start_or(d, base), end_or(d, point_on(&t, def->tip))};
    if (d->p->stop->is_timed) {
        return sample_history(d, pose);
    }
    wk_blade_move(d->p->world, d->ref, &pose.base, &pose.tip);
    return WAKE_OK;
}

static wake_status follow_with_line(wk_part_context *d) {
    return d->state->is_placed ? set_part_frame(d, d->state->world) : WAKE_OK;
}

// A rope hangs the same way, however its owner turns.
static wake_status follow_with_ends(wk_part_context *d) {
    const wk_kind_controls *controls = &wk_kind_at(d->ref.kind)->controls;
    const wake_vec3 start = start_or(d, d->state->world.origin);
    const wake_vec3 span =
        d->ref.kind == WAKE_ROPE ? d->layer->span : aim_with_node(d, d->layer->span);
    controls->move(d->p->world, d->ref, start);
    controls->move_end(d->p->world, d->ref, end_or(d, wk_confine(wk_add(start, span))));
    return WAKE_OK;
}

static wake_status follow_with_point(wk_part_context *d) {
    wk_kind_at(d->ref.kind)->controls.move(d->p->world, d->ref, d->state->world.origin);
    return WAKE_OK;
}

static void reset_beam(wk_any_def *def, const wk_any_def *prototype) {
    def->beam.direction = prototype->beam.direction;
}

// An end that the host gives wins over the prefab's direction.
static void pose_beam(const wk_part_context *d, wk_any_def *def) {
    def->beam.direction = wk_instance_at(d->p->world, d->p->index)->has_end && d->layer->to_node < 0
                              ? wk_zero()
                              : aim_with_node(d, def->beam.direction);
}

static void reset_particles(wk_any_def *def, const wk_any_def *prototype) {
    def->particles.direction = prototype->particles.direction;
}

static void pose_particles(const wk_part_context *d, wk_any_def *def) {
    const bool is_along_x =
        wk_is_zero(def->particles.direction) && def->particles.source != WAKE_SOURCE_HITS;
    def->particles.direction =
        aim_with_node(d, is_along_x ? wk_vec(1, 0, 0) : def->particles.direction);
}

static void reset_ghosts(wk_any_def *def, const wk_any_def *prototype) {
    def->ghosts.rotation = prototype->ghosts.rotation;
    def->ghosts.attitude = prototype->ghosts.attitude;
    def->ghosts.scale = prototype->ghosts.scale;
}

static void pose_ghosts(const wk_part_context *d, wk_any_def *def) {
    const wk_turn_and_scale pose = wk_orientation_of(d->p, d->node, d->number);
    wake_ghosts_def *ghosts = &def->ghosts;
    ghosts->scale.x = wk_clamp(ghosts->scale.x * pose.scale.x, -1e4f, 1e4f);
    ghosts->scale.y = wk_clamp(ghosts->scale.y * pose.scale.y, -1e4f, 1e4f);
    if (d->p->world->space == WAKE_3D) {
        ghosts->attitude = wk_quat_compose(pose.turn, wk_quat_unit(ghosts->attitude));
        return;
    }
    // Turn by the shortest arc from the last angle, so that the angle that a host reads never
    // jumps.
    const double last = ((const wake_ghosts_def *)wk_cold(d->p->world, d->ref))->rotation;
    const double turns =
        (ghosts->rotation - last) / (2 * WK_PI) + 2 * wk_angle(pose.turn.z, pose.turn.w);
    ghosts->rotation =
        (float)((fabs(last) < 1e4 ? last : last - 2 * WK_PI * floor(last / (2 * WK_PI))) +
                (turns - floor(turns + 0.5)) * 2 * WK_PI);
}

static void reset_collider(wk_any_def *def, const wk_any_def *prototype) {
    def->collider.position = prototype->collider.position;
    def->collider.rotation = prototype->collider.rotation;
    def->collider.normal = prototype->collider.normal;
    def->collider.half_axis = prototype->collider.half_axis;
}

static void pose_collider(const wk_part_context *d, wk_any_def *def) {
    wake_collider_def *collider = &def->collider;
    collider->position = point_on(&d->state->world, collider->position);
    if (d->state->has_turned) {
        const wk_turn_and_scale pose = wk_orientation_of(d->p, d->node, d->number);
        const wake_vec3 signs = wk_signs(pose.scale);
        collider->rotation =
            wk_quat_compose(pose.turn, wk_quat_mirrored(wk_quat_unit(collider->rotation), signs));
        collider->normal = wk_multiply(collider->normal, signs);
        collider->half_axis = wk_multiply(collider->half_axis, signs);
    }
}

typedef struct kind_driver {
    wake_status (*follow)(wk_part_context *d);
    wk_posed_members posed;
    bool has_history; // so it may take timed samples, in its parent's frame if it is `local`
} kind_driver;

static const kind_driver kind_drivers[WAKE_PARTICLES + 1] = {
    {follow_with_trail, {NULL, NULL}, true},
    {follow_with_blade, {NULL, NULL}, true},
    {follow_with_line},
    {follow_with_ends, {reset_beam, pose_beam}},
    {follow_with_ends},
    {follow_with_ends},
    {follow_with_point, {reset_ghosts, pose_ghosts}},
    {NULL},
    {NULL, {reset_collider, pose_collider}},
    {follow_with_point, {reset_particles, pose_particles}}};

static const wk_posed_members *posed_members_of(const wk_part_context *d, const kind_driver *row) {
    const bool is_posed =
        !row->follow ? d->state->is_placed
                     : d->state->has_turned || (row->follow == follow_with_ends &&
                                                wk_instance_at(d->p->world, d->p->index)->has_end);
    return row->posed.pose && is_posed && !d->layer->manual ? &row->posed : NULL;
}

static wake_status drive_part(wk_part_context *d) {
    const kind_driver *row = &kind_drivers[d->ref.kind];
    const wk_stop *stop = d->p->stop;
    const bool is_moved = !stop->keeps_places && (!stop->is_past || row->has_history);
    const bool follows = is_moved && row->follow && !d->layer->manual;
    // Setting a beam's def casts its ray, so its ends must be moved first.
    const bool ends_first = row->follow == follow_with_ends;
    if (is_moved && part_is_cut(d) && wk_kind_at(d->ref.kind)->controls.cut) {
        wk_kind_at(d->ref.kind)->controls.cut(d->p->world, d->ref);
    }
    WK_TRY(follows && ends_first ? row->follow(d) : WAKE_OK);
    const bool restyles = d->layer->binds_style && (stop->refreshes || d->layer->is_keyed);
    WK_TRY(restyles && d->number == 0 ? wk_bind_style(d) : WAKE_OK);
    WK_TRY(wk_bind_fields(d, posed_members_of(d, row)));
    if (is_moved && row->has_history && d->layer->local) {
        WK_TRY(set_part_frame(d, *wk_parent_frame(d->p, d->node, d->number)));
    }
    return follows && !ends_first ? row->follow(d) : WAKE_OK;
}

static wake_status drive_layer(const wk_play_context *p, int32_t layer) {
    wk_part_context d = {p, layer, 0};
    for (uint32_t count = 1; d.number < count; d.number++) {
        wk_refresh_pointers(&d);
        count = d.node->count;
        d.ref = wk_ref_of(d.part->id);
        WK_TRY(d.layer->nested                  ? wk_drive_nested(&d)
               : wk_holds(p->world, d.part->id) ? drive_part(&d)
                                                : WAKE_OK);
    }
    return WAKE_OK;
}

// Whether a layer must be driven before the nodes with `end_of` are posed. A beam casts once a
// step, so the nodes at its end use the hit of the last step. Only a beam that may have just been
// switched on is cast early, after the colliders have moved.
static bool precedes_end_followers(const wk_play_context *p, const wk_layer *layer) {
    const bool may_switch = p->stop->is_first || (p->stop->is_jump && p->prefab->switches_followed);
    return (layer->kind == WAKE_COLLIDER
                ? may_switch
                : layer->end_is_followed && (may_switch || layer->kind != WAKE_BEAM)) &&
           !wk_node_at(p->world, p->prefab, layer->node)->follows_end;
}

static wake_status drive_some_layers(const wk_play_context *p, bool colliders, bool followed_only) {
    for (int32_t i = 0; i < p->prefab->layer_count; i++) {
        const wk_layer *layer = wk_layer_at(p->world, p->prefab, i);
        if ((layer->kind == WAKE_COLLIDER) == colliders &&
            (!followed_only || precedes_end_followers(p, layer))) {
            WK_TRY(drive_layer(p, i));
        }
    }
    return WAKE_OK;
}

// Colliders move first, because a beam may cast its ray as soon as it is driven.
wake_status wk_drive_layers(const wk_play_context *p, bool followed_only) {
    WK_TRY(p->prefab->has_colliders ? drive_some_layers(p, true, followed_only) : WAKE_OK);
    return drive_some_layers(p, false, followed_only);
}
