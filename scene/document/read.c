// Reads JSON into the format's structs, as its tables direct.
#include "read.h"

#include <string.h>

typedef struct type_info {
    const char *form;
    const char *key_form;
    unsigned counts; ///< bit n is set if it may be written as n numbers
} type_info;

static const type_info types[] = {
    [WKS_NUMBER] = {"a number", "[t, n]", 1U << 1},
    [WKS_INTEGER] = {"a whole number"},
    [WKS_BOOL] = {"true or false"},
    [WKS_TEXT] = {"text"},
    [WKS_CHOICE] = {"a word"},
    [WKS_SIZE] = {"[width, height]", NULL, 1U << 2},
    [WKS_VECTOR] = {"[x, y] or [x, y, z]", NULL, 3U << 2},
    [WKS_FACTORS] = {"a number, [x, y] or [x, y, z]", "[t, n], [t, x, y] or [t, x, y, z]", 7U << 1},
    [WKS_ANGLES] = {"a number for z, or [x, y, z]", "[t, z] or [t, x, y, z]", 5U << 1},
    [WKS_COLOR] = {"[r, g, b]", "[t, r, g, b]", 1U << 3},
    [WKS_TINT] = {"[r, g, b] or [r, g, b, a]", NULL, 3U << 3},
    [WKS_KEYS] = {"a list of [t, x, y] or [t, x, y, z]", "[t, x, y] or [t, x, y, z]", 3U << 2},
    [WKS_NAME] = {"an entity's name"},
    [WKS_ANCHOR] = {"a point or an entity's name", "[t, x, y] or [t, x, y, z]", 3U << 2},
    [WKS_TRACK_ID] = {"a name, or a number from 0"},
    [WKS_OBJECT] = {"an object"},
    [WKS_SWITCH] = {"true, false or an object"},
    [WKS_COMPONENT] = {"an object of fields"},
    [WKS_PRESETS] = {"an object of presets by name"},
    [WKS_DEFAULTS] = {"an object of up to 32 values by name"},
    [WKS_ARGUMENTS] = {"an object of values by name"},
    [WKS_PREFABS] = {"an object of prefabs by name"},
};

/// What a group of numbers must be like, and how its missing ones are filled in.
typedef struct tuple_rule {
    const wks_property *property;
    unsigned counts;
    const char *form;
    bool takes_bools;
} tuple_rule;

static bool read_object(const wks_reader *reader, const wks_path *at, const wks_property *table,
                        json_t *json, char *out);

const char *wks_type_form(wks_type type) {
    return types[type].form;
}

static bool check_range(const wks_reader *reader, const wks_path *at, const wks_property *property,
                        double value) {
    bool whole = property->type == WKS_INTEGER || property->type == WKS_SIZE;
    bool color = property->type == WKS_COLOR || property->type == WKS_TINT;
    if (value < property->min || value > property->max)
        return WKS_INVALID(
            reader->report, at, "%.10g is out of range; the limits are %.10g and %.10g%s", value,
            property->min, property->max, color && value > 1 ? ", so divide a byte by 255" : "");
    if (whole && value != floor(value))
        return WKS_INVALID(reader->report, at, "expected a whole number, not %.10g", value);
    return true;
}

// Reads the numbers of an array from `first` on, or a bare number.
static bool read_tuple(const wks_reader *reader, const wks_path *at, const tuple_rule *rule,
                       json_t *json, size_t first, wks_vec *out) {
    wks_type type = rule->property->type;
    double v[4] = {0, 0, type == WKS_FACTORS ? rule->property->initial.z : 0, type == WKS_TINT};
    size_t count = json_is_array(json) ? json_array_size(json) - first : 1;
    if (count > 4 || !(rule->counts >> count & 1))
        return WKS_MISMATCH(reader->report, at, rule->form, json);
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_is_array(json) ? json_array_get(json, first + i) : json;
        if (rule->takes_bools ? !json_is_boolean(item) : !json_is_number(item))
            return WKS_MISMATCH(reader->report, at, rule->form, json);
        v[i] = json_is_true(item) ? 1 : json_number_value(item);
        if (!check_range(reader, at, rule->property, v[i]))
            return false;
    }
    *out = (wks_vec){v[0], v[1], v[2], v[3]};
    if (count == 1 && type == WKS_FACTORS)
        *out = (wks_vec){v[0], v[0], v[0], 0};
    if (count == 1 && type == WKS_ANGLES)
        *out = (wks_vec){0, 0, v[0], 0};
    return true;
}

