// Parses and rescales settings. The scene library applies them, so values mean what they do in
// files.

#include "settings.h"

#include "quote.h"
#include "words.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_one_of(const char *field, const char *list) {
    return word_in((word){field, strlen(field)}, list);
}

bool setting_fits(const setting *one, wake_kind kind) {
    return (one->kind == WAKE_NOTHING || one->kind == kind) &&
           (strcmp(one->field, "preset") == 0 || wake_field_find(kind, one->field) >= 0);
}

static bool matches_nothing(const char *text, const setting *one, wake_kind kind, failure *why) {
    const char *names[128] = {"preset"};
    int32_t count = 1;
    for (wake_field field = {sizeof field};
         count < 128 && wake_field_at(kind, count - 1, &field) == WAKE_OK; count++)
        names[count] = field.name;
    int32_t nearest = wake_nearest_name(one->field, names, count);
    if (nearest >= 0 && strcmp(names[nearest], one->field) != 0)
        return failure_set(why, "--set %s: unknown field %s; did you mean \"%s\"?",
                           quote(text).text, quote(one->field).text, names[nearest]);
    return failure_set(why,
                       "--set %s matches nothing: a recording has only trails and, with --blade, "
                       "a blade; give one of their fields",
                       quote(text).text);
}

bool setting_parse(const char *text, bool has_trails, bool has_blade, setting *out, failure *why) {
    const char *equals = strchr(text, '='), *field = text;
    if (!equals || equals == text)
        return failure_usage(why, "--set %s is not FIELD=VALUE", quote(text).text);
    *out = (setting){WAKE_NOTHING, "", equals + 1};
    for (wake_kind kind = WAKE_TRAIL; wake_field_count(kind); kind++) {
        size_t length = strlen(wake_kind_name(kind));
        if (strncmp(text, wake_kind_name(kind), length) == 0 && text[length] == '.') {
            out->kind = kind;
            field = text + length + 1;
        }
    }
    (void)snprintf(out->field, sizeof out->field, "%.*s", (int)(equals - field), field);
    return (has_trails && setting_fits(out, WAKE_TRAIL)) ||
           (has_blade && setting_fits(out, WAKE_BLADE)) ||
           matches_nothing(text, out, has_blade ? WAKE_BLADE : WAKE_TRAIL, why);
}

static json_t *parse_value(const char *text) {
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    return value ? value : json_string(text);
}

double setting_lifetime(const setting *one) {
    json_t *value = strcmp(one->field, "lifetime") == 0 ? parse_value(one->value) : NULL;
    bool infinite = json_is_string(value) && strcasecmp(json_string_value(value), "infinite") == 0;
    double lifetime = infinite ? INFINITY : json_is_number(value) ? json_number_value(value) : NAN;
    json_decref(value);
    return lifetime >= 0 ? lifetime : NAN;
}

bool setting_gives_color(const setting *one) {
    return is_one_of(one->field, "color colorHead gradient texture baseColor tipColor");
}

// The field table's units read "units", "units/s", "units/s^2", "s", "Hz", "tiles/s" and so on.
static double scale_of(const char *unit, int index, const playback_frame *frame) {
    // In "units, widths", only the first number is a distance.
    bool is_distance = strncmp(unit, "units", 5) == 0 && !(index > 0 && strchr(unit, ','));
    double scale = is_distance ? frame->unit : 1;
    if (strcmp(unit, "s") == 0)
        return frame->second;
    if (strstr(unit, "/s^2"))
        return scale / frame->second / frame->second;
    return strstr(unit, "/s") || strcmp(unit, "Hz") == 0 ? scale / frame->second : scale;
}

double setting_unit(const setting_target *target, const char *name, int index) {
    wake_effect effect = target->effects->effect;
    wake_kind kind = wake_kind_of(target->world, effect);
    wake_style_def style = {sizeof style};
    wake_style_get(target->world, effect, &style);
    bool is_width = is_one_of(name, "width widthHead widthTail");
    bool is_factor = is_width && kind == WAKE_BLADE;
    bool in_pixels =
        (is_width || is_one_of(name, "feather")) && style.width_unit == WAKE_WIDTH_PIXELS;
    wake_field field = {sizeof field};
    if (is_factor || in_pixels ||
        wake_field_at(kind, wake_field_find(kind, name), &field) != WAKE_OK)
        return 1;
    return scale_of(field.unit, index, &target->frame);
}

static void divide(json_t *number, double unit) {
    json_real_set(number, json_real_value(number) / unit);
}

static json_t *world_value(const setting *one, const setting_target *target) {
    double unit = setting_unit(target, one->field, 0);
    json_t *value =
        unit == 1 ? NULL : json_loads(one->value, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    divide(value, unit);
    for (size_t i = 0; i < json_array_size(value); i++)
        divide(json_array_get(value, i), setting_unit(target, one->field, (int)i));
    return value ? value : parse_value(one->value);
}

// The scene's message starts with a path in the temporary document, which the user never saw.
static bool refused(const setting *one, const setting_target *target, const char *message,
                    failure *why) {
    static const char prefix[] = "presets.given.";
    const char *inside = strstr(message, prefix);
    double unit = setting_unit(target, one->field, 0);
    char scale[100] = "";
    if (unit != 1)
        (void)snprintf(scale, sizeof scale, " (for this recording, multiply those figures by %g)",
                       unit);
    return failure_set(why, "--set %s%s", inside ? inside + strlen(prefix) : message, scale);
}

bool setting_apply(const setting *one, const setting_target *target, failure *why) {
    wake_kind kind = wake_kind_of(target->world, target->effects->effect);
    json_t *document =
        json_pack("{si ss s{s{ss so}}}", "wakefx", WAKE_SCENE_FORMAT, "space", "3d", "presets",
                  "given", "kind", wake_kind_name(kind), one->field, world_value(one, target));
    char *text = json_dumps(document, 0);
    json_decref(document);
    wake_scene *scene = text ? wake_scene_create() : NULL;
    bool ok = scene && wake_scene_parse(scene, text, strlen(text), NULL) == WAKE_OK;
    wake_field field = {sizeof field};
    wake_field_at(kind, wake_field_find(kind, one->field), &field);
    for (size_t i = 0; ok && i < (field.of_style ? 1 : target->count); i++)
        ok = wake_scene_preset_apply(scene, target->world, target->effects[i].effect, "given",
                                     target->loader) == WAKE_OK;
    if (!ok && scene)
        refused(one, target, wake_scene_error(scene), why);
    else if (!ok)
        failure_set(why, "--set %s: the value is not UTF-8 text", one->field);
    wake_scene_destroy(scene);
    free(text);
    return ok;
}
