// Creates the actors of a scene, with their effects, and takes them away again.
#include "player.h"

#include "file.h"

#include <string.h>

/// Seconds between captures of a sprite, which is how far it may lag its owner.
#define SPRITE_INTERVAL 0.001f

/// A prime, so that two sets of copies seldom share their noise.
#define SEEDS_A_SET 7919U

typedef struct dice {
    const wks_entity *entity;
    int32_t copy;
    uint64_t state;
} dice;

// From 0 to 1, by SplitMix64.
static double roll(dice *d) {
    if (d->entity->vary.even)
        return (d->copy + 0.5) / d->entity->count;
    uint64_t bits = d->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (double)((bits ^ bits >> 31) >> 11) / 9007199254740992.0;
}

static double roll_within(dice *d, double range) {
    return (2 * roll(d) - 1) * range;
}

static wks_vec roll_vector(dice *d, wks_vec range) {
    wks_vec rolled = {0};
    rolled.x = roll_within(d, range.x);
    rolled.y = roll_within(d, range.y);
    rolled.z = roll_within(d, range.z);
    return rolled;
}

static wks_vec tint_of(const wks_entity *entity, int32_t copy) {
    const wks_vec *ramp = entity->vary.tints.items;
    int32_t last = entity->vary.tints.count - 1;
    if (last < 0)
        return (wks_vec){1, 1, 1, 1};
    double place = entity->count > 1 ? (double)copy * last / (entity->count - 1) : 0;
    int32_t below = (int32_t)place;
    return wks_mix(ramp[below], ramp[below < last ? below + 1 : last], place - below);
}

static wks_actor cast(const wks_entity *entity, int32_t index, int32_t copy) {
    const wks_vary *vary = &entity->vary;
    dice d = {entity, copy, (uint64_t)vary->seed << 32 | (uint32_t)copy};
    wks_actor actor = {index, copy, .tint = tint_of(entity, copy)};
    actor.origin = wks_add(entity->position, roll_vector(&d, vary->position));
    actor.turn = wks_turn_by(roll_vector(&d, vary->turn));
    actor.reach = 1 + roll_within(&d, vary->reach);
    actor.speed = entity->speed * (1 + roll_within(&d, vary->speed));
    actor.delay =
        entity->delay + vary->delay * (vary->even ? (double)copy / entity->count : roll(&d));
    actor.width = 1 + roll_within(&d, vary->width);
    return actor;
}

static wks_vec get(const wake_player *player, wake_id id, const char *name) {
    wake_value value = {sizeof value};
    wake_get(player->world, id, name, &value);
    const double *v = value.numbers;
    return (wks_vec){v[0], v[1], v[2], v[3]};
}

static bool concerns(const char *field, const char *name) {
    return !field || strcmp(field, name) == 0;
}

// With no `to`, a rope of some length hangs, and the rest keep their default span.
static wks_vec default_span(const wake_player *player, wake_id id, wake_kind kind) {
    if (kind == WAKE_ROPE) {
        wks_vec hanging =
            wks_scale(wks_unit(get(player, id, "gravity")), fmax(0, get(player, id, "length").x));
        if (wks_length(hanging) > 0)
            return hanging;
    }
    return wks_sub(get(player, id, "to"), get(player, id, "from"));
}

// Notes the fields that poses are about to overwrite: one of them, or for NULL all.
static void note_rest(wake_player *player, const wks_actor *actor, wake_kind kind,
                      const char *field) {
    wks_rest *rest = &player->rests[actor->entity];
    wake_id id = actor->ids[kind];
    const struct {
        wake_kind kind;
        const char *name;
        wks_vec *value;
    } posed[] = {{WAKE_COLLIDER, "position", &rest->collider_position},
                 {WAKE_COLLIDER, "rotation", &rest->collider_rotation},
                 {WAKE_BEAM, "direction", &rest->beam_direction},
                 {WAKE_PARTICLES, "direction", &rest->particle_direction},
                 {WAKE_GHOSTS, "attitude", &rest->ghost_attitude},
                 {WAKE_GHOSTS, "scale", &rest->ghost_scale}};
    for (size_t i = 0; i < WKS_COUNT(posed); i++)
        if (posed[i].kind == kind && concerns(field, posed[i].name))
            *posed[i].value = get(player, id, posed[i].name);
    if (kind == WAKE_GHOSTS && concerns(field, "rotation"))
        rest->ghost_rotation = get(player, id, "rotation").x;
    if (!field && kind >= WAKE_BEAM && kind <= WAKE_ROPE)
        rest->spans[kind] = default_span(player, id, kind);
}

