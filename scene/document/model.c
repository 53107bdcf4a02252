// A document read into structs, with its names resolved and its limits checked.
#include "model.h"

#include "read.h"

#include <string.h>

#define SHORTEST_LOOP 0.001

int32_t wks_find_entity(const wks_group *group, const char *name) {
    json_t *number = json_object_get(group->names, name);
    return number ? (int32_t)json_integer_value(number) : -1;
}

void wks_names_add_entities(wks_names *names, const wks_group *group) {
    for (int32_t i = 0; i < group->entities.count && names->count < WKS_MAX_NAMES; i++)
        if (wks_entity_at(group, i)->name)
            wks_names_add(names, wks_entity_at(group, i)->name);
}

const wks_component *wks_find_component(wks_report *report, const wks_group *group, int32_t entity,
                                        wake_kind kind) {
    if (entity < 0 || entity >= group->entities.count) {
        wks_write_failure(report, WAKE_ERROR_ID, NULL, "there is no entity %d; the %s has %d",
                          entity, wks_group_noun(group), group->entities.count);
        return NULL;
    }
    const wks_component *component =
        (unsigned)kind < WKS_KINDS ? wks_entity_at(group, entity)->components[kind] : NULL;
    if (!component)
        wks_write_failure(report, WAKE_ERROR_KIND, WKS_ENTITY_PATH(group, entity), "it has no %s",
                          wake_kind_name(kind) ? wake_kind_name(kind) : "such component");
    return component;
}

static bool register_entity(wks_report *report, wks_group *group, int32_t index) {
    const wks_path *at = WKS_ENTITY_PATH(group, index);
    wks_entity *entity = wks_entity_at(group, index);
    entity->first_copy = group->copy_count;
    group->copy_count += entity->count;
    for (int kind = 0; kind < WKS_KINDS; kind++)
        entity->layers[kind] = entity->components[kind] ? group->layer_count++ : WAKE_UNUSED;
    entity->sprite_layer =
        entity->prop.is.on && entity->prop.shape == WKS_SPRITE ? group->layer_count++ : WAKE_UNUSED;
    entity->prefab_layer = entity->prefab ? group->layer_count++ : WAKE_UNUSED;
    group->body_count += entity->motion.body.is.given ? entity->count : 0;
    if (group->copy_count > WAKE_SCENE_MAX_ENTITIES)
        return WKS_FAIL(report, WAKE_ERROR_LIMIT, at,
                        "the %s is over the limit of %d entities, copies included; use fewer",
                        wks_group_noun(group), WAKE_SCENE_MAX_ENTITIES);
    if (group->body_count > WAKE_SCENE_MAX_BODIES)
        return WKS_FAIL(report, WAKE_ERROR_LIMIT, at,
                        "the scene is over the limit of %d bodies; move the rest on curves",
                        WAKE_SCENE_MAX_BODIES);
    if (!entity->name)
        return true;
    int32_t other = wks_find_entity(group, entity->name);
    if (other >= 0)
        return WKS_INVALID(report, WKS_KEY(at, "name"),
                           "entities[%d] is also named \"%.80s\"; rename one of them", other,
                           entity->name);
    return json_object_set_new(group->names, entity->name, json_integer(index)) == 0 ||
           WKS_NO_MEMORY(report);
}

static bool resolve(wks_report *report, const wks_group *group, const wks_path *at,
                    wks_link *link) {
    if (!link->name)
        return true;
    link->index = wks_find_entity(group, link->name);
    if (link->index >= 0)
        return true;
    wks_names known = {0};
    wks_names_add_entities(&known, group);
    return WKS_UNKNOWN(report, at, "entity", link->name, &known);
}

static bool check_motion(wks_report *report, const wks_group *group, const wks_path *at,
                         wks_entity *entity) {
    wks_motion *motion = &entity->motion;
    const wks_path *here = WKS_KEY(at, "motion");
    int sources = (motion->keys.given || motion->curve.is.given || motion->pointer) +
                  motion->body.is.given + motion->recording.is.given +
                  (motion->end_of.name != NULL);
    if (sources > 1)
        return WKS_INVALID(
            report, here,
            "\"body\", \"recording\" and \"endOf\" do not combine with other motion; keep one, and "
            "put the rest on a child with \"parent\"");
    if (group->name && (motion->body.is.given || motion->recording.is.given))
        return WKS_INVALID(report, here,
                           "\"body\" and \"recording\" are for the scene's own entities; in a "
                           "prefab, use keys or a curve");
    if (!resolve(report, group, WKS_KEY(here, "endOf"), &motion->end_of))
        return false;
    const wks_entity *holder =
        motion->end_of.name ? wks_entity_at(group, motion->end_of.index) : NULL;
    if (holder && wks_end_layer(holder) < 0)
        return WKS_INVALID(report, WKS_KEY(here, "endOf"),
                           "\"%.80s\" has no rope, beam or lightning; name an entity with one",
                           holder->name);
    if (entity->parent.name && (motion->end_of.name || motion->pointer))
        return WKS_INVALID(
            report, WKS_KEY(at, "parent"),
            "an entity with \"pointer\" or \"endOf\" cannot have a parent; remove it");
    if (entity->loop > 0 && entity->loop / entity->speed < SHORTEST_LOOP)
        return WKS_INVALID(report, WKS_KEY(at, "loop"),
                           "at this speed it lasts under the limit of a millisecond; lengthen it");
    return true;
}

