// Splits names into words.

#include "words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool is_letter(unsigned char c) {
    return c >= 0x80 || isalnum(c);
}

words words_of(const char *name) {
    words parts = {.count = 0};
    const unsigned char *at = (const unsigned char *)name;
    while (*at) {
        const unsigned char *start = at++;
        if (!is_letter(*start))
            continue;
        while (is_letter(*at) && !(isupper(*at) && islower(at[-1])))
            at++;
        parts.count += parts.count < MAX_WORDS;
        parts.at[parts.count - 1] = (word){(const char *)start, (size_t)(at - start)};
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
