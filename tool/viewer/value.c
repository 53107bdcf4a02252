// Formats values, and chooses steps that suit their size and range.

#include "value.h"

#include <stdio.h>
#include <string.h>

#define FRACTION_STEP 0.05
#define FINEST_STEP 0.001
#define FIRST_STEP 0.1

static void append(value_text *out, const char *text) {
    size_t length = strlen(out->text);
    (void)snprintf(out->text + length, sizeof out->text - length, "%s", text);
}

value_text value_format(const wake_field *field, const wake_value *value, int element) {
    value_text out = {""};
    if (value->word) {
        append(&out, value->word);
        out.element_end = (int)strlen(out.text);
        return out;
    }
    bool listed = field->max_count > 1, keyed = field->type == WAKE_FIELD_KEYS;
    append(&out, listed ? "[" : "");
    for (int i = 0; i < value->count; i++) {
        char number[32];
        bool whole = field->type == WAKE_FIELD_INTEGER || field->type == WAKE_FIELD_TEXTURE;
        (void)snprintf(number, sizeof number, "%.*g", whole ? 15 : 6, value->numbers[i]);
        append(&out, i > 0 ? ", " : "");
        append(&out, keyed && i % field->key_size == 0 ? "[" : "");
        if (i == element) {
            out.element_start = (int)strlen(out.text);
            out.element_end = out.element_start + (int)strlen(number);
        }
        append(&out, number);
        append(&out, keyed && (i + 1) % field->key_size == 0 ? "]" : "");
    }
    append(&out, listed ? "]" : "");
    return out;
}

static bool step_word(const wake_field *field, wake_value *value, int steps) {
    int count = 0, at = -1;
    for (; field->words[count]; count++)
        if (value->word && strcmp(value->word, field->words[count]) == 0)
            at = count;
    if (count == 0)
        return false;
    value->word = field->words[steps > 0 ? (at + 1) % count : (at < 1 ? count : at) - 1];
    return true;
}

// The second significant digit moves, so one key suits metres and pixels alike, and a step down
// undoes a step up.
static double step_number(const wake_field *field, double number, int direction) {
    if (field->type == WAKE_FIELD_INTEGER)
        return number + direction;
    double size = fabs(number) * (number * direction < 0 ? 0.999 : 1.001);
    double step = size == 0 ? FIRST_STEP : fmax(pow(10, floor(log10(size)) - 1), FINEST_STEP);
    if (field->max - field->min <= 2 || field->type == WAKE_FIELD_COLOR ||
        field->type == WAKE_FIELD_KEYS)
        step = FRACTION_STEP;
    double moved = number + step * direction;
    return fabs(moved) < step * 0.01 ? 0 : moved;
}

bool value_step(const wake_field *field, wake_value *value, int element, int steps) {
    if (field->type == WAKE_FIELD_BOOL || field->type == WAKE_FIELD_CHOICE ||
        field->type == WAKE_FIELD_TEXTURE || value->count == 0)
        return step_word(field, value, steps);
    double *number = &value->numbers[element < value->count ? element : 0];
    for (int left = steps < 0 ? -steps : steps; left > 0; left--) {
        // "auto" and "infinite" lie outside the range, and a step comes back into it.
        *number = fmin(fmax(*number, field->min), field->max);
        *number =
            fmin(fmax(step_number(field, *number, steps < 0 ? -1 : 1), field->min), field->max);
    }
    value->word = NULL;
    return true;
}
