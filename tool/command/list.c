// wakefx list: the built-in scenes, prefabs and presets.

#include "commands.h"

#include "support/embedded.h"

#define NAME_COLUMN "%-18s "

bool command_list(failure *why) {
    for (const embedded_file *file = embedded_scenes; file->name; file++) {
        show *shown = show_open_built_in(file->name, &(show_options){0}, why);
        if (!shown)
            return false;
        printf(NAME_COLUMN "scene: %s\n", file->name, shown->settings.description);
        show_close(shown);
    }
    wake_scene *empty = wake_scene_create();
    wake_prefab_entry prefab = {sizeof prefab};
    for (int32_t i = 0; wake_scene_prefab_at(empty, i, &prefab) == WAKE_OK; i++)
        printf(NAME_COLUMN "prefab: %s\n", prefab.name, prefab.description);
    wake_scene_destroy(empty);
    for (int32_t i = 0; i < wake_preset_count(); i++) {
        wake_preset preset = {sizeof preset};
        wake_preset_at(i, &preset);
        printf(NAME_COLUMN "%s preset: %s\n", preset.name, wake_kind_name(preset.kind),
               preset.help);
    }
    return true;
}
