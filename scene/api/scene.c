// The public calls that load, edit and save a scene.
#include "scene.h"

#include "scene/base/file.h"
#include "scene/base/json.h"
#include "scene/base/sized.h"
#include "scene/document/check.h"
#include "scene/document/prefabs.h"
#include "scene/edit/changes.h"
#include "scene/edit/override.h"

wake_status wks_refuse_null(wake_scene *scene, const char *what) {
    if (scene)
        (void)WKS_INVALID(wks_scene_report(scene), NULL, "%s is NULL", what);
    return WAKE_ERROR_VALUE;
}

static wake_status adopt(wake_scene *scene, wks_model *model) {
    if (!model)
        return scene->report.status;
    wks_model_destroy(scene->model);
    scene->model = model;
    return WAKE_OK;
}

wake_scene *wake_scene_create(void) {
    wake_scene *scene = wks_allocate(sizeof *scene);
    if (!scene)
        return NULL;
    json_t *json = json_pack("{si}", "wakefx", WAKE_SCENE_FORMAT);
    *scene = (wake_scene){0};
    scene->model = wks_model_create(&scene->report, json, NULL);
    json_decref(json);
    if (scene->model)
        return scene;
    wks_release(scene);
    return NULL;
}

void wake_scene_destroy(wake_scene *scene) {
    if (scene) {
        wks_model_destroy(scene->model);
        json_decref(scene->compiled);
        wks_release(scene->text.bytes);
    }
    wks_release(scene);
}

const char *wake_scene_error(const wake_scene *scene) {
    return scene ? scene->report.text : "the scene is NULL";
}

wake_status wake_scene_error_status(const wake_scene *scene) {
    return scene ? scene->report.status : WAKE_ERROR_VALUE;
}

wake_status wake_scene_get_error_location(const wake_scene *scene,
                                          wake_scene_error_location *location) {
    if (!scene)
        return WAKE_ERROR_VALUE;
    const wks_report *report = &scene->report;
    wake_scene_error_location all = {0, report->line, report->column, 0,
                                     *report->path ? report->path : "[]"};
    return wks_write_record(location, &all, sizeof all);
}

wake_status wake_scene_parse(wake_scene *scene, const char *text, size_t bytes, const char *path) {
    if (!scene || !text)
        return wks_refuse_null(scene, "text");
    scene->report.file = path;
    json_t *json = wks_parse_document(&scene->report, text, bytes);
    wks_model *model = json ? wks_model_create_checked(&scene->report, json, path) : NULL;
    json_decref(json);
    return adopt(scene, model);
}

wake_status wake_scene_load(wake_scene *scene, const char *path) {
    if (!scene || !path)
        return wks_refuse_null(scene, "path");
    scene->report.file = path;
    wks_text text = {0};
    wake_status status = wks_read_file(&scene->report, path, &text)
                             ? wake_scene_parse(scene, text.bytes, text.length, path)
                             : scene->report.status;
    wks_release(text.bytes);
    return status;
}

static bool print(wake_scene *scene, wks_text *text) {
    wks_report *report = &scene->report;
    return (wks_print_document(text, scene->model->json) || WKS_NO_MEMORY(report)) &&
           (text->length <= WAKE_SCENE_MAX_BYTES ||
            WKS_FAIL(report, WAKE_ERROR_LIMIT, NULL,
                     "it would be over the limit of %d MiB, and could not be loaded again",
                     WAKE_SCENE_MAX_BYTES >> 20));
}

wake_status wake_scene_save(wake_scene *scene, const char *path) {
    if (!scene || !path)
        return wks_refuse_null(scene, "path");
    scene->report.file = path;
    wks_text text = {0};
    bool ok = print(scene, &text) && wks_replace_file(&scene->report, path, &text);
    wks_release(text.bytes);
    return ok ? WAKE_OK : scene->report.status;
}

const char *wake_scene_text(wake_scene *scene) {
    if (!scene)
        return NULL;
    wks_report *report = wks_scene_report(scene);
    scene->text.length = 0;
    if (!print(scene, &scene->text) ||
        !(wks_text_reserve(&scene->text, 1) || WKS_NO_MEMORY(report)))
        return NULL;
    scene->text.bytes[scene->text.length] = '\0';
    return scene->text.bytes;
}

wake_status wake_scene_edit(wake_scene *scene, const char *changes) {
    if (!scene || !changes)
        return wks_refuse_null(scene, "changes");
    return adopt(scene, wks_apply_changes(wks_scene_report(scene), scene->model, changes));
}

wake_status wake_scene_override(wake_scene *scene, const char *assignment) {
    if (!scene || !assignment)
        return wks_refuse_null(scene, "assignment");
    return adopt(scene, wks_override(wks_scene_report(scene), scene->model, assignment));
}

wake_status wake_scene_set(wake_scene *scene, int32_t entity, wake_kind kind, const char *field,
                           const char *value) {
    if (!scene || !field)
        return wks_refuse_null(scene, "field");
    return adopt(scene, wks_edit_component(wks_scene_report(scene), scene->model, entity, kind,
                                           field, value));
}

wake_status wake_scene_get_settings(const wake_scene *scene, wake_scene_settings *settings) {
    if (!scene)
        return WAKE_ERROR_VALUE;
    const wks_document *document = &scene->model->document;
    wks_vec sun = document->light.direction;
    if (wks_length(sun) == 0)
        sun = document->space == WAKE_2D ? (wks_vec){-2, -3, -4, 0} : (wks_vec){-2, 4, 3, 0};
    wake_scene_settings all = {
        .space = (wake_space)document->space,
        .description = document->description ? document->description : "",
        .duration = document->duration,
        .width = (int32_t)document->size.x,
        .height = (int32_t)document->size.y,
        .background = wks_to_rgb(document->background),
        .bloom = document->bloom.is.on,
        .bloom_threshold = (float)document->bloom.threshold,
        .bloom_strength = (float)document->bloom.strength,
        .bloom_radius = (float)document->bloom.radius,
        .exposure = (float)document->exposure,
        .tone_map = document->tone_map,
        .ambient = wks_to_rgb(document->light.ambient),
        .sun = wks_to_rgb(document->light.sun),
        .sun_direction = wks_to_vec3(wks_unit(sun)),
        .sky = wks_to_rgb(document->sky.is.on ? document->sky.color : document->background),
        .fog_color = wks_to_rgb(document->fog.color),
        .fog_density = (float)document->fog.density,
        .sort_across_blends = document->sort_across_blends,
    };
    return wks_write_record(settings, &all, sizeof all);
}

wake_status wake_scene_request_textures(wake_scene *scene, const wake_loader *loader) {
    if (!scene || !loader)
        return wks_refuse_null(scene, "loader");
    return wks_check_model(wks_scene_report(scene), scene->model, loader) ? WAKE_OK
                                                                          : scene->report.status;
}
