// Changes to any part of a document, by its path. They are made on a copy, which is then checked.
#include "changes.h"

#include "references.h"
#include "scene/base/json.h"
#include "scene/document/check.h"

#include <string.h>

typedef struct change {
    wks_report *report;
    json_t *document, *path, *operand;
    json_t *owner, *parent;      ///< `parent` holds the target, and `owner` holds that
    const char *key, *container; ///< the last two steps of the path, if they are keys
    size_t index;                ///< the last, if it is not
    const wks_path *at;
} change;

static json_t *target_of(const change *c) {
    return c->key ? json_object_get(c->parent, c->key) : json_array_get(c->parent, c->index);
}

static const char *step_text(const change *c, size_t step) {
    const char *text = json_string_value(json_array_get(c->path, step));
    return text ? text : "";
}

static bool done(const change *c, bool ok) {
    return ok || WKS_NO_MEMORY(c->report);
}

static bool exists(const change *c) {
    return target_of(c) || WKS_FAIL(c->report, WAKE_ERROR_NAME, c->at, "there is nothing there");
}

typedef enum named { NAMES_NOTHING, NAMES_ENTITY, NAMES_PREFAB, NAMES_PARAMETER } named;

static named what_is_named(const change *c) {
    const size_t steps = json_array_size(c->path);
    const bool in_prefabs = strcmp(step_text(c, 0), "prefabs") == 0;
    if (!c->key && strcmp(c->container, "entities") == 0 && steps == (in_prefabs ? 4 : 2))
        return NAMES_ENTITY;
    if (!c->key || !in_prefabs)
        return NAMES_NOTHING;
    return steps == 2                                              ? NAMES_PREFAB
           : steps == 4 && strcmp(c->container, "parameters") == 0 ? NAMES_PARAMETER
                                                                   : NAMES_NOTHING;
}

// `to` is the new name, or NULL.
static bool relink(const change *c, const json_t *target, json_t *to) {
    const char *name = json_string_value(json_object_get(target, "name"));
    switch (what_is_named(c)) {
    case NAMES_ENTITY: return !name || wks_relink_entity(c->owner, name, to);
    case NAMES_PREFAB: return wks_relink_prefab(c->document, c->key, to);
    case NAMES_PARAMETER: return wks_relink_parameter(c->document, step_text(c, 1), c->key, to);
    default: return true;
    }
}

static bool set(const change *c) {
    return c->key ? done(c, json_object_set(c->parent, c->key, c->operand) == 0)
                  : exists(c) && done(c, json_array_set(c->parent, c->index, c->operand) == 0);
}

static bool insert(const change *c) {
    if (c->key || c->index > json_array_size(c->parent))
        return WKS_INVALID(c->report, c->at, "expected a place in a list, or just past its end");
    return done(c, json_array_insert(c->parent, c->index, c->operand) == 0);
}

static bool remove_target(const change *c) {
    json_t *target = json_incref(target_of(c));
    if (!target)
        return true;
    if (c->key)
        json_object_del(c->parent, c->key);
    else
        json_array_remove(c->parent, c->index);
    const bool ok = relink(c, target, NULL);
    json_decref(target);
    return done(c, ok);
}

static bool move(const change *c) {
    const json_int_t to = json_is_integer(c->operand) ? json_integer_value(c->operand) : -1;
    if (!exists(c))
        return false;
    if (c->key || to < 0 || to >= (json_int_t)json_array_size(c->parent))
        return WKS_MISMATCH(c->report, c->at, "another place in its list", c->operand);
    json_t *target = json_incref(target_of(c));
    json_array_remove(c->parent, c->index);
    return done(c, json_array_insert_new(c->parent, (size_t)to, target) == 0);
}

