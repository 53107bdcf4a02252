// What differs between a scene and a recording.

#ifndef WAKEFX_TOOL_SOURCE_H
#define WAKEFX_TOOL_SOURCE_H

#include "common/failure.h"
#include "state.h"

#include <stdio.h>

typedef struct show_source {
    bool steps; ///< it must be stepped frame by frame, and cannot seek
    /// Fills show.scene, and sets show.duration.
    bool (*read)(show *self, failure *why);
    /// Fills show.world, which is empty, and show.parts.
    bool (*start)(show *self, failure *why);
    bool (*advance)(show *self, double time, failure *why);
    wake_camera (*camera)(const show *self, double aspect);
    bool (*get)(show *self, const show_part *part, const char *field, wake_value *value);
    bool (*set)(show *self, const show_part *part, const char *field, const char *value,
                failure *why);
    bool (*print)(const show *self, bool json, FILE *out, failure *why);
} show_source;

extern const show_source scene_source, recording_source;

/// Fails with the scene's error message unless the status is WAKE_OK.
static inline bool source_scene_ok(const show *self, wake_status status, failure *why) {
    return status == WAKE_OK || failure_set(why, "%s", wake_scene_error(self->scene));
}

/// Replaces a scene's entities, camera and duration with those that show one prefab.
wake_status source_stage_prefab(wake_scene *scene, const char *name);

bool source_print_scene(const show *self, bool json, FILE *out, failure *why);

#endif
