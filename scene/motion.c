// Where each actor is at a moment, and when it next jumps.
#include "player.h"

#include <float.h>

/// Seconds over which the direction of travel is measured.
#define GLANCE 1e-4

static wks_time own_time(const wks_entity *entity, const wks_actor *actor, wks_time time) {
    double seconds = (time.seconds - actor->delay) * actor->speed;
    if (entity->loop > 0)
        seconds -= entity->loop *
                   floor((seconds + time.side * WKS_MOMENT * fmax(1, actor->speed)) / entity->loop);
    return (wks_time){seconds, time.side};
}

static double next_jump_of(const wks_entity *entity, const wks_actor *actor, double now) {
    double seconds = own_time(entity, actor, (wks_time){now, WKS_AFTER}).seconds;
    const double *jumps = entity->jumps.items;
    int32_t low = 0, high = entity->jumps.count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (jumps[middle] <= seconds + WKS_MOMENT)
            low = middle + 1;
        else
            high = middle;
    }
    double next = low < entity->jumps.count ? jumps[low] : HUGE_VAL;
    if (entity->loop > 0)
        next = fmin(next, entity->loop);
    return now + fmax((next - seconds) / actor->speed, 2 * WKS_MOMENT + fabs(now) * DBL_EPSILON);
}

static bool is_due(const wks_actor *actor, double now) {
    return actor->next_jump <= now + WKS_MOMENT;
}

void wks_schedule_jumps(wake_player *player) {
    player->next_jump = HUGE_VAL;
    for (int32_t i = 0; i < player->model->copy_count; i++) {
        wks_actor *actor = &player->actors[i];
        actor->next_jump = next_jump_of(wks_entity_of(player, actor), actor, player->time);
        player->next_jump = fmin(player->next_jump, actor->next_jump);
    }
}

wks_vec wks_anchor_at(const wake_player *player, const wks_anchor *anchor, int32_t copy,
                      wks_time time) {
    const wks_actor *followed = wks_linked(player, anchor->entity, copy);
    return followed ? followed->pose.position : wks_track_at(&anchor->point, time);
}

wks_vec wks_spread(const wks_actor *actor, wks_vec point) {
    return wks_add(actor->origin, wks_rotate(actor->turn, wks_scale(point, actor->reach)));
}

void wks_start_bodies(wake_player *player) {
    wks_nbody *system = &player->nbody;
    system->count = 0;
    system->constant = player->model->document.nbody.constant;
    system->softening = player->model->document.nbody.softening;
    for (int32_t i = 0; i < player->model->copy_count; i++) {
        wks_actor *actor = &player->actors[i];
        const wks_body *body = &wks_entity_of(player, actor)->motion.body;
        if (!body->is.given)
            continue;
        actor->particle = system->count++;
        system->particles[actor->particle] = (wks_particle){
            .position = wks_spread(actor, body->offset),
            .velocity = wks_rotate(actor->turn, wks_scale(body->velocity, actor->speed)),
            .mass = body->mass};
    }
    wks_nbody_start(system);
}

