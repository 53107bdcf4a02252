// Checks fields by setting them in a spare world, so that the core stays the
// only judge of their values.
#include "check.h"

#include "prefabs.h"

#include <string.h>

enum { USUAL_HISTORY_RATE = 60 };

/// What the limit on points assumes of a ring whose size is automatic.
#define USUAL_INTERVAL (1.0 / 120)
#define LARGEST_AUTOMATIC_RING 4096

static const char *const preset_keys[] = {"description", "kind", "preset", NULL};

static void *allocate(void *user, size_t bytes) {
    (void)user;
    return wks_allocate(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    wks_release(memory);
}

wake_world *wks_spare_world(wks_report *report, wake_space space) {
    wake_world_def def = wake_world_defaults();
    def.allocate = allocate;
    def.release = release;
    wake_world *world = wake_world_create(space, &def);
    if (!world)
        (void)WKS_NO_MEMORY(report);
    return world;
}

double wks_history_rate(const wks_document *document) {
    return document->step_rate > 0 ? document->step_rate : USUAL_HISTORY_RATE;
}

static const char *first_field_lacked(json_t *preset, wake_kind kind) {
    const char *key;
    json_t *value;
    json_object_foreach(preset, key, value) {
        if (wks_find_name(preset_keys, key) < 0 && wake_field_find(kind, key) < 0)
            return key;
    }
    return NULL;
}

wake_kind wks_preset_kind(json_t *preset) {
    const char *named = json_string_value(json_object_get(preset, "kind"));
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind = wks_next_effect(kind))
        if (named ? wks_same_word(wake_kind_name(kind), named) : !first_field_lacked(preset, kind))
            return kind;
    return named ? WAKE_NOTHING : WAKE_TRAIL;
}

static bool check_preset_keys(wks_report *report, const wks_path *at, json_t *preset) {
    if (!json_is_object(preset))
        return WKS_MISMATCH(report, at, "an object of fields", preset);
    const char *named = json_string_value(json_object_get(preset, "kind"));
    wks_names kinds = {0}, fields = {0};
    wks_names_add_all(&fields, preset_keys);
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind = wks_next_effect(kind)) {
        wks_names_add(&kinds, wake_kind_name(kind));
        if (!named || wks_same_word(wake_kind_name(kind), named))
            wks_names_add_fields(&fields, kind);
    }
    if (named && wks_find_word(kinds.items, named) < 0)
        return WKS_UNKNOWN(report, WKS_KEY(at, "kind"), "kind of effect", named, &kinds);
    const char *key;
    json_t *value;
    json_object_foreach(preset, key, value) {
        if (wks_find_name(preset_keys, key) >= 0 && !json_is_string(value))
            return WKS_MISMATCH(report, WKS_KEY(at, key), "text", value);
        if (wks_find_name(fields.items, key) < 0)
            return WKS_UNKNOWN(report, WKS_KEY(at, key), "field", key, &fields);
    }
    return true;
}

// A value need suit only one kind: a preset is tried on its own, and then on the
// first that has each field which its own lacks. One bit a kind.
static unsigned kinds_to_try(json_t *preset) {
    wake_kind own = wks_preset_kind(preset);
    unsigned kinds = own == WAKE_NOTHING ? 0 : 1U << own;
    for (void *item = json_object_iter(preset); item; item = json_object_iter_next(preset, item)) {
        const char *key = json_object_iter_key(item);
        for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS && wake_field_find(own, key) < 0;
             kind = wks_next_effect(kind)) {
            if (wake_field_find(kind, key) >= 0) {
                kinds |= 1U << kind;
                break;
            }
        }
    }
    return kinds;
}

static bool check_presets(wks_applier *trial) {
    const char *name;
    json_t *preset;
    json_object_foreach(trial->model->document.presets, name, preset) {
        const wks_path *at = WKS_KEY(WKS_KEY(NULL, "presets"), name);
        bool ok = check_preset_keys(trial->report, at, preset);
        unsigned kinds = ok ? kinds_to_try(preset) : 0;
        for (wake_kind kind = WAKE_TRAIL; ok && (int)kind < WKS_KINDS;
             kind = wks_next_effect(kind)) {
            if (!(kinds >> kind & 1))
                continue;
            wake_id id = wks_create(trial, at, kind);
            ok = id && wks_apply_preset(trial, at, id, name);
            wake_destroy(trial->world, id);
        }
        if (!ok)
            return false;
    }
    return true;
}

static bool try_bound_value(wks_applier *trial, const wks_path *at, wake_id id,
                            const wks_group *group, const wks_binding *binding,
                            const wake_track_key *key) {
    double values[4];
    int32_t count = wks_bound_value(group, binding, key, values);
    return wks_accepted(trial->report, at, trial->world,
                        wake_set(trial->world, id, binding->field.name, values, count));
}

static bool check_bindings(wks_applier *trial, const wks_path *at, wake_id id,
                           const wks_group *group, const wks_component *component) {
    for (int32_t i = 0; i < component->bindings.count; i++) {
        const wks_binding *binding = (const wks_binding *)component->bindings.items + i;
        const wks_path *here = WKS_KEY(at, binding->field.name);
        const wks_track *track = &binding->track;
        if (!track->count && !try_bound_value(trial, here, id, group, binding, &track->constant))
            return false;
        for (int32_t k = 0; k < track->count; k++)
            if (!try_bound_value(trial, WKS_ITEM(WKS_KEY(here, "keys"), k), id, group, binding,
                                 &track->keys[k]))
                return false;
    }
    return true;
}

