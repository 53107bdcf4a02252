// A show is a scene or a recording, played into a world. Every command works on one.

#ifndef WAKEFX_TOOL_SHOW_H
#define WAKEFX_TOOL_SHOW_H

#include "common/failure.h"
#include "size.h"
#include "state.h"

#include <stdio.h>
#include <wakefx/gl.h>

#define SHOW_MAX_SECONDS 1e9
#define SHOW_MAX_STEPS 50000000 ///< of a scene: more than a week at 60 a second

/// Reads and checks a scene, a recording or a built-in scene. Returns NULL on failure.
show *show_open(const char *input, const show_options *options, failure *why);

/// The same for a built-in scene, even if a file has that name.
show *show_open_built_in(const char *name, const show_options *options, failure *why);

/// Call it before its renderer is destroyed.
void show_close(show *self);

/// Puts the show at time 0 in a fresh world. With no renderer, textures are only checked.
bool show_start(show *self, wake_gl *gl, failure *why);

/// Fails if `path` is a started show's input, or one of its textures or recordings.
bool show_can_write(const show *self, const char *path, failure *why);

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

/// Says on standard error how many effects the vertex budget left out of a frame, unless none.
void show_report_dropped(const show *self, uint32_t count);

/// Fields, in the input's units. `value` is JSON or a bare word. A change is live, and lasts
/// through show_start and show_save.
bool show_get(show *self, const show_part *part, const char *field, wake_value *value);
bool show_set(show *self, const show_part *part, const char *field, const char *value,
              failure *why);

/// Writes a scene's file. A built-in scene gets a new file, and takes that file's name.
bool show_save(show *self, failure *why);

/// What `wakefx info` prints about a started show.
bool show_print(const show *self, bool json, FILE *out, failure *why);

#endif