static bool allocate_list(const wks_reader *reader, size_t count, size_t item_size,
                          wks_list *list) {
    list->items = wks_arena_allocate(reader->arena, count, item_size);
    list->count = list->items ? (int32_t)count : 0;
    return list->items || WKS_NO_MEMORY(reader->report);
}

static bool allocate_array(const wks_reader *reader, const wks_path *at, json_t *json, size_t most,
                           size_t item_size, wks_list *list) {
    if (!json_is_array(json))
        return WKS_MISMATCH(reader->report, at, "a list", json);
    size_t count = json_array_size(json);
    if (count > most)
        return WKS_FAIL(reader->report, WAKE_ERROR_LIMIT, at,
                        "%lu items are over the limit of %lu; use fewer", (unsigned long)count,
                        (unsigned long)most);
    return allocate_list(reader, count, item_size, list);
}

static bool read_keys(const wks_reader *reader, const wks_path *at, const tuple_rule *rule,
                      json_t *json, wks_track *track) {
    wks_list list;
    if (!allocate_array(reader, at, json, WKS_MAX_KEYS, sizeof(wake_track_key), &list))
        return false;
    if (list.count == 0)
        return WKS_INVALID(reader->report, at, "there are no keys; give at least one %s",
                           rule->form);
    wake_track_key *keys = list.items;
    for (int32_t i = 0; i < list.count; i++) {
        const wks_path *here = WKS_ITEM(at, i);
        json_t *row = json_array_get(json, (size_t)i), *time = json_array_get(row, 0);
        if (!json_is_number(time))
            return WKS_MISMATCH(reader->report, here, rule->form, row);
        keys[i].time = json_number_value(time);
        if (fabs(keys[i].time) > 1e9)
            return WKS_INVALID(
                reader->report, here,
                "the time is over the limit of 1e9 seconds; count from the start of the scene");
        if (i > 0 && keys[i].time < keys[i - 1].time)
            return WKS_INVALID(reader->report, here,
                               "time %.10g follows %.10g; put the keys in order of time",
                               keys[i].time, keys[i - 1].time);
        wks_vec value;
        if (!read_tuple(reader, here, rule, row, 1, &value))
            return false;
        keys[i] = wks_key_of(keys[i].time, value);
    }
    track->given = true;
    track->count = list.count;
    track->keys = keys;
    return true;
}

static bool read_choice(const wks_reader *reader, const wks_path *at, const char *const *words,
                        json_t *json, int32_t *out) {
    if (!json_is_string(json))
        return WKS_MISMATCH(reader->report, at, "a word in quotes", json);
    *out = wks_find_word(words, json_string_value(json));
    if (*out >= 0)
        return true;
    wks_names known = {0};
    wks_names_add_all(&known, words);
    return WKS_UNKNOWN(reader->report, at, "word", json_string_value(json), &known);
}

static bool read_constant(const wks_reader *reader, const wks_path *at, const tuple_rule *rule,
                          json_t *json, wks_track *track) {
    wks_vec value;
    if (!read_tuple(reader, at, rule, json, 0, &value))
        return false;
    track->given = true;
    track->constant = wks_key_of(0, value);
    return true;
}

// Reads {"keys": [...], "ease": "..."}. Any other names in `known` are left to the caller.
static bool read_keyed(const wks_reader *reader, const wks_path *at, const tuple_rule *rule,
                       json_t *json, const wks_names *known, wks_track *track) {
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        int32_t index = wks_find_name(known->items, key);
        bool ok = index == 0 ? read_keys(reader, WKS_KEY(at, key), rule, value, track)
                  : index == 1
                      ? read_choice(reader, WKS_KEY(at, key), wks_ease_words, value, &track->ease)
                      : index > 1 || WKS_UNKNOWN(reader->report, at, "field", key, known);
        if (!ok)
            return false;
    }
    return track->count > 0 || json_object_get(json, "parameter") ||
           WKS_MISMATCH(reader->report, at, "a value, or {\"keys\": [...]}", json);
}

static bool read_track(const wks_reader *reader, const wks_path *at, const wks_property *property,
                       json_t *json, wks_track *track) {
    static const wks_names known = {{"keys", "ease"}, 2};
    const type_info *info = &types[property->type];
    tuple_rule constant = {property, info->counts, info->form, false};
    tuple_rule key = {property, info->counts, info->key_form, false};
    if (property->type == WKS_KEYS)
        return read_keys(reader, at, &key, json, track);
    if (json_object_get(json, "parameter"))
        return WKS_INVALID(reader->report, at,
                           "only the fields of an effect or a collider can follow a parameter; "
                           "give this a value or keys");
    return json_is_object(json) ? read_keyed(reader, at, &key, json, &known, track)
                                : read_constant(reader, at, &constant, json, track);
}