// Lays a copy's own differences over a field that was just set: one, or for NULL all.
static wake_status personalise(wake_player *player, const wks_actor *actor, wake_kind kind,
                               const char *field) {
    const wks_entity *entity = wks_entity_of(player, actor);
    wake_world *world = player->world;
    wake_id id = actor->ids[kind];
    wake_status status = WAKE_OK;
    if (kind != WAKE_COLLIDER && entity->vary.tints.count > 0 && concerns(field, "tint")) {
        wks_vec tint = wks_multiply(get(player, id, "tint"), actor->tint);
        status = wake_set(world, id, "tint", (double[]){tint.x, tint.y, tint.z, tint.w}, 4);
    }
    if (status == WAKE_OK && kind != WAKE_GHOSTS && kind != WAKE_COLLIDER && actor->width != 1 &&
        concerns(field, "widthScale"))
        status = wake_set_number(world, id, "widthScale",
                                 get(player, id, "widthScale").x * actor->width);
    if (status == WAKE_OK && (kind == WAKE_LIGHTNING || kind == WAKE_PARTICLES) &&
        concerns(field, "seed"))
        status = wake_set_number(world, id, "seed",
                                 (uint32_t)get(player, id, "seed").x + (uint32_t)actor->copy);
    if (status == WAKE_OK && kind != WAKE_COLLIDER && concerns(field, "noiseSeed"))
        status = wake_set_number(world, id, "noiseSeed",
                                 (uint16_t)((uint32_t)get(player, id, "noiseSeed").x +
                                            (uint32_t)actor->copy +
                                            (uint32_t)entity->vary.seed * SEEDS_A_SET));
    // Only a recording's rows are to be stored, never the head that moves between them.
    wake_field interval;
    if (status == WAKE_OK && wks_is_recorded(entity, kind) && concerns(field, "minInterval") &&
        wks_find_field(kind, "minInterval", &interval))
        status = wake_set_number(world, id, "minInterval", interval.max);
    return status;
}

static bool spawn_component(wake_player *player, const wks_path *at, wks_actor *first,
                            wake_kind kind) {
    const wks_entity *entity = wks_entity_of(player, first);
    for (int32_t copy = 0; copy < entity->count; copy++) {
        // Colliders have no style to share, and cannot be cloned.
        bool fresh = copy == 0 || kind == WAKE_COLLIDER;
        wake_id id =
            fresh ? wake_create(player->world, kind) : wake_clone(player->world, first->ids[kind]);
        first[copy].ids[kind] = id;
        if (!wks_accepted(&player->report, at, player->world, id ? WAKE_OK : WAKE_ERROR_MEMORY) ||
            (fresh && !wks_apply_component(&player->applier, at, id, entity->components[kind])))
            return false;
    }
    note_rest(player, first, kind, NULL);
    for (int32_t copy = 0; copy < entity->count; copy++)
        if (!wks_accepted(&player->report, at, player->world,
                          personalise(player, &first[copy], kind, NULL)))
            return false;
    return true;
}

static wake_status spawn_sprite(wake_player *player, wks_actor *actor) {
    wake_world *world = player->world;
    wake_style_def ghostly = {sizeof ghostly}, style = wake_style_defaults(world, WAKE_GHOSTS);
    wake_style_get(world, actor->ids[WAKE_GHOSTS], &ghostly);
    style.layer = ghostly.layer + 1;
    style.texture = ghostly.texture;
    style.builtin_texture = ghostly.builtin_texture;
    style.texture_rect = ghostly.texture_rect;
    style.orientation = ghostly.orientation;
    style.up = ghostly.up;
    style.alpha_head = style.alpha_tail = 1;
    style.color_head = style.color_tail = wks_to_rgb(wks_entity_of(player, actor)->prop.color);
    style.intensity = 1 + (float)wks_entity_of(player, actor)->prop.glow;

    wake_ghosts_def def = wake_ghosts_defaults(world);
    def.tint = (wake_rgba){1, 1, 1, 1};
    def.capacity = 1;
    def.interval = SPRITE_INTERVAL;
    actor->sprite = wake_ghosts_create(world, &def);
    return actor->sprite ? wake_style_set(world, actor->sprite, &style) : WAKE_ERROR_MEMORY;
}

