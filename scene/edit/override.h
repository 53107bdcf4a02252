// Overrides of fields by name. Each gives a new checked model and leaves the old one alone.
#ifndef WKS_OVERRIDE_H
#define WKS_OVERRIDE_H

#include "scene/document/model.h"

/// As wake_scene_override. NULL on failure.
wks_model *wks_override(wks_report *report, const wks_model *model, const char *assignment);

/// As wake_scene_set. NULL on failure.
wks_model *wks_edit_component(wks_report *report, const wks_model *model, int32_t entity,
                              wake_kind kind, const char *field, const char *value);

#endif