static bool check_component(wks_report *report, const wks_group *group, const wks_path *at,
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
        return WKS_INVALID(
            report, WKS_KEY(at, "local"),
            "it uses the frame of the entity's \"parent\", and there is none; give it one");
    return resolve(report, group, WKS_KEY(at, "from"), &component->from.entity) &&
           resolve(report, group, WKS_KEY(at, "to"), &component->to.entity);
}

static bool check_entity(wks_report *report, const wks_group *group, int32_t index) {
    const wks_path *at = WKS_ENTITY_PATH(group, index);
    wks_entity *entity = wks_entity_at(group, index);
    if (!resolve(report, group, WKS_KEY(at, "parent"), &entity->parent) ||
        !check_motion(report, group, at, entity))
        return false;
    if (entity->prop.shape == WKS_SPRITE && !entity->components[WAKE_GHOSTS])
        return WKS_INVALID(report, WKS_KEY(at, "prop"),
                           "a sprite takes its picture from the entity's ghosts; add \"ghosts\"");
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++)
        if (entity->components[kind] &&
            !check_component(report, group, WKS_KEY(at, wake_kind_name(kind)), entity,
                             entity->components[kind]))
            return false;
    return true;
}

static bool check_parents(wks_report *report, const wks_group *group, int32_t index) {
    int32_t depth = 0;
    for (int32_t step = index; step >= 0; step = wks_entity_at(group, step)->parent.index)
        if (depth++ > WAKE_SCENE_MAX_DEPTH)
            return WKS_FAIL(
                report, WAKE_ERROR_LIMIT, WKS_KEY(WKS_ENTITY_PATH(group, index), "parent"),
                "its parents form a circle, or run past the limit of %d deep; break the chain",
                WAKE_SCENE_MAX_DEPTH);
    return true;
}

static bool link_group(wks_report *report, wks_model *model, int32_t index) {
    wks_group *group = wks_group_at(model, index);
    group->model = model;
    group->names = json_object();
    if (group->name) {
        group->places[0] = (wks_path){NULL, "prefabs"};
        group->places[1] = (wks_path){group->places, group->name};
        group->at = &group->places[1];
    }
    bool ok =
        (group->names && (!group->name || json_object_set_new(model->prefab_numbers, group->name,
                                                              json_integer(index)) == 0)) ||
        WKS_NO_MEMORY(report);
    for (int32_t i = 0; ok && i < group->entities.count; i++)
        ok = register_entity(report, group, i);
    for (int32_t i = 0; ok && i < group->entities.count; i++)
        ok = check_entity(report, group, i);
    for (int32_t i = 0; ok && i < group->entities.count; i++)
        ok = check_parents(report, group, i);
    return ok;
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
        wks_length(wks_sub(wks_track_at(&camera->eye.point, 0),
                           wks_track_at(&camera->target.point, 0))) == 0)
        return WKS_INVALID(report, at,
                           "\"eye\" and \"target\" are the same point; move them apart");
    return resolve(report, &model->document.scene, WKS_KEY(at, "eye"), &camera->eye.entity) &&
           resolve(report, &model->document.scene, WKS_KEY(at, "target"), &camera->target.entity);
}

wks_model *wks_model_read(wks_report *report, json_t *json, const char *file) {
    wks_arena arena = {0};
    size_t file_bytes = file ? strlen(file) + 1 : 0;
    wks_model *model = wks_arena_allocate(&arena, 1, sizeof *model + file_bytes);
    if (!model) {
        (void)WKS_NO_MEMORY(report);
        return NULL;
    }
    *model = (wks_model){arena, json_incref(json), json_object(),
                         file ? memcpy(model + 1, file, file_bytes) : NULL};
    bool ok = (model->prefab_numbers || WKS_NO_MEMORY(report)) &&
              wks_read_document(&(wks_reader){report, &model->arena}, json, &model->document);
    for (int32_t i = 0; ok && i <= model->document.prefabs.count; i++)
        ok = link_group(report, model, i);
    if (ok && check_camera(report, model))
        return model;
    wks_model_destroy(model);
    return NULL;
}

void wks_model_destroy(wks_model *model) {
    if (!model)
        return;
    for (int32_t i = 0; i <= model->document.prefabs.count; i++)
        json_decref(wks_group_at(model, i)->names);
    wks_model_destroy(model->built_ins[WAKE_2D]);
    wks_model_destroy(model->built_ins[WAKE_3D]);
    json_decref(model->json);
    json_decref(model->prefab_numbers);
    wks_arena arena = model->arena;
    wks_arena_free(&arena);
}

int32_t wks_source_layer(const wks_group *group, const wks_entity *entity,
                         wake_particle_source source) {
    const wks_entity *owners[] = {
        entity, entity->parent.index < 0 ? entity : wks_entity_at(group, entity->parent.index)};
    for (size_t i = 0; source != WAKE_SOURCE_OWNER && i < 2; i++)
        for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_ROPE; kind++)
            if (owners[i]->components[kind] && (source == WAKE_SOURCE_PATH || kind == WAKE_BEAM))
                return owners[i]->layers[kind];
    return WAKE_UNUSED;
}

int32_t wks_end_layer(const wks_entity *entity) {
    const int32_t *layers = entity->layers;
    return layers[WAKE_ROPE] >= 0   ? layers[WAKE_ROPE]
           : layers[WAKE_BEAM] >= 0 ? layers[WAKE_BEAM]
                                    : layers[WAKE_LIGHTNING];
}

bool wks_is_recorded(const wks_entity *entity, wake_kind kind) {
    const wks_recording *recording = &entity->motion.recording;
    bool has_tip = recording->tip.name || recording->tip.index >= 0;
    return recording->is.given && (kind == WAKE_TRAIL || (kind == WAKE_BLADE && has_tip));
}
