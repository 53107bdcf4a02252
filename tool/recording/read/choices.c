// Parses --columns.

#include "choices.h"

#include "positions.h"
#include "quote.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const role_names[ROLE_COUNT] = {"x", "y", "z", "t", "frame", "id"};

static char *trim(char *text) {
    text += strspn(text, " ");
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' '; end--)
        text[end - 1] = '\0';
    return text;
}

bool choice_is_none(const char *choice) {
    return choice && strcmp(choice, "none") == 0;
}

bool choice_is_column(const char *choice) {
    return choice && !choice_is_none(choice);
}

static bool parse_choice(char *item, choices *out, failure *why) {
    quoted shown = quote(item);
    char *equals = strchr(item, '=');
    if (equals)
        *equals = '\0';
    for (role r = 0; equals && r < ROLE_COUNT; r++) {
        if (strcmp(trim(item), role_names[r]) != 0 || !*trim(equals + 1))
            continue;
        if (out->of[r])
            return failure_usage(why, "--columns gives %s twice", role_names[r]);
        out->of[r] = trim(equals + 1);
        return true;
    }
    return failure_usage(why,
                         "--columns: %s is not ROLE=COLUMN, where ROLE is t, frame, id, x, y or z "
                         "and COLUMN is a name or a number from 1",
                         shown.text);
}

bool choices_parse(const char *text, choices *out, failure *why) {
    *out = (choices){text ? strdup(text) : NULL};
    if (text && !out->text)
        return failure_set(why, "out of memory");
    for (char *item = out->text, *comma; item; item = comma ? comma + 1 : NULL) {
        comma = strchr(item, ',');
        if (comma)
            *comma = '\0';
        if (!parse_choice(item, out, why))
            return false;
    }
    if (choice_is_column(out->of[ROLE_TIME]) && choice_is_column(out->of[ROLE_FRAME]))
        return failure_usage(why, "--columns gives both t and frame; give one");
    if (choice_is_none(out->of[ROLE_X]) || choice_is_none(out->of[ROLE_Y]))
        return failure_usage(why, "--columns: x and y cannot be none");
    return true;
}

int choice_find(char *const *names, size_t count, const char *choice) {
    for (int exact = 1; exact >= 0; exact--)
        for (size_t i = 0; i < count; i++)
            if ((exact ? strcmp(names[i], choice) : strcasecmp(names[i], choice)) == 0)
                return (int)i;
    char *end;
    long number = strtol(choice, &end, 10);
    return !*end && number >= 1 && (size_t)number <= count ? (int)number - 1 : NO_COLUMN;
}
