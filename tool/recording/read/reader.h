// What every stage of reading shares: the options, and where notes and the failure go.

#ifndef WAKEFX_TOOL_READER_H
#define WAKEFX_TOOL_READER_H

#include "quote.h"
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

#endif
