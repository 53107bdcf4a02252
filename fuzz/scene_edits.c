// Edits a scene as an editor would, and checks what each call promises.

#include "scene_edits.h"

#include "check.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

int32_t pick(uint32_t *seed, size_t count) {
    *seed = *seed * 1664525 + 1013904223;
    return count ? (int32_t)((*seed >> 16) % count) : 0;
}

void check_error(const wake_scene *scene) {
    wake_scene_error_location place = {sizeof place};
    REQUIRE(*wake_scene_error(scene) && wake_scene_get_error_location(scene, &place) == WAKE_OK);
    REQUIRE(wake_scene_error_status(scene) != WAKE_OK);
    json_t *path = json_loads(place.path, 0, NULL);
    REQUIRE(json_is_array(path));
    REQUIRE(place.line == 0 ? place.column == 0
                            : place.line > 0 && place.column > 0 && json_array_size(path) == 0);
    json_decref(path);
}

bool check_edit(wake_scene *scene, const char *changes) {
    char *before = strdup(wake_scene_text(scene));
    const bool accepted = wake_scene_edit(scene, changes) == WAKE_OK;
    const char *after = wake_scene_text(scene);
    if (accepted) {
        wake_scene *copy = wake_scene_create();
        REQUIRE(wake_scene_parse(copy, after, strlen(after), NULL) == WAKE_OK);
        REQUIRE(strcmp(wake_scene_text(copy), after) == 0);
        wake_scene_destroy(copy);
    } else {
        check_error(scene);
        REQUIRE(strcmp(before, after) == 0);
    }
    free(before);
    return accepted;
}

// Walks down from `value` at random, adds each step to `path`, and returns where it stops.
static json_t *pick_place(json_t *value, json_t *path, uint32_t *seed) {
    do {
        if (json_array_size(value)) {
            const int32_t index = pick(seed, json_array_size(value));
            json_array_append_new(path, json_integer(index));
            value = json_array_get(value, (size_t)index);
        } else if (json_object_size(value)) {
            void *member = json_object_iter(value);
            for (int32_t skip = pick(seed, json_object_size(value)); skip > 0; skip--)
                member = json_object_iter_next(value, member);
            json_array_append_new(path, json_string(json_object_iter_key(member)));
            value = json_object_iter_value(member);
        }
    } while (pick(seed, 4) > 0);
    return value;
}

// The value that it sets or inserts is the one at that place, or one from elsewhere.
static json_t *pick_change(json_t *document, uint32_t *seed) {
    static const char *const names[] = {"a", "n", "impact", "size", "emitting"};
    json_t *path = json_array(), *value = pick_place(document, path, seed);
    if (pick(seed, 2))
        value = pick_place(document, NULL, seed);
    switch (pick(seed, 5)) {
    case 0: return json_pack("[{sosO}]", "set", path, "to", value);
    case 1: return json_pack("[{sosO}]", "insert", path, "value", value);
    case 2: return json_pack("[{sosi}]", "move", path, "to", pick(seed, 3));
    case 3: return json_pack("[{soss}]", "rename", path, "to", names[pick(seed, COUNT(names))]);
    default: return json_pack("[{so}]", "remove", path);
    }
}

bool check_random_edit(wake_scene *scene, uint32_t *seed) {
    json_t *document = json_loads(wake_scene_text(scene), 0, NULL);
    REQUIRE(document != NULL);
    json_t *change = pick_change(document, seed);
    char *text = json_dumps(change, 0);
    const bool accepted = check_edit(scene, text);
    free(text);
    json_decref(change);
    json_decref(document);
    return accepted;
}

void check_components(wake_scene *scene, wake_world *world, uint32_t *seed) {
    static const double times[] = {0, 0.05, 0.7, -1, 1e300, NAN};
    wake_prefab_entry entry = {sizeof entry};
    if (pick(seed, 2))
        REQUIRE(wake_scene_prefab_at(scene, 0, &entry) == WAKE_OK);
    const int32_t entity = pick(seed, 4) - 1;
    const double time = times[pick(seed, COUNT(times))];
    for (int i = 0; i <= WAKE_INSTANCE; i++) {
        const wake_kind kind = (wake_kind)i;
        const int32_t count = wake_world_count(world, kind);
        const wake_id id =
            wake_scene_create_component(scene, world, entry.name, entity, kind, time);
        REQUIRE(wake_world_count(world, kind) == count + (id != 0));
        if (id)
            REQUIRE(wake_kind_of(world, id) == kind);
        else
            check_error(scene);
    }
}
