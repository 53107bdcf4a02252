// Tells the world about a posed actor: its keyed fields, and where each effect is.
#include "player.h"

#include <string.h>

enum { SAMPLES_AT_ONCE = 256 };

/// One component of one actor, at one stop.
typedef struct cue {
    wake_player *player;
    wake_world *world;
    wks_actor *actor;
    const wks_entity *entity;
    const wks_rest *rest;
    const wks_component *component;
    const wks_stop *stop;
    wake_id id;
} cue;

static bool is_given(const wks_anchor *anchor) {
    return anchor->point.given || anchor->entity.name;
}

static wks_vec anchor_or(const cue *c, const wks_anchor *anchor, wks_vec otherwise) {
    return is_given(anchor) ? wks_anchor_at(c->player, anchor, c->actor->copy, c->actor->clock)
                            : otherwise;
}

static bool anchor_is_cut(const cue *c, const wks_anchor *anchor) {
    const wks_actor *followed = wks_linked(c->player, anchor->entity, c->actor->copy);
    return followed ? followed->cut : c->actor->cut_ends >> c->component->kind & 1;
}

static bool is_cut(const cue *c) {
    const wks_component *component = c->component;
    bool start_is_cut =
        is_given(&component->from) ? anchor_is_cut(c, &component->from) : c->actor->cut;
    return start_is_cut || (component->kind == WAKE_BLADE && anchor_is_cut(c, &component->to));
}

static wake_status move(const cue *c, wake_id id, wks_vec position) {
    wake_vec3 to = wks_to_vec3(position);
    return wake_move(c->world, id, to.x, to.y, to.z);
}

static wake_status move_ends(const cue *c, wake_vec3 start, wake_vec3 end) {
    wake_status status = wake_move(c->world, c->id, start.x, start.y, start.z);
    if (status != WAKE_OK || c->component->kind == WAKE_TRAIL)
        return status;
    return wake_move_end(c->world, c->id, end.x, end.y, end.z);
}

static wake_sample recorded_sample(const cue *c, wake_sample sample) {
    const wks_actor *parent = wks_linked(c->player, c->entity->parent, c->actor->copy);
    wake_vec3 *ends[] = {&sample.position, &sample.tip};
    for (size_t i = 0; i < 2; i++) {
        wks_vec point = wks_spread(c->actor, wks_from_vec3(*ends[i]));
        *ends[i] =
            wks_to_vec3(parent && !c->component->local ? wks_place(&parent->pose, point) : point);
    }
    double ago = (c->actor->clock.seconds - sample.time) / c->actor->speed;
    sample.time = c->player->epoch + c->stop->time.seconds - fmax(ago, 0);
    return sample;
}

// Every row is a timed sample. The head is then moved on toward the next row.
static wake_status play_recording(const cue *c) {
    const wake_sample *rows = c->rest->samples;
    if (!rows)
        return WAKE_OK;
    int32_t end = wks_samples_until(c->rest, c->actor->clock.seconds);
    wake_status status = WAKE_OK;
    for (int32_t next = c->actor->samples_fed; next < end && status == WAKE_OK;) {
        wake_sample batch[SAMPLES_AT_ONCE];
        int32_t count = 0;
        while (next < end && isnan(rows[next].position.x))
            next++;
        if (next < end && next > 0 && isnan(rows[next - 1].position.x))
            wake_cut(c->world, c->id);
        while (next < end && count < SAMPLES_AT_ONCE && !isnan(rows[next].position.x))
            batch[count++] = recorded_sample(c, rows[next++]);
        if (count > 0)
            status = wake_add_samples(c->world, c->id, batch, count);
    }
    bool between_rows = end > 0 && end < c->rest->sample_count &&
                        !isnan(rows[end - 1].position.x) && !isnan(rows[end].position.x);
    if (status != WAKE_OK || !between_rows || c->stop->time.seconds < 0)
        return status;
    wake_sample head = recorded_sample(c, wks_recording_at(c->rest, c->actor->clock.seconds));
    return move_ends(c, head.position, head.tip);
}

bool wks_is_recorded(const wks_entity *entity, wake_kind kind) {
    const wks_recording *recording = &entity->motion.recording;
    bool has_tip = recording->tip.name || recording->tip.index >= 0;
    return recording->is.given && (kind == WAKE_TRAIL || (kind == WAKE_BLADE && has_tip));
}

