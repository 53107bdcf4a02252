// The public call that gives an editor the final values of a component's fields.
#include "scene.h"

#include "scene/document/apply.h"
#include "scene/document/prefabs.h"

static bool apply_bindings(wks_applier *applier, wake_id id, const wks_group *group,
                           const wks_component *component, double time) {
    for (int32_t i = 0; i < component->bindings.count; i++) {
        const wks_binding *binding = (const wks_binding *)component->bindings.items + i;
        const wake_track_key key = wks_key_of(time, wks_track_at(&binding->track, time));
        double values[4];
        const int32_t count = wks_bound_value(group, binding, &key, values);
        // A spline may overshoot its keys.
        for (int32_t k = 0; k < count; k++)
            values[k] = fmin(fmax(values[k], binding->field.min), binding->field.max);
        wks_field_name names[2];
        for (int k = 0, ends = wks_bound_names(component, binding, names); k < ends; k++)
            if (!wks_accepted(applier->report, NULL, applier->world,
                              wake_set(applier->world, id, names[k].text, values, count)))
                return false;
    }
    return true;
}

wake_id wake_scene_create_component(wake_scene *scene, wake_world *world, const char *prefab,
                                    int32_t entity, wake_kind kind, double time) {
    if (!scene || !world) {
        wks_refuse_null(scene, "world");
        return 0;
    }
    wks_report *report = wks_scene_report(scene);
    const wks_group *group =
        prefab ? wks_own_prefab(scene->model, prefab) : &scene->model->document.scene;
    if (!group) {
        wks_write_failure(report, WAKE_ERROR_NAME, NULL, "the file has no prefab \"%.80s\"",
                          prefab);
        return 0;
    }
    const wks_component *component = wks_find_component(report, group, entity, kind);
    if (!component || !(isfinite(time) || WKS_INVALID(report, NULL, "the time is not finite")))
        return 0;
    wks_applier applier = {report, scene->model, world, wake_loader_defaults()};
    const wake_id id = wks_create(&applier, NULL, kind);
    if (!id)
        return 0;
    if (wks_apply_component(&applier, NULL, id, component) &&
        apply_bindings(&applier, id, group, component, time))
        return id;
    wake_destroy(world, id);
    return 0;
}
