// Checks a file's own presets, and finds the kind of effect that each is for.
#ifndef WKS_PRESETS_H
#define WKS_PRESETS_H

#include "apply.h"

/// The kind that a preset names, or else the first that has all of its fields.
wake_kind wks_preset_kind(json_t *preset);

/// Tries each of them in the applier's world.
bool wks_check_presets(wks_applier *trial);

#endif
