// Reads any bytes as a scene; plays, builds, saves, edits and reloads whatever is accepted.
// What follows a zero byte is given to wake_scene_edit.

#include <wakefx/scene.h>

#include "budget.h"
#include "check.h"
#include "scene_edits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static wake_bool load_texture(void *user, wake_texture_request *request) {
    request->texture = 1;
    request->width = 64;
    return true;
}

static wake_bool load_recording(void *user, wake_recording_request *request) {
    static const wake_sample samples[] = {{0, {0, 0, 0}, {0, 1, 0}},
                                          {0.01, {1, 0, 0}, {1, 1, 1}},
                                          {0.01, {NAN, 0, 0}},
                                          {0.04, {2, 1, 0}, {2, 1, 0}},
                                          {1, {3, 1, 1}, {4, 1, 1}}};
    request->samples = samples;
    request->count = COUNT(samples);
    return true;
}

static wake_loader complete_loader(void) {
    wake_loader loader = wake_loader_defaults();
    loader.load_texture = load_texture;
    loader.load_recording = load_recording;
    return loader;
}

static wake_world *create_world(const wake_scene *scene, budget *memory) {
    wake_scene_settings settings = {sizeof settings};
    REQUIRE(wake_scene_get_settings(scene, &settings) == WAKE_OK);
    const wake_world_def def = budget_world_def(memory);
    return wake_world_create(settings.space, &def);
}

static void look_at(wake_player *player, wake_world *world, uint32_t *seed) {
    wake_view view = wake_view_defaults(320, 180);
    view.lod_pixels = (float)pick(seed, 3);
    view.vertex_budget = 200 * (uint32_t)pick(seed, 3);
    if (wake_player_get_view(player, &view) == WAKE_OK)
        check_build(world, &view);
    for (int32_t i = 0; i < wake_player_prop_count(player); i++) {
        wake_prop prop = {sizeof prop};
        REQUIRE(wake_player_prop_at(player, i, &prop) == WAKE_OK && is_finite(prop.position));
    }
}

// Returns the hash of the world after a few frames, or 0 if it cannot be played. With a seed, it
// also builds.
static uint64_t play(wake_scene *scene, uint32_t *seed) {
    budget memory = {0};
    wake_world *world = create_world(scene, &memory);
    const wake_loader loader = complete_loader();
    wake_player *player = wake_player_create(scene, world, &loader);
    uint64_t hash = 0;
    if (player) {
        for (int frame = 1; frame <= 3; frame++)
            wake_player_advance(player, frame * frame / 60.0);
        hash = wake_world_hash(world);
    }
    if (player && seed) {
        look_at(player, world, seed);
        wake_scene_reload(scene, world, &loader);
        wake_player_advance(player, 0.2);
        wake_player_restart(player);
    }
    wake_player_destroy(player);
    wake_world_destroy(world);
    REQUIRE(memory.held == 0);
    return hash;
}

// Edits the scene under a live instance of one of its prefabs, which is on a clock of its own.
static void edit_and_reload(wake_scene *scene, const char *changes, uint32_t *seed) {
    budget memory = {0};
    wake_world *world = create_world(scene, &memory);
    const wake_loader loader = complete_loader();
    const wake_clock clock = wake_clock_create(world);
    wake_prefab_entry entry = {sizeof entry};
    REQUIRE(wake_scene_prefab_at(scene, pick(seed, 2), &entry) == WAKE_OK);
    const wake_prefab prefab = wake_scene_prefab(scene, world, entry.name, &loader);
    wake_set_clock(world, wake_spawn(world, prefab, NULL), clock);
    for (int round = 0; round < 3; round++) {
        wake_clock_set_scale(world, clock, (float)pick(seed, 3));
        wake_step(world, 0.03);
        if (round == 0 && *changes ? check_edit(scene, changes) : check_random_edit(scene, seed))
            wake_scene_reload(scene, world, &loader);
    }
    check_components(scene, world, seed);
    wake_step(world, 0.03);
    check_build(world, NULL);
    wake_world_destroy(world);
    REQUIRE(memory.held == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(calloc(size + 2, 1), data, size);
    const size_t length = strlen(text);
    uint32_t seed = 0;
    for (size_t i = 0; i < size; i++)
        seed = 31 * seed + data[i];
    wake_scene *scene = wake_scene_create();
    // The scene is read from the fuzzer's own bytes, so that ASan sees a read past their end.
    if (wake_scene_parse(scene, (const char *)data, length, NULL) == WAKE_OK) {
        char path[40];
        snprintf(path, sizeof path, "saved-%ld.json", (long)getpid());
        uint64_t hash = play(scene, &seed);
        REQUIRE(wake_scene_save(scene, path) == WAKE_OK);
        REQUIRE(wake_scene_load(scene, path) == WAKE_OK);
        remove(path);
        REQUIRE(play(scene, NULL) == hash);
        edit_and_reload(scene, text + length + 1, &seed);
    } else {
        check_error(scene);
    }
    wake_scene_destroy(scene);
    free(text);
    return 0;
}
