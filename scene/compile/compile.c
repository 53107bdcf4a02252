// Turns groups of entities into the core's prefabs. Each entity is a node, and each component a
// layer, whose prototype is made in a scratch world.
#include "compile.h"

#include "scene/base/scratch.h"
#include "scene/base/sized.h"
#include "scene/document/prefabs.h"

#include <stdio.h>
#include <string.h>

/// Seconds between captures of a sprite. It lags behind its entity by at most this.
#define SPRITE_INTERVAL 0.001f

/// For the prefabs nested in a built-in one, so that they do not clash with the file's own names.
#define BUILT_IN_PREFIX "built-in "

/// The def of one group of entities, while it is being filled in.
typedef struct builder {
    wks_compiler *compiler;
    const wks_group *group;
    wks_arena arena;
    wake_prefab_node *nodes;
    wake_prefab_layer *layers;
} builder;

wks_compiler wks_compiler_for(wks_report *report, wake_world *world, const wake_loader *loader,
                              const void *owner) {
    return (wks_compiler){{report, NULL, NULL, wks_read_loader(loader)}, world, (uintptr_t)owner};
}

static void *allocate(builder *b, size_t count, size_t item_size) {
    void *items = wks_arena_allocate(&b->arena, count, item_size);
    if (!items)
        (void)WKS_NO_MEMORY(b->compiler->applier.report);
    return items;
}

static bool build_lists(builder *b, const wks_entity *entity, wake_prefab_node *node) {
    const wks_list *given = &entity->motion.curve.waves, *ramp = &entity->vary.tints;
    wake_wave *waves = given->count ? allocate(b, (size_t)given->count, sizeof *waves) : NULL;
    wake_rgba *tints = ramp->count ? allocate(b, (size_t)ramp->count, sizeof *tints) : NULL;
    if ((given->count && !waves) || (ramp->count && !tints))
        return false;
    for (int32_t i = 0; i < given->count; i++) {
        const wks_wave *wave = (const wks_wave *)given->items + i;
        waves[i] = (wake_wave){wks_to_vec3(wave->amplitude), wks_to_vec3(wave->frequency),
                               wks_to_vec3(wave->phase)};
    }
    for (int32_t i = 0; i < ramp->count; i++)
        tints[i] = wks_to_rgba(((const wks_vec *)ramp->items)[i]);
    node->waves = waves;
    node->wave_count = given->count;
    node->tints = tints;
    node->tint_count = ramp->count;
    return true;
}

static wake_prefab_node node_of(const wks_group *group, const wks_entity *entity) {
    const wks_motion *motion = &entity->motion;
    const wks_vary *vary = &entity->vary;
    return (wake_prefab_node){
        sizeof(wake_prefab_node),
        entity->parent.index,
        entity->name,
        .path = wks_to_track(&motion->keys),
        .rotation = wks_to_track(&entity->rotation),
        .scale = wks_to_track(&entity->scale),
        .position = wks_to_vec3(entity->position),
        .velocity = wks_to_vec3(motion->curve.velocity),
        .acceleration = wks_to_vec3(motion->curve.acceleration),
        .spin = wks_to_vec3(entity->spin),
        .drag = (float)motion->curve.drag,
        .end_of = motion->end_of.name ? wks_end_layer(wks_entity_at(group, motion->end_of.index))
                                      : WAKE_UNUSED,
        .align = entity->align,
        .delay = entity->delay,
        .speed = entity->speed,
        .loop = entity->loop,
        .hide_until_start = group->name != NULL, // a scene's delay only shifts the entity's clock
        .count = entity->count,
        .vary_seed = vary->seed,
        .vary_evenly = vary->even,
        .vary_position = wks_to_vec3(vary->position),
        .vary_turn = wks_to_vec3(vary->turn),
        .vary_reach = (float)vary->reach,
        .vary_speed = (float)vary->speed,
        .vary_width = (float)vary->width,
        .vary_delay = vary->delay};
}

static wake_binding binding_of(const char *field, const wks_binding *given) {
    return (wake_binding){field, given->parameter, wks_to_track(&given->track), given->width};
}

// `only` lists the fields that are wanted, or is NULL for all. There is room left for two more.
static wake_binding *bind_fields(builder *b, const wks_component *component,
                                 const char *const *only, wake_prefab_layer *layer) {
    wake_binding *bindings =
        allocate(b, 2 * (size_t)component->bindings.count + 2, sizeof *bindings);
    for (int32_t i = 0; bindings && i < component->bindings.count; i++) {
        const wks_binding *given = (const wks_binding *)component->bindings.items + i;
        wks_field_name names[2];
        wake_field field;
        for (int k = 0, count = wks_bound_names(component, given, names); k < count; k++)
            if (wks_find_field(component->kind, names[k].text, &field) &&
                (!only || wks_find_name(only, field.name) >= 0))
                bindings[layer->binding_count++] = binding_of(field.name, given);
    }
    layer->bindings = bindings;
    return bindings;
}