// Ranges are left to the core, which is given each value when the scene is checked.
static const wks_property any_number = {.type = WKS_NUMBER, .min = -1e18, .max = 1e18};

static bool read_numbers(const wks_reader *reader, const wks_path *at, json_t *json,
                         wks_binding *binding) {
    binding->width = json_is_array(json) ? (int32_t)json_array_size(json) : 1;
    tuple_rule rule = {&any_number, 15U << 1, "a number, true, false or up to four numbers",
                       json_is_boolean(json)};
    return read_constant(reader, at, &rule, json, &binding->track);
}

// Reads keys, a parameter, or a parameter times a value or keys.
static bool read_binding(const wks_reader *reader, const wks_path *at, json_t *json,
                         wks_binding *binding) {
    static const wks_names known = {{"keys", "ease", "parameter", "times"}, 4};
    json_t *first = json_array_get(json_object_get(json, "keys"), 0);
    json_t *parameter = json_object_get(json, "parameter"), *times = json_object_get(json, "times");
    size_t first_size = json_array_size(first);
    binding->width = first_size >= 2 && first_size <= 5 ? (int32_t)first_size - 1 : 1;
    binding->parameter = json_string_value(parameter);
    if (parameter && !binding->parameter)
        return WKS_MISMATCH(reader->report, WKS_KEY(at, "parameter"), "a parameter's name",
                            parameter);
    if (times && (first || !parameter))
        return WKS_INVALID(reader->report, WKS_KEY(at, "times"),
                           "it multiplies a \"parameter\", in place of \"keys\"");
    bool is_bool = binding->field.size ? binding->field.type == WAKE_FIELD_BOOL
                                       : json_is_boolean(json_array_get(first, 1));
    tuple_rule rule = {&any_number, 1U << binding->width,
                       is_bool ? "[t, true] or [t, false]"
                               : "[t, numbers...], the same length in every key",
                       is_bool};
    if (!read_keyed(reader, at, &rule, json, &known, &binding->track))
        return false;
    if (is_bool)
        binding->track.ease = WAKE_EASE_HOLD;
    return !times || read_numbers(reader, WKS_KEY(at, "times"), times, binding);
}

static bool read_bound_fields(const wks_reader *reader, const wks_path *at, size_t count,
                              wks_component *component) {
    if (!allocate_list(reader, count, sizeof(wks_binding), &component->bindings))
        return false;
    wks_binding *all = component->bindings.items;
    size_t shorthands = 0, specifics = count;
    const char *key;
    json_t *value;
    json_object_foreach(component->json, key, value) {
        wake_field field;
        if (!json_is_object(value) ||
            wks_find_property(wks_component_properties(component->kind), key) ||
            !wks_find_field(component->kind, key, &field))
            continue;
        if (!wks_field_is_keyable(&field))
            return WKS_INVALID(reader->report, WKS_KEY(at, key),
                               "it cannot change over time; give it one value");
        wks_binding *binding = &all[field.shorthand ? shorthands++ : --specifics];
        binding->field = field;
        if (!read_binding(reader, WKS_KEY(at, key), value, binding))
            return false;
    }
    return true;
}

static bool read_arguments(const wks_reader *reader, const wks_path *at, json_t *json,
                           wks_list *list) {
    if (!allocate_list(reader, json_object_size(json), sizeof(wks_binding), list))
        return false;
    wks_binding *next = list->items;
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        next->field.name = key;
        if (!(json_is_object(value) ? read_binding : read_numbers)(reader, WKS_KEY(at, key), value,
                                                                   next++))
            return false;
    }
    return true;
}

static bool read_defaults(const wks_reader *reader, const wks_path *at, json_t *json,
                          wks_list *list) {
    if (json_object_size(json) > WAKE_MAX_PARAMETERS)
        return WKS_FAIL(reader->report, WAKE_ERROR_LIMIT, at,
                        "a prefab has at most %d parameters; use fewer", WAKE_MAX_PARAMETERS);
    if (!allocate_list(reader, json_object_size(json), sizeof(wake_parameter), list))
        return false;
    wake_parameter *next = list->items;
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        wks_binding read = {0};
        if (strcmp(key, "emitting") == 0)
            return WKS_INVALID(reader->report, WKS_KEY(at, key),
                               "every instance already has a parameter of this name; pick another");
        if (!read_numbers(reader, WKS_KEY(at, key), value, &read))
            return false;
        *next = (wake_parameter){sizeof *next, read.width, key};
        memcpy(next++->value, read.track.constant.value, sizeof next->value);
    }
    return true;
}

