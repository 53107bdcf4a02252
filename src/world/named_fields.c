// Fields and presets by name.
#include "base/sized.h"
#include "fields/preset.h"
#include "prefab/instance.h"
#include "sim/thing.h"

#include <string.h>

#define MOST_NAMES 160
#define ANY_WITH_FIELDS (WK_ANY_EFFECT | WK_KIND(WAKE_STYLE) | WK_KIND(WAKE_COLLIDER))

// A field, with a copy of the def that holds it.
typedef struct opened_field {
    wk_ref ref;
    const wk_field *field;
    bool of_style;
    wk_any_def def;
} opened_field;

static wake_status refuse_field(wake_world *world, wake_kind kind, const char *name) {
    const char *names[MOST_NAMES];
    int32_t count = 0;
    wake_field field = {sizeof field};
    for (; count < MOST_NAMES && wake_field_at(kind, count, &field) == WAKE_OK; count++) {
        names[count] = field.name;
    }
    return wk_fail_unknown(&world->error, "field", name, names, count);
}

static void open_row(const wake_world *world, int32_t index, opened_field *opened) {
    const wake_kind kind = opened->ref.kind;
    opened->field = wk_field_at(kind, index);
    opened->of_style = kind == WAKE_STYLE || index >= wk_fields_of(kind).count;
    if (opened->of_style) {
        opened->def.style = *wk_style_def_of(world, opened->ref);
    } else {
        memcpy(&opened->def, wk_cold(world, opened->ref), wk_def_size(kind));
    }
}

static wake_status open_field(wake_world *world, wake_id id, const char *name,
                              opened_field *opened) {
    WK_TRY(wk_find(world, id, ANY_WITH_FIELDS, &opened->ref));
    if (!name) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "name is a null pointer");
    }
    const int32_t index = wake_field_find(opened->ref.kind, name);
    if (index < 0) {
        (void)refuse_field(world, opened->ref.kind, name);
        return WAKE_ERROR_NAME;
    }
    open_row(world, index, opened);
    return WAKE_OK;
}

static wake_status store_field(wake_world *world, opened_field *opened) {
    if (!opened->of_style) {
        return wk_def_put(world, opened->ref, &opened->def);
    }
    WK_TRY(wk_style_reserve(world, opened->ref));
    wk_style_put(world, opened->ref, &opened->def.style);
    return WAKE_OK;
}

static bool is_instance(const wake_world *world, wake_id id) {
    return world && wk_id_kind(id) == WAKE_INSTANCE && wk_holds(world, id);
}

static wake_status write_numbers(wake_world *world, opened_field *opened, const double *values,
                                 int32_t count) {
    if (count > 0 && !values) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "the values for %s are a null pointer",
                       opened->field->name);
    }
    WK_TRY(wk_field_write(&world->error, opened->field, &opened->def, values, count));
    return store_field(world, opened);
}

wake_status wake_set(wake_world *world, wake_id id, const char *name, const double *values,
                     int32_t count) {
    opened_field opened;
    if (is_instance(world, id)) {
        return wk_set_parameter_named(world, wk_id_index(id), name, values, count);
    }
    WK_TRY(open_field(world, id, name, &opened));
    return write_numbers(world, &opened, values, count);
}

wake_status wake_set_by_index(wake_world *world, wake_id id, int32_t field, const double *values,
                              int32_t count) {
    opened_field opened;
    if (is_instance(world, id)) {
        return wk_set_parameter(world, wk_id_index(id), field, values, count);
    }
    WK_TRY(wk_find(world, id, ANY_WITH_FIELDS, &opened.ref));
    if (field < 0 || field >= wake_field_count(opened.ref.kind)) {
        return WK_FAIL(&world->error, WAKE_ERROR_NAME,
                       "a %s has no field %d: take the index from wake_field_find",
                       wake_kind_name(opened.ref.kind), (int)field);
    }
    open_row(world, field, &opened);
    return write_numbers(world, &opened, values, count);
}

wake_status wake_set_number(wake_world *world, wake_id id, const char *name, double value) {
    return wake_set(world, id, name, &value, 1);
}

wake_status wake_set_word(wake_world *world, wake_id id, const char *name, const char *word) {
    opened_field opened;
    if (is_instance(world, id)) {
        const double truth = !word                         ? NAN
                             : wk_same_word(word, "true")  ? 1
                             : wk_same_word(word, "false") ? 0
                                                           : NAN;
        return wk_set_parameter_named(world, wk_id_index(id), name, &truth, 1);
    }
    WK_TRY(open_field(world, id, name, &opened));
    if (!word) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "the word for %s is a null pointer",
                       opened.field->name);
    }
    WK_TRY(wk_field_write_word(&world->error, opened.field, world->space, &opened.def, word));
    return store_field(world, &opened);
}

