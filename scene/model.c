// A document read into structs, with its names resolved and its limits checked.
#include "model.h"

#include "read.h"

#include <stdlib.h>
#include <string.h>

#define SHORTEST_LOOP 0.001

int32_t wks_find_entity(const wks_model *model, const char *name) {
    json_t *number = json_object_get(model->names, name);
    return number ? (int32_t)json_integer_value(number) : -1;
}

void wks_names_add_entities(wks_names *names, const wks_model *model) {
    for (int32_t i = 0; i < model->document.entities.count && names->count < WKS_MAX_NAMES; i++)
        if (wks_entity_at(model, i)->name)
            wks_names_add(names, wks_entity_at(model, i)->name);
}

static bool enrol(wks_report *report, wks_model *model, int32_t index) {
    const wks_path *at = WKS_ENTITY_PATH(index);
    wks_entity *entity = wks_entity_at(model, index);
    entity->first_copy = model->copy_count;
    model->copy_count += entity->count;
    model->body_count += entity->motion.body.is.given ? entity->count : 0;
    if (model->copy_count > WAKE_SCENE_MAX_ENTITIES)
        return WKS_FAIL(report, WAKE_ERROR_LIMIT, at,
                        "the scene is over the limit of %d entities, copies included; use fewer",
                        WAKE_SCENE_MAX_ENTITIES);
    if (model->body_count > WAKE_SCENE_MAX_BODIES)
        return WKS_FAIL(report, WAKE_ERROR_LIMIT, at,
                        "the scene is over the limit of %d bodies; move the rest on curves",
                        WAKE_SCENE_MAX_BODIES);
    if (!entity->name)
        return true;
    int32_t namesake = wks_find_entity(model, entity->name);
    if (namesake >= 0)
        return WKS_INVALID(report, WKS_KEY(at, "name"),
                           "entities[%d] is also named \"%.80s\"; rename one of them", namesake,
                           entity->name);
    return json_object_set_new(model->names, entity->name, json_integer(index)) == 0 ||
           WKS_NO_MEMORY(report);
}

static bool resolve(wks_report *report, const wks_model *model, const wks_path *at,
                    wks_link *link) {
    if (!link->name)
        return true;
    link->index = wks_find_entity(model, link->name);
    if (link->index >= 0)
        return true;
    wks_names known = {0};
    wks_names_add_entities(&known, model);
    return WKS_UNKNOWN(report, at, "entity", link->name, &known);
}

static bool check_motion(wks_report *report, const wks_model *model, const wks_path *at,
                         wks_entity *entity) {
    wks_motion *motion = &entity->motion;
    const wks_path *here = WKS_KEY(at, "motion");
    int sources = (motion->keys.given || motion->curve.is.given || motion->pointer) +
                  motion->body.is.given + motion->recording.is.given +
                  (motion->end_of.name != NULL);
    if (sources > 1)
        return WKS_INVALID(report, here,
                           "\"body\", \"recording\" and \"endOf\" each stand alone; keep one, and "
                           "put any other motion on a child with \"parent\"");
    if (!resolve(report, model, WKS_KEY(here, "endOf"), &motion->end_of))
        return false;
    const wks_entity *holder =
        motion->end_of.name ? wks_entity_at(model, motion->end_of.index) : NULL;
    if (holder && !holder->components[WAKE_ROPE] && !holder->components[WAKE_BEAM])
        return WKS_INVALID(report, WKS_KEY(here, "endOf"),
                           "\"%.80s\" has no rope or beam; name an entity with one", holder->name);
    if (entity->parent.name && (motion->end_of.name || motion->pointer))
        return WKS_INVALID(report, WKS_KEY(at, "parent"),
                           "what follows the pointer or an end has no parent; remove it");
    if (entity->loop > 0 && entity->loop / entity->speed < SHORTEST_LOOP)
        return WKS_INVALID(report, WKS_KEY(at, "loop"),
                           "at this speed it lasts under the limit of a millisecond; lengthen it");
    return true;
}

