// The effects of every scene in the gallery look as wakefx_gl draws them.

#include "stage.h"

#include <stdio.h>
#include <wakefx/scene.h>

static void use_settings(const wake_scene_settings *settings) {
    use_space(settings->space);
    stage.background = settings->background;
    stage.options.sun = settings->sun;
    stage.options.ambient = settings->ambient;
    stage.options.sun_direction = settings->sun_direction;
    stage.options.fog_color = settings->fog_color;
    stage.options.fog_density = settings->fog_density;
}

static void a_scene_matches_wakefx_gl(void **state) {
    const char *name = *state;
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", SCENES, name);
    wake_scene *scene = wake_scene_create();
    assert_ok(wake_scene_load(scene, path));
    wake_scene_settings settings = {sizeof settings};
    wake_scene_get_settings(scene, &settings);
    use_settings(&settings);
    wake_player *player = wake_player_create(scene, stage.world, NULL);
    assert_ok(wake_player_advance(player, 0.6 * settings.duration));
    assert_ok(wake_player_get_view(player, &stage.view));

    difference found[2];
    for (int hdr = 0; hdr < 2; hdr++) {
        stage.options.color_format = hdr ? HALVES : BYTES;
        assert_ok(render());
        render_gl();
        found[hdr] = compare(name);
        print_message("%-22s %-4s %.3f%% RMS, and %.3f%% over the %d pixels drawn\n", name,
                      hdr ? "HDR" : "sRGB", 100 * found[hdr].whole, 100 * found[hdr].drawn,
                      found[hdr].drawn_pixels);
    }
    wake_player_destroy(player);
    wake_scene_destroy(scene);
    for (int hdr = 0; hdr < 2; hdr++) {
        assert_true(found[hdr].drawn_pixels > 200);
        assert_true(found[hdr].drawn < 0.01); // stricter than over the whole, which is mostly empty
    }
}

int run_gallery(void) {
    int count = 0;
    char **names = SDL_GlobDirectory(SCENES, "*.json", 0, &count);
    int failures = count == 0;
    for (int i = 0; i < count; i++) {
        const struct CMUnitTest tests[] = {
            {names[i], a_scene_matches_wakefx_gl, .initial_state = names[i]}};
        failures += cmocka_run_group_tests_name("gallery", tests, NULL, NULL);
    }
    SDL_free((void *)names);
    return failures;
}