static bool build_component(builder *b, int32_t index, wake_kind kind) {
    wks_applier *applier = &b->compiler->applier;
    const wks_entity *entity = wks_entity_at(b->group, index);
    const wks_component *component = entity->components[kind];
    const wks_path *at = WKS_KEY(WKS_ENTITY_PATH(b->group, index), wake_kind_name(kind));
    wake_prefab_layer *layer = &b->layers[entity->layers[kind]];
    *layer = wake_prefab_layer_of(index, wks_create(applier, at, kind));
    if (!layer->prototype || !wks_apply_component(applier, at, layer->prototype, component))
        return false;
    layer->from_node = component->from.entity.index;
    layer->to_node = component->to.entity.index;
    layer->from = wks_to_track(&component->from.point);
    layer->to = wks_to_track(&component->to.point);
    layer->local = component->local;
    layer->manual = wks_is_recorded(entity, kind);
    wake_particles_def particles = {sizeof particles};
    if (kind == WAKE_PARTICLES &&
        wake_particles_get(applier->world, layer->prototype, &particles) == WAKE_OK)
        layer->source = wks_source_layer(b->group, entity, particles.source);
    // With the longest `minInterval`, the effect stores the recording's rows and no samples between
    // them.
    wake_field interval;
    if (layer->manual && wks_find_field(kind, "minInterval", &interval) &&
        !wks_accepted(
            applier->report, at, applier->world,
            wake_set_number(applier->world, layer->prototype, interval.name, interval.max)))
        return false;
    return component->bindings.count == 0 || bind_fields(b, component, NULL, layer);
}

static wake_effect make_sprite(wake_world *world, wake_effect ghosts) {
    wake_style_def ghost_style = {sizeof ghost_style},
                   style = wake_style_defaults(world, WAKE_GHOSTS);
    wake_ghosts_def ghost_def = {sizeof ghost_def}, def = wake_ghosts_defaults(world);
    wake_style_get(world, ghosts, &ghost_style);
    wake_ghosts_get(world, ghosts, &ghost_def);
    style.layer = ghost_style.layer + 1;
    style.texture = ghost_style.texture;
    style.builtin_texture = ghost_style.builtin_texture;
    style.texture_rect = ghost_style.texture_rect;
    style.orientation = ghost_style.orientation;
    style.up = ghost_style.up;
    style.alpha_head = style.alpha_tail = 1;

    size_t pose_start = offsetof(wake_ghosts_def, sprite_size);
    memcpy((char *)&def + pose_start, (char *)&ghost_def + pose_start, sizeof def - pose_start);
    def.tint = (wake_rgba){1, 1, 1, 1};
    def.capacity = 1;
    def.interval = SPRITE_INTERVAL;
    wake_effect sprite = wake_ghosts_create(world, &def);
    return sprite && wake_style_set(world, sprite, &style) == WAKE_OK ? sprite : 0;
}

// Gives at least one key, even if the file has none. `added` goes onto each key's first number.
static wake_track prop_track(builder *b, const wks_track *track, double added) {
    int32_t count = track->count ? track->count : 1;
    wake_track_key *keys = allocate(b, (size_t)count, sizeof *keys);
    for (int32_t i = 0; keys && i < count; i++) {
        keys[i] = track->count ? track->keys[i] : track->constant;
        keys[i].value[0] = fmin(keys[i].value[0] + added, 1e4);
    }
    return (wake_track){keys, count, (wake_ease)track->ease};
}

// A sprite prop is drawn as a single ghost that is captured again all the time.
static bool build_sprite(builder *b, int32_t index) {
    static const char *const pose[] = {"spriteSize", "rotation",   "attitude", "scale",
                                       "origin",     "spriteRect", "flipX",    "flipY",
                                       "payload",    "widthScale", NULL};
    wks_applier *applier = &b->compiler->applier;
    const wks_entity *entity = wks_entity_at(b->group, index);
    wake_prefab_layer *layer = &b->layers[entity->sprite_layer];
    *layer = wake_prefab_layer_of(
        index, make_sprite(applier->world, b->layers[entity->layers[WAKE_GHOSTS]].prototype));
    layer->ignore_vary = true;
    wake_binding *bindings = bind_fields(b, entity->components[WAKE_GHOSTS], pose, layer);
    wake_track color = prop_track(b, &entity->prop.color, 0),
               glow = prop_track(b, &entity->prop.glow, 1);
    if (!bindings || !color.keys || !glow.keys)
        return false;
    bindings[layer->binding_count++] = (wake_binding){"color", NULL, color, 3};
    bindings[layer->binding_count++] = (wake_binding){"intensity", NULL, glow, 1};
    return wks_created(applier->report, WKS_KEY(WKS_ENTITY_PATH(b->group, index), "prop"),
                       applier->world, layer->prototype);
}

