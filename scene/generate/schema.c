// The JSON Schema (draft 7) of scene files.
#include "generate.h"

#include "scene/base/json.h"
#include "scene/base/memory.h"

#include <stdlib.h>
#include <string.h>

// Limits are kept as floats, and 0.01f as a double is a little over 0.01.
json_t *plain_number(double value) {
    if (value == floor(value) && fabs(value) < 1e16)
        return json_integer((json_int_t)value);
    char text[32];
    (void)snprintf(text, sizeof text, "%.6g", value);
    return json_real(strtod(text, NULL));
}

json_t *initial_value(const wks_property *property) {
    wks_vec v = property->initial;
    bool unset = property->min > 0 && v.x == 0;
    if (property->many || unset)
        return NULL;
    switch (property->type) {
    case WKS_NUMBER:
    case WKS_INTEGER:
    case WKS_FACTORS:
    case WKS_ANGLES: return plain_number(v.x);
    case WKS_BOOL: return json_false();
    case WKS_CHOICE: return json_string(property->words[(int)v.x]);
    case WKS_SIZE: return json_pack("[oo]", plain_number(v.x), plain_number(v.y));
    case WKS_VECTOR:
    case WKS_COLOR:
        return json_pack("[ooo]", plain_number(v.x), plain_number(v.y), plain_number(v.z));
    default: return NULL;
    }
}

static json_t *typed(const char *type) {
    return json_pack("{ss}", "type", type);
}

static json_t *ranged(const char *type, double min, double max) {
    json_t *schema = typed(type);
    if (isfinite(min))
        json_object_set_new(schema, "minimum", plain_number(min));
    if (isfinite(max))
        json_object_set_new(schema, "maximum", plain_number(max));
    return schema;
}

static json_t *array_of(json_t *item, int least, int most) {
    return json_pack("{ss so si si}", "type", "array", "items", item, "minItems", least, "maxItems",
                     most);
}

static json_t *either(json_t *a, json_t *b) {
    json_t *choices = json_object_get(a, "anyOf");
    if (!choices)
        return json_pack("{s[oo]}", "anyOf", a, b);
    json_array_append_new(choices, b);
    return a;
}

static json_t *closed_object(json_t *properties) {
    return json_pack("{ss so sb}", "type", "object", "properties", properties,
                     "additionalProperties", 0);
}

static json_t *reference_to(const char *definition) {
    return json_pack("{ss+}", "$ref", "#/definitions/", definition);
}

static json_t *reference_to_field(const char *definition, const char *name) {
    return json_pack("{ss+++}", "$ref", "#/definitions/", definition, "/properties/", name);
}

static json_t *one_of_words(const char *const *words) {
    json_t *all = json_array();
    for (; words && *words; words++) {
        bool yes = strcmp(*words, "true") == 0, no = strcmp(*words, "false") == 0;
        json_array_append_new(all, yes || no ? json_boolean(yes) : json_string(*words));
    }
    return json_pack("{so}", "enum", all);
}

static json_t *key_list(void) {
    json_t *key =
        json_pack("{ss s[o] s{s[ss]} si si}", "type", "array", "items", typed("number"),
                  "additionalItems", "type", "number", "boolean", "minItems", 2, "maxItems", 5);
    return array_of(key, 1, WKS_MAX_KEYS);
}

static json_t *numbers_of_field(const wake_field *field) {
    json_t *number =
        ranged(field->type == WAKE_FIELD_INTEGER ? "integer" : "number", field->min, field->max);
    if (field->type == WAKE_FIELD_KEYS) {
        bool colored = field->key_size > 2;
        json_t *item = colored ? either(number, array_of(json_incref(number), 3, 4)) : number;
        return array_of(array_of(item, 2, field->key_size), 0, field->max_count / field->key_size);
    }
    if (field->max_count == 1)
        return number;
    json_t *list = array_of(number, field->min_count, field->max_count);
    return field->min_count <= 1 ? either(list, json_incref(number)) : list;
}

static json_t *schema_of_field(const wake_field *field) {
    bool has_words = field->words && field->words[0];
    json_t *schema;
    if (field->type == WAKE_FIELD_BOOL)
        schema = typed("boolean");
    else if (field->type == WAKE_FIELD_CHOICE)
        schema = one_of_words(field->words);
    else if (field->type == WAKE_FIELD_TEXTURE)
        schema = either(one_of_words(field->words),
                        json_pack("{ss ss}", "type", "string", "pattern", "[./\\\\]"));
    else
        schema = has_words ? either(numbers_of_field(field), one_of_words(field->words))
                           : numbers_of_field(field);
    if (field->optional || field->min_count == 0)
        schema = either(schema, reference_to("empty"));
    if (wks_field_is_keyable(field))
        schema = either(either(schema, reference_to("keyed")), reference_to("bound"));
    json_object_set_new(schema, "description",
                        *field->unit ? json_sprintf("%s (%s)", field->help, field->unit)
                                     : json_string(field->help));
    return schema;
}

static json_t *properties_of(const wks_property *table);

static json_t *by_name(json_t *member) {
    return json_pack("{ss so}", "type", "object", "additionalProperties", member);
}

static json_t *parameter_value(void) {
    return either(either(typed("number"), typed("boolean")), array_of(typed("number"), 1, 4));
}

