// Reads any bytes as a scene; plays, builds, saves and reloads whatever is accepted.

#include <wakefx/scene.h>

#include "budget.h"
#include "check.h"

#include <stdio.h>
#include <stdlib.h>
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

static void look_at(wake_player *player, wake_world *world) {
    wake_view view = wake_view_defaults(320, 180);
    if (wake_player_get_view(player, &view) == WAKE_OK)
        check_build(world, &view);
    for (int32_t i = 0; i < wake_player_prop_count(player); i++) {
        wake_prop prop = {sizeof prop};
        REQUIRE(wake_player_prop_at(player, i, &prop) == WAKE_OK && is_finite(prop.position));
    }
}

// Returns the hash of the world after a few frames, or 0 if it cannot be played.
static uint64_t play(wake_scene *scene, bool build) {
    wake_scene_settings settings = {sizeof settings};
    REQUIRE(wake_scene_get_settings(scene, &settings) == WAKE_OK);
    budget memory = {0};
    wake_world_def def = budget_world_def(&memory);
    wake_world *world = wake_world_create(settings.space, &def);
    wake_loader loader = wake_loader_defaults();
    loader.load_texture = load_texture;
    loader.load_recording = load_recording;
    wake_player *player = wake_player_create(scene, world, &loader);
    uint64_t hash = 0;
    if (player) {
        for (int frame = 1; frame <= 3; frame++)
            wake_player_advance(player, frame * frame / 60.0);
        hash = wake_world_hash(world);
    }
    if (player && build) {
        look_at(player, world);
        wake_scene_reload(scene, world, &loader);
        wake_player_advance(player, 0.2);
        wake_player_restart(player);
    }
    wake_player_destroy(player);
    wake_world_destroy(world);
    REQUIRE(memory.held == 0);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wake_scene *scene = wake_scene_create();
    if (wake_scene_parse(scene, (const char *)data, size, NULL) == WAKE_OK) {
        char path[40];
        snprintf(path, sizeof path, "saved-%ld.json", (long)getpid());
        uint64_t hash = play(scene, true);
        REQUIRE(wake_scene_save(scene, path) == WAKE_OK);
        REQUIRE(wake_scene_load(scene, path) == WAKE_OK);
        remove(path);
        REQUIRE(play(scene, false) == hash);
    } else {
        REQUIRE(*wake_scene_error(scene));
    }
    wake_scene_destroy(scene);
    return 0;
}
