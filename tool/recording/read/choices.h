// The --columns option: which column the user gives for each role.

#ifndef WAKEFX_TOOL_CHOICES_H
#define WAKEFX_TOOL_CHOICES_H

#include "common/failure.h"

#include <stddef.h>

typedef enum role { ROLE_X, ROLE_Y, ROLE_Z, ROLE_TIME, ROLE_FRAME, ROLE_ID, ROLE_COUNT } role;

extern const char *const role_names[ROLE_COUNT];

typedef struct choices {
    char *text;
    const char *of[ROLE_COUNT]; ///< a name, a number from 1 or "none"; NULL if not given
} choices;

/// `text` may be NULL. Free out->text whether or not it succeeds.
bool choices_parse(const char *text, choices *out, failure *why);

/// Whether one of choices.of is "none", or names a column. Both are false for NULL.
bool choice_is_none(const char *choice);
bool choice_is_column(const char *choice);

/// The index of the column, or NO_COLUMN. An exact name wins, then a name in another case, then a
/// number.
int choice_find(char *const *names, size_t count, const char *choice);

#endif