static json_t *schema_of_type(const wks_property *property) {
    json_t *number =
        ranged(property->type == WKS_INTEGER || property->type == WKS_SIZE ? "integer" : "number",
               property->min, property->max);
    switch (property->type) {
    case WKS_NUMBER:
    case WKS_INTEGER: return number;
    case WKS_SIZE: return array_of(number, 2, 2);
    case WKS_VECTOR: return array_of(number, 2, 3);
    case WKS_FACTORS: return either(json_incref(number), array_of(number, 1, 3));
    case WKS_ANGLES: return either(json_incref(number), array_of(number, 3, 3));
    case WKS_COLOR: return array_of(number, 3, 3);
    case WKS_TINT: return array_of(number, 3, 4);
    case WKS_KEYS: return array_of(array_of(number, 3, 4), 1, WKS_MAX_KEYS);
    case WKS_ANCHOR:
        return either(either(array_of(number, 2, 3), typed("string")), reference_to("keyed"));
    default: json_decref(number);
    }
    switch (property->type) {
    case WKS_BOOL: return typed("boolean");
    case WKS_CHOICE: return one_of_words(property->words);
    case WKS_TRACK_ID: return either(typed("string"), ranged("integer", 0, INT32_MAX));
    case WKS_OBJECT:
        return property->members == wks_entity_properties
                   ? reference_to("entity")
                   : closed_object(properties_of(property->members));
    case WKS_SWITCH:
        return either(typed("boolean"), closed_object(properties_of(property->members)));
    case WKS_COMPONENT: return json_pack("{s[o]}", "allOf", reference_to(property->name));
    case WKS_PRESETS: return by_name(reference_to("preset"));
    case WKS_DEFAULTS: return by_name(parameter_value());
    case WKS_ARGUMENTS:
        return by_name(
            either(either(parameter_value(), reference_to("keyed")), reference_to("bound")));
    case WKS_PREFABS: return by_name(closed_object(properties_of(wks_prefab_properties)));
    default: return typed("string");
    }
}

static json_t *builtin_preset_names(void) {
    json_t *names = json_array();
    wake_preset preset = {sizeof preset};
    for (int32_t i = 0; wake_preset_at(i, &preset) == WAKE_OK; i++)
        json_array_append_new(names, json_string(preset.name));
    return either(json_pack("{so}", "enum", names), typed("string"));
}

static json_t *properties_of(const wks_property *table) {
    json_t *properties = json_object();
    for (const wks_property *property = table; property->name; property++) {
        bool names_preset = strcmp(property->name, "preset") == 0;
        json_t *schema = names_preset ? json_pack("{s[o]}", "allOf", reference_to("presetName"))
                                      : schema_of_type(property);
        if (property->keyable)
            schema = either(schema, reference_to("keyed"));
        if (property->many)
            schema = array_of(schema, 0, (int)property->most);
        json_object_set_new(schema, "description", json_string(property->help));
        json_t *initial = initial_value(property);
        if (initial)
            json_object_set_new(schema, "default", initial);
        json_object_set_new(properties, property->name, schema);
    }
    return properties;
}

static json_t *schema_of_kind(wake_kind kind) {
    json_t *properties =
        kind == WAKE_STYLE ? json_object() : properties_of(wks_component_properties(kind));
    wake_field field = {sizeof field};
    for (int32_t i = 0; wake_field_at(kind, i, &field) == WAKE_OK; i++)
        if (!json_object_get(properties, field.name))
            json_object_set_new(properties, field.name,
                                field.of_style && kind != WAKE_STYLE
                                    ? reference_to_field("style", field.name)
                                    : schema_of_field(&field));
    json_t *schema = closed_object(properties);
    if (kind == WAKE_LINE)
        json_object_set_new(schema, "required", json_pack("[s]", "points"));
    return schema;
}

static json_t *schema_of_preset(void) {
    json_t *kinds = json_array();
    json_t *properties = json_pack("{so s{so} so}", "description", typed("string"), "kind", "enum",
                                   kinds, "preset", reference_to("presetName"));
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind = wks_next_effect(kind)) {
        json_array_append_new(kinds, json_string(wake_kind_name(kind)));
        wake_field field = {sizeof field};
        for (int32_t i = 0; wake_field_at(kind, i, &field) == WAKE_OK; i++)
            if (!json_object_get(properties, field.name))
                json_object_set_new(
                    properties, field.name,
                    reference_to_field(field.of_style ? "style" : wake_kind_name(kind),
                                       field.name));
    }
    return closed_object(properties);
}

bool write_schema(FILE *out) {
    json_t *keyed = closed_object(
        json_pack("{so so}", "keys", key_list(), "ease", one_of_words(wks_ease_words)));
    json_object_set_new(keyed, "required", json_pack("[s]", "keys"));
    json_t *bound = closed_object(json_pack("{so so so so}", "parameter", typed("string"), "times",
                                            parameter_value(), "keys", key_list(), "ease",
                                            one_of_words(wks_ease_words)));
    json_object_set_new(bound, "required", json_pack("[s]", "parameter"));
    json_t *definitions =
        json_pack("{so so so s{s[n[]s]} so so}", "keyed", keyed, "bound", bound, "entity",
                  closed_object(properties_of(wks_entity_properties)), "empty", "enum", "",
                  "presetName", builtin_preset_names(), "preset", schema_of_preset());
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++)
        json_object_set_new(definitions, wake_kind_name(kind), schema_of_kind(kind));
    json_t *schema = json_pack(
        "{ss ss ss s[s] sb so so}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
        "wakefx scene", "type", "object", "required", "wakefx", "additionalProperties", 0,
        "properties", properties_of(wks_document_properties), "definitions", definitions);
    wks_text text = {0};
    bool ok = schema && wks_print_document(&text, schema) &&
              fwrite(text.bytes, 1, text.length, out) == text.length;
    wks_release(text.bytes);
    json_decref(schema);
    return ok;
}
