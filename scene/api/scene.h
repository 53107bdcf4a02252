// What a wake_scene holds.
#ifndef WKS_SCENE_H
#define WKS_SCENE_H

#include "scene/base/text.h"
#include "scene/document/model.h"

struct wake_scene {
    wks_model *model; ///< never NULL, and always checked
    wks_report report;
    wks_text text;    ///< as wake_scene_text last gave it
    json_t *compiled; ///< for each world's address, the ids of its prefabs by name; or NULL
};

/// Starts a call whose messages are about the scene's own file.
static inline wks_report *wks_scene_report(wake_scene *scene) {
    scene->report.file = scene->model->file;
    return &scene->report;
}

/// Reports that an argument is NULL. `scene` itself may be NULL.
wake_status wks_refuse_null(wake_scene *scene, const char *what);

#endif
