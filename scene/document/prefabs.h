// Finds prefabs and their parameters by name, and checks how a file uses them.
#ifndef WKS_PREFABS_H
#define WKS_PREFABS_H

#include "model.h"

/// The model of the built-in prefabs for a space. NULL on failure.
wks_model *wks_built_ins(wks_report *report, wks_model *model, wake_space space);

/// NULL if the file has none of this name, or the name is NULL.
wks_group *wks_own_prefab(wks_model *model, const char *name);

/// The file's own, or else the built-in one. NULL on failure.
wks_group *wks_find_prefab(wks_report *report, const wks_path *at, wks_model *model,
                           wake_space space, const char *name);

/// The same for the "prefab" of one of the model's entities, which cannot fail. NULL gives NULL.
const wks_group *wks_linked_prefab(wks_model *model, const char *name);

/// NULL if there is none, or the name is NULL.
const wake_parameter *wks_find_parameter(const wks_group *group, const char *name);

/// Reads a model, checks every use of a prefab or a parameter, and finds each group's depth and
/// total size. NULL on failure.
wks_model *wks_model_create(wks_report *report, json_t *json, const char *file);

/// A field's numbers at a key, with its parameter at the default. Returns how many there are.
int32_t wks_bound_value(const wks_group *group, const wks_binding *binding,
                        const wake_track_key *key, double values[4]);

#endif
