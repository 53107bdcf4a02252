// Overrides of fields by name. Only the JSON objects on the path to a change are copied.
#include "override.h"

#include "scene/base/json.h"
#include "scene/document/apply.h"
#include "scene/document/check.h"
#include "scene/document/prefabs.h"

#include <string.h>

typedef struct edit {
    wks_report *report;
    const wks_model *model;
    json_t *root; ///< the edit's own copy
    const char *field;
    json_t *value; ///< NULL removes the field
} edit;

static const wks_group *scene_of(const edit *change) {
    return &change->model->document.scene;
}

// json_copy of an object silently loses members when memory is refused.
static json_t *copy_object(json_t *original) {
    json_t *copy = json_object();
    if (copy && json_is_object(original) && json_object_update(copy, original) != 0) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}

// Copy on write: replaces a shared member by a copy, or a missing one by an empty object.
static json_t *own_member(json_t *object, const char *key) {
    json_t *member = json_object_get(object, key);
    if (json_is_object(member) && member->refcount == 1)
        return member;
    json_t *copy = copy_object(member);
    return json_object_set_new(object, key, copy) == 0 ? copy : NULL;
}

static json_t *own_entity(edit *change, const wks_group *group, int32_t index) {
    json_t *owner =
        group->name ? own_member(own_member(change->root, "prefabs"), group->name) : change->root;
    json_t *entities = json_object_get(owner, "entities");
    if (entities && entities->refcount > 1) {
        json_t *copy = json_array();
        bool whole = json_array_extend(copy, entities) == 0;
        entities = json_object_set_new(owner, "entities", copy) == 0 && whole ? copy : NULL;
    }
    json_t *copy = copy_object(json_array_get(entities, (size_t)index));
    return json_array_set_new(entities, (size_t)index, copy) == 0 ? copy : NULL;
}

static bool put(edit *change, json_t *object) {
    if (object && !change->value) {
        json_object_del(object, change->field);
        return true;
    }
    return json_object_set(object, change->field, change->value) == 0 ||
           WKS_NO_MEMORY(change->report);
}

static bool put_in_component(edit *change, const wks_group *group, int32_t index, wake_kind kind) {
    json_t *component = own_member(own_entity(change, group, index), wake_kind_name(kind));
    wake_field field;
    if (change->value && wks_find_field(kind, change->field, &field) && field.shorthand)
        for (int end = 0; end < 2; end++)
            json_object_del(component, wks_shorthand_end(change->field, end).text);
    return put(change, component);
}

static bool some_effect_has(const char *field) {
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind = wks_next_effect(kind))
        if (wks_component_has(kind, field))
            return true;
    return false;
}

// With no kind named, "shape=tube" is meant for strokes and must not change colliders.
static bool applies_to(wake_kind kind, wake_kind only, const char *field) {
    if (only != WAKE_NOTHING ? kind != only : kind == WAKE_COLLIDER && some_effect_has(field))
        return false;
    return kind != WAKE_STYLE && wks_component_has(kind, field);
}

static bool refuse_unmatched(edit *change, wake_kind only, int32_t entity) {
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++)
        if (applies_to(kind, only, change->field))
            return WKS_FAIL(change->report, WAKE_ERROR_NAME, NULL,
                            "\"%.80s\" matches nothing: it is a field of a %s, and the %s has none",
                            change->field, wake_kind_name(kind), entity < 0 ? "scene" : "entity");
    wks_names known = {0};
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++) {
        if (kind == WAKE_STYLE || (only != WAKE_NOTHING && kind != only))
            continue;
        wks_names_add_fields(&known, kind);
        wks_names_add_properties(&known, wks_component_properties(kind));
    }
    if (only == WAKE_NOTHING)
        wks_names_add_properties(&known,
                                 entity < 0 ? wks_document_properties : wks_entity_properties);
    return WKS_UNKNOWN(change->report, NULL, "field", change->field, &known);
}

// Whether the field is a parameter of the entity's prefab.
static bool takes_argument(const edit *change, const wks_group *group, int32_t index) {
    const wks_group *prefab = wks_linked_prefab(group->model, wks_entity_at(group, index)->prefab);
    return !group->name && prefab && wks_find_parameter(prefab, change->field);
}