// A value with room for any field.
typedef struct whole_value {
    double numbers[WAKE_MAX_NUMBERS];
    int32_t count;
    const char *word;
} whole_value;

static wake_status read_field(wake_world *world, wake_id id, const char *name, whole_value *value) {
    opened_field opened;
    if (is_instance(world, id)) {
        return wk_get_parameter_named(world, wk_id_index(id), name, value->numbers, &value->count,
                                      &value->word);
    }
    WK_TRY(open_field(world, id, name, &opened));
    value->count = wk_field_read(opened.field, &opened.def, value->numbers);
    value->word = wk_field_word(opened.field, &opened.def);
    if (opened.field->type == WAKE_FIELD_COLOR && opened.of_style) {
        const wake_rgb head = opened.def.style.color_head;
        const float followed[3] = {head.r, head.g, head.b};
        for (int32_t c = 0; c < 3; c++) {
            value->numbers[c] = value->numbers[c] == WAKE_AUTO ? followed[c] : value->numbers[c];
        }
    }
    return WAKE_OK;
}

static wake_status give_numbers(wake_world *world, const char *name, const whole_value *value,
                                double *to, int32_t *count) {
    if (value->count > *count) {
        return WK_FAIL(&world->error, WAKE_ERROR_OVERFLOW,
                       "%s has %d numbers, and there is room for %d: give wake_get_numbers more",
                       name, (int)value->count, (int)*count);
    }
    memcpy(to, value->numbers, (size_t)value->count * sizeof *to);
    *count = value->count;
    return WAKE_OK;
}

wake_status wake_get(wake_world *world, wake_id id, const char *name, wake_value *value) {
    whole_value whole;
    WK_TRY(read_field(world, id, name, &whole));
    wake_value ours = {sizeof ours, WAKE_MAX_VALUES, {0}, whole.word};
    WK_TRY(give_numbers(world, name, &whole, ours.numbers, &ours.count));
    return wk_sized_write(&world->error, value, &ours, sizeof ours, "wake_value");
}

wake_status wake_get_numbers(wake_world *world, wake_id id, const char *name, double *numbers,
                             int32_t *count) {
    whole_value whole;
    WK_TRY(read_field(world, id, name, &whole));
    if (!numbers || !count) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "numbers or count is a null pointer");
    }
    return give_numbers(world, name, &whole, numbers, count);
}

static const wk_preset *find_preset(wake_world *world, const char *name) {
    const char *names[MOST_NAMES];
    int32_t count = 0;
    for (; count < MOST_NAMES && wk_preset_at(count); count++) {
        names[count] = wk_preset_at(count)->name;
        if (strcmp(names[count], name) == 0) {
            return wk_preset_at(count);
        }
    }
    (void)wk_fail_unknown(&world->error, "preset", name, names, count);
    return NULL;
}

wake_status wake_preset_apply(wake_world *world, wake_id id, const char *name) {
    wk_ref ref;
    WK_TRY(wk_find(world, id, WK_ANY_EFFECT | WK_KIND(WAKE_STYLE), &ref));
    if (!name) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "name is a null pointer");
    }
    const wk_preset *preset = find_preset(world, name);
    if (!preset) {
        return WAKE_ERROR_NAME;
    }
    wake_style_def style = *wk_style_def_of(world, ref);
    WK_TRY(wk_settings_apply(&world->error, preset->settings, world->space, WAKE_STYLE, &style));
    // A blade's widths are factors, and those of a preset for anything else are lengths.
    const wk_kind *kind = wk_kind_at(ref.kind);
    if (kind->geometry.primitive == WK_SWEPT_BLADE &&
        wk_kind_at(preset->kind)->geometry.primitive != WK_SWEPT_BLADE) {
        style.width_head = wk_style_def_of(world, ref)->width_head;
        style.width_tail = wk_style_def_of(world, ref)->width_tail;
    }
    // A trail's preset may set only the head's width. An effect that has no ages, and whose width
    // was even, must stay even.
    const wake_style_def *before = wk_style_def_of(world, ref);
    if (before->width_tail == before->width_head && style.width_tail == before->width_tail &&
        wk_is_effect(ref.kind) && !kind->steps.has_ages) {
        style.width_tail = style.width_head;
    }
    WK_TRY(wk_style_reserve(world, ref));
    if (ref.kind != WAKE_STYLE) {
        wk_any_def def = wk_def_of(world, ref);
        WK_TRY(wk_settings_apply(&world->error, preset->settings, world->space, ref.kind, &def));
        WK_TRY(wk_def_put(world, ref, &def));
    }
    wk_style_put(world, ref, &style);
    return WAKE_OK;
}
