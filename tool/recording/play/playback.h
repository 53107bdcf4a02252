// Plays a recording into a world: a trail for each track, or a blade for two.
//
// The world is centred on the recording, and its distances and times are rescaled where the file's
// would not suit floats or the library's clock. Times and settings given here are in the file's own
// units. The look is made for a black background, with bloom and tone mapping.

#ifndef WAKEFX_TOOL_PLAYBACK_H
#define WAKEFX_TOOL_PLAYBACK_H

#include "playback_types.h"
#include "recording.h"

#include <wakefx/scene.h>

typedef struct playback playback;

/// All zeros is the default.
typedef struct playback_options {
    bool y_up;          ///< --up y
    const char *blade;  ///< --blade as typed, or NULL
    bool whole_history; ///< unless a setting gives a lifetime, nothing expires
    bool exact;         ///< for meshes: keep even the samples that lie within a pixel of the last
    /// Each --set meant for effects, as typed: FIELD=VALUE or KIND.FIELD=VALUE. One that matches
    /// nothing is a failure.
    const char *const *settings;
    size_t setting_count;
    const wake_loader *loader; ///< opens a texture that a setting names; may be NULL
} playback_options;

/// `world` is a WAKE_3D world, which only the playback steps. It and the recording outlive the
/// playback. Returns NULL on failure.
playback *playback_create(const recording *rec, wake_world *world, const playback_options *options,
                          failure *why);
void playback_free(playback *play);

/// Makes the world show the moment `time`, in seconds from the first sample. Calls may skip ahead
/// or go back: the result depends on `time` alone, so a still needs one call.
bool playback_seek(playback *play, double time, failure *why);

const playback_effect *playback_effects(const playback *play, size_t *count);

/// Change and read a field of one of those effects, in the file's units. `value` is as in --set.
/// All trails share one style. A change shows at the next seek.
bool playback_set(playback *play, size_t index, const char *field, const char *value, failure *why);
bool playback_get(playback *play, size_t index, const char *field, wake_value *value);

playback_frame playback_get_frame(const playback *play);

/// Fits the whole recording into a picture whose width / height is `aspect`.
playback_camera playback_fit_camera(const playback *play, double aspect);

#endif
