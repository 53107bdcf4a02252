// Lists of names and words, to match against and to suggest in messages.
#ifndef WKS_NAMES_H
#define WKS_NAMES_H

#include "common/words.h"

#include <stdint.h>

enum { WKS_MAX_NAMES = 1024 };

/// The names that are valid in some place, for suggestions. All zeros is an empty list.
typedef struct wks_names {
    const char *items[WKS_MAX_NAMES];
    int32_t count;
} wks_names;

void wks_names_add(wks_names *names, const char *name);

/// `words` ends with NULL, or is NULL.
void wks_names_add_all(wks_names *names, const char *const *words);

/// The index of `name` in such a list, or -1.
int32_t wks_find_name(const char *const *names, const char *name);

/// The same in any letter case.
int32_t wks_find_word(const char *const *words, const char *word);

#endif
