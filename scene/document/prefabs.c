// Finds prefabs and their parameters by name, and checks how a file uses them.
#include "prefabs.h"

#include "built_ins.h"
#include "scene/base/json.h"

#include <string.h>

wks_model *wks_built_ins(wks_report *report, wks_model *model, wake_space space) {
    if (model->built_ins[space])
        return model->built_ins[space];
    const char *text = space == WAKE_2D ? built_in_2d : built_in_3d;
    json_t *json = wks_parse_document(report, text, strlen(text));
    wks_model *built_ins = json ? wks_model_create(report, json, NULL) : NULL;
    json_decref(json);
    // The text is valid, but jansson reports some refused allocations as syntax errors.
    if (built_ins || WKS_NO_MEMORY(report))
        built_ins->is_built_in = true;
    return model->built_ins[space] = built_ins;
}

wks_group *wks_own_prefab(wks_model *model, const char *name) {
    json_t *number = name ? json_object_get(model->prefab_numbers, name) : NULL;
    return number ? wks_group_at(model, (int32_t)json_integer_value(number)) : NULL;
}

static void add_prefab_names(wks_names *names, wks_model *model) {
    for (int32_t i = 0; i < model->document.prefabs.count && names->count < WKS_MAX_NAMES; i++)
        wks_names_add(names, wks_group_at(model, i)->name);
}

wks_group *wks_find_prefab(wks_report *report, const wks_path *at, wks_model *model,
                           wake_space space, const char *name) {
    wks_group *found = wks_own_prefab(model, name);
    wks_model *built_ins = found ? NULL : wks_built_ins(report, model, space);
    if (!built_ins)
        return found;
    found = wks_own_prefab(built_ins, name);
    if (!found) {
        wks_names known = {0};
        add_prefab_names(&known, model);
        add_prefab_names(&known, built_ins);
        wks_write_unknown(report, at, "prefab", name, &known);
    }
    return found;
}

const wks_group *wks_linked_prefab(wks_model *model, const char *name) {
    const wks_group *own = wks_own_prefab(model, name);
    return own || !name ? own : wks_own_prefab(model->built_ins[model->document.space], name);
}

const wake_parameter *wks_find_parameter(const wks_group *group, const char *name) {
    const wake_parameter *all = group->parameters.items;
    for (int32_t i = 0; name && i < group->parameters.count; i++)
        if (strcmp(all[i].name, name) == 0)
            return &all[i];
    return NULL;
}

static int32_t keyed_count(const wks_binding *binding) {
    return binding->track.given ? binding->width : 0;
}

// How many numbers a binding gives. `parameter` may be NULL.
static int32_t bound_count(const wks_binding *binding, const wake_parameter *parameter) {
    int32_t keyed = keyed_count(binding);
    return parameter && parameter->count > keyed ? parameter->count : keyed;
}

int32_t wks_bound_value(const wks_group *group, const wks_binding *binding,
                        const wake_track_key *key, double values[4]) {
    const wake_parameter *parameter = wks_find_parameter(group, binding->parameter);
    int32_t keyed = keyed_count(binding), count = bound_count(binding, parameter);
    for (int32_t i = 0; i < count; i++) {
        values[i] = keyed == 1 ? key->value[0] : i < keyed ? key->value[i] : 1;
        if (parameter && (parameter->count == 1 || i < parameter->count))
            values[i] *= parameter->value[parameter->count == 1 ? 0 : i];
        if (parameter && binding->field.type == WAKE_FIELD_INTEGER)
            values[i] = floor(values[i] + 0.5);
    }
    return count;
}

static bool check_parameter(wks_report *report, const wks_path *at, const wks_group *group,
                            const char *name) {
    if (!name || wks_find_parameter(group, name))
        return true;
    if (group->parameters.count == 0)
        return WKS_FAIL(report, WAKE_ERROR_NAME, at, "unknown parameter \"%.80s\"; %s", name,
                        group->name ? "the prefab has no \"parameters\"" : "only a prefab has any");
    wks_names known = {0};
    for (int32_t i = 0; i < group->parameters.count; i++)
        wks_names_add(&known, ((const wake_parameter *)group->parameters.items)[i].name);
    return WKS_UNKNOWN(report, at, "parameter", name, &known);
}

