// --set for a recording's effects: values in the file's units, applied to a rescaled world.

#ifndef WAKEFX_TOOL_SETTINGS_H
#define WAKEFX_TOOL_SETTINGS_H

#include "common/failure.h"
#include "playback_types.h"

#include <wakefx/scene.h>

typedef struct setting {
    wake_kind kind; ///< WAKE_NOTHING for every kind
    char field[64];
    const char *value; ///< JSON or a bare word
} setting;

/// The effects of one kind, which share a style.
typedef struct setting_target {
    wake_world *world;
    const playback_effect *effects;
    size_t count;
    playback_frame frame;
    const wake_loader *loader;
} setting_target;

/// Parses "[KIND.]FIELD=VALUE", and checks that the recording has an effect with that field.
bool setting_parse(const char *text, bool has_trails, bool has_blade, setting *out, failure *why);

bool setting_fits(const setting *one, wake_kind kind);

/// The lifetime that it gives, in the file's seconds: perhaps infinite, and NaN if it gives none.
double setting_lifetime(const setting *one);

/// Whether it chooses colours, and so replaces the colour that each track has.
bool setting_gives_color(const setting *one);

bool setting_apply(const setting *one, const setting_target *target, failure *why);

/// The factor from the world's units to the file's, for number `index` of a field.
double setting_unit(const setting_target *target, const char *name, int index);

#endif
