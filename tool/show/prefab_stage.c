// --prefab: one prefab on a stage, in place of a scene's entities.

#include "source.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define REST_SECONDS 1.0 ///< the pause before a prefab plays again
#define FLIGHT_SECONDS 3.2

static double duration_of(wake_scene *scene, const char *name) {
    wake_prefab_entry entry = {sizeof entry};
    for (int32_t i = 0; wake_scene_prefab_at(scene, i, &entry) == WAKE_OK; i++)
        if (strcmp(entry.name, name) == 0)
            return entry.duration;
    return 0;
}

// A prefab with a duration loops in the middle of the picture. Any other flies around the middle.
static json_t *stage_entity(const wake_scene_settings *settings, const char *name,
                            double duration) {
    bool is_2d = settings->space == WAKE_2D;
    double width = is_2d ? settings->width : 11, height = is_2d ? settings->height : 5;
    json_t *entity = json_pack("{ss ss s[ff]}", "name", name, "prefab", name, "position",
                               is_2d ? width / 2 : 0, is_2d ? height / 2 : 0);
    json_object_update_new(
        entity, duration > 0 ? json_pack("{sf}", "loop", duration + REST_SECONDS)
                             : json_pack("{sb s{s{s[{s[fff] sf s[iii]}]}}}", "align", 1, "motion",
                                         "curve", "waves", "amplitude", width * 0.33, height * 0.25,
                                         is_2d ? 0 : 1.5, "frequency", 0.25, "phase", 90, 0, 0));
    return entity;
}

static wake_status assign(wake_scene *scene, const char *field, json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    json_t *assignment = text ? json_sprintf("%s=%s", field, text) : NULL;
    wake_status status = wake_scene_override(scene, json_string_value(assignment));
    json_decref(assignment);
    json_decref(value);
    free(text);
    return status;
}

wake_status source_stage_prefab(wake_scene *scene, const char *name) {
    wake_scene_settings settings = {sizeof settings};
    wake_scene_get_settings(scene, &settings);
    double duration = duration_of(scene, name);
    // A still shows the scene's end by default, so the scene ends partway through the second loop.
    wake_status status =
        assign(scene, "duration",
               json_real(duration > 0 ? 1.7 * duration + REST_SECONDS : FLIGHT_SECONDS));
    if (status == WAKE_OK && settings.space == WAKE_3D)
        status = wake_scene_override(
            scene, "camera={\"eye\": [0, 2.6, 8.5], \"target\": [0, 0.4, 0], \"fov\": 40}");
    return status == WAKE_OK ? assign(scene, "entities",
                                      json_pack("[o]", stage_entity(&settings, name, duration)))
                             : status;
}
