// Applies fields, presets and whole components to effects and colliders in a world.
#include "apply.h"

#include "scene/base/file.h"

#include <stdio.h>
#include <string.h>

typedef struct numbers {
    double items[WAKE_MAX_NUMBERS];
    int32_t count;
} numbers;

wks_field_name wks_shorthand_end(const char *shorthand, int end) {
    wks_field_name name;
    (void)snprintf(name.text, sizeof name.text, "%s%s", shorthand, end ? "Tail" : "Head");
    return name;
}

wake_id wks_create(wks_applier *applier, const wks_path *at, wake_kind kind) {
    wake_id id = wake_create(applier->world, kind);
    wks_created(applier->report, at, applier->world, id);
    return id;
}

static bool refuse_form(wks_applier *applier, const wks_path *at, const wake_field *field,
                        const json_t *value) {
    static const char *const forms[] = {
        [WAKE_FIELD_NUMBER] = "a number",
        [WAKE_FIELD_INTEGER] = "a whole number",
        [WAKE_FIELD_BOOL] = "true or false",
        [WAKE_FIELD_CHOICE] = "a word in quotes",
        [WAKE_FIELD_VECTOR] = "[x, y] or [x, y, z]",
        [WAKE_FIELD_COLOR] = "[r, g, b], each from 0 to 1",
        [WAKE_FIELD_LIST] = "a short list of numbers",
        [WAKE_FIELD_KEYS] = "a list of up to 8 [at, value]",
        [WAKE_FIELD_TEXTURE] = "a PNG's path or a built-in texture's name",
    };
    const char *form =
        field->key_size > 5
            ? "a list of up to 8 [density, r, g, b], each with an optional alpha and then intensity"
        : field->key_size > 2 ? "a list of up to 8 [at, r, g, b] or [at, r, g, b, a]"
                              : forms[field->type];
    return WKS_MISMATCH(applier->report, at, form, value);
}

static bool gather(numbers *out, const json_t *value, int levels) {
    if (json_is_number(value) && out->count < WAKE_MAX_NUMBERS) {
        out->items[out->count++] = json_number_value(value);
        return true;
    }
    bool ok = json_is_array(value) && levels > 0;
    for (size_t i = 0; ok && i < json_array_size(value); i++)
        ok = gather(out, json_array_get(value, i), levels - 1);
    return ok;
}

// A key is [at, value], or [at, r, g, b] and then numbers that are 1 if left out. Its colour may be
// a list.
static bool gather_keys(numbers *out, const json_t *value, int32_t key_size) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        int32_t end = out->count + key_size;
        if (end > WAKE_MAX_NUMBERS || !gather(out, json_array_get(value, i), 2))
            return false;
        while (out->count >= end - key_size + 4 && out->count < end)
            out->items[out->count++] = 1;
        if (out->count != end)
            return false;
    }
    return json_is_array(value);
}

static bool is_noise(const wake_field *field) {
    return strcmp(field->name, "noise") == 0;
}

static json_t *ask_for_texture(wks_applier *applier, const wks_path *at, const wake_field *field,
                               const char *name) {
    char *path = wks_path_beside(applier->model->file, name);
    wake_texture_request request = {sizeof request, .path = path, .is_noise = is_noise(field)};
    json_t **known = &applier->textures[request.is_noise], *answer = NULL;
    if (path && !applier->loader.load_texture(applier->loader.user, &request)) {
        wks_write_failure(applier->report, WAKE_ERROR_FILE, at, "cannot use the %s %s: %s",
                          field->name, path, request.error ? request.error : "the host refused it");
    } else {
        if (!*known)
            *known = json_object();
        answer = path ? json_pack("[Ii]", (json_int_t)request.texture, (int)request.width) : NULL;
        if (json_object_set_new(*known, name, answer) != 0) {
            (void)WKS_NO_MEMORY(applier->report);
            answer = NULL;
        }
    }
    wks_release(path);
    return answer;
}

void wks_free_texture_cache(wks_applier *applier) {
    json_decref(applier->textures[0]);
    json_decref(applier->textures[1]);
}

