// A stream as numbered lines, in bounded memory. LF, CRLF and CR all end a line.

#ifndef WAKEFX_TOOL_LINES_H
#define WAKEFX_TOOL_LINES_H

#include "reader.h"

typedef struct text_line {
    char *text; ///< without its ending, and not terminated; valid until the next lines_next
    size_t length;
    uint32_t number;
} text_line;

typedef struct lines {
    FILE *stream;
    char *buffer;
    size_t at, end;
    size_t total;
    uint32_t number;
    bool ended, failed;
} lines;

/// Reads the first two megabytes. Call lines_close whether or not it succeeds.
bool lines_open(lines *source, FILE *stream, const reader *from);
void lines_close(lines *source);

/// False at the end, and on a failure, which sets `failed`.
bool lines_next(lines *source, text_line *line, const reader *from);

/// The next line if it has been read already. On a copy of the source, this looks ahead.
bool lines_next_buffered(lines *source, text_line *line);

/// The line without its leading spaces and tabs.
text_line line_trimmed(text_line line);
bool line_is_comment(text_line line);

#endif
