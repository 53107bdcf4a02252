// Puts text from a file into messages.

#ifndef WAKEFX_TOOL_QUOTE_H
#define WAKEFX_TOOL_QUOTE_H

#include "recording.h"

/// Text that is safe to print: in quotes, cut if long, with control characters escaped.
typedef struct quoted {
    char text[RECORDING_MAX_NAME + 16];
} quoted;

quoted quote(const char *text);

/// Some names, quoted and separated by commas; "..." stands for those that do not fit.
typedef struct name_list {
    char text[480];
} name_list;

void name_list_add(name_list *list, const char *name);

/// "s", unless the count is 1.
const char *plural(size_t count);

#endif
