// wakefx view: the window's loop.

#include "clock.h"
#include "command/commands.h"
#include "controls.h"
#include "gallery.h"
#include "hud.h"
#include "notice.h"
#include "preview/program.h"
#include "support/paths.h"

#include <stdlib.h>

enum {
    WATCH_MILLISECONDS = 100,
    SHORTEST_FRAME_MILLISECONDS = 4 // where nothing waits for the screen
};

#define FRAME_TIME_SMOOTHING 0.1

static double seconds_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void take_screenshot(viewer *self) {
    failure why;
    char *path = path_unused(self->shown->name, ".png");
    if (path ? window_save_png(self->width, self->height, path, &why)
             : failure_set(&why, "out of memory"))
        notice_info(self, "Saved %s", path);
    else
        notice_error(self, &why);
    free(path);
}

// The frame time is the work of stepping and drawing, without the wait for the screen.
static void draw(viewer *self, double started) {
    wake_camera camera = viewer_camera(self);
    self->picture_error.text[0] = '\0';
    show_draw(self->shown, &self->painter, &camera,
              (drawing){self->gpu, self->wireframe, self->width, self->height},
              &self->picture_error);
    glFinish();
    double seconds = seconds_now() - started;
    bool settled = self->frame_seconds > 0 && !self->paused;
    self->frame_seconds += (seconds - self->frame_seconds) * (settled ? FRAME_TIME_SMOOTHING : 1);
    if (self->wants_screenshot)
        take_screenshot(self);
    hud_draw(self);
    SDL_GL_SwapWindow(self->window.handle);
    self->wants_screenshot = self->needs_drawing = false;
}

// A screenshot is of the moment that it was asked for, so later keys wait until it is drawn.
static void handle_events(viewer *self, bool idle) {
    if (idle)
        SDL_WaitEventTimeout(NULL, WATCH_MILLISECONDS);
    SDL_Event event;
    while (!self->quit && !self->wants_screenshot && SDL_PollEvent(&event))
        controls_handle(self, &event);
    SDL_GL_GetDrawableSize(self->window.handle, &self->width, &self->height);
}

static void run(viewer *self) {
    double last = seconds_now();
    Uint64 next_watch = 0;
    while (!self->quit) {
        bool hidden = SDL_GetWindowFlags(self->window.handle) & SDL_WINDOW_MINIMIZED;
        handle_events(self, hidden || (self->paused && !self->needs_drawing));
        Uint64 ticks = SDL_GetTicks64();
        if (ticks >= next_watch) {
            gallery_watch(self);
            next_watch = ticks + WATCH_MILLISECONDS;
        }
        if (self->notice.text[0] && ticks >= self->notice_until) {
            self->notice.text[0] = '\0';
            self->needs_drawing = true;
        }
        double now = seconds_now();
        if (!self->quit && !self->paused && !hidden)
            clock_play(self, now - last);
        last = now;
        if (!self->quit && self->needs_drawing && (!hidden || self->wants_screenshot))
            draw(self, now);
        Uint64 spent = SDL_GetTicks64() - ticks;
        if (spent < SHORTEST_FRAME_MILLISECONDS)
            SDL_Delay((Uint32)(SHORTEST_FRAME_MILLISECONDS - spent));
    }
}

static bool open_viewer(viewer *self, failure *why) {
    if (!gallery_read_first(self, why) ||
        !window_open(&self->window, self->shown->width, self->shown->height,
                     self->given->show.width == 0, why) ||
        !painter_init(&self->painter, SDL_GL_GetProcAddress, why))
        return false;
    SDL_GL_GetDrawableSize(self->window.handle, &self->width, &self->height);
    self->gpu = self->given->gpu;
    self->overlay = overlay_create(why);
    return self->overlay && gallery_start(self, why);
}

bool command_view(const options *given, failure *why) {
    viewer self = {.given = given, .slow_motion = 1, .needs_drawing = true};
    bool ok = open_viewer(&self, why);
    if (ok) {
        run(&self);
        show_report_dropped(self.shown, self.painter.most_dropped);
    }
    inspector_free(&self.inspector);
    show_close(self.shown);
    overlay_destroy(self.overlay);
    painter_free(&self.painter);
    window_close(&self.window);
    return ok && (!self.fatal.text[0] || failure_set(why, "%s", self.fatal.text));
}