static bool read_prefabs(const wks_reader *reader, const wks_path *at, json_t *json,
                         wks_list *list) {
    if (!allocate_list(reader, json_object_size(json), sizeof(wks_group), list))
        return false;
    wks_group *next = list->items;
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        next->name = key;
        if (!json_is_object(value))
            return WKS_MISMATCH(reader->report, WKS_KEY(at, key), "an object with \"entities\"",
                                value);
        if (!read_object(reader, WKS_KEY(at, key), wks_prefab_properties, value, (char *)next++))
            return false;
    }
    return true;
}

static void set_initial(const wks_property *table, char *out) {
    for (const wks_property *property = table; property->name; property++) {
        void *to = out + property->offset;
        if (property->many)
            continue;
        if (property->keyable)
            ((wks_track *)to)->constant = wks_key_of(0, property->initial);
        else if (property->members)
            set_initial(property->members, to);
        else if (property->type == WKS_NUMBER)
            *(double *)to = property->initial.x;
        else if (property->type == WKS_INTEGER || property->type == WKS_CHOICE)
            *(int32_t *)to = (int32_t)property->initial.x;
        else if (property->type >= WKS_SIZE && property->type <= WKS_TINT)
            *(wks_vec *)to = property->initial;
        else if (property->type == WKS_NAME || property->type == WKS_TRACK_ID)
            ((wks_link *)to)->index = -1;
        else if (property->type == WKS_ANCHOR)
            *(wks_anchor *)to = (wks_anchor){.entity.index = -1,
                                             .point.constant = wks_key_of(0, property->initial)};
    }
}

static bool read_property(const wks_reader *reader, const wks_path *at,
                          const wks_property *property, json_t *json, char *owner);

static bool refuse_field(const wks_reader *reader, const wks_path *at, wake_kind kind,
                         const char *name) {
    wks_names known = {0};
    wks_names_add_properties(&known, wks_component_properties(kind));
    wks_names_add_fields(&known, kind);
    return WKS_UNKNOWN(reader->report, WKS_KEY(at, name), "field", name, &known);
}

static bool read_component(const wks_reader *reader, const wks_path *at, wake_kind kind,
                           json_t *json, wks_component **out) {
    const wks_property *table = wks_component_properties(kind);
    wks_component *component = *out = wks_arena_allocate(reader->arena, 1, sizeof *component);
    if (!component)
        return WKS_NO_MEMORY(reader->report);
    *component = (wks_component){kind, json, .from.entity.index = -1, .to.entity.index = -1};
    size_t bound_count = 0;
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        const wks_property *property = wks_find_property(table, key);
        if (property &&
            !read_property(reader, WKS_KEY(at, key), property, value, (char *)component))
            return false;
        if (!property && wake_field_find(kind, key) < 0)
            return refuse_field(reader, at, kind, key);
        bound_count += !property && json_is_object(value);
    }
    return bound_count == 0 || read_bound_fields(reader, at, bound_count, component);
}

// 1 for true, 0 for false, and otherwise -1. They may be strings, as from --set toneMap=False.
static int32_t read_bool(const json_t *json) {
    static const char *const words[] = {"false", "true", NULL};
    if (json_is_string(json))
        return wks_find_word(words, json_string_value(json));
    return json_is_boolean(json) ? json_is_true(json) : -1;
}

// It is always true for tuples, which read_tuple checks.
static bool has_right_json_type(wks_type type, const json_t *json) {
    switch (type) {
    case WKS_NUMBER:
    case WKS_INTEGER: return json_is_number(json);
    case WKS_BOOL: return read_bool(json) >= 0;
    case WKS_TEXT:
    case WKS_NAME: return json_is_string(json);
    case WKS_TRACK_ID:
        return json_is_string(json) || (json_is_integer(json) && json_integer_value(json) >= 0 &&
                                        json_integer_value(json) <= INT32_MAX);
    case WKS_SWITCH: return json_is_object(json) || read_bool(json) >= 0;
    case WKS_OBJECT:
    case WKS_COMPONENT:
    case WKS_PRESETS:
    case WKS_DEFAULTS:
    case WKS_ARGUMENTS:
    case WKS_PREFABS: return json_is_object(json);
    default: return true;
    }
}

