// Opens the viewer's window, and reads its pixels.

#include "window.h"

#include "output/output.h"
#include "preview/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// With no display, SDL reports success and picks a driver that shows nothing.
static bool find_display(failure *why) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    if (driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
        strcmp(driver, "evdev") != 0)
        return true;
    return failure_set(why, "there is no display to open a window on; check DISPLAY or "
                            "WAYLAND_DISPLAY, or use wakefx render, which needs none");
}

static void fit_screen(int *width, int *height) {
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0)
        return;
    double scale = fmin(1, fmin((double)screen.w / *width, (double)screen.h / *height));
    *width = (int)fmax(1, round(*width * scale));
    *height = (int)fmax(1, round(*height * scale));
}

bool window_open(window *self, int width, int height, bool fit, failure *why) {
    *self = (window){0};
    if (!find_display(why))
        return false;
    if (fit)
        fit_screen(&width, &height);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    // SDL's default would settle for 3 bits of red.
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    self->handle =
        SDL_CreateWindow("wakefx", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    self->context = self->handle ? SDL_GL_CreateContext(self->handle) : NULL;
    if (!self->context)
        return failure_set(why,
                           "cannot open a window with OpenGL 3.3: %s; install a driver (on "
                           "Debian, libgl1 and libgl1-mesa-dri)",
                           SDL_GetError());
    SDL_GL_SetSwapInterval(1); // where it is refused, the loop paces itself
    return true;
}

// SDL itself stays up until the process ends: SDL_Quit would unload the driver under a
// leak checker.
void window_close(window *self) {
    if (self->context)
        SDL_GL_DeleteContext(self->context);
    if (self->handle)
        SDL_DestroyWindow(self->handle);
}

bool window_save_png(int width, int height, const char *path, failure *why) {
    size_t stride = (size_t)width * 4;
    uint8_t *pixels = malloc(stride * (size_t)height);
    if (!pixels)
        return failure_set(why, "out of memory");
    for (int y = 0; y < height; y++)
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels + stride * (size_t)y);
    bool ok = output_png(path, pixels, width, height, why);
    free(pixels);
    return ok;
}
