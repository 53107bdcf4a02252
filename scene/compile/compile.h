// Turns groups of entities into the core's prefabs.
#ifndef WKS_COMPILE_H
#define WKS_COMPILE_H

#include "scene/document/apply.h"

/// A recording, whose rows are the host's.
typedef struct wks_tape {
    const wake_sample *samples;
    int32_t count;
    wake_track path;
} wks_tape;

typedef struct wks_compiler {
    wks_applier applier; ///< its world and its model are those of the group in hand
    wake_world *world;
    uint64_t tag;     ///< of every prefab that it makes
    json_t *compiled; ///< the ids of those that have names, by name
    json_t *updated;  ///< if it is not NULL, a prefab that it lacks is compiled again, and added
    double step_rate; ///< the greatest of any
} wks_compiler;

/// The caller sets `compiled`, and in the end calls wks_forget_textures.
wks_compiler wks_compiler_for(wks_report *report, wake_world *world, const wake_loader *loader,
                              const void *owner);

/// The prefab that was compiled under this key, if the world still has it; else null.
wake_prefab wks_compiled_prefab(const wks_compiler *compiler, const char *key);

/// The prefab that a name means in a model, with those that it uses. Null on failure.
wake_prefab wks_compile_prefab(wks_compiler *compiler, wks_model *model, const char *name);

/// A scene's own entities. It sets `*prefab` if that is not null, and else makes it. `tapes` has
/// one for each entity, or is NULL.
bool wks_compile_cast(wks_compiler *compiler, const wks_group *group, const wks_tape *tapes,
                      wake_prefab *prefab);

#endif
