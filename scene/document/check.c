// Checks fields by setting them in a scratch world, so that only the core holds the rules for their
// values.
#include "check.h"

#include "prefabs.h"
#include "presets.h"
#include "scene/base/scratch.h"
#include "scene/base/sized.h"

/// For estimating the points in a ring whose size is automatic.
#define USUAL_INTERVAL (1.0 / 120)
#define LARGEST_AUTOMATIC_RING 4096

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

// How many are alive at once, judged from the fields alone.
static double estimate_particles(wks_applier *trial, wake_id id) {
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
    double alive = estimate_particles(trial, id);
    return alive <= WAKE_MAX_PARTICLES ||
           WKS_FAIL(
               trial->report, WAKE_ERROR_LIMIT, WKS_KEY(at, "rate"),
               "it keeps %.0f particles alive, over the limit of %d for one effect; lower it or "
               "\"lifetime\", or give a \"capacity\"",
               alive, WAKE_MAX_PARTICLES);
}

static double estimate_points(wks_applier *trial, wake_id id, const wks_component *component) {
    wake_world *world = trial->world;
    if (component->kind == WAKE_PARTICLES)
        return estimate_particles(trial, id);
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
                    wks_group_noun(group), WAKE_SCENE_MAX_POINTS);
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
        group->own_points += entity->count * estimate_points(trial, id, component);
        if (!within_points(trial->report, at, group, group->own_points))
            return false;
        wake_destroy(trial->world, id);
    }
    return true;
}

// Its nested prefabs must have their totals already. Built-in ones are small, and not counted.
static bool add_up_points(wks_report *report, wks_group *group) {
    group->total_points = group->own_points;
    for (int32_t i = 0; i < group->entities.count; i++) {
        const wks_entity *entity = wks_entity_at(group, i);
        const wks_group *nested = wks_own_prefab(group->model, entity->prefab);
        group->total_points += nested ? entity->count * nested->total_points : 0;
        if (!within_points(report, WKS_KEY(WKS_ENTITY_PATH(group, i), "prefab"), group,
                           group->total_points))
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
    wks_applier trial = {report, model,
                         wks_scratch_world(report, (wake_space)model->document.space),
                         wks_read_loader(loader)};
    bool ok = trial.world && wks_check_presets(&trial) && check_groups(&trial, model);
    wake_world_destroy(trial.world);
    wks_free_texture_cache(&trial);
    return ok;
}

wks_model *wks_model_create_checked(wks_report *report, json_t *json, const char *file) {
    wks_model *model = wks_model_create(report, json, file);
    if (!model || wks_check_model(report, model, NULL))
        return model;
    wks_model_destroy(model);
    return NULL;
}
