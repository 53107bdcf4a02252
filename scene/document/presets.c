// Checks a file's own presets, and finds the kind of effect that each is for.
#include "presets.h"

static const char *const preset_keys[] = {"description", "kind", "preset", NULL};

static const char *first_missing_field(json_t *preset, wake_kind kind) {
    const char *key;
    json_t *value;
    json_object_foreach(preset, key, value) {
        if (wks_find_name(preset_keys, key) < 0 && wake_field_find(kind, key) < 0)
            return key;
    }
    return NULL;
}

wake_kind wks_preset_kind(json_t *preset) {
    const char *named = json_string_value(json_object_get(preset, "kind"));
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind = wks_next_effect(kind))
        if (named ? wk_same_word(wake_kind_name(kind), named) : !first_missing_field(preset, kind))
            return kind;
    return named ? WAKE_NOTHING : WAKE_TRAIL;
}

static bool check_preset_keys(wks_report *report, const wks_path *at, json_t *preset) {
    if (!json_is_object(preset))
        return WKS_MISMATCH(report, at, "an object of fields", preset);
    const char *named = json_string_value(json_object_get(preset, "kind"));
    wks_names kinds = {0}, fields = {0};
    wks_names_add_all(&fields, preset_keys);
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind = wks_next_effect(kind)) {
        wks_names_add(&kinds, wake_kind_name(kind));
        if (!named || wk_same_word(wake_kind_name(kind), named))
            wks_names_add_fields(&fields, kind);
    }
    if (named && wks_find_word(kinds.items, named) < 0)
        return WKS_UNKNOWN(report, WKS_KEY(at, "kind"), "kind of effect", named, &kinds);
    const char *key;
    json_t *value;
    json_object_foreach(preset, key, value) {
        if (wks_find_name(preset_keys, key) >= 0 && !json_is_string(value))
            return WKS_MISMATCH(report, WKS_KEY(at, key), "text", value);
        if (wks_find_name(fields.items, key) < 0)
            return WKS_UNKNOWN(report, WKS_KEY(at, key), "field", key, &fields);
    }
    return true;
}

// Returns a bit for each kind to try a preset on. A value only has to be valid for one kind: the
// preset's own or, if that lacks the field, the first kind that has it.
static unsigned kinds_to_try(json_t *preset) {
    wake_kind own = wks_preset_kind(preset);
    unsigned kinds = own == WAKE_NOTHING ? 0 : 1U << own;
    for (void *item = json_object_iter(preset); item; item = json_object_iter_next(preset, item)) {
        const char *key = json_object_iter_key(item);
        for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS && wake_field_find(own, key) < 0;
             kind = wks_next_effect(kind)) {
            if (wake_field_find(kind, key) >= 0) {
                kinds |= 1U << kind;
                break;
            }
        }
    }
    return kinds;
}

bool wks_check_presets(wks_applier *trial) {
    const char *name;
    json_t *preset;
    json_object_foreach(trial->model->document.presets, name, preset) {
        const wks_path *at = WKS_KEY(WKS_KEY(NULL, "presets"), name);
        bool ok = check_preset_keys(trial->report, at, preset);
        unsigned kinds = ok ? kinds_to_try(preset) : 0;
        for (wake_kind kind = WAKE_TRAIL; ok && (int)kind < WKS_KINDS;
             kind = wks_next_effect(kind)) {
            if (!(kinds >> kind & 1))
                continue;
            wake_id id = wks_create(trial, at, kind);
            ok = id && wks_apply_preset(trial, at, id, name);
            wake_destroy(trial->world, id);
        }
        if (!ok)
            return false;
    }
    return true;
}
