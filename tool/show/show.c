// Opens a show of either source, and keeps its clock.

#include "show.h"

#include "assets.h"
#include "recording/play/playback.h"
#include "source.h"
#include "support/embedded.h"
#include "support/paths.h"
#include "support/progress.h"
#include "support/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Times within this fraction of a frame count as equal, because of rounding errors.
#define SAME_FRAME 1e-6

enum { MAX_SUGGESTED = 256 };

static void read_settings(show *self) {
    self->settings.size = sizeof self->settings;
    wake_scene_get_settings(self->scene, &self->settings);
}

static bool read_input(show *self, failure *why) {
    if (!self->name || !self->scene || !self->assets)
        return failure_set(why, "out of memory");
    if (!self->source->read(self, why))
        return false;
    read_settings(self);
    bool sized = self->options.width > 0;
    self->width = sized ? self->options.width : self->settings.width;
    self->height = sized ? self->options.height : self->settings.height;
    return true;
}

static show *open_from(const show_source *source, const char *name, bool built_in,
                       const show_options *options, failure *why) {
    show *self = malloc(sizeof *self);
    if (!self) {
        failure_set(why, "out of memory");
        return NULL;
    }
    *self = (show){.source = source,
                   .options = *options,
                   .name = strdup(name),
                   .built_in = built_in,
                   .scene = wake_scene_create(),
                   .assets = assets_create(),
                   .unit = 1};
    if (read_input(self, why))
        return self;
    show_close(self);
    return NULL;
}

static bool no_such_name(const char *name, failure *why) {
    const char *names[MAX_SUGGESTED];
    int count = 0;
    for (; count < MAX_SUGGESTED && embedded_scenes[count].name; count++)
        names[count] = embedded_scenes[count].name;
    int nearest = wake_nearest_name(name, names, count);
    if (nearest >= 0)
        return failure_set(why, "%s: no such file or built-in scene; did you mean %s?", name,
                           names[nearest]);
    return failure_set(why, "%s: no such file or built-in scene; wakefx list names the scenes",
                       name);
}

show *show_open_built_in(const char *name, const show_options *options, failure *why) {
    if (embedded_find(embedded_scenes, name))
        return open_from(&scene_source, name, true, options, why);
    no_such_name(name, why);
    return NULL;
}

show *show_open(const char *input, const show_options *options, failure *why) {
    if (path_has_extension(input, ".json"))
        return open_from(&scene_source, input, false, options, why);
    // A folder does not hide a built-in scene: a folder of frames is often named after its scene.
    struct stat file;
    bool exists = stat(input, &file) == 0;
    if (exists ? S_ISDIR(file.st_mode) && embedded_find(embedded_scenes, input)
               : !strpbrk(input, "./"))
        return show_open_built_in(input, options, why);
    if (options->prefab) {
        failure_usage(why, "--prefab is for scenes, and %s is a recording", input);
        return NULL;
    }
    return open_from(&recording_source, input, false, options, why);
}

static void stop(show *self) {
    wake_player_destroy(self->player);
    playback_free(self->playback);
    wake_mesh_destroy(self->mesh);
    wake_world_destroy(self->world);
    free(self->parts);
    self->player = NULL;
    self->playback = NULL;
    self->mesh = NULL;
    self->world = NULL;
    self->parts = NULL;
    self->part_count = 0;
}

void show_close(show *self) {
    if (!self)
        return;
    stop(self);
    assets_destroy(self->assets);
    recording_free(self->recording);
    wake_scene_destroy(self->scene);
    free(self->name);
    free(self);
}

bool show_start(show *self, wake_gl *gl, failure *why) {
    self->time = 0;
    // A recording can seek backward. Its world is kept, because that holds the user's changes.
    if (self->world && !self->source->steps)
        return self->source->advance(self, 0, why);
    stop(self);
    assets_use_renderer(self->assets, gl);
    wake_world_def def = wake_world_defaults();
    def.kernel = self->options.kernel;
    self->world = wake_world_create(self->settings.space, &def);
    return self->world ? self->source->start(self, why) : failure_set(why, "out of memory");
}

