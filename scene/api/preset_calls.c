// The public calls that list a scene's presets and apply them.
#include "scene.h"

#include "scene/base/scratch.h"
#include "scene/base/sized.h"
#include "scene/document/presets.h"

int32_t wake_scene_preset_count(const wake_scene *scene) {
    return scene ? (int32_t)json_object_size(scene->model->document.presets) : 0;
}

wake_status wake_scene_preset_at(const wake_scene *scene, int32_t index, wake_preset *preset) {
    if (index < 0 || index >= wake_scene_preset_count(scene))
        return WAKE_ERROR_VALUE;
    json_t *presets = scene->model->document.presets;
    void *item = json_object_iter(presets);
    for (int32_t i = 0; i < index; i++)
        item = json_object_iter_next(presets, item);
    json_t *fields = json_object_iter_value(item);
    const char *help = json_string_value(json_object_get(fields, "description"));
    wake_preset all = {0, wks_preset_kind(fields), json_object_iter_key(item), help ? help : ""};
    return wks_write_record(preset, &all, sizeof all);
}

wake_status wake_scene_preset_apply(wake_scene *scene, wake_world *world, wake_id id,
                                    const char *name, const wake_loader *loader) {
    if (!scene || !world || !name)
        return wks_refuse_null(scene, world ? "name" : "world");
    wks_report *report = wks_scene_report(scene);
    wake_kind kind = wake_kind_of(world, id);
    if ((unsigned)kind >= WKS_KINDS || kind == WAKE_COLLIDER) {
        wks_write_failure(report, kind == WAKE_NOTHING ? WAKE_ERROR_ID : WAKE_ERROR_KIND, NULL,
                          "a preset needs a living effect or style");
        return report->status;
    }
    // A dry run loads the textures, so a missing one leaves the target as it was.
    wake_world *scratch = wks_scratch_world(report, wake_world_space(world));
    wks_applier applier = {report, scene->model, scratch, wks_read_loader(loader)};
    wake_id trial = scratch ? wks_create(&applier, NULL, kind == WAKE_STYLE ? WAKE_LINE : kind) : 0;
    bool ok = trial && wks_apply_preset(&applier, NULL, trial, name);
    applier.world = world;
    ok = ok && wks_apply_preset(&applier, NULL, id, name);
    wake_world_destroy(scratch);
    wks_free_texture_cache(&applier);
    return ok ? WAKE_OK : report->status;
}