static bool check_component(wks_report *report, const wks_model *model, const wks_path *at,
                            const wks_entity *entity, wks_component *component) {
    const wks_list *lists[] = {&component->widths, &component->colors};
    for (size_t i = 0; i < 2; i++)
        if (lists[i]->count > 0 && lists[i]->count != component->points.count)
            return WKS_INVALID(report, WKS_KEY(at, i == 0 ? "widths" : "colors"),
                               "there are %d for %d points; give one for each point",
                               lists[i]->count, component->points.count);
    if (component->kind == WAKE_LINE && !json_object_get(component->json, "points"))
        return WKS_INVALID(report, at, "a line needs \"points\", such as [[0, 0], [100, 50]]");
    if (component->local && !entity->parent.name)
        return WKS_INVALID(report, WKS_KEY(at, "local"),
                           "the entity has no \"parent\" to lay it in; give it one");
    return resolve(report, model, WKS_KEY(at, "from"), &component->from.entity) &&
           resolve(report, model, WKS_KEY(at, "to"), &component->to.entity);
}

static bool check_entity(wks_report *report, const wks_model *model, int32_t index) {
    const wks_path *at = WKS_ENTITY_PATH(index);
    wks_entity *entity = wks_entity_at(model, index);
    if (!resolve(report, model, WKS_KEY(at, "parent"), &entity->parent) ||
        !check_motion(report, model, at, entity))
        return false;
    if (entity->prop.shape == WKS_SPRITE && !entity->components[WAKE_GHOSTS])
        return WKS_INVALID(report, WKS_KEY(at, "prop"),
                           "a sprite is that of the entity's ghosts; add \"ghosts\"");
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++)
        if (entity->components[kind] &&
            !check_component(report, model, WKS_KEY(at, wake_kind_name(kind)), entity,
                             entity->components[kind]))
            return false;
    return true;
}

static bool trace_parents(wks_report *report, const wks_model *model, int32_t index) {
    wks_entity *entity = wks_entity_at(model, index);
    for (const wks_entity *step = entity;; step = wks_entity_at(model, step->parent.index)) {
        entity->turns |= step->rotation.given || step->scale.given || step->align ||
                         wks_length(step->spin) > 0 || wks_length(step->vary.turn) > 0;
        entity->placed |= entity->turns || step->motion.is.given || step->vary.is.given ||
                          wks_length(step->position) > 0;
        if (step->parent.index < 0)
            return true;
        if (++entity->depth > WAKE_SCENE_MAX_DEPTH)
            return WKS_FAIL(
                report, WAKE_ERROR_LIMIT, WKS_KEY(WKS_ENTITY_PATH(index), "parent"),
                "its parents form a circle, or run past the limit of %d deep; break the chain",
                WAKE_SCENE_MAX_DEPTH);
    }
}

// With no room given yet, it only counts.
static void add_jumps(wks_list *jumps, const wks_track *track) {
    for (int32_t i = 0; i < track->count; i++) {
        if (!wks_track_jumps_at(track, i))
            continue;
        if (jumps->items)
            ((double *)jumps->items)[jumps->count] = track->keys[i].time;
        jumps->count++;
    }
}

