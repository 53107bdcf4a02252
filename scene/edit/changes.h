// Changes to any part of a document, by its path. wake_scene_edit describes them.
#ifndef WKS_CHANGES_H
#define WKS_CHANGES_H

#include "scene/document/model.h"

/// The checked result, or NULL.
wks_model *wks_apply_changes(wks_report *report, const wks_model *model, const char *changes);

#endif