bool show_can_write(const show *self, const char *path, failure *why) {
    if (!self->built_in && path_same_file(path, self->name))
        return failure_usage(why, "%s is the input, and would be lost; give -o another name", path);
    return !assets_include(self->assets, path) ||
           failure_usage(why, "%s is read by %s, and would be lost; give -o another name", path,
                         self->name);
}

bool show_can_reach(const show *self, double time, failure *why) {
    double steps = time * self->options.fps;
    return !self->source->steps || steps <= SHOW_MAX_STEPS ||
           failure_set(why,
                       "%s: %g seconds at %g frames a second are %.0f steps, and the limit is %d; "
                       "lower --fps, or stop sooner with --time or --to",
                       self->name, time, self->options.fps, steps, SHOW_MAX_STEPS);
}

static int64_t next_frame_number(const show *self) {
    return (int64_t)(self->time * self->options.fps + SAME_FRAME) + 1;
}

double show_next_frame(const show *self) {
    return (double)next_frame_number(self) / self->options.fps;
}

bool show_advance(show *self, double time, failure *why) {
    self->time = time;
    return self->source->advance(self, time, why);
}

static bool step_until(show *self, double time, failure *why) {
    double fps = self->options.fps;
    int64_t first = next_frame_number(self), end = (int64_t)ceil(time * fps - SAME_FRAME);
    if (first >= end)
        return true;
    progress meter = progress_begin("step", end - first);
    bool ok = true;
    for (int64_t frame = first; ok && frame < end; frame++) {
        ok = show_advance(self, (double)frame / fps, why);
        progress_update(&meter, frame - first + 1);
    }
    progress_end(&meter);
    return ok;
}

bool show_run_to(show *self, double time, failure *why) {
    if (time <= self->time)
        return true;
    return show_can_reach(self, time, why) &&
           (!self->source->steps || step_until(self, time, why)) && show_advance(self, time, why);
}

wake_camera show_camera(const show *self, int width, int height) {
    return self->source->camera(self, (double)width / height);
}

void show_report_dropped(const show *self, uint32_t count) {
    if (count == 0)
        return;
    char sentence[128];
    (void)snprintf(sentence, sizeof sentence,
                   "--vertex-budget %u dropped %u effect%s from the fullest frame",
                   self->options.vertex_budget, count, count == 1 ? "" : "s");
    terminal_report(sentence);
}

bool show_get(show *self, const show_part *part, const char *field, wake_value *value) {
    value->size = sizeof *value;
    return self->source->get(self, part, field, value);
}

bool show_set(show *self, const show_part *part, const char *field, const char *value,
              failure *why) {
    bool ok = self->source->set(self, part, field, value, why);
    read_settings(self); // the description lasts only until the scene changes
    // A step of zero length applies the change even while paused.
    return ok && show_advance(self, self->time, why);
}

bool show_save(show *self, failure *why) {
    if (self->recording)
        return failure_set(why,
                           "%s is a recording and has no scene to save; give the values "
                           "with --set",
                           self->name);
    if (self->options.prefab)
        return failure_set(why, "--prefab has replaced the entities of %s, so it is not saved",
                           self->name);
    if (!self->built_in)
        return source_scene_ok(self, wake_scene_save(self->scene, self->name), why);
    char *path = path_unused(self->name, ".json");
    if (!path)
        return failure_set(why, "out of memory");
    if (!source_scene_ok(self, wake_scene_save(self->scene, path), why)) {
        free(path);
        return false;
    }
    free(self->name);
    self->name = path;
    self->built_in = false;
    return true;
}

bool show_print(const show *self, bool json, FILE *out, failure *why) {
    return self->source->print(self, json, out, why);
}