static bool read_value(const wks_reader *reader, const wks_path *at, const wks_property *property,
                       json_t *json, void *out) {
    const type_info *info = &types[property->type];
    if (property->keyable || property->type == WKS_KEYS)
        return read_track(reader, at, property, json, out);
    if (!has_right_json_type(property->type, json))
        return WKS_MISMATCH(reader->report, at, info->form, json);
    switch (property->type) {
    case WKS_NUMBER:
        *(double *)out = json_number_value(json);
        return check_range(reader, at, property, json_number_value(json));
    case WKS_INTEGER:
        if (!check_range(reader, at, property, json_number_value(json)))
            return false;
        *(int32_t *)out = (int32_t)json_number_value(json);
        return true;
    case WKS_BOOL: *(bool *)out = read_bool(json) == 1; return true;
    case WKS_TEXT: *(const char **)out = json_string_value(json); return true;
    case WKS_CHOICE: return read_choice(reader, at, property->words, json, out);
    case WKS_NAME:
    case WKS_TRACK_ID:
        *(wks_link *)out =
            (wks_link){json_string_value(json),
                       json_is_integer(json) ? (int32_t)json_integer_value(json) : -1};
        return true;
    case WKS_ANCHOR:
        ((wks_anchor *)out)->entity.name = json_string_value(json);
        return json_is_string(json) ||
               read_track(reader, at, property, json, &((wks_anchor *)out)->point);
    case WKS_OBJECT:
    case WKS_SWITCH: return read_object(reader, at, property->members, json, out);
    case WKS_COMPONENT: return read_component(reader, at, wks_find_kind(property->name), json, out);
    case WKS_PRESETS: *(json_t **)out = json; return true;
    case WKS_DEFAULTS: return read_defaults(reader, at, json, out);
    case WKS_ARGUMENTS: return read_arguments(reader, at, json, out);
    case WKS_PREFABS: return read_prefabs(reader, at, json, out);
    default:
        return read_tuple(reader, at, &(tuple_rule){property, info->counts, info->form, false},
                          json, 0, out);
    }
}

static bool read_property(const wks_reader *reader, const wks_path *at,
                          const wks_property *property, json_t *json, char *owner) {
    void *out = owner + property->offset;
    if (!property->many)
        return read_value(reader, at, property, json, out);
    wks_list *list = out;
    if (!allocate_array(reader, at, json, property->most, property->item_size, list))
        return false;
    for (size_t i = 0; i < (size_t)list->count; i++) {
        char *item = (char *)list->items + i * property->item_size;
        if (property->members)
            set_initial(property->members, item);
        if (!read_value(reader, WKS_ITEM(at, i), property, json_array_get(json, i), item))
            return false;
    }
    return true;
}

// If an effect's field is put directly on an entity, the message says where it belongs.
static bool refuse_property(const wks_reader *reader, const wks_path *at, const wks_property *table,
                            const char *name) {
    for (wake_kind kind = WAKE_TRAIL; table == wks_entity_properties && (int)kind < WKS_KINDS;
         kind = wks_next_effect(kind))
        if (wks_component_has(kind, name))
            return WKS_FAIL(reader->report, WAKE_ERROR_NAME, at,
                            "it is a field of an effect; move it inside one, such as \"%s\"",
                            wake_kind_name(kind));
    wks_names known = {0};
    wks_names_add_properties(&known, table);
    return WKS_UNKNOWN(reader->report, at, "field", name, &known);
}

static bool read_object(const wks_reader *reader, const wks_path *at, const wks_property *table,
                        json_t *json, char *out) {
    memcpy(out, &(wks_presence){true, read_bool(json) != 0}, sizeof(wks_presence));
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        const wks_property *property = wks_find_property(table, key);
        if (!property)
            return refuse_property(reader, WKS_KEY(at, key), table, key);
        if (!read_property(reader, WKS_KEY(at, key), property, value, out))
            return false;
    }
    return true;
}

bool wks_read_document(const wks_reader *reader, json_t *json, wks_document *document) {
    // The version is checked first, so that a newer file is not refused for its unknown fields.
    json_t *format = json_object_get(json, "wakefx");
    if (!format)
        return WKS_FAIL(
            reader->report, WAKE_ERROR_FILE, NULL,
            "it is not a wakefx scene, which is a JSON object with \"wakefx\": %d in it",
            WAKE_SCENE_FORMAT);
    if (json_number_value(format) > WAKE_SCENE_FORMAT)
        return WKS_FAIL(
            reader->report, WAKE_ERROR_FILE, WKS_KEY(NULL, "wakefx"),
            "format version %.10g is newer than the %d that wakefx %s reads; upgrade wakefx",
            json_number_value(format), WAKE_SCENE_FORMAT, wake_version());
    *document = (wks_document){0};
    set_initial(wks_document_properties, (char *)document);
    return read_object(reader, NULL, wks_document_properties, json, (char *)document);
}
