// Checks fields by setting them in a spare world, so that the core stays the
// only judge of their values.
#ifndef WKS_CHECK_H
#define WKS_CHECK_H

#include "apply.h"

/// A model whose every component and preset has been tried. NULL on failure.
wks_model *wks_model_create_checked(wks_report *report, json_t *json, const char *file);

/// A world whose memory comes from the scene library's allocator. NULL on failure.
wake_world *wks_spare_world(wks_report *report, wake_space space);

/// The kind that a preset names, or else the first that has all of its fields.
wake_kind wks_preset_kind(json_t *preset);

/// Samples a second, in the time before 0.
double wks_history_rate(const wks_document *document);

/// Those checks alone, which ask `loader` for each texture. It may be NULL.
bool wks_check_model(wks_report *report, wks_model *model, const wake_loader *loader);

#endif
