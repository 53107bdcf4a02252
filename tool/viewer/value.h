// A field's value as text, and a step up or down from it.

#ifndef WAKEFX_TOOL_VALUE_H
#define WAKEFX_TOOL_VALUE_H

#include <stdbool.h>
#include <wakefx/wakefx.h>

enum { VALUE_MAX_TEXT = WAKE_MAX_VALUES * 20 };

typedef struct value_text {
    char text[VALUE_MAX_TEXT];
    int element_start, element_end; ///< where the picked number is in the text
} value_text;

/// As a scene file and --set spell it. `element` picks one of its numbers.
value_text value_format(const wake_field *field, const wake_value *value, int element);

/// Moves one of its numbers by some steps, or changes it to the next or previous word. False if
/// there is nothing to step from, as in an empty curve.
bool value_step(const wake_field *field, wake_value *value, int element, int steps);

#endif