int32_t wks_samples_until(const wks_rest *rest, double seconds) {
    int32_t low = 0, high = rest->sample_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (rest->samples[middle].time <= seconds + WKS_MOMENT)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

wake_sample wks_recording_at(const wks_rest *rest, double seconds) {
    const wake_sample *samples = rest->samples;
    int32_t next = wks_samples_until(rest, seconds), last = next - 1;
    while (last >= 0 && isnan(samples[last].position.x))
        last--;
    while (last < 0 && next < rest->sample_count && isnan(samples[next].position.x))
        next++;
    if (last < 0)
        return next < rest->sample_count ? samples[next] : (wake_sample){0};
    if (next != last + 1 || next == rest->sample_count || isnan(samples[next].position.x))
        return samples[last];
    const wake_sample *a = &samples[last], *b = &samples[next];
    double share = fmax(0, (seconds - a->time) / (b->time - a->time));
    return (wake_sample){
        seconds,
        wks_to_vec3(wks_mix(wks_from_vec3(a->position), wks_from_vec3(b->position), share)),
        wks_to_vec3(wks_mix(wks_from_vec3(a->tip), wks_from_vec3(b->tip), share))};
}

static double swing(double amplitude, double frequency, double phase, double seconds) {
    return amplitude == 0 ? 0
                          : amplitude * sin(2 * WK_PI * frequency * seconds + WKS_RADIANS(phase));
}

static wks_vec curve_at(const wks_curve *curve, double t) {
    double coasted = curve->drag > 0 && t > 0 ? -expm1(-curve->drag * t) / curve->drag : t;
    wks_vec point = wks_scale(curve->velocity, coasted);
    for (int32_t i = 0; i < curve->waves.count; i++) {
        const wks_wave *wave = (const wks_wave *)curve->waves.items + i;
        point.x += swing(wave->amplitude.x, wave->frequency.x, wave->phase.x, t);
        point.y += swing(wave->amplitude.y, wave->frequency.y, wave->phase.y, t);
        point.z += swing(wave->amplitude.z, wave->frequency.z, wave->phase.z, t);
    }
    return point;
}

// The motions that are a function of the actor's own clock.
static wks_vec path_at(const wake_player *player, const wks_actor *actor, wks_time clock) {
    const wks_motion *motion = &wks_entity_of(player, actor)->motion;
    if (motion->recording.is.given) {
        wake_sample sample = wks_recording_at(&player->rests[actor->entity], clock.seconds);
        return wks_spread(actor, wks_from_vec3(sample.position));
    }
    wks_vec point =
        wks_add(wks_track_at(&motion->keys, clock), curve_at(&motion->curve, clock.seconds));
    wks_vec fall = wks_scale(motion->curve.acceleration, clock.seconds * clock.seconds / 2);
    return wks_add(wks_spread(actor, point), fall);
}

// A rope moves during the step that is about to be taken, so its end is foreseen.
static wks_vec end_of(const wake_player *player, const wks_actor *holder, const wks_stop *stop) {
    wake_rope_node node = {sizeof node};
    if (holder->ids[WAKE_ROPE] &&
        wake_rope_get_node(player->world, holder->ids[WAKE_ROPE], WAKE_ROPE_END, &node) == WAKE_OK)
        return wks_add(wks_from_vec3(node.position),
                       wks_scale(wks_from_vec3(node.velocity), stop->dt));
    wake_path_point end = {sizeof end};
    wake_query_point_at(player->world, holder->ids[WAKE_BEAM], WAKE_MAX_COORDINATE, &end);
    return end.found ? wks_from_vec3(end.position) : holder->pose.position;
}

static wks_vec pointer_at(const wks_pointer *pointer, double seconds) {
    double span = pointer->end - pointer->start;
    return span > 0 ? wks_mix(pointer->from, pointer->to, (seconds - pointer->start) / span)
                    : pointer->to;
}

// Also sets `travel` along the way that it is going, if `align` needs it.
static wks_vec position_of(const wake_player *player, const wks_actor *actor, const wks_stop *stop,
                           wks_vec *travel) {
    const wks_entity *entity = wks_entity_of(player, actor);
    const wks_motion *motion = &entity->motion;
    wks_vec position;
    if (motion->body.is.given) {
        *travel = player->nbody.particles[actor->particle].velocity;
        return wks_nbody_position(&player->nbody, actor->particle, stop->time.seconds);
    }
    if (motion->end_of.name) {
        position = wks_add(actor->origin,
                           end_of(player, wks_linked(player, motion->end_of, actor->copy), stop));
    } else if (motion->pointer && player->pointer.followed) {
        position = wks_add(wks_sub(actor->origin, entity->position),
                           pointer_at(&player->pointer, stop->time.seconds));
    } else {
        position = path_at(player, actor, actor->clock);
        wks_time near_by = {actor->clock.seconds + actor->clock.side * GLANCE, actor->clock.side};
        if (entity->align)
            *travel =
                wks_scale(wks_sub(path_at(player, actor, near_by), position), actor->clock.side);
        return position;
    }
    if (!stop->first && !stop->jump)
        *travel = wks_sub(position, actor->local.position);
    return position;
}

// In 3D it yaws and pitches, so that y stays as near to up as it can.
static wks_vec turn_toward(wks_vec way, wake_space space) {
    const wks_vec y_axis = {0, 1, 0, 0}, z_axis = {0, 0, 1, 0};
    if (space == WAKE_2D)
        return wks_turn_about(z_axis, atan2(way.y, way.x));
    return wks_compose(wks_turn_about(y_axis, atan2(-way.z, way.x)),
                       wks_turn_about(z_axis, atan2(way.y, hypot(way.x, way.z))));
}

static wks_pose local_pose(const wake_player *player, wks_actor *actor, const wks_stop *stop) {
    const wks_entity *entity = wks_entity_of(player, actor);
    wks_vec travel = {0};
    wks_pose local = {position_of(player, actor, stop, &travel), WKS_NO_TURN,
                      wks_track_at(&entity->scale, actor->clock)};
    if (!entity->turns)
        return local;
    if (stop->first)
        actor->heading = actor->turn;
    if (entity->align && wks_length(travel) > 0)
        actor->heading = turn_toward(travel, (wake_space)player->model->document.space);
    wks_vec degrees = wks_add(wks_track_at(&entity->rotation, actor->clock),
                              wks_scale(entity->spin, actor->clock.seconds));
    local.rotation = wks_compose(actor->heading, wks_turn_by(degrees));
    return local;
}

static bool far_apart(wks_vec a, wks_vec b) {
    return wks_length(wks_sub(a, b)) > 1e-4 * (1 + wks_length(a));
}

// A seamless loop is no teleport, and a sharp corner under `align` is none either.
static bool teleports(const wks_entity *entity, const wks_pose *was, const wks_pose *now) {
    const wks_vec probe = {1, 2, 3, 0};
    return far_apart(was->position, now->position) || far_apart(was->scale, now->scale) ||
           (!entity->align &&
            far_apart(wks_rotate(was->rotation, probe), wks_rotate(now->rotation, probe)));
}

// Looks at both sides of the actor's next jump, notes what it cuts, and finds the one after.
static void cross_jump(const wake_player *player, wks_actor *actor, const wks_stop *stop) {
    const wks_entity *entity = wks_entity_of(player, actor);
    wks_actor stand_in = *actor;
    stand_in.clock = own_time(entity, actor, (wks_time){actor->next_jump, WKS_BEFORE});
    wks_pose before = local_pose(player, &stand_in, stop);
    stand_in.clock = own_time(entity, actor, (wks_time){actor->next_jump, WKS_AFTER});
    wks_pose after = local_pose(player, &stand_in, stop);

    double seconds = stand_in.clock.seconds;
    actor->cut |=
        wks_track_cuts_at(&entity->motion.keys, seconds) || teleports(entity, &before, &after);
    for (int kind = 0; kind < WKS_KINDS; kind++) {
        const wks_component *component = entity->components[kind];
        if (component && (wks_track_cuts_at(&component->from.point, seconds) ||
                          (kind == WAKE_BLADE && wks_track_cuts_at(&component->to.point, seconds))))
            actor->cut_ends |= 1U << kind;
    }
    actor->next_jump = next_jump_of(entity, actor, actor->next_jump);
}

static void pose_actor(wake_player *player, wks_actor *actor, const wks_stop *stop) {
    const wks_entity *entity = wks_entity_of(player, actor);
    const wks_actor *parent = wks_linked(player, entity->parent, actor->copy);
    wks_time time = stop->time;
    if (time.side == WKS_BEFORE)
        time.seconds = fmin(time.seconds, actor->next_jump);
    actor->cut = stop->takes_pointer && entity->motion.pointer;
    actor->cut_ends = 0;
    while (stop->jump && is_due(actor, time.seconds))
        cross_jump(player, actor, stop);
    player->next_jump = fmin(player->next_jump, actor->next_jump);

    actor->last_clock = actor->clock;
    actor->clock = own_time(entity, actor, time);
    actor->local = actor->pose = local_pose(player, actor, stop);
    if (!parent)
        return;
    actor->cut |= parent->cut;
    actor->pose = (wks_pose){wks_place(&parent->pose, actor->local.position),
                             wks_compose(parent->pose.rotation, actor->local.rotation),
                             wks_multiply(parent->pose.scale, actor->local.scale)};
}

void wks_pose_actors(wake_player *player, const wks_stop *stop) {
    player->next_jump = HUGE_VAL;
    wks_nbody_seek(&player->nbody, stop->time.seconds);
    for (int32_t i = 0; i < player->model->document.entities.count; i++) {
        const wks_entity *entity = wks_entity_at(player->model, player->model->order[i]);
        for (int32_t copy = 0; copy < entity->count; copy++)
            pose_actor(player, &player->actors[entity->first_copy + copy], stop);
    }
}