static wake_status drive_history(const cue *c) {
    const wks_component *component = c->component;
    const wks_pose *pose = component->local ? &c->actor->local : &c->actor->pose;
    wake_status status = WAKE_OK;
    if (component->local) {
        wake_transform frame =
            wks_to_transform(&wks_linked(c->player, c->entity->parent, c->actor->copy)->pose);
        status = wake_set_frame(c->world, c->id, &frame);
    }
    if (status != WAKE_OK || wks_is_recorded(c->entity, component->kind))
        return status == WAKE_OK ? play_recording(c) : status;

    wake_sample sample = {c->player->epoch + c->stop->time.seconds, wks_to_vec3(pose->position)};
    if (component->kind == WAKE_BLADE) {
        wake_blade_def def = {sizeof def};
        wake_blade_get(c->world, c->id, &def);
        wks_vec base =
            is_given(&component->to) ? pose->position : wks_place(pose, wks_from_vec3(def.base));
        sample.position = wks_to_vec3(anchor_or(c, &component->from, base));
        sample.tip =
            wks_to_vec3(anchor_or(c, &component->to, wks_place(pose, wks_from_vec3(def.tip))));
    }
    return c->stop->time.seconds < 0 ? wake_add_samples(c->world, c->id, &sample, 1)
                                     : move_ends(c, sample.position, sample.tip);
}

static wake_status drive_line(const cue *c) {
    wake_transform frame = wks_to_transform(&c->actor->pose);
    return c->entity->placed ? wake_set_frame(c->world, c->id, &frame) : WAKE_OK;
}

static wake_status aim(const cue *c, wks_vec direction) {
    wks_vec way = wks_rotate(c->actor->pose.rotation, direction);
    return wake_set(c->world, c->id, "direction", (double[]){way.x, way.y, way.z}, 3);
}

static wake_status drive_two_ends(const cue *c) {
    const wks_pose *pose = &c->actor->pose;
    wake_kind kind = c->component->kind;
    wks_vec start = anchor_or(c, &c->component->from, pose->position);
    wks_vec span =
        kind == WAKE_ROPE ? c->rest->spans[kind] : wks_rotate(pose->rotation, c->rest->spans[kind]);
    wks_vec end = anchor_or(c, &c->component->to, wks_add(start, span));
    wake_status status =
        kind == WAKE_BEAM && c->entity->turns ? aim(c, c->rest->beam_direction) : WAKE_OK;
    return status == WAKE_OK ? move_ends(c, wks_to_vec3(start), wks_to_vec3(end)) : status;
}

static wake_status drive_particles(const cue *c) {
    wake_particles_def def = {sizeof def};
    wake_status status = wake_particles_get(c->world, c->id, &def);
    wks_vec direction = c->rest->particle_direction;
    if (wks_length(direction) == 0 && def.source != WAKE_SOURCE_HITS)
        direction.x = 1;
    if (status == WAKE_OK && c->entity->turns)
        status = aim(c, direction);
    wks_source source = wks_find_source(c->player->model, c->entity, def.source);
    const wks_actor *owner =
        source.on_parent ? wks_linked(c->player, c->entity->parent, c->actor->copy) : c->actor;
    if (status == WAKE_OK && source.kind != WAKE_NOTHING)
        status = wake_particles_set_source(c->world, c->id, owner->ids[source.kind]);
    return status == WAKE_OK ? move(c, c->id, c->actor->pose.position) : status;
}

// The turn about z is taken the short way from the last, so that ghosts placed
// between two stops never spin back through a whole circle.
static void pose_sprite(const cue *c, wake_ghosts_def *def) {
    const wks_pose *pose = &c->actor->pose;
    def->scale = (wake_vec2){(float)(c->rest->ghost_scale.x * pose->scale.x),
                             (float)(c->rest->ghost_scale.y * pose->scale.y)};
    if (wake_world_space(c->world) == WAKE_3D) {
        def->attitude = wks_to_quat(wks_compose(pose->rotation, c->rest->ghost_attitude));
        return;
    }
    double angle = c->rest->ghost_rotation + 2 * atan2(pose->rotation.z, pose->rotation.w);
    def->rotation += (float)remainder(angle - def->rotation, 2 * WK_PI);
}

