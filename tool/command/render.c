// wakefx render: stills, frames and animations, with no display.

#include "commands.h"

#include "headless/headless.h"
#include "output/output.h"
#include "show/draw.h"
#include "support/progress.h"

#include <limits.h>
#include <stdlib.h>

#define MAX_FRAMES 1000000

typedef struct offscreen {
    show *shown;
    headless *context;
    painter painter;
    bool gpu;
    void *pixels;
} offscreen;

// Frames are numbered from the start of the whole run, whatever part of it is asked for.
typedef struct frame_range {
    int64_t first, last;
    int64_t final; ///< the last frame of the whole run
} frame_range;

static bool is_still(output_format format) {
    return format == OUTPUT_PNG || format == OUTPUT_PFM;
}

static bool check_usage(const options *given, output_format format, failure *why) {
    bool is_animation = format == OUTPUT_PNG_FRAMES || format == OUTPUT_WEBP ||
                        format == OUTPUT_GIF || format == OUTPUT_MP4;
    if (!is_animation && !is_still(format))
        return failure_usage(why,
                             "%s: wakefx render writes .png, .pfm, .webp, .gif or .mp4; "
                             "wakefx mesh writes geometry",
                             given->output);
    if (is_animation && !isnan(given->time))
        return failure_usage(why,
                             "--time is for a still, and %s is an animation; use --from and --to",
                             given->output);
    if (!is_animation && !(isnan(given->from) && isnan(given->to)))
        return failure_usage(why,
                             "--from and --to are for an animation, and %s is a still; use --time, "
                             "or a name such as frame-%%04d.png",
                             given->output);
    return true;
}

static bool choose_frames(const options *given, const show *shown, frame_range *range,
                          failure *why) {
    double fps = shown->options.fps;
    double from = isnan(given->from) ? 0 : given->from;
    double to = isnan(given->to) ? shown->duration : given->to;
    double first = round(from * fps), last = round(to * fps);
    if (first > last)
        return failure_set(why, "%s ends at %g s, before --from %g; give an earlier time, or --to",
                           shown->name, to, from);
    if (last - first >= MAX_FRAMES)
        return failure_set(why,
                           "%s: %g seconds at %g frames a second are %.0f frames, and the limit is "
                           "%d; lower --fps, or render a part with --from and --to",
                           shown->name, to - from, fps, last - first + 1, MAX_FRAMES);
    *range = (frame_range){(int64_t)first, (int64_t)last,
                           (int64_t)fmin(round(shown->duration * fps), last + 1)};
    return show_can_reach(shown, to, why);
}

// The whole run ends at exactly its duration, even between two multiples of 1 / fps.
static double time_of(const show *shown, const frame_range *range, int64_t frame) {
    return frame == range->final ? shown->duration : (double)frame / shown->options.fps;
}

static bool open_offscreen(offscreen *self, const options *given, size_t pixel_bytes,
                           failure *why) {
    int width = self->shown->width, height = self->shown->height;
    if (!show_size_allowed(width, height))
        return failure_set(why,
                           "%s: size is %dx%d, and a picture may have %s; give a smaller --size",
                           self->shown->name, width, height, SHOW_SIZE_LIMITS);
    const char *reason;
    self->context = headless_create(HEADLESS_GL, &reason);
    if (!self->context)
        return failure_set(why, "%s", reason);
    self->pixels = malloc((size_t)width * (size_t)height * pixel_bytes);
    if (!self->pixels || !headless_resize(self->context, width, height))
        return failure_set(why, "there is no room for a picture of %dx%d; give a smaller --size",
                           width, height);
    if (!painter_init(&self->painter, headless_loader, why))
        return false;
    self->gpu = given->gpu;
    return show_start(self->shown, self->painter.gl, why) &&
           show_can_write(self->shown, given->output, why);
}

static void close_offscreen(offscreen *self) {
    show_close(self->shown);
    painter_free(&self->painter);
    headless_destroy(self->context);
    free(self->pixels);
}

static bool draw_at(offscreen *self, double time, failure *why) {
    show *shown = self->shown;
    if (!show_run_to(shown, time, why))
        return false;
    wake_camera camera = show_camera(shown, shown->width, shown->height);
    return show_draw(shown, &self->painter, &camera,
                     (drawing){self->gpu, false, shown->width, shown->height}, why);
}

static bool render_still(offscreen *self, const options *given, bool hdr, failure *why) {
    int width = self->shown->width, height = self->shown->height;
    double time = isnan(given->time) ? self->shown->duration : given->time;
    if (!show_can_reach(self->shown, time, why) ||
        !open_offscreen(self, given, hdr ? sizeof(float[3]) : 4, why) || !draw_at(self, time, why))
        return false;
    if (!hdr) {
        headless_read(self->context, self->pixels);
        return output_png(given->output, self->pixels, width, height, why);
    }
    size_t floats = (size_t)width * (size_t)height * 3;
    if (wake_gl_read_hdr(self->painter.gl, self->pixels, floats) != WAKE_OK)
        return failure_set(why, "%s", wake_gl_error(self->painter.gl));
    return output_pfm(given->output, self->pixels, width, height, why);
}

static bool add_frames(offscreen *self, const frame_range *range, output_movie *movie,
                       failure *why) {
    show *shown = self->shown;
    // A range that starts past the end still steps through it, as a longer range would.
    bool ok = (range->first <= range->final || show_run_to(shown, shown->duration, why)) &&
              show_run_to(shown, time_of(shown, range, range->first), why);
    progress meter = progress_begin("frame", range->last - range->first + 1);
    for (int64_t frame = range->first; ok && frame <= range->last; frame++) {
        ok = draw_at(self, time_of(shown, range, frame), why);
        if (ok) {
            headless_read(self->context, self->pixels);
            ok = output_movie_add(movie, self->pixels, why);
        }
        progress_update(&meter, frame - range->first + 1);
    }
    progress_end(&meter);
    return ok;
}

static bool can_write_frames(const show *shown, const char *pattern, const frame_range *range,
                             failure *why) {
    char path[PATH_MAX];
    for (int64_t frame = range->first;
         frame <= range->last && output_frame_path(pattern, frame, path, sizeof path); frame++)
        if (!show_can_write(shown, path, why))
            return false;
    return true;
}

static bool render_movie(offscreen *self, const options *given, failure *why) {
    const show *shown = self->shown;
    frame_range range = {0};
    if (!choose_frames(given, shown, &range, why) || !open_offscreen(self, given, 4, why) ||
        !can_write_frames(shown, given->output, &range, why))
        return false;
    output_movie_def def = {shown->width, shown->height, shown->options.fps, range.first};
    output_movie *movie = output_movie_open(given->output, &def, why);
    if (!movie)
        return false;
    if (add_frames(self, &range, movie, why))
        return output_movie_commit(movie, why);
    output_movie_abort(movie);
    return false;
}

bool command_render(const options *given, failure *why) {
    output_format format = output_format_of(given->output);
    if (!check_usage(given, format, why))
        return false;
    show_options wanted = given->show;
    wanted.whole_history = is_still(format) && isnan(given->time);
    wanted.writes_output = true;
    offscreen self = {.shown = show_open(given->input, &wanted, why)};
    bool ok =
        self.shown && (is_still(format) ? render_still(&self, given, format == OUTPUT_PFM, why)
                                        : render_movie(&self, given, why));
    if (ok)
        show_report_dropped(self.shown, self.painter.most_dropped);
    close_offscreen(&self);
    return ok;
}