static bool build_nested(builder *b, int32_t index) {
    const wks_entity *entity = wks_entity_at(b->group, index);
    const wks_binding *given = entity->arguments.items;
    wake_prefab_layer *layer = &b->layers[entity->prefab_layer];
    wake_binding *bindings = allocate(b, (size_t)entity->arguments.count, sizeof *bindings);
    *layer = wake_prefab_layer_of(
        index, bindings ? wks_compile_prefab(b->compiler, b->group->model, entity->prefab) : 0);
    for (int32_t i = 0; bindings && i < entity->arguments.count; i++)
        bindings[layer->binding_count++] = binding_of(given[i].field.name, &given[i]);
    layer->bindings = bindings;
    return layer->prototype != 0;
}

static bool build_entity(builder *b, int32_t index, const wks_recorded_rows *recordings) {
    const wks_entity *entity = wks_entity_at(b->group, index);
    b->nodes[index] = node_of(b->group, entity);
    if (recordings && recordings[index].samples)
        b->nodes[index].path = recordings[index].path;
    bool ok = build_lists(b, entity, &b->nodes[index]);
    for (wake_kind kind = WAKE_TRAIL; ok && (int)kind < WKS_KINDS; kind++)
        ok = !entity->components[kind] || build_component(b, index, kind);
    return ok && (entity->sprite_layer < 0 || build_sprite(b, index)) &&
           (entity->prefab_layer < 0 || build_nested(b, index));
}

static bool compile_group(wks_compiler *compiler, const wks_group *group, const char *key,
                          const wks_recorded_rows *recordings, wake_prefab *prefab) {
    wks_applier *applier = &compiler->applier;
    const wks_model *outer_model = applier->model;
    wake_world *outer_world = applier->world;
    builder b = {compiler, group};
    applier->model = group->model;
    applier->world = wks_scratch_world(applier->report, wake_world_space(compiler->world));
    b.nodes = allocate(&b, (size_t)group->entities.count, sizeof *b.nodes);
    b.layers = allocate(&b, (size_t)group->layer_count, sizeof *b.layers);
    bool ok = applier->world && b.nodes && b.layers;
    for (int32_t i = 0; ok && i < group->entities.count; i++)
        ok = build_entity(&b, i, recordings);
    wake_prefab_def def = {sizeof def,
                           group->entities.count,
                           group->layer_count,
                           group->parameters.count,
                           b.nodes,
                           b.layers,
                           group->parameters.items,
                           applier->world,
                           key,
                           compiler->tag,
                           group->duration,
                           group->step_rate};
    compiler->step_rate = fmax(compiler->step_rate, group->step_rate);
    if (ok && *prefab) {
        ok = wks_accepted(applier->report, group->at, compiler->world,
                          wake_prefab_set(compiler->world, *prefab, &def));
    } else if (ok) {
        *prefab = wake_prefab_create(compiler->world, &def);
        ok = wks_created(applier->report, group->at, compiler->world, *prefab);
    }
    wake_world_destroy(applier->world);
    wks_arena_free(&b.arena);
    applier->model = outer_model;
    applier->world = outer_world;
    return ok;
}

bool wks_compile_scene(wks_compiler *compiler, const wks_group *group,
                       const wks_recorded_rows *recordings, wake_prefab *prefab) {
    return compile_group(compiler, group, NULL, recordings, prefab);
}

// An id may have come to name something else: in a new world at an old one's address, or after a
// snapshot is restored.
wake_prefab wks_compiled_prefab(const wks_compiler *compiler, const char *key) {
    wake_prefab id = (wake_prefab)json_integer_value(json_object_get(compiler->compiled, key));
    wake_prefab_info info = {sizeof info};
    return wake_kind_of(compiler->world, id) == WAKE_PREFAB &&
                   wake_prefab_get_info(compiler->world, id, &info) == WAKE_OK &&
                   info.tag == compiler->tag && strcmp(info.name, key) == 0
               ? id
               : 0;
}

static wake_prefab compile_under(wks_compiler *compiler, const wks_group *group, const char *key) {
    wks_report *report = compiler->applier.report;
    wake_prefab known = wks_compiled_prefab(compiler, key), id = known;
    if (!compile_group(compiler, group, key, NULL, &id))
        return 0;
    if (json_object_set_new(compiler->compiled, key, json_integer((json_int_t)id)) == 0 &&
        (!compiler->updated || json_object_set_new(compiler->updated, key, json_true()) == 0))
        return id;
    if (!known)
        wake_destroy(compiler->world, id);
    (void)WKS_NO_MEMORY(report);
    return 0;
}

wake_prefab wks_compile_prefab(wks_compiler *compiler, wks_model *model, const char *name) {
    char prefixed[64];
    if (model->is_built_in)
        (void)snprintf(prefixed, sizeof prefixed, BUILT_IN_PREFIX "%s", name);
    const char *key = model->is_built_in ? prefixed : name;
    wake_prefab id = wks_compiled_prefab(compiler, key);
    if (id && (!compiler->updated || json_object_get(compiler->updated, key)))
        return id;
    const wks_group *group = wks_find_prefab(compiler->applier.report, NULL, model,
                                             wake_world_space(compiler->world), name);
    return group ? compile_under(compiler, group, key) : 0;
}
