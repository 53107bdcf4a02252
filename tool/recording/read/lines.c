// Splits a stream into lines, and refuses what is not text or is too large.

#include "lines.h"

#include "words.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// A row that starts with one of these is damaged data, not a comment.
#define SPREADSHEET_ERRORS "#N/A #DIV/0! #VALUE! #REF! #NUM! #NAME? #NULL!"

enum { BUFFER_BYTES = 2 * RECORDING_MAX_LINE };

static bool too_large(const reader *from) {
    return reader_fail(from, 0, "is over the limit of %d bytes for a recording; split or thin it",
                       RECORDING_MAX_BYTES);
}

static bool fill(lines *source, const reader *from) {
    size_t kept = source->end - source->at;
    memmove(source->buffer, source->buffer + source->at, kept);
    size_t got = fread(source->buffer + kept, 1, BUFFER_BYTES - kept, source->stream);
    source->at = 0;
    source->end = kept + got;
    source->buffer[source->end] = '\0';
    source->ended = source->end < BUFFER_BYTES;
    source->total += got;
    if (ferror(source->stream))
        return reader_fail(from, 0, "cannot read: %s", strerror(errno));
    if (memchr(source->buffer + kept, 0, got))
        return reader_fail(from, 0,
                           "is not UTF-8 text: it holds zero bytes, as binary and UTF-16 files do; "
                           "save the table as CSV in UTF-8");
    return source->total <= RECORDING_MAX_BYTES || too_large(from);
}

// Makes each no-break space a plain one, and pads the line to its old length. Where the line has
// plain spaces too, one between two digits stays: it is a thousands separator, not a delimiter.
static void replace_no_break_spaces(text_line line) {
    char *to = memchr(line.text, '\xC2', line.length), *end = line.text + line.length;
    if (!to)
        return;
    bool has_spaces = memchr(line.text, ' ', line.length) != NULL;
    for (const char *at = to; at < end; to++) {
        bool replace = at[0] == '\xC2' && at[1] == '\xA0' &&
                       !(has_spaces && to > line.text && isdigit((unsigned char)to[-1]) &&
                         isdigit((unsigned char)at[2]));
        *to = (char)(replace ? ' ' : *at);
        at += replace ? 2 : 1;
    }
    memset(to, ' ', (size_t)(end - to));
}

bool lines_next_buffered(lines *source, text_line *line) {
    char *start = source->buffer + source->at;
    size_t length = strcspn(start, "\r\n");
    size_t ending = start[length] == '\r' && start[length + 1] == '\n' ? 2 : start[length] != '\0';
    bool may_go_on = source->at + length + 1 >= source->end && !source->ended;
    if (length + ending == 0 || may_go_on || length > RECORDING_MAX_LINE)
        return false;
    source->at += length + ending;
    *line = (text_line){start, length, ++source->number};
    // Files that were joined end to end have a byte-order mark at the start of each.
    if (strncmp(start, "\xEF\xBB\xBF", 3) == 0) {
        line->text += 3;
        line->length -= 3;
    }
    replace_no_break_spaces(*line);
    return true;
}

static bool check_length(const lines *source, const reader *from) {
    return strcspn(source->buffer + source->at, "\r\n") <= RECORDING_MAX_LINE ||
           reader_fail(from, source->number + 1,
                       "is over the limit of %d bytes a line; a recording has a line for each row",
                       RECORDING_MAX_LINE);
}

bool lines_open(lines *source, FILE *stream, const reader *from) {
    *source = (lines){.stream = stream, .buffer = malloc(BUFFER_BYTES + 1)};
    struct stat status;
    int descriptor = fileno(stream);
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && status.st_size > RECORDING_MAX_BYTES)
        return too_large(from);
    if (!source->buffer)
        return reader_out_of_memory(from);
    return fill(source, from) && check_length(source, from);
}

void lines_close(lines *source) {
    free(source->buffer);
}

bool lines_next(lines *source, text_line *line, const reader *from) {
    while (!lines_next_buffered(source, line)) {
        source->failed = !check_length(source, from);
        if (source->failed || source->ended)
            return false;
        source->failed = !fill(source, from);
        if (source->failed)
            return false;
    }
    return true;
}

text_line line_trimmed(text_line line) {
    while (line.length > 0 && (*line.text == ' ' || *line.text == '\t')) {
        line.text++;
        line.length--;
    }
    return line;
}

bool line_is_comment(text_line line) {
    line = line_trimmed(line);
    if (line.length == 0 || *line.text != '#')
        return false;
    word first = {line.text, strcspn(line.text, "\t;, \r\n")};
    return !word_in(first, SPREADSHEET_ERRORS);
}
