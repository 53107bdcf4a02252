// Applies fields, presets and whole components to effects and colliders in a world.
#ifndef WKS_APPLY_H
#define WKS_APPLY_H

#include "model.h"

typedef struct wks_applier {
    wks_report *report;
    const wks_model *model;
    wake_world *world;
    wake_loader loader;
    json_t *textures[2]; ///< caches the loader's answers by path: for pictures, and for noises
} wks_applier;

void wks_free_texture_cache(wks_applier *applier);

/// `at` is the path of the field itself.
bool wks_apply_field(wks_applier *applier, const wks_path *at, wake_id id, const wake_field *field,
                     json_t *value);
bool wks_apply_preset(wks_applier *applier, const wks_path *at, wake_id id, const char *name);

/// Applies a component's preset, its constant fields and a line's points. `at` is the component's
/// path.
bool wks_apply_component(wks_applier *applier, const wks_path *at, wake_id id,
                         const wks_component *component);

/// Creates a default effect or collider. Null on failure.
wake_id wks_create(wks_applier *applier, const wks_path *at, wake_kind kind);

typedef struct wks_field_name {
    char text[64];
} wks_field_name;

/// One of the two fields that a shorthand sets: `end` is 0 for the head, and 1 for the tail.
wks_field_name wks_shorthand_end(const char *shorthand, int end);

/// Lists the fields that a binding sets, and returns how many. For a shorthand, they are its head
/// and tail fields, less any that the component sets by name.
int wks_bound_names(const wks_component *component, const wks_binding *binding,
                    wks_field_name names[2]);

#endif
