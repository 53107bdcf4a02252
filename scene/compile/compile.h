// Turns groups of entities into the core's prefabs.
#ifndef WKS_COMPILE_H
#define WKS_COMPILE_H

#include "scene/document/apply.h"

/// A recording. The samples belong to the host, and `path` has them as keys.
typedef struct wks_recorded_rows {
    const wake_sample *samples;
    int32_t count;
    wake_track path;
} wks_recorded_rows;

typedef struct wks_compiler {
    wks_applier applier; ///< has the scratch world and the model of the group being compiled
    wake_world *world;
    uint64_t tag;     ///< of every prefab that it makes
    json_t *compiled; ///< the ids of its named prefabs, by name
    json_t *updated;  ///< during a reload, the names compiled again so far; else NULL
    double step_rate; ///< the greatest among its prefabs
} wks_compiler;

/// The caller sets `compiled`, and in the end calls wks_free_texture_cache.
wks_compiler wks_compiler_for(wks_report *report, wake_world *world, const wake_loader *loader,
                              const void *owner);

/// The prefab that was compiled under this key, if the world still has it; else null.
wake_prefab wks_compiled_prefab(const wks_compiler *compiler, const char *key);

/// Compiles the prefab of this name, and those nested in it. Null on failure.
wake_prefab wks_compile_prefab(wks_compiler *compiler, wks_model *model, const char *name);

/// Compiles a scene's own entities. It updates `*prefab`, or creates it if it is null. `recordings`
/// has one item for each entity, or is NULL.
bool wks_compile_scene(wks_compiler *compiler, const wks_group *group,
                       const wks_recorded_rows *recordings, wake_prefab *prefab);

#endif
