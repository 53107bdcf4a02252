// The field reference, in Markdown.
#include "generate.h"

#include "scene/document/read.h"

#include <stdarg.h>
#include <string.h>

typedef struct page {
    FILE *out;
    wake_world *worlds[2]; ///< by space
} page;

typedef struct cell {
    char text[512];
} cell;

static void print(const page *p, const char *format, ...) WKS_PRINTF(2, 3);
static void add(cell *c, const char *format, ...) WKS_PRINTF(2, 3);

// The caller checks the file for errors once, at the end.
static void print(const page *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(p->out, format, arguments);
    va_end(arguments);
}

static void add(cell *c, const char *format, ...) {
    size_t used = strlen(c->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(c->text + used, sizeof c->text - used, format, arguments);
    va_end(arguments);
}

static void add_number(cell *c, double value) {
    double size = fabs(value), power = size > 0 ? round(log10(size)) : 0;
    if (fabs(power) >= 6 && fabs(size / pow(10, power) - 1) < 1e-6)
        add(c, "%s1e%d", value < 0 ? "-" : "", (int)power);
    else
        add(c, value == floor(value) ? "%.0f" : "%.4g", value);
}

static void add_range(cell *c, double min, double max) {
    add(c, ", ");
    add_number(c, min);
    add(c, " to ");
    add_number(c, max);
}

static void add_words(cell *c, const char *const *words) {
    for (; words && *words; words++)
        add(c, "%s`%s`", c->text[0] ? ", " : "", *words);
}

static cell form_of_field(const wake_field *field) {
    cell c = {""};
    switch (field->type) {
    case WAKE_FIELD_NUMBER: add(&c, "number"); break;
    case WAKE_FIELD_INTEGER: add(&c, "whole number"); break;
    case WAKE_FIELD_VECTOR: add(&c, "vector"); break;
    case WAKE_FIELD_COLOR: add(&c, field->max_count == 4 ? "RGB or RGBA" : "RGB"); break;
    case WAKE_FIELD_KEYS: add(&c, "up to %d keys", field->max_count / field->key_size); break;
    case WAKE_FIELD_LIST:
        add(&c, "%s%d numbers", field->min_count < field->max_count ? "up to " : "",
            field->max_count);
        break;
    case WAKE_FIELD_TEXTURE: add(&c, "a PNG's path"); break;
    default: break;
    }
    if (c.text[0] && field->type != WAKE_FIELD_TEXTURE && field->min > -WAKE_MAX_COORDINATE)
        add_range(&c, field->min, field->max);
    if (*field->unit)
        add(&c, " (%s)", field->unit);
    add_words(&c, field->words);
    return c;
}

static cell default_in(wake_world *world, wake_kind kind, const char *name) {
    cell c = {""};
    wake_value value = {sizeof value};
    wake_id id = wake_create(world, kind);
    wake_get(world, id, name, &value);
    wake_destroy(world, id);
    if (value.word || value.count == 0) {
        add(&c, value.word ? "`%s`" : "%s", value.word ? value.word : "none");
        return c;
    }
    for (int32_t i = 0; i < value.count; i++) {
        add(&c, "%s", i > 0 ? ", " : value.count > 1 ? "[" : "");
        add_number(&c, value.numbers[i]);
    }
    add(&c, "%s", value.count > 1 ? "]" : "");
    return c;
}

static cell default_of(const page *p, wake_kind kind, const wake_field *field) {
    if (field->shorthand)
        return (cell){""};
    cell in_2d = default_in(p->worlds[WAKE_2D], kind, field->name);
    cell in_3d = default_in(p->worlds[WAKE_3D], kind, field->name);
    if (strcmp(in_2d.text, in_3d.text) != 0)
        add(&in_2d, " / %s", in_3d.text);
    return in_2d;
}

static void print_table_head(const page *p) {
    print(p, "| Field | Takes | Default | Meaning |\n|---|---|---|---|\n");
}

static void print_field(const page *p, wake_kind kind, const wake_field *field) {
    print(p, "| `%s` | %s | %s | %s |\n", field->name, form_of_field(field).text,
          default_of(p, kind, field).text, field->help);
}

static void print_properties(const page *p, const wks_property *table, const char *prefix) {
    for (const wks_property *property = table; property->name; property++) {
        cell form = {""}, initial = {""}, inner = {""};
        if (property->words)
            add_words(&form, property->words);
        else
            add(&form, "%s%s", property->many ? "a list, each " : "",
                wks_type_form(property->type));
        if (property->min < property->max && property->min > -WAKE_MAX_COORDINATE)
            add_range(&form, property->min, property->max);
        add(&form, "%s", property->keyable || property->type == WKS_ANCHOR ? "; keys" : "");
        json_t *value = initial_value(property);
        if (value)
            json_dumpb(value, initial.text, sizeof initial.text - 1,
                       JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
        json_decref(value);
        print(p, "| `%s%s` | %s | %s | %s |\n", prefix, property->name, form.text, initial.text,
              property->help);
        add(&inner, "%s%s%s.", prefix, property->name, property->many ? "[]" : "");
        if (property->members && property->members != wks_entity_properties)
            print_properties(p, property->members, inner.text);
    }
}

static void print_kind(const page *p, wake_kind kind) {
    const wks_property *extras = wks_component_properties(kind);
    const char *name = wake_kind_name(kind);
    print(p, "\n## `%s`\n\n%s\n\n", name, wks_find_property(wks_entity_properties, name)->help);
    print_table_head(p);
    print_properties(p, extras, "");
    cell differences = {""};
    wake_field field = {sizeof field};
    for (int32_t i = 0; wake_field_at(kind, i, &field) == WAKE_OK; i++) {
        if (!field.of_style && !wks_find_property(extras, field.name))
            print_field(p, kind, &field);
        cell own = default_of(p, kind, &field);
        if (field.of_style && strcmp(own.text, default_of(p, WAKE_TRAIL, &field).text) != 0)
            add(&differences, "%s`%s` %s", differences.text[0] ? "; " : "", field.name, own.text);
    }
    if (differences.text[0])
        print(p, "\nStyle defaults that differ from a trail's: %s.\n", differences.text);
}

static void print_page(const page *p) {
    print(
        p,
        "# Field reference\n\n"
        "<!-- Generated: `cmake --build build --target reference` writes this page. -->\n\n"
        "These are the names used by [scene files](scenes.md), `--set`, Lua and `wake_set`. The C\n"
        "structs have the same fields in snake case. Where two defaults are given, the first is "
        "for\n"
        "2D (pixels) and the second for 3D (metres). `preset`, `local`, a line's lists, and "
        "entity\n"
        "names in `from` and `to` belong to scene files, not to `wake_set`.\n\n"
        "## Style\n\nEvery effect has these. The defaults are a trail's.\n\n");
    print_table_head(p);
    wake_field field = {sizeof field};
    for (int32_t i = 0; wake_field_at(WAKE_STYLE, i, &field) == WAKE_OK; i++)
        print_field(p, WAKE_TRAIL, &field);
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++)
        if (kind != WAKE_STYLE)
            print_kind(p, kind);

    print(p, "\n## Built-in presets\n\n| Preset | Made for | Look |\n|---|---|---|\n");
    wake_preset preset = {sizeof preset};
    for (int32_t i = 0; wake_preset_at(i, &preset) == WAKE_OK; i++)
        print(p, "| `%s` | %s | %s |\n", preset.name, wake_kind_name(preset.kind), preset.help);
    print(p, "\n## The top level of a scene\n\n");
    print_table_head(p);
    print_properties(p, wks_document_properties, "");
    print(p, "\n## A prefab\n\n");
    print_table_head(p);
    print_properties(p, wks_prefab_properties, "");
    print(p, "\n## An entity\n\n");
    print_table_head(p);
    print_properties(p, wks_entity_properties, "");
}

bool write_reference(FILE *out) {
    page p = {out, {wake_world_create(WAKE_2D, NULL), wake_world_create(WAKE_3D, NULL)}};
    bool ok = p.worlds[WAKE_2D] && p.worlds[WAKE_3D];
    if (ok)
        print_page(&p);
    wake_world_destroy(p.worlds[WAKE_2D]);
    wake_world_destroy(p.worlds[WAKE_3D]);
    return ok;
}