// A handle may use all 64 bits, which a field's double would not keep.
static bool apply_texture_file(wks_applier *applier, const wks_path *at, wake_id id,
                               const wake_field *field, const char *name) {
    json_t *answer = json_object_get(applier->textures[is_noise(field)], name);
    if (!answer && applier->loader.load_texture) {
        answer = ask_for_texture(applier, at, field, name);
        if (!answer)
            return false;
    }
    wake_style_def style = {sizeof style};
    wake_status status = wake_style_get(applier->world, id, &style);
    uint64_t handle = (uint64_t)json_integer_value(json_array_get(answer, 0));
    json_int_t width = json_integer_value(json_array_get(answer, 1));
    if (is_noise(field)) {
        style.noise_texture = handle;
        style.builtin_noise = WAKE_NOISE_NONE;
    } else {
        style.texture = handle;
        style.texture_width = width > 0 ? (float)width : style.texture_width;
        style.builtin_texture = WAKE_BUILTIN_NONE;
    }
    if (status == WAKE_OK)
        status = wake_style_set(applier->world, id, &style);
    return wks_accepted(applier->report, at, applier->world, status);
}

static bool apply_word(wks_applier *applier, const wks_path *at, wake_id id,
                       const wake_field *field, const json_t *value) {
    const char *word = json_is_string(value) ? json_string_value(value)
                       : json_is_true(value) ? "true"
                                             : "false";
    if (wks_find_word(field->words, word) >= 0)
        return wks_accepted(applier->report, at, applier->world,
                            wake_set_word(applier->world, id, field->name, word));
    if (field->type == WAKE_FIELD_TEXTURE && strpbrk(word, "./\\"))
        return apply_texture_file(applier, at, id, field, word);
    wks_names known = {0};
    wks_names_add_all(&known, field->words);
    bool takes_only_words = field->type == WAKE_FIELD_CHOICE || field->type == WAKE_FIELD_TEXTURE;
    if (takes_only_words || wake_nearest_name(word, known.items, known.count) >= 0)
        return WKS_UNKNOWN(applier->report, at,
                           field->type != WAKE_FIELD_TEXTURE ? "word"
                           : is_noise(field)                 ? "built-in noise"
                                                             : "built-in texture",
                           word, &known);
    return refuse_form(applier, at, field, value);
}

bool wks_apply_field(wks_applier *applier, const wks_path *at, wake_id id, const wake_field *field,
                     json_t *value) {
    bool empty = json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0) ||
                 (json_is_string(value) && json_string_length(value) == 0);
    numbers given = {0};
    if (!empty && (json_is_string(value) || json_is_boolean(value)))
        return apply_word(applier, at, id, field, value);
    bool takes_numbers = field->type != WAKE_FIELD_BOOL && field->type != WAKE_FIELD_CHOICE &&
                         field->type != WAKE_FIELD_TEXTURE;
    bool well_formed = empty ? field->optional || field->min_count == 0
                       : field->type == WAKE_FIELD_KEYS
                           ? gather_keys(&given, value, field->key_size)
                           : takes_numbers && gather(&given, value, field->max_count > 1);
    if (!well_formed)
        return refuse_form(applier, at, field, value);
    return wks_accepted(applier->report, at, applier->world,
                        wake_set(applier->world, id, field->name, given.items, given.count));
}

// Shorthands and textures go first, whatever the order of the keys, since each
// sets fields that may also be given by name. `component` is NULL for a preset.
static bool apply_fields(wks_applier *applier, const wks_path *at, wake_id id, json_t *fields,
                         const wks_component *component) {
    wake_kind kind = wake_kind_of(applier->world, id);
    for (int pass = 0; pass < 2; pass++) {
        const char *key;
        json_t *value;
        json_object_foreach(fields, key, value) {
            wake_field field;
            if (component &&
                (json_is_object(value) || wks_find_property(wks_component_properties(kind), key)))
                continue;
            if (!wks_find_field(kind, key, &field) ||
                (field.shorthand || field.type == WAKE_FIELD_TEXTURE) != (pass == 0))
                continue;
            if (!wks_apply_field(applier, WKS_KEY(at, key), id, &field, value))
                return false;
        }
    }
    return true;
}

