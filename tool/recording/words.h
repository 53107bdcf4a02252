// A column's name as words, however it is cased and punctuated.

#ifndef WAKEFX_TOOL_WORDS_H
#define WAKEFX_TOOL_WORDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct word {
    const char *text;
    size_t length;
} word;

enum { MAX_WORDS = 8 };

typedef struct words {
    word at[MAX_WORDS]; ///< a longer name keeps its first seven words and its last
    size_t count;
} words;

/// "timeStamp [ms]" is time, Stamp and ms.
words words_of(const char *name);

/// Whether a space-separated list holds the word, ignoring case.
bool word_in(word wanted, const char *list);

/// How many of the words the list holds.
size_t words_in(const words *parts, const char *list);

#endif
