// What every stage of reading shares: the options, and where remarks and the failure go.

#ifndef WAKEFX_TOOL_READER_H
#define WAKEFX_TOOL_READER_H

#include "recording.h"

typedef struct reader {
    const char *path;
    const recording_options *options;
    failure *why;
    FILE *read, *assumed; ///< become the recording's fields of these names
} reader;

/// Names the file and, unless it is 0, the line. Returns false.
bool reader_fail(const reader *from, uint32_t line, const char *format, ...) FAILURE_FORMAT(3, 4);
bool reader_out_of_memory(const reader *from);

/// Adds one line to `read` or `assumed`.
void reader_note(FILE *notes, const char *format, ...) FAILURE_FORMAT(2, 3);

/// A file's text made fit for a terminal: quoted, cut if long, its control characters escaped.
typedef struct quoted {
    char text[RECORDING_MAX_NAME + 16];
} quoted;

quoted quote(const char *text);

/// Some names, quoted and parted by commas; "..." stands for those that do not fit.
typedef struct name_list {
    char text[480];
} name_list;

void name_list_add(name_list *list, const char *name);

/// "s", unless the count is 1.
const char *plural(size_t count);

#endif