// The sprite is drawn as a single ghost that is always new.
static wake_status drive_ghosts(const cue *c) {
    wake_ghosts_def def = {sizeof def};
    wake_status status = wake_ghosts_get(c->world, c->id, &def);
    if (status == WAKE_OK && c->entity->turns) {
        pose_sprite(c, &def);
        status = wake_ghosts_set(c->world, c->id, &def);
    }
    wake_ghosts_def sprite = {sizeof sprite};
    if (status == WAKE_OK && c->actor->sprite &&
        wake_ghosts_get(c->world, c->actor->sprite, &sprite) == WAKE_OK) {
        size_t pose_start = offsetof(wake_ghosts_def, sprite_size);
        memcpy((char *)&sprite + pose_start, (char *)&def + pose_start, sizeof def - pose_start);
        status = wake_ghosts_set(c->world, c->actor->sprite, &sprite);
        if (status == WAKE_OK)
            status = move(c, c->actor->sprite, c->actor->pose.position);
    }
    return status == WAKE_OK ? move(c, c->id, c->actor->pose.position) : status;
}

static wake_status drive_collider(const cue *c) {
    if (!c->entity->placed)
        return WAKE_OK;
    const wks_pose *pose = &c->actor->pose;
    wks_vec turn = wks_compose(pose->rotation, c->rest->collider_rotation);
    wake_status status = WAKE_OK;
    if (c->entity->turns)
        status =
            wake_set(c->world, c->id, "rotation", (double[]){turn.x, turn.y, turn.z, turn.w}, 4);
    return status == WAKE_OK ? move(c, c->id, wks_place(pose, c->rest->collider_position)) : status;
}

static wake_status drive(const cue *c) {
    wake_kind kind = c->component->kind;
    if (c->stop->time.seconds < 0 && kind != WAKE_TRAIL && kind != WAKE_BLADE)
        return WAKE_OK;
    if (kind != WAKE_COLLIDER && is_cut(c))
        wake_cut(c->world, c->id);
    switch (kind) {
    case WAKE_TRAIL:
    case WAKE_BLADE: return drive_history(c);
    case WAKE_LINE: return drive_line(c);
    case WAKE_GHOSTS: return drive_ghosts(c);
    case WAKE_PARTICLES: return drive_particles(c);
    case WAKE_COLLIDER: return drive_collider(c);
    default: return drive_two_ends(c);
    }
}

// A smooth ease may overshoot its keys.
static wks_vec clamp_to(const wake_field *field, wks_vec v) {
    double low = field->min, high = field->max;
    return (wks_vec){fmin(fmax(v.x, low), high), fmin(fmax(v.y, low), high),
                     fmin(fmax(v.z, low), high), fmin(fmax(v.w, low), high)};
}

// The copies share one style, whose keys run on the clock of the first.
static bool play_keys(const cue *c, const wks_path *at) {
    for (int32_t i = 0; i < c->component->keyed.count; i++) {
        const wks_keyed_field *keyed = (const wks_keyed_field *)c->component->keyed.items + i;
        if (keyed->field.of_style && c->actor->copy > 0)
            continue;
        wks_vec value = wks_track_at(&keyed->track, c->actor->clock);
        wks_vec last = wks_track_at(&keyed->track, c->actor->last_clock);
        if (!c->stop->first && memcmp(&value, &last, sizeof value) == 0)
            continue;
        if (keyed->track.ease == WKS_SMOOTH)
            value = clamp_to(&keyed->field, value);
        if (!wks_apply_key(&c->player->applier, WKS_KEY(at, keyed->field.name), c->id, c->component,
                           keyed, value))
            return false;
    }
    return true;
}

bool wks_drive_actor(wake_player *player, wks_actor *actor, const wks_stop *stop) {
    cue c = {
        player, player->world, actor, wks_entity_of(player, actor), &player->rests[actor->entity],
        NULL,   stop,          0};
    // A recording that starts over, or starts late, has nothing older to add.
    if (c.rest->samples && (stop->first || actor->clock.seconds < actor->last_clock.seconds))
        actor->samples_fed = wks_samples_until(c.rest, actor->clock.seconds - 2 * WKS_MOMENT);
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++) {
        c.component = c.entity->components[kind];
        c.id = actor->ids[kind];
        if (!c.component)
            continue;
        const wks_path *at = WKS_KEY(WKS_ENTITY_PATH(actor->entity), wake_kind_name(kind));
        if (!play_keys(&c, at) || !wks_accepted(&player->report, at, c.world, drive(&c)))
            return false;
    }
    if (c.rest->samples)
        actor->samples_fed = wks_samples_until(c.rest, actor->clock.seconds);
    return true;
}
