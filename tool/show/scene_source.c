// A scene as a show.

#include "source.h"

#include "assets.h"
#include "support/embedded.h"

#include <stdlib.h>
#include <string.h>

static const char *recording_option(const show_options *options) {
    if (options->rate > 0)
        return "--rate";
    if (options->columns)
        return "--columns";
    return options->up ? "--up" : options->blade ? "--blade" : NULL;
}

static wake_status load(show *self) {
    if (!self->built_in)
        return wake_scene_load(self->scene, self->name);
    const char *text = embedded_find(embedded_scenes, self->name)->text;
    return wake_scene_parse(self->scene, text, strlen(text), self->name);
}

// --prefab and --set can remove the names of files, which -o must still not overwrite.
static bool note_files(show *self, failure *why) {
    bool will_change = self->options.prefab || self->options.setting_count > 0;
    return (!will_change || assets_note_recordings(self->assets, self->scene, why)) &&
           source_scene_ok(self, assets_note_textures(self->assets, self->scene), why);
}

static bool read_scene(show *self, failure *why) {
    const char *misplaced = recording_option(&self->options);
    if (misplaced)
        return failure_usage(why, "%s is for recordings, and %s is a scene", misplaced, self->name);
    if (!source_scene_ok(self, load(self), why))
        return false;
    if (self->options.writes_output && !note_files(self, why))
        return false;
    wake_status status =
        self->options.prefab ? source_stage_prefab(self->scene, self->options.prefab) : WAKE_OK;
    for (size_t i = 0; status == WAKE_OK && i < self->options.setting_count; i++)
        status = wake_scene_override(self->scene, self->options.settings[i]);
    if (!source_scene_ok(self, status, why))
        return false;
    wake_scene_settings settings = {sizeof settings};
    wake_scene_get_settings(self->scene, &settings);
    self->duration = settings.duration;
    return true;
}

// Counts the parts, and writes them too unless `parts` is NULL.
static size_t list_parts(show *self, show_part *parts) {
    size_t count = 0;
    for (int32_t index = 0; index < wake_player_entity_count(self->player); index++) {
        wake_entity entity = {sizeof entity};
        wake_player_entity_at(self->player, index, 0, &entity);
        self->follows_pointer |= entity.follows_pointer != 0;
        for (int32_t copy = 0; copy < entity.copies; copy++) {
            for (wake_kind kind = WAKE_TRAIL; wake_field_count(kind); kind++) {
                wake_id id = wake_player_component(self->player, index, copy, kind);
                if (id && parts)
                    parts[count] = (show_part){entity.name, index, copy, kind, id};
                count += id != 0;
            }
        }
    }
    return count;
}

static bool start(show *self, failure *why) {
    self->player = wake_player_create(self->scene, self->world, assets_loader(self->assets));
    if (!self->player)
        return failure_set(why, "%s", wake_scene_error(self->scene));
    self->parts = calloc(list_parts(self, NULL) + 1, sizeof *self->parts);
    if (!self->parts)
        return failure_set(why, "out of memory");
    self->part_count = list_parts(self, self->parts);
    return true;
}

static bool player_ok(const show *self, wake_status status, failure *why) {
    return status == WAKE_OK || failure_set(why, "%s", wake_player_error(self->player));
}

static bool advance(show *self, double time, failure *why) {
    return player_ok(self, wake_player_advance(self->player, time), why);
}

static wake_camera camera(const show *self, double aspect) {
    wake_camera result = {sizeof result};
    wake_player_get_camera(self->player, &result);
    // All of a 2D scene shows, whatever the picture's shape.
    if (self->settings.space == WAKE_2D)
        result.span = (float)fmax(self->settings.height, self->settings.width / aspect);
    return result;
}

static bool get(show *self, const show_part *part, const char *field, wake_value *value) {
    return wake_get(self->world, part->id, field, value) == WAKE_OK;
}

// The player goes first, since only it finds out that a texture cannot be opened.
static bool set(show *self, const show_part *part, const char *field, const char *value,
                failure *why) {
    return player_ok(self, wake_player_set(self->player, part->entity, part->kind, field, value),
                     why) &&
           source_scene_ok(
               self, wake_scene_set(self->scene, part->entity, part->kind, field, value), why);
}

const show_source scene_source = {true,   read_scene, start, advance,
                                  camera, get,        set,   source_print_scene};
