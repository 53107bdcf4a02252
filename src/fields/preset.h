// Named lists of settings: presets, and each kind's default style.
#ifndef WK_PRESET_H
#define WK_PRESET_H

#include "fields/field.h"

typedef struct wk_setting {
    const char *field; ///< NULL ends a list
    const char *word;  ///< or NULL, to use the numbers
    int32_t count;
    bool per_space; ///< the numbers for 2D are followed by as many for 3D
    float numbers[6];
    const float *list;   ///< used in place of `numbers`, if there are more than six
    bool only_particles; ///< other kinds have a field of this name that it would not suit
} wk_setting;

typedef struct wk_preset {
    const char *name;
    wake_kind kind;
    const wk_setting *settings;
    const char *help;
} wk_preset;

/// NULL past the last.
const wk_preset *wk_preset_at(int32_t index);

/// The presets of material_presets.c, which come last in that list.
const wk_preset *wk_material_preset_at(int32_t index);

/// How a kind's default style differs from a trail's.
const wk_setting *wk_default_style_settings(wake_kind kind);

/// Writes those of the settings that a def of this kind has fields for.
wake_status wk_settings_apply(wk_error *error, const wk_setting *settings, wake_space space,
                              wake_kind kind, void *def);

#endif
