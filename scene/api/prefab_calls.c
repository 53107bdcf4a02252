// The public calls that give a scene's prefabs to a world, and keep them up to date.
#include "scene.h"

#include "scene/base/scratch.h"
#include "scene/base/sized.h"
#include "scene/compile/compile.h"
#include "scene/document/prefabs.h"

#include <stdio.h>

// The ids that this scene has compiled for a world. NULL on failure.
static json_t *compiled_for(wake_scene *scene, const wake_world *world) {
    char address[32];
    (void)snprintf(address, sizeof address, "%p", (const void *)world);
    if (!scene->compiled)
        scene->compiled = json_object();
    if (!json_object_get(scene->compiled, address) &&
        json_object_set_new(scene->compiled, address, json_object()) != 0)
        (void)WKS_NO_MEMORY(&scene->report);
    return json_object_get(scene->compiled, address);
}

wake_prefab wake_scene_prefab(wake_scene *scene, wake_world *world, const char *name,
                              const wake_loader *loader) {
    if (!scene || !world || !name) {
        wks_refuse_null(scene, world ? "name" : "world");
        return 0;
    }
    wks_compiler compiler = wks_compiler_for(wks_scene_report(scene), world, loader, scene);
    compiler.compiled = compiled_for(scene, world);
    wake_prefab prefab = compiler.compiled ? wks_compile_prefab(&compiler, scene->model, name) : 0;
    wks_free_texture_cache(&compiler.applier);
    return prefab;
}

// Compiles each of `live`'s prefabs that the scene still has.
static bool recompile(wks_compiler *compiler, const wks_compiler *live, wake_scene *scene) {
    wks_report *report = compiler->applier.report;
    wks_model *built_ins = wks_built_ins(report, scene->model, wake_world_space(live->world));
    json_t *names = json_copy(live->compiled), *id;
    compiler->updated = json_object();
    bool ok = built_ins && ((compiler->compiled && compiler->updated && names &&
                             json_object_size(names) == json_object_size(live->compiled)) ||
                            WKS_NO_MEMORY(report));
    const char *name;
    json_object_foreach(names, name, id) {
        if (ok && wks_compiled_prefab(live, name) &&
            (wks_own_prefab(scene->model, name) || wks_own_prefab(built_ins, name)))
            ok = wks_compile_prefab(compiler, scene->model, name) != 0;
    }
    json_decref(names);
    json_decref(compiler->updated);
    return ok;
}

wake_status wake_scene_reload(wake_scene *scene, wake_world *world, const wake_loader *loader) {
    if (!scene || !world)
        return wks_refuse_null(scene, "world");
    wks_report *report = wks_scene_report(scene);
    wks_compiler live = wks_compiler_for(report, world, loader, scene), dry_run = live;
    live.compiled = compiled_for(scene, world);
    // A dry run loads the textures, so a missing one leaves the world as it was.
    dry_run.world = wks_scratch_world(report, wake_world_space(world));
    dry_run.compiled = json_object();
    bool ok = live.compiled && dry_run.world && recompile(&dry_run, &live, scene);
    live.applier = dry_run.applier;
    ok = ok && recompile(&live, &live, scene);
    wks_free_texture_cache(&live.applier);
    json_decref(dry_run.compiled);
    wake_world_destroy(dry_run.world);
    return ok ? WAKE_OK : report->status;
}

// Finds the prefab with this index. If there is none, `count` becomes the number of prefabs.
static const wks_group *walk_prefabs(wake_scene *scene, int32_t index, int32_t *count) {
    wks_model *model = scene->model;
    *count = model->document.prefabs.count;
    if (index >= 0 && index < *count)
        return wks_group_at(model, index);
    wks_model *built_ins =
        wks_built_ins(wks_scene_report(scene), model, (wake_space)model->document.space);
    for (int32_t i = 0; built_ins && i < built_ins->document.prefabs.count; i++)
        if (!wks_own_prefab(model, wks_group_at(built_ins, i)->name) && (*count)++ == index)
            return wks_group_at(built_ins, i);
    return NULL;
}

int32_t wake_scene_prefab_count(wake_scene *scene) {
    int32_t count = 0;
    if (scene)
        walk_prefabs(scene, -1, &count);
    return count;
}

wake_status wake_scene_prefab_at(wake_scene *scene, int32_t index, wake_prefab_entry *entry) {
    int32_t count;
    const wks_group *prefab = scene ? walk_prefabs(scene, index, &count) : NULL;
    if (!prefab)
        return scene && !scene->model->built_ins[scene->model->document.space]
                   ? WAKE_ERROR_MEMORY // the built-in ones could not be read
                   : WAKE_ERROR_VALUE;
    wake_prefab_entry all = {0, prefab->model->is_built_in, prefab->name,
                             prefab->description ? prefab->description : "", prefab->duration};
    return wks_write_record(entry, &all, sizeof all);
}
