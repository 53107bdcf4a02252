// Checks fields by setting them in a scratch world, so that only the core holds the rules for their
// values.
#ifndef WKS_CHECK_H
#define WKS_CHECK_H

#include "model.h"

/// Makes a model, and checks all its components and presets. NULL on failure.
wks_model *wks_model_create_checked(wks_report *report, json_t *json, const char *file);

/// Runs only those checks. They ask `loader`, which may be NULL, for each texture.
bool wks_check_model(wks_report *report, wks_model *model, const wake_loader *loader);

#endif