static bool load_recording(wake_player *player, const wks_path *at, int32_t index) {
    const wks_recording *recording = &wks_entity_at(player->model, index)->motion.recording;
    const wake_loader *loader = &player->applier.loader;
    if (!recording->is.given || !loader->load_recording)
        return true;
    char *path = recording->file ? wks_path_beside(player->model->file, recording->file) : NULL;
    if (recording->file && !path)
        return WKS_NO_MEMORY(&player->report);
    wake_recording_request request = {sizeof request,
                                      0,
                                      path,
                                      recording->track.name,
                                      recording->tip.name,
                                      recording->track.index < 0 ? 0 : recording->track.index,
                                      recording->tip.index,
                                      recording->columns,
                                      recording->rate};
    bool ok = loader->load_recording(loader->user, &request) ||
              WKS_FAIL(&player->report, WAKE_ERROR_FILE, at, "%s",
                       request.error ? request.error : "the host could not read it");
    wks_release(path);
    if (!ok || !request.samples)
        return ok;
    for (int32_t i = 0; i < request.count; i++)
        if (!isfinite(request.samples[i].time) ||
            (i > 0 && request.samples[i].time < request.samples[i - 1].time))
            return WKS_INVALID(&player->report, at, "the time of sample %d is out of order", i);
    player->rests[index].samples = request.samples;
    player->rests[index].sample_count = request.count > 0 ? request.count : 0;
    player->has_recordings = true;
    return true;
}

static bool spawn_entity(wake_player *player, int32_t index) {
    const wks_path *at = WKS_ENTITY_PATH(index);
    const wks_entity *entity = wks_entity_at(player->model, index);
    wks_actor *first = &player->actors[entity->first_copy];
    for (int32_t copy = 0; copy < entity->count; copy++)
        first[copy] = cast(entity, index, copy);
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++)
        if (entity->components[kind] &&
            !spawn_component(player, WKS_KEY(at, wake_kind_name(kind)), first, kind))
            return false;
    player->has_riders |= entity->motion.end_of.name != NULL;
    bool has_prop =
        entity->prop.is.given ? entity->prop.is.on : entity->components[WAKE_COLLIDER] != NULL;
    for (int32_t copy = 0; has_prop && copy < entity->count; copy++) {
        if (entity->prop.shape != WKS_SPRITE)
            player->props[player->prop_count++] = entity->first_copy + copy;
        else if (!wks_accepted(&player->report, WKS_KEY(at, "prop"), player->world,
                               spawn_sprite(player, &first[copy])))
            return false;
    }
    return load_recording(player, WKS_KEY(WKS_KEY(at, "motion"), "recording"), index);
}

bool wks_spawn(wake_player *player) {
    const wks_model *model = player->model;
    size_t copies = (size_t)model->copy_count;
    player->actors = wks_arena_take(&player->arena, copies, sizeof *player->actors);
    player->props = wks_arena_take(&player->arena, copies, sizeof *player->props);
    player->rests = wks_arena_take(&player->arena, (size_t)model->document.entities.count,
                                   sizeof *player->rests);
    player->nbody.particles =
        wks_arena_take(&player->arena, (size_t)model->body_count, sizeof(wks_particle));
    if (!player->actors || !player->props || !player->rests || !player->nbody.particles)
        return WKS_NO_MEMORY(&player->report);
    for (int32_t i = 0; i < model->document.entities.count; i++)
        if (!spawn_entity(player, i))
            return false;
    return true;
}

void wks_despawn(wake_player *player) {
    for (int32_t i = 0; player->actors && i < player->model->copy_count; i++) {
        const wks_actor *actor = &player->actors[i];
        for (int kind = 0; kind < WKS_KINDS; kind++)
            if (actor->ids[kind])
                wake_destroy(player->world, actor->ids[kind]);
        if (actor->sprite)
            wake_destroy(player->world, actor->sprite);
    }
}

bool wks_refresh(wake_player *player, int32_t entity, wake_kind kind, const char *field) {
    const wks_entity *owner = wks_entity_at(player->model, entity);
    const wks_component *component = owner->components[kind];
    const wks_path *at = WKS_KEY(WKS_ENTITY_PATH(entity), wake_kind_name(kind));
    const wks_property *property = wks_find_property(wks_component_properties(kind), field);
    json_t *value = json_object_get(component->json, field);
    if (json_is_object(value) || (property && property->type == WKS_ANCHOR))
        return true; // read afresh at every stop
    wake_field facts;
    wks_find_field(kind, field, &facts);
    for (int32_t copy = 0; copy < owner->count; copy++) {
        const wks_actor *actor = &player->actors[owner->first_copy + copy];
        wake_id id = actor->ids[kind];
        if (property ? !wks_apply_component(&player->applier, at, id, component)
                     : !wks_apply_field(&player->applier, WKS_KEY(at, field), id, &facts, value))
            return false;
        if (copy == 0)
            note_rest(player, actor, kind, field);
        if (!wks_accepted(&player->report, at, player->world,
                          personalise(player, actor, kind, field)))
            return false;
    }
    return true;
}
