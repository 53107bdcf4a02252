// The viewer's state, shared by its loop, its controls, its gallery and what it writes on screen.

#ifndef WAKEFX_TOOL_VIEWER_STATE_H
#define WAKEFX_TOOL_VIEWER_STATE_H

#include "command/options.h"
#include "neon.h"
#include "orbit.h"
#include "overlay.h"
#include "show/draw.h"
#include "window.h"

#include <sys/stat.h>

typedef struct viewer {
    const options *given;
    window window;
    painter painter;
    bool gpu, wireframe;
    overlay *overlay;
    int width, height; ///< of the window, in pixels

    show *shown;
    int gallery_index;   ///< -1 is the user's own file
    int first_index;     ///< of the show that --set and --size apply to
    struct stat watched; ///< the show's file, as last read or written

    orbit orbit;
    bool has_pointer;
    float pointer_x, pointer_y; ///< in picture heights, right of and above the middle

    bool paused;
    int slow_motion; ///< time is divided by this: 1, 4 or 16

    inspector inspector;
    neon_parameter neon;
    bool fields_open, typing;
    char typed[OVERLAY_MAX_TEXT];
    bool warned; ///< the last key would have lost changes, and was refused

    bool help_open, status_hidden;
    failure notice; ///< shown for a moment
    bool notice_is_error;
    Uint64 notice_until;   ///< milliseconds
    failure file_error;    ///< shown until the file is fixed
    failure picture_error; ///< of the last frame
    failure fatal;         ///< why the viewer had to end, if it had to
    double frame_seconds;

    bool wants_screenshot, needs_drawing, quit;
} viewer;

/// The show's camera as the user has moved it.
static inline wake_camera viewer_camera(const viewer *self) {
    return orbit_apply(&self->orbit, show_camera(self->shown, self->width, self->height));
}

#endif
