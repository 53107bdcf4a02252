// A recording as a show.

#include "source.h"

#include "assets.h"
#include "recording/play/playback.h"
#include "recording/read/load.h"
#include "support/count.h"

#include <stdlib.h>
#include <string.h>

// A recording's picture is described by a scene with no entities, so --set reaches it the same way.
static const char picture[] =
    "{\"wakefx\": 1, \"space\": \"3d\", \"size\": [1280, 720], \"bloom\": true, \"toneMap\": true}";

static bool is_about_picture(const char *setting) {
    static const char *const names[] = {"background", "bloom", "exposure", "size", "toneMap"};
    size_t length = strcspn(setting, ".=");
    for (int i = 0; i < COUNT(names); i++)
        if (strlen(names[i]) == length && strncmp(setting, names[i], length) == 0)
            return true;
    return false;
}

static bool read_recording(show *self, failure *why) {
    const show_options *options = &self->options;
    wake_status status = wake_scene_parse(self->scene, picture, sizeof picture - 1, self->name);
    for (size_t i = 0; status == WAKE_OK && i < options->setting_count; i++)
        if (is_about_picture(options->settings[i]))
            status = wake_scene_override(self->scene, options->settings[i]);
    if (!source_scene_ok(self, status, why))
        return false;
    self->recording =
        recording_load(self->name, &(recording_options){options->rate, options->columns}, why);
    if (self->recording)
        self->duration = self->recording->duration;
    return self->recording != NULL;
}

static bool create_playback(show *self, failure *why) {
    const show_options *options = &self->options;
    const char **settings = calloc(options->setting_count + 1, sizeof(const char *));
    if (!settings)
        return failure_set(why, "out of memory");
    playback_options wanted = {.y_up = options->up && strchr("yY", *options->up),
                               .blade = options->blade,
                               .whole_history = options->whole_history,
                               .exact = options->exact,
                               .settings = settings,
                               .loader = assets_loader(self->assets)};
    for (size_t i = 0; i < options->setting_count; i++)
        if (!is_about_picture(options->settings[i]))
            settings[wanted.setting_count++] = options->settings[i];
    self->playback = playback_create(self->recording, self->world, &wanted, why);
    free((void *)settings);
    return self->playback != NULL;
}

static bool advance(show *self, double time, failure *why) {
    return playback_seek(self->playback, time, why);
}

static bool start(show *self, failure *why) {
    if (!create_playback(self, why))
        return false;
    playback_frame frame = playback_get_frame(self->playback);
    memcpy(self->origin, frame.origin, sizeof self->origin);
    self->unit = frame.unit;

    size_t count;
    const playback_effect *effects = playback_effects(self->playback, &count);
    self->parts = calloc(count, sizeof *self->parts);
    if (!self->parts)
        return failure_set(why, "out of memory");
    for (size_t i = 0; i < count; i++)
        self->parts[i] =
            (show_part){effects[i].name, (int32_t)i, 0,
                        wake_kind_of(self->world, effects[i].effect), effects[i].effect};
    self->part_count = count;
    return advance(self, 0, why);
}

static wake_camera camera(const show *self, double aspect) {
    playback_camera fit = playback_fit_camera(self->playback, aspect);
    return (wake_camera){sizeof(wake_camera), fit.eye,  fit.target, fit.up, 0, fit.span,
                         fit.z_near,          fit.z_far};
}

static bool get(show *self, const show_part *part, const char *field, wake_value *value) {
    return playback_get(self->playback, (size_t)part->entity, field, value);
}

static bool set(show *self, const show_part *part, const char *field, const char *value,
                failure *why) {
    return playback_set(self->playback, (size_t)part->entity, field, value, why);
}

static bool print(const show *self, bool json, FILE *out, failure *why) {
    if (json)
        return recording_print_json(self->recording, out, why);
    recording_print_text(self->recording, out);
    return true;
}

const show_source recording_source = {false, read_recording, start, advance, camera, get,
                                      set,   print};