static bool put_in_entity(edit *change, const wks_group *group, int32_t index, wake_kind only,
                          bool *matched) {
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++) {
        if (!wks_entity_at(group, index)->components[kind] ||
            !applies_to(kind, only, change->field))
            continue;
        if (!put_in_component(change, group, index, kind))
            return false;
        *matched = true;
    }
    if (only != WAKE_NOTHING || !takes_argument(change, group, index))
        return true;
    *matched = true;
    return put(change, own_member(own_entity(change, group, index), "parameters"));
}

// `only` may be WAKE_NOTHING for any kind, and `entity` -1 for all entities, those of prefabs too.
// If a prefab has a parameter of this name, the parameter is set and the prefab's fields are not.
static bool put_in_matches(edit *change, wake_kind only, int32_t entity) {
    const wks_group *scene = scene_of(change);
    bool matched = false;
    for (int32_t i = 0; i < scene->entities.count; i++)
        if ((entity < 0 || entity == i) && !put_in_entity(change, scene, i, only, &matched))
            return false;
    for (int32_t k = 0; entity < 0 && k < change->model->document.prefabs.count; k++) {
        const wks_group *prefab = wks_group_at(scene->model, k);
        bool is_parameter = only == WAKE_NOTHING && wks_find_parameter(prefab, change->field);
        for (int32_t i = 0; !is_parameter && i < prefab->entities.count; i++)
            if (!put_in_entity(change, prefab, i, only, &matched))
                return false;
    }
    if (matched)
        return true;
    if (only == WAKE_NOTHING && entity >= 0 &&
        wks_find_property(wks_entity_properties, change->field))
        return put(change, own_entity(change, scene, entity));
    return refuse_unmatched(change, only, entity);
}

static bool put_in_section(edit *change, const char *name) {
    json_t *section = own_member(change->root, name);
    if (strcmp(change->field, "fov") == 0)
        json_object_del(section, "height");
    if (strcmp(change->field, "height") == 0)
        json_object_del(section, "fov");
    return put(change, section);
}

static bool put_in_scope(edit *change, const char *scope) {
    if (!scope && wks_find_property(wks_document_properties, change->field))
        return put(change, change->root);
    if (!scope || wks_find_kind(scope) != WAKE_NOTHING)
        return put_in_matches(change, scope ? wks_find_kind(scope) : WAKE_NOTHING, -1);
    const wks_property *section = wks_find_property(wks_document_properties, scope);
    int32_t entity = wks_find_entity(scene_of(change), scope);
    if (section && section->members && !section->many &&
        (entity < 0 || wks_find_property(section->members, change->field)))
        return put_in_section(change, scope);
    if (entity >= 0)
        return put_in_matches(change, WAKE_NOTHING, entity);

    wks_names known = {0};
    for (const wks_property *each = wks_entity_properties; each->name; each++)
        if (each->type == WKS_COMPONENT)
            wks_names_add(&known, each->name);
    for (const wks_property *each = wks_document_properties; each->name; each++)
        if (each->members && !each->many)
            wks_names_add(&known, each->name);
    wks_names_add_entities(&known, scene_of(change));
    return WKS_UNKNOWN(change->report, NULL, "kind or entity", scope, &known);
}

static bool begin(edit *change, const char *value) {
    change->value = value ? wks_parse_value(change->report, value) : NULL;
    if (value && !change->value)
        return false;
    change->root = copy_object(change->model->json);
    return change->root || WKS_NO_MEMORY(change->report);
}

static wks_model *finish(edit *change, bool ok) {
    wks_model *edited =
        ok ? wks_model_create_checked(change->report, change->root, change->model->file) : NULL;
    json_decref(change->root);
    json_decref(change->value);
    return edited;
}

wks_model *wks_override(wks_report *report, const wks_model *model, const char *assignment) {
    char name[256];
    size_t length = strcspn(assignment, "=");
    if (length == 0 || length >= sizeof name || !assignment[length]) {
        (void)WKS_INVALID(report, NULL, "expected FIELD=VALUE, such as width=4, not \"%.80s\"",
                          assignment);
        return NULL;
    }
    memcpy(name, assignment, length);
    name[length] = '\0';
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    edit change = {report, model, .field = dot ? dot + 1 : name};
    return finish(&change, begin(&change, assignment + length + 1) &&
                               put_in_scope(&change, dot ? name : NULL));
}

wks_model *wks_edit_component(wks_report *report, const wks_model *model, int32_t entity,
                              wake_kind kind, const char *field, const char *value) {
    if (!wks_find_component(report, &model->document.scene, entity, kind))
        return NULL;
    edit change = {report, model, .field = field};
    return finish(&change, begin(&change, value) && put_in_matches(&change, kind, entity));
}
