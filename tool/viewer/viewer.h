// The viewer's state, shared by its loop, its controls, its gallery and what it writes on screen.

#ifndef WAKEFX_TOOL_VIEWER_H
#define WAKEFX_TOOL_VIEWER_H

#include "command/options.h"
#include "draw/painter.h"
#include "neon.h"
#include "orbit.h"
#include "overlay.h"
#include "window.h"

#include <sys/stat.h>

typedef struct viewer {
    const options *given;
    window window;
    painter painter;
    overlay *overlay;
    int width, height; ///< of the window, in pixels

    show *shown;
    int place;           ///< in the gallery; -1 is the user's own file
    int first_place;     ///< where the command line's options apply
    struct stat watched; ///< the show's file, as last read or written

    orbit orbit;
    bool pointed;
    float pointer_x, pointer_y; ///< in picture heights, right of and above the middle

    bool paused;
    int slowness; ///< 1, 4 or 16

    editor editor;
    neon_parameter neon;
    bool fields_open, typing;
    char typed[OVERLAY_MAX_TEXT];
    bool warned; ///< the last key would have lost changes, and was refused

    bool help_open, status_hidden;
    failure notice; ///< shown for a moment
    bool notice_is_error;
    Uint64 notice_until;   ///< milliseconds
    failure file_error;    ///< shown until the file is mended
    failure picture_error; ///< of the last frame
    failure fatal;         ///< why the viewer had to end, if it had to
    double frame_seconds;

    bool wants_screenshot, needs_drawing, quit;
} viewer;

// ---- gallery.c

/// Reads the input, or else the gallery's first scene. It needs no window.
bool gallery_read_first(viewer *self, failure *why);

/// Starts that show, once there is a renderer.
bool gallery_start(viewer *self, failure *why);
void gallery_move(viewer *self, int way);
void gallery_go_to_pointer_scene(viewer *self);

/// Reloads the show if its file has changed.
void gallery_watch(viewer *self);
void gallery_save(viewer *self);

// ---- clock.c

/// Plays on by some real time, and starts again at the end.
void clock_play(viewer *self, double seconds);
void clock_step(viewer *self);
void clock_restart(viewer *self);

/// The show's seconds in a real one.
double clock_speed(const viewer *self);

// ---- controls.c

void controls_handle(viewer *self, const SDL_Event *event);

/// The show's camera as the user has moved it.
wake_camera controls_camera(const viewer *self);

// ---- hud.c

void hud_draw(viewer *self);

/// Each shows a sentence for a moment, and prints it.
void hud_say(viewer *self, const char *format, ...) FAILURE_FORMAT(2, 3);
void hud_complain(viewer *self, const failure *why);

#endif