static bool rename_target(const change *c) {
    const char *name = json_string_value(c->operand);
    json_t *target = target_of(c);
    if (!exists(c))
        return false;
    if (what_is_named(c) == NAMES_NOTHING)
        return WKS_INVALID(c->report, c->at, "only an entity, a prefab or a parameter has a name");
    if (!name || !*name)
        return WKS_MISMATCH(c->report, c->at, "a name", c->operand);
    if (c->key && strcmp(c->key, name) != 0 && json_object_get(c->parent, name))
        return WKS_INVALID(c->report, c->at, "the name \"%.80s\" is already in use", name);
    return done(c, relink(c, target, c->operand) &&
                       (c->key ? wks_rename_member(c->parent, c->key, name)
                               : json_object_set(target, "name", c->operand) == 0));
}

typedef struct operation {
    const char *name, *operand;
    bool creates_path; ///< it adds the objects and lists that the path lacks
    bool (*apply)(const change *c);
} operation;

static const operation operations[] = {{"set", "to", true, set},
                                       {"insert", "value", true, insert},
                                       {"remove", NULL, false, remove_target},
                                       {"move", "to", false, move},
                                       {"rename", "to", false, rename_target}};

// Follows the path from its step number `step`, and then applies the operation.
static bool descend(change c, const operation *op, size_t step) {
    const json_t *here = json_array_get(c.path, step), *next = json_array_get(c.path, step + 1);
    const json_int_t index = json_is_integer(here) ? json_integer_value(here) : -1;
    c.container = c.key ? c.key : "";
    c.key = json_string_value(here);
    c.index = (size_t)index;
    if (!c.key && (index < 0 || index > INT32_MAX))
        return WKS_MISMATCH(c.report, NULL, "a path of keys and places in lists", c.path);
    if (op->creates_path && (c.key ? !json_is_object(c.parent) : !json_is_array(c.parent)))
        return WKS_MISMATCH(c.report, c.at, c.key ? "an object" : "a list", c.parent);
    const wks_path at = {c.at, c.key, c.index};
    c.at = &at;
    if (!next)
        return op->apply(&c);

    // A switch such as "bloom" may be true or false in place of an object.
    if (op->creates_path && c.key && (!target_of(&c) || json_is_boolean(target_of(&c))) &&
        json_object_set_new(c.parent, c.key, json_is_string(next) ? json_object() : json_array()))
        return WKS_NO_MEMORY(c.report);
    if (op->creates_path && !exists(&c))
        return false;
    c.owner = c.parent;
    c.parent = target_of(&c);
    return descend(c, op, step + 1);
}

static bool apply(wks_report *report, json_t *document, json_t *request) {
    for (const operation *op = operations; op < operations + WKS_COUNT(operations); op++) {
        json_t *path = json_object_get(request, op->name);
        json_t *operand = op->operand ? json_object_get(request, op->operand) : NULL;
        const size_t steps = json_array_size(path);
        if (steps > 0 && steps <= WAKE_SCENE_MAX_DEPTH && (operand || !op->operand) &&
            json_object_size(request) == (operand ? 2 : 1))
            return descend((change){report, document, path, operand, NULL, document}, op, 0);
    }
    return WKS_MISMATCH(report, NULL, "a change such as {\"set\": [\"duration\"], \"to\": 2}",
                        request);
}

wks_model *wks_apply_changes(wks_report *report, const wks_model *model, const char *changes) {
    json_t *list = wks_parse_value(report, changes);
    json_t *document = list ? json_deep_copy(model->json) : NULL;
    // json_deep_copy silently loses members when memory is refused.
    bool ok = list && (json_equal(document, model->json) || WKS_NO_MEMORY(report)) &&
              (json_is_array(list) || WKS_MISMATCH(report, NULL, "a list of changes", list));
    for (size_t i = 0; ok && i < json_array_size(list); i++)
        ok = apply(report, document, json_array_get(list, i));
    wks_model *edited = ok ? wks_model_create_checked(report, document, model->file) : NULL;
    json_decref(document);
    json_decref(list);
    return edited;
}
