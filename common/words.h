// A word is a value from a fixed list. Unlike a name, it matches in any letter case.
#ifndef WK_COMMON_WORDS_H
#define WK_COMMON_WORDS_H

#include <stdbool.h>

// tolower would follow the host's locale, and in Turkish "I" is not the capital of "i".
static inline int wk_lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool wk_same_word(const char *a, const char *b) {
    while (*a && wk_lower_case(*a) == wk_lower_case(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

#endif