static void gather_jumps(wks_entity *entity) {
    entity->jumps.count = 0;
    add_jumps(&entity->jumps, &entity->motion.keys);
    add_jumps(&entity->jumps, &entity->rotation);
    add_jumps(&entity->jumps, &entity->scale);
    for (int kind = 0; kind < WKS_KINDS; kind++) {
        const wks_component *component = entity->components[kind];
        if (!component)
            continue;
        add_jumps(&entity->jumps, &component->from.point);
        add_jumps(&entity->jumps, &component->to.point);
        for (int32_t i = 0; i < component->keyed.count; i++)
            add_jumps(&entity->jumps, &((const wks_keyed_field *)component->keyed.items)[i].track);
    }
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static bool list_jumps(wks_report *report, wks_model *model, wks_entity *entity) {
    gather_jumps(entity);
    if (entity->jumps.count == 0)
        return true;
    entity->jumps.items =
        wks_arena_take(&model->arena, (size_t)entity->jumps.count, sizeof(double));
    if (!entity->jumps.items)
        return WKS_NO_MEMORY(report);
    gather_jumps(entity);
    qsort(entity->jumps.items, (size_t)entity->jumps.count, sizeof(double), compare_times);
    return true;
}

static bool link_entities(wks_report *report, wks_model *model) {
    int32_t count = model->document.entities.count;
    bool ok = true;
    for (int32_t i = 0; ok && i < count; i++)
        ok = enrol(report, model, i);
    for (int32_t i = 0; ok && i < count; i++)
        ok = check_entity(report, model, i);
    for (int32_t i = 0; ok && i < count; i++)
        ok = trace_parents(report, model, i) && list_jumps(report, model, wks_entity_at(model, i));
    if (!ok)
        return false;
    model->order = wks_arena_take(&model->arena, (size_t)count, sizeof *model->order);
    if (!model->order)
        return WKS_NO_MEMORY(report);
    for (int32_t depth = 0, ordered = 0; ordered < count; depth++)
        for (int32_t i = 0; i < count; i++)
            if (wks_entity_at(model, i)->depth == depth)
                model->order[ordered++] = i;
    return true;
}

static bool check_camera(wks_report *report, wks_model *model) {
    const wks_path *at = WKS_KEY(NULL, "camera");
    wks_camera *camera = &model->document.camera;
    json_t *json = json_object_get(model->json, "camera");
    if (!json)
        return true;
    if (model->document.space == WAKE_2D)
        return WKS_INVALID(report, at,
                           "a 2D scene has no camera; remove it, or set \"space\": \"3d\"");
    if (camera->height > 0 && json_object_get(json, "fov"))
        return WKS_INVALID(
            report, at,
            "\"fov\" is for perspective and \"height\" for an orthographic view; keep one");
    if (camera->z_far > 0 && camera->z_far <= camera->z_near)
        return WKS_INVALID(report, WKS_KEY(at, "far"), "it must be more than \"near\"");
    if (wks_length(camera->up) == 0)
        return WKS_INVALID(report, WKS_KEY(at, "up"), "it has no direction; [0, 1, 0] is usual");
    if (!camera->eye.entity.name && !camera->target.entity.name && !camera->eye.point.count &&
        !camera->target.point.count &&
        wks_length(wks_sub(camera->eye.point.constant, camera->target.point.constant)) == 0)
        return WKS_INVALID(report, at,
                           "\"eye\" and \"target\" are the same point; move them apart");
    return resolve(report, model, WKS_KEY(at, "eye"), &camera->eye.entity) &&
           resolve(report, model, WKS_KEY(at, "target"), &camera->target.entity);
}

wks_model *wks_model_create(wks_report *report, json_t *json, const char *file) {
    wks_arena arena = {0};
    size_t file_bytes = file ? strlen(file) + 1 : 0;
    wks_model *model = wks_arena_take(&arena, 1, sizeof *model + file_bytes);
    if (!model) {
        (void)WKS_NO_MEMORY(report);
        return NULL;
    }
    *model = (wks_model){arena, json_incref(json), json_object(),
                         file ? memcpy(model + 1, file, file_bytes) : NULL};
    if ((model->names || WKS_NO_MEMORY(report)) &&
        wks_read_document(&(wks_reader){report, &model->arena}, json, &model->document) &&
        link_entities(report, model) && check_camera(report, model))
        return model;
    wks_model_destroy(model);
    return NULL;
}

void wks_model_destroy(wks_model *model) {
    if (!model)
        return;
    json_decref(model->json);
    json_decref(model->names);
    wks_arena arena = model->arena;
    wks_arena_free(&arena);
}

wks_source wks_find_source(const wks_model *model, const wks_entity *entity, wake_source source) {
    const wks_entity *owners[] = {
        entity, entity->parent.index < 0 ? entity : wks_entity_at(model, entity->parent.index)};
    for (size_t i = 0; source != WAKE_SOURCE_OWNER && i < 2; i++)
        for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_ROPE; kind++)
            if (owners[i]->components[kind] && (source == WAKE_SOURCE_PATH || kind == WAKE_BEAM))
                return (wks_source){kind, i > 0};
    return (wks_source){WAKE_NOTHING, false};
}
