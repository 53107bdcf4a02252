// Messages and notes about a recording.

#include "reader.h"

#include <stdarg.h>

bool reader_fail(const reader *from, uint32_t line, const char *format, ...) {
    char cause[sizeof from->why->text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return line ? failure_set(from->why, "%s: line %u: %s", from->path, line, cause)
                : failure_set(from->why, "%s: %s", from->path, cause);
}

bool reader_out_of_memory(const reader *from) {
    return reader_fail(from, 0, "out of memory; close other programs, or split the file");
}

void reader_note(FILE *notes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(notes, format, arguments);
    va_end(arguments);
    (void)fputc('\n', notes);
}