static bool check_bindings(wks_report *report, const wks_path *at, const wks_group *group,
                           const wks_list *bindings) {
    for (int32_t i = 0; i < bindings->count; i++) {
        const wks_binding *binding = (const wks_binding *)bindings->items + i;
        if (!check_parameter(report, WKS_KEY(WKS_KEY(at, binding->field.name), "parameter"), group,
                             binding->parameter))
            return false;
    }
    return true;
}

static bool check_arguments(wks_report *report, const wks_path *at, const wks_group *group,
                            const wks_entity *entity, const wks_group *nested) {
    if (!check_bindings(report, at, group, &entity->arguments))
        return false;
    for (int32_t i = 0; i < entity->arguments.count; i++) {
        const wks_binding *binding = (const wks_binding *)entity->arguments.items + i;
        const wks_path *here = WKS_KEY(at, binding->field.name);
        if (!check_parameter(report, here, nested, binding->field.name))
            return false;
        int32_t count = bound_count(binding, wks_find_parameter(group, binding->parameter));
        int32_t wanted = wks_find_parameter(nested, binding->field.name)->count;
        if (count != wanted)
            return WKS_INVALID(report, here, "it takes %d number%s, not %d", wanted,
                               wanted == 1 ? "" : "s", count);
    }
    return true;
}

static bool link_group(wks_report *report, wks_group *group, int32_t level);

static bool link_nested(wks_report *report, const wks_path *at, wks_group *group,
                        const wks_entity *entity, int32_t level, int32_t *depth) {
    const wks_path *here = WKS_KEY(at, "prefab");
    wks_model *model = group->model;
    wks_group *nested =
        wks_find_prefab(report, here, model, (wake_space)model->document.space, entity->prefab);
    if (!nested)
        return false;
    if (nested->depth < 0)
        return WKS_FAIL(report, WAKE_ERROR_LIMIT, here,
                        "the prefab \"%.80s\" would contain itself; break the circle",
                        nested->name);
    if (level < WAKE_SCENE_MAX_DEPTH && !link_group(report, nested, level + 1))
        return false;
    if (level == WAKE_SCENE_MAX_DEPTH || nested->depth == WAKE_SCENE_MAX_DEPTH)
        return WKS_FAIL(report, WAKE_ERROR_LIMIT, here,
                        "prefabs are nested past the limit of %d deep; use fewer",
                        WAKE_SCENE_MAX_DEPTH);
    *depth = nested->depth >= *depth ? nested->depth + 1 : *depth;
    group->total_copies += entity->count * nested->total_copies;
    if (group->total_copies > WAKE_SCENE_MAX_ENTITIES)
        return WKS_FAIL(report, WAKE_ERROR_LIMIT, here,
                        "with its prefabs it is over the limit of %d entities, copies included; "
                        "use fewer",
                        WAKE_SCENE_MAX_ENTITIES);
    return check_arguments(report, WKS_KEY(at, "parameters"), group, entity, nested);
}

static bool link_group(wks_report *report, wks_group *group, int32_t level) {
    if (group->depth > 0)
        return true;
    int32_t depth = 1;
    group->depth = -1;
    group->total_copies = group->copy_count;
    for (int32_t i = 0; i < group->entities.count; i++) {
        const wks_path *at = WKS_ENTITY_PATH(group, i);
        const wks_entity *entity = wks_entity_at(group, i);
        for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++)
            if (entity->components[kind] &&
                !check_bindings(report, WKS_KEY(at, wake_kind_name(kind)), group,
                                &entity->components[kind]->bindings))
                return false;
        if (entity->arguments.count && !entity->prefab)
            return WKS_INVALID(report, WKS_KEY(at, "parameters"),
                               "the entity has no \"prefab\" to give them to; name one");
        if (entity->prefab && !link_nested(report, at, group, entity, level, &depth))
            return false;
    }
    group->depth = depth;
    return true;
}

wks_model *wks_model_create(wks_report *report, json_t *json, const char *file) {
    wks_model *model = wks_model_read(report, json, file);
    for (int32_t i = 0; model && i <= model->document.prefabs.count; i++) {
        if (!link_group(report, wks_group_at(model, i), 1)) {
            wks_model_destroy(model);
            return NULL;
        }
    }
    return model;
}
