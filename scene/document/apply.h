// Sets fields, presets and whole components on things in a world.
#ifndef WKS_APPLY_H
#define WKS_APPLY_H

#include "model.h"

typedef struct wks_applier {
    wks_report *report;
    const wks_model *model;
    wake_world *world;
    wake_loader loader;
    json_t *textures[2]; ///< what the loader gave for each path, as a picture and as a noise
} wks_applier;

void wks_forget_textures(wks_applier *applier);

/// `at` is the path of the field itself.
bool wks_apply_field(wks_applier *applier, const wks_path *at, wake_id id, const wake_field *field,
                     json_t *value);
bool wks_apply_preset(wks_applier *applier, const wks_path *at, wake_id id, const char *name);

/// Sets its preset, its constant fields and a line's points. `at` is the component's path.
bool wks_apply_component(wks_applier *applier, const wks_path *at, wake_id id,
                         const wks_component *component);

/// Creates a default effect or collider. Null on failure.
wake_id wks_create(wks_applier *applier, const wks_path *at, wake_kind kind);

/// The name of one of the two fields that a shorthand sets.
typedef struct wks_end_name {
    char text[64];
} wks_end_name;

wks_end_name wks_shorthand_end(const char *shorthand, int end);

/// The fields that a binding sets: its own, or those of a shorthand that no more specific field
/// has taken. Returns how many.
int wks_bound_names(const wks_component *component, const wks_binding *binding,
                    wks_end_name names[2]);

#endif
