// Updates the references to an entity, a prefab or a parameter that is renamed or removed.
#include "references.h"

#include "scene/document/format.h"

#include <string.h>

static bool names(const json_t *object, const char *key, const char *name) {
    const char *text = json_string_value(json_object_get(object, key));
    return text && strcmp(text, name) == 0;
}

static bool replace(json_t *object, const char *key, json_t *to) {
    return (to ? json_object_set(object, key, to) : json_object_del(object, key)) == 0;
}

bool wks_rename_member(json_t *object, const char *key, const char *to) {
    if (!json_object_get(object, key))
        return true;
    json_t *renamed = json_object(), *value;
    const char *each;
    bool ok = true;
    json_object_foreach(object, each, value) {
        ok = ok && json_object_set(renamed, strcmp(each, key) == 0 ? to : each, value) == 0;
    }
    ok = ok && json_object_clear(object) == 0 && json_object_update(object, renamed) == 0;
    json_decref(renamed);
    return ok;
}

// The tables say which keys hold an entity's name.
static bool relink_members(json_t *object, const wks_property *table, const char *name,
                           json_t *to) {
    bool ok = true;
    for (const wks_property *key = table; ok && object && key->name; key++) {
        json_t *value = json_object_get(object, key->name);
        if ((key->type == WKS_NAME || key->type == WKS_ANCHOR) && names(object, key->name, name))
            ok = replace(object, key->name, to);
        else if (key->type == WKS_COMPONENT)
            ok =
                relink_members(value, wks_component_properties(wks_find_kind(key->name)), name, to);
        else if (key->members && !key->many)
            ok = relink_members(value, key->members, name, to);
    }
    return ok;
}

static bool relink_entity(json_t *group, const char *name, json_t *to, int32_t depth) {
    json_t *entities = json_object_get(group, "entities"), *orphans = json_array();
    bool ok = orphans && relink_members(group, wks_document_properties, name, to);
    for (size_t i = json_array_size(entities); ok && i-- > 0;) {
        json_t *entity = json_array_get(entities, i);
        if (to || !names(entity, "parent", name))
            ok = relink_members(entity, wks_entity_properties, name, to);
        else
            ok = json_array_append(orphans, entity) == 0 && json_array_remove(entities, i) == 0;
    }
    for (size_t i = 0; ok && depth < WAKE_SCENE_MAX_DEPTH && i < json_array_size(orphans); i++) {
        const char *child = json_string_value(json_object_get(json_array_get(orphans, i), "name"));
        ok = !child || relink_entity(group, child, NULL, depth + 1);
    }
    json_decref(orphans);
    return ok;
}

bool wks_relink_entity(json_t *group, const char *name, json_t *to) {
    return relink_entity(group, name, to, 0);
}

typedef bool relink_fn(json_t *user, const char *name, json_t *to);

static bool visit_group(json_t *group, const char *prefab, relink_fn *relink, const char *name,
                        json_t *to) {
    json_t *entity;
    size_t i;
    json_array_foreach(json_object_get(group, "entities"), i, entity) {
        if (names(entity, "prefab", prefab) && !relink(entity, name, to))
            return false;
    }
    return true;
}

// Calls `relink` on each entity that spawns the prefab.
static bool visit_users(json_t *document, const char *prefab, relink_fn *relink, const char *name,
                        json_t *to) {
    const char *key;
    json_t *group;
    json_object_foreach(json_object_get(document, "prefabs"), key, group) {
        if (!visit_group(group, prefab, relink, name, to))
            return false;
    }
    return visit_group(document, prefab, relink, name, to);
}

static bool relink_use(json_t *user, const char *name, json_t *to) {
    (void)name;
    if (!to)
        json_object_del(user, "parameters");
    return replace(user, "prefab", to);
}

bool wks_relink_prefab(json_t *document, const char *name, json_t *to) {
    return visit_users(document, name, relink_use, name, to);
}

static bool relink_argument(json_t *user, const char *name, json_t *to) {
    json_t *arguments = json_object_get(user, "parameters");
    if (!to)
        json_object_del(arguments, name);
    return !to || wks_rename_member(arguments, name, json_string_value(to));
}

// A field that loses its parameter keeps its keys, if it has any.
static bool relink_bindings(json_t *fields, const char *name, json_t *to) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(fields, next, key, value) {
        if (!names(value, "parameter", name))
            continue;
        if (!replace(value, "parameter", to))
            return false;
        if (!to)
            json_object_del(value, "times");
        if (!to && !json_object_get(value, "keys"))
            json_object_del(fields, key);
    }
    return true;
}

bool wks_relink_parameter(json_t *document, const char *prefab, const char *name, json_t *to) {
    json_t *group = json_object_get(json_object_get(document, "prefabs"), prefab), *entity, *fields;
    const char *key;
    size_t i;
    json_array_foreach(json_object_get(group, "entities"), i, entity) {
        json_object_foreach(entity, key, fields) {
            if (!relink_bindings(fields, name, to))
                return false;
        }
    }
    return visit_users(document, prefab, relink_argument, name, to);
}