static bool apply_builtin_preset(wks_applier *applier, const wks_path *at, wake_id id,
                                 const char *name) {
    wake_status status = wake_preset_apply(applier->world, id, name);
    if (status != WAKE_ERROR_NAME)
        return wks_accepted(applier->report, at, applier->world, status);
    wks_names known = {0};
    wake_preset preset = {sizeof preset};
    for (int32_t i = 0; wake_preset_at(i, &preset) == WAKE_OK; i++)
        wks_names_add(&known, preset.name);
    json_t *own = applier->model->document.presets;
    for (void *item = json_object_iter(own); item; item = json_object_iter_next(own, item))
        wks_names_add(&known, json_object_iter_key(item));
    return WKS_UNKNOWN(applier->report, at, "preset", name, &known);
}

static bool apply_preset_chain(wks_applier *applier, const wks_path *at, wake_id id,
                               const char *name, int depth) {
    json_t *preset = json_object_get(applier->model->document.presets, name);
    if (!preset)
        return apply_builtin_preset(applier, at, id, name);
    if (depth == WAKE_SCENE_MAX_DEPTH)
        return WKS_FAIL(applier->report, WAKE_ERROR_LIMIT, at,
                        "presets start from each other in a circle, or past the limit of %d deep; "
                        "break the chain",
                        WAKE_SCENE_MAX_DEPTH);
    const wks_path *here = WKS_KEY(WKS_KEY(NULL, "presets"), name);
    const char *base = json_string_value(json_object_get(preset, "preset"));
    // A preset that starts from its own name adjusts the built-in one.
    if (base && !(strcmp(base, name) == 0
                      ? apply_builtin_preset(applier, WKS_KEY(here, "preset"), id, base)
                      : apply_preset_chain(applier, WKS_KEY(here, "preset"), id, base, depth + 1)))
        return false;
    return apply_fields(applier, here, id, preset, NULL);
}

bool wks_apply_preset(wks_applier *applier, const wks_path *at, wake_id id, const char *name) {
    return apply_preset_chain(applier, at, id, name, 0);
}

static bool apply_points(wks_applier *applier, const wks_path *at, wake_id id,
                         const wks_component *line) {
    size_t count = (size_t)line->points.count;
    wks_arena arena = {0};
    wake_vec3 *positions = wks_arena_allocate(&arena, count, sizeof *positions);
    float *widths = wks_arena_allocate(&arena, (size_t)line->widths.count, sizeof *widths);
    wake_rgba *colors = wks_arena_allocate(&arena, (size_t)line->colors.count, sizeof *colors);
    bool ok = (positions && widths && colors) || WKS_NO_MEMORY(applier->report);
    if (ok) {
        for (size_t i = 0; i < count; i++)
            positions[i] = wks_to_vec3(((const wks_vec *)line->points.items)[i]);
        for (int32_t i = 0; i < line->widths.count; i++)
            widths[i] = (float)((const double *)line->widths.items)[i];
        for (int32_t i = 0; i < line->colors.count; i++)
            colors[i] = wks_to_rgba(((const wks_vec *)line->colors.items)[i]);
        wake_points points = wake_points_of(positions, line->points.count);
        points.widths = line->widths.count ? widths : NULL;
        points.colors = line->colors.count ? colors : NULL;
        ok = wks_accepted(applier->report, WKS_KEY(at, "points"), applier->world,
                          wake_line_set_points(applier->world, id, &points));
    }
    wks_arena_free(&arena);
    return ok;
}

bool wks_apply_component(wks_applier *applier, const wks_path *at, wake_id id,
                         const wks_component *component) {
    return (!component->preset ||
            wks_apply_preset(applier, WKS_KEY(at, "preset"), id, component->preset)) &&
           apply_fields(applier, at, id, component->json, component) &&
           (component->kind != WAKE_LINE || apply_points(applier, at, id, component));
}

int wks_bound_names(const wks_component *component, const wks_binding *binding,
                    wks_field_name names[2]) {
    int count = 0;
    for (int end = 0; end < (binding->field.shorthand ? 2 : 1); end++) {
        names[count] = wks_shorthand_end(binding->field.name, end);
        if (!binding->field.shorthand)
            names[count].text[strlen(binding->field.name)] = '\0';
        count += !binding->field.shorthand || !json_object_get(component->json, names[count].text);
    }
    return count;
}
