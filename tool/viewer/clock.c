// The viewer's time: playing, stepping and starting again.

#include "clock.h"

#include "notice.h"
#include "preview/camera.h"

// A machine that cannot keep up plays slowly, and does not skip ahead.
#define LONGEST_FRAME 0.1
// A longer recording is sped up to last this many seconds.
#define LONGEST_RECORDING 120.0

double clock_speed(const viewer *self) {
    const show *shown = self->shown;
    double speed = shown->recording ? fmax(1, shown->duration / LONGEST_RECORDING) : 1;
    return speed / self->slow_motion;
}

static void advance(viewer *self, double time) {
    if (self->has_pointer && self->shown->follows_pointer) {
        wake_camera camera = viewer_camera(self);
        wake_player_point(self->shown->player,
                          camera_point(&camera, self->pointer_x, self->pointer_y));
    }
    failure why;
    if (!show_advance(self->shown, time, &why)) {
        self->paused = true;
        notice_error(self, &why);
    }
    self->needs_drawing = true;
}

void clock_restart(viewer *self) {
    // With no world there is nothing left to draw, so the viewer ends with this as its failure.
    self->quit |= !show_start(self->shown, self->painter.gl, &self->fatal);
    self->needs_drawing = true;
}

void clock_play(viewer *self, double seconds) {
    const show *shown = self->shown;
    double time = shown->time + fmin(seconds, LONGEST_FRAME) * clock_speed(self);
    if (time > shown->duration && shown->duration > 0 && !shown->follows_pointer)
        clock_restart(self);
    else
        advance(self, time);
}

void clock_step(viewer *self) {
    self->paused = true;
    advance(self, show_next_frame(self->shown));
}
