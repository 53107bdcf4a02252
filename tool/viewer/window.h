// An SDL window with an OpenGL 3.3 context.

#ifndef WAKEFX_TOOL_WINDOW_H
#define WAKEFX_TOOL_WINDOW_H

#include "common/failure.h"

#include <SDL.h>

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
} window;

/// With `fit`, a size too large for the screen is scaled down. Call window_close whatever the
/// result.
bool window_open(window *self, int width, int height, bool fit, failure *why);
void window_close(window *self);

/// Writes what has been drawn since the last swap.
bool window_save_png(int width, int height, const char *path, failure *why);

#endif
