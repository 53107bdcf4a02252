// Succeeds if wakefx_scene and wakefx_gl link and answer.

#include <wakefx/gl.h>
#include <wakefx/scene.h>

int main(void) {
    static const char text[] = "{\"wakefx\": 1, \"duration\": 3}";
    wake_scene *scene = wake_scene_create();
    wake_scene_settings settings = {sizeof settings};
    wake_scene_parse(scene, text, sizeof text - 1, NULL);
    wake_scene_get_settings(scene, &settings);
    wake_scene_destroy(scene);
    return settings.duration == 3 && wake_gl_options_defaults().exposure == 1 ? 0 : 1;
}
