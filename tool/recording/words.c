// Splits names into words.

#include "words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// The bytes of the punctuation at `at`, or 0. East Asian spaces and brackets count.
static size_t punctuation_length(const char *at) {
    static const char *const wide[] = {"\xE3\x80\x80", "\xEF\xBC\x88", "\xEF\xBC\x89",
                                       "\xEF\xBC\xBB", "\xEF\xBC\xBD"};
    if ((unsigned char)*at < 0x80)
        return !isalnum((unsigned char)*at);
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++)
        if (strncmp(at, wide[i], strlen(wide[i])) == 0)
            return strlen(wide[i]);
    return 0;
}

static bool starts_capital_word(const char *at) {
    return isupper((unsigned char)at[0]) && islower((unsigned char)at[-1]);
}

words words_of(const char *name) {
    words parts = {.count = 0};
    for (const char *at = name; *at;) {
        const char *start = at;
        at += punctuation_length(at);
        if (at > start)
            continue;
        do
            at++;
        while (!punctuation_length(at) && !starts_capital_word(at));
        parts.count += parts.count < MAX_WORDS;
        parts.at[parts.count - 1] = (word){start, (size_t)(at - start)};
    }
    return parts;
}

bool word_in(word wanted, const char *list) {
    while (*list) {
        size_t length = strcspn(list, " ");
        if (length == wanted.length && strncasecmp(list, wanted.text, length) == 0)
            return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

size_t words_in(const words *parts, const char *list) {
    size_t found = 0;
    for (size_t i = 0; i < parts->count; i++)
        found += word_in(parts->at[i], list);
    return found;
}
