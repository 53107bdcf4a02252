// What `wakefx info` prints about a scene.

#include "source.h"

#include "support/terminal.h"

#include <jansson.h>

static json_t *describe_entity(const show *self, int32_t index) {
    wake_entity entity = {sizeof entity};
    wake_player_entity_at(self->player, index, 0, &entity);
    json_t *components = json_array();
    for (wake_kind kind = WAKE_TRAIL; wake_field_count(kind); kind++)
        if (wake_player_component(self->player, index, 0, kind))
            json_array_append_new(components, json_string(wake_kind_name(kind)));
    if (entity.prefab)
        json_array_append_new(components, json_string("prefab"));
    return json_pack("{s:o, s:i, s:o}", "name",
                     entity.name ? json_string(entity.name) : json_sprintf("%d", index), "count",
                     entity.copies, "components", components);
}

static const char *space_name(const show *self) {
    return self->settings.space == WAKE_2D ? "2d" : "3d";
}

static json_t *own_prefabs(const show *self) {
    json_t *names = json_array();
    wake_prefab_entry entry = {sizeof entry};
    for (int32_t i = 0; wake_scene_prefab_at(self->scene, i, &entry) == WAKE_OK && !entry.built_in;
         i++)
        json_array_append_new(names, json_string(entry.name));
    return names;
}

static json_t *describe(const show *self) {
    json_t *entities = json_array();
    for (int32_t i = 0; i < wake_player_entity_count(self->player); i++)
        json_array_append_new(entities, describe_entity(self, i));
    const wake_scene_settings *settings = &self->settings;
    // "tracks" is there so that a script can read any input as it reads a recording.
    return json_pack("{s:f, s:[], s:s, s:s, s:[i,i], s:b, s:b, s:o, s:o}", "duration",
                     self->duration, "tracks", "description", settings->description, "space",
                     space_name(self), "size", self->width, self->height, "bloom", settings->bloom,
                     "toneMap", settings->tone_map, "entities", entities, "prefabs",
                     own_prefabs(self));
}

static void print_entity(const json_t *entity, FILE *out) {
    (void)fputs("  ", out);
    terminal_put(json_string_value(json_object_get(entity, "name")), out);
    json_int_t copies = json_integer_value(json_object_get(entity, "count"));
    if (copies != 1)
        (void)fprintf(out, " (%" JSON_INTEGER_FORMAT " copies)", copies);
    const json_t *components = json_object_get(entity, "components");
    for (size_t i = 0; i < json_array_size(components); i++)
        (void)fprintf(out, "%s%s", i ? ", " : ": ",
                      json_string_value(json_array_get(components, i)));
    (void)fputs(json_array_size(components) ? "\n" : ": no effects\n", out);
}

static void print_camera(const show *self, FILE *out) {
    wake_camera camera = self->source->camera(self, (double)self->width / self->height);
    (void)fprintf(out, "Camera: from (%g, %g, %g) toward (%g, %g, %g), ", camera.eye.x,
                  camera.eye.y, camera.eye.z, camera.target.x, camera.target.y, camera.target.z);
    if (camera.fov > 0)
        (void)fprintf(out, "%g degrees high\n", camera.fov);
    else
        (void)fprintf(out, "orthographic, %g high\n", camera.span);
}

static void print_text(const show *self, const json_t *description, FILE *out) {
    const json_t *entities = json_object_get(description, "entities"),
                 *prefabs = json_object_get(description, "prefabs");
    const wake_scene_settings *settings = &self->settings;
    terminal_put(self->name, out);
    (void)fprintf(out, ": a %s%s scene of %g s\n", self->built_in ? "built-in " : "",
                  space_name(self), self->duration);
    if (*settings->description) {
        terminal_put(settings->description, out);
        (void)fputc('\n', out);
    }
    (void)fprintf(out,
                  "Picture: %dx%d at %g frames a second, background (%g, %g, %g), bloom %s, "
                  "tone mapping %s\n",
                  self->width, self->height, self->options.fps, settings->background.r,
                  settings->background.g, settings->background.b, settings->bloom ? "on" : "off",
                  settings->tone_map ? "on" : "off");
    if (settings->space == WAKE_3D)
        print_camera(self, out);
    (void)fprintf(out, "Entities: %zu\n", json_array_size(entities));
    for (size_t i = 0; i < json_array_size(entities); i++)
        print_entity(json_array_get(entities, i), out);
    for (size_t i = 0; i < json_array_size(prefabs); i++) {
        (void)fputs(i ? ", " : "Prefabs: ", out);
        terminal_put(json_string_value(json_array_get(prefabs, i)), out);
    }
    (void)fputs(json_array_size(prefabs) ? "\n" : "", out);
}

bool source_print_scene(const show *self, bool json, FILE *out, failure *why) {
    json_t *description = describe(self);
    if (!description)
        return failure_set(why, "out of memory");
    if (json) {
        json_dumpf(description, out, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        (void)fputc('\n', out);
    } else {
        print_text(self, description, out);
    }
    json_decref(description);
    return true;
}
