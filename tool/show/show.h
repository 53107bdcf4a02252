// A show is a scene or a recording, played into a world. Every command works on one.

#ifndef WAKEFX_TOOL_SHOW_H
#define WAKEFX_TOOL_SHOW_H

#include "failure.h"

#include <stdio.h>
#include <wakefx/gl.h>
#include <wakefx/scene.h>

#define SHOW_MAX_SECONDS 1e9
#define SHOW_MAX_STEPS 50000000 ///< of a scene: more than a week at 60 a second
#define SHOW_MAX_SIDE 16384
#define SHOW_MAX_PIXELS 67108864
#define SHOW_SIZE_LIMITS "sides of 1 to 16384 and at most 67108864 pixels"

typedef struct show_options {
    wake_kernel kernel;
    double fps;
    int width, height;     ///< 0 for the input's own
    const char **settings; ///< each --set as typed
    size_t setting_count;

    // For recordings: as typed, and 0 or NULL unless given.
    double rate;
    const char *columns, *up, *blade;
    bool whole_history; ///< nothing expires
    bool exact;         ///< keep even the samples that a picture could not tell apart
} show_options;

/// An effect or a collider.
typedef struct show_part {
    const char *name; ///< of its entity or track; NULL if that has none
    int32_t entity, copy;
    wake_kind kind;
    wake_id id;
} show_part;

typedef struct show {
    const struct show_source *source;
    show_options options;
    char *name; ///< as the user gave it
    bool built_in;

    wake_scene *scene; ///< for a recording, it holds the picture's settings alone
    wake_scene_settings settings;
    int width, height; ///< of the picture
    double duration;
    struct assets *assets;
    struct recording *recording;

    // From show_start on.
    wake_world *world;
    wake_mesh *mesh; ///< whoever draws the world keeps a mesh here, to be freed with it
    wake_player *player;
    struct playback *playback;
    show_part *parts;
    size_t part_count;
    bool follows_pointer;
    double origin[3], unit; ///< a world point p is origin + p * unit in the input
    double time;
} show;

bool show_size_allowed(long width, long height);

/// Reads and checks a scene, a recording or a built-in scene. Returns NULL on failure.
show *show_open(const char *input, const show_options *options, failure *why);

/// The same where `name` can only be a built-in scene, whatever files there are.
show *show_open_built_in(const char *name, const show_options *options, failure *why);

/// Call it before its renderer is destroyed.
void show_close(show *self);

/// Puts the show at time 0 in a fresh world. With no renderer, textures are only checked.
bool show_start(show *self, wake_gl *gl, failure *why);

/// Fails if reaching `time` would take more steps than the limit.
bool show_can_reach(const show *self, double time, failure *why);

/// Plays one frame, of any length, that ends at `time`.
bool show_advance(show *self, double time, failure *why);

/// Plays on through every multiple of 1 / fps before `time`, and last to exactly `time`.
bool show_run_to(show *self, double time, failure *why);

/// The first multiple of 1 / fps after the show's time.
double show_next_frame(const show *self);

/// The input's own camera at the show's time, for a picture of this size.
wake_camera show_camera(const show *self, int width, int height);

/// Fields, in the input's units. `value` is JSON or a bare word. A change is live, and lasts
/// through show_start and show_save.
bool show_get(show *self, const show_part *part, const char *field, wake_value *value);
bool show_set(show *self, const show_part *part, const char *field, const char *value,
              failure *why);

/// Writes a scene's file. A built-in scene gets a new one, and goes by its name from then on.
bool show_save(show *self, failure *why);

/// What `wakefx info` prints about a started show.
bool show_print(const show *self, bool json, FILE *out, failure *why);

#endif
