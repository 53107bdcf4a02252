// Lists of names and words, to match against and to suggest in messages.
#include "names.h"

#include <string.h>

void wks_names_add(wks_names *names, const char *name) {
    for (int32_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return;
    if (names->count < WKS_MAX_NAMES)
        names->items[names->count++] = name;
}

void wks_names_add_all(wks_names *names, const char *const *words) {
    for (; words && *words; words++)
        wks_names_add(names, *words);
}

int32_t wks_find_name(const char *const *names, const char *name) {
    for (int32_t i = 0; names && names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

int32_t wks_find_word(const char *const *words, const char *word) {
    for (int32_t i = 0; words && words[i]; i++)
        if (wk_same_word(words[i], word))
            return i;
    return -1;
}
