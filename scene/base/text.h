// A buffer of bytes that grows.
#ifndef WKS_TEXT_H
#define WKS_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/// All zeros is empty; free `bytes` with wks_release.
typedef struct wks_text {
    char *bytes;
    size_t length, capacity;
} wks_text;

/// Makes room for `more` bytes after `length`.
bool wks_text_reserve(wks_text *text, size_t more);

#endif
