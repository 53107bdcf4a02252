// Checks fields by setting them in a spare world, so that the core stays the
// only judge of their values.
#ifndef WKS_CHECK_H
#define WKS_CHECK_H

#include "model.h"

/// A model whose every component and preset has been tried. NULL on failure.
wks_model *wks_model_create_checked(wks_report *report, json_t *json, const char *file);

/// Those checks alone, which ask `loader` for each texture. It may be NULL.
bool wks_check_model(wks_report *report, wks_model *model, const wake_loader *loader);

#endif