// 0 for a field that the effect lacks.
static double number_of(wake_world *world, wake_id id, const char *name) {
    wake_value value = {sizeof value};
    if (wake_field_find(wake_kind_of(world, id), name) >= 0)
        wake_get(world, id, name, &value);
    return value.numbers[0];
}

// How many are alive at once, as far as the fields alone can tell.
static double particles_held(wks_applier *trial, wake_id id) {
    wake_particles_def def = {sizeof def};
    wake_particles_get(trial->world, id, &def);
    double seconds = isinf(def.lifetime) ? trial->model->document.duration : def.lifetime;
    return def.capacity == WAKE_AUTO ? def.rate * seconds + def.burst : def.capacity;
}

static bool check_particles(wks_applier *trial, const wks_path *at, wake_id id,
                            const wks_group *group, const wks_entity *entity) {
    wake_particle_source source = (wake_particle_source)number_of(trial->world, id, "source");
    if (source != WAKE_SOURCE_OWNER && wks_source_layer(group, entity, source) < 0)
        return WKS_INVALID(trial->report, WKS_KEY(at, "source"),
                           "neither this entity nor its parent has %s; add one",
                           source == WAKE_SOURCE_HITS ? "a beam" : "an effect with a path");
    double alive = particles_held(trial, id);
    return alive <= WAKE_MAX_PARTICLES ||
           WKS_FAIL(
               trial->report, WAKE_ERROR_LIMIT, WKS_KEY(at, "rate"),
               "it keeps %.0f particles alive, over the limit of %d for one effect; lower it or "
               "\"lifetime\", or give a \"capacity\"",
               alive, WAKE_MAX_PARTICLES);
}

static double points_held(wks_applier *trial, wake_id id, const wks_component *component) {
    wake_world *world = trial->world;
    if (component->kind == WAKE_PARTICLES)
        return particles_held(trial, id);
    if (component->kind != WAKE_TRAIL && component->kind != WAKE_BLADE)
        return component->points.count + number_of(world, id, "segments") +
               number_of(world, id, "capacity");
    const wks_document *document = &trial->model->document;
    double ring = number_of(world, id, "maxPoints");
    if (ring <= 0) {
        double interval = number_of(world, id, "minInterval"),
               lifetime = number_of(world, id, "lifetime");
        double seconds = isinf(lifetime) ? document->duration : lifetime;
        ring = fmin(seconds / (interval > 0 ? interval : USUAL_INTERVAL), LARGEST_AUTOMATIC_RING);
    }
    return fmax(ring, document->history * wks_history_rate(document));
}

static bool within_points(wks_report *report, const wks_path *at, const wks_group *group,
                          double points) {
    return points <= WAKE_SCENE_MAX_POINTS ||
           WKS_FAIL(report, WAKE_ERROR_LIMIT, at,
                    "the %s is over the limit of %d points in all; use fewer copies, points or "
                    "history",
                    group->name ? "prefab" : "scene", WAKE_SCENE_MAX_POINTS);
}

static bool check_entity(wks_applier *trial, wks_group *group, int32_t index) {
    const wks_entity *entity = wks_entity_at(group, index);
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++) {
        const wks_component *component = entity->components[kind];
        if (!component)
            continue;
        const wks_path *at = WKS_KEY(WKS_ENTITY_PATH(group, index), wake_kind_name(kind));
        wake_id id = wks_create(trial, at, kind);
        if (!id || !wks_apply_component(trial, at, id, component) ||
            !check_bindings(trial, at, id, group, component) ||
            (kind == WAKE_PARTICLES && !check_particles(trial, at, id, group, entity)))
            return false;
        group->own_points += entity->count * points_held(trial, id, component);
        if (!within_points(trial->report, at, group, group->own_points))
            return false;
        wake_destroy(trial->world, id);
    }
    return true;
}

// The prefabs in it must have been added up already. Built-in ones are small, and not counted.
static bool add_up_points(wks_report *report, wks_group *group) {
    group->whole_points = group->own_points;
    for (int32_t i = 0; i < group->entities.count; i++) {
        const wks_entity *entity = wks_entity_at(group, i);
        const wks_group *nested = wks_own_prefab(group->model, entity->prefab);
        group->whole_points += nested ? entity->count * nested->whole_points : 0;
        if (!within_points(report, WKS_KEY(WKS_ENTITY_PATH(group, i), "prefab"), group,
                           group->whole_points))
            return false;
    }
    return true;
}

static bool check_groups(wks_applier *trial, wks_model *model) {
    bool ok = true;
    for (int32_t depth = 1; depth <= WAKE_SCENE_MAX_DEPTH + 1; depth++) {
        for (int32_t i = 0; ok && i <= model->document.prefabs.count; i++) {
            wks_group *group = wks_group_at(model, i);
            if (group->depth != depth)
                continue;
            group->own_points = 0;
            for (int32_t k = 0; ok && k < group->entities.count; k++)
                ok = check_entity(trial, group, k);
            ok = ok && add_up_points(trial->report, group);
        }
    }
    return ok;
}

bool wks_check_model(wks_report *report, wks_model *model, const wake_loader *loader) {
    wks_applier trial = {report, model, wks_spare_world(report, (wake_space)model->document.space),
                         wks_complete_loader(loader)};
    bool ok = trial.world && check_presets(&trial) && check_groups(&trial, model);
    wake_world_destroy(trial.world);
    wks_forget_textures(&trial);
    return ok;
}

wks_model *wks_model_create_checked(wks_report *report, json_t *json, const char *file) {
    wks_model *model = wks_model_create(report, json, file);
    if (!model || wks_check_model(report, model, NULL))
        return model;
    wks_model_destroy(model);
    return NULL;
}
