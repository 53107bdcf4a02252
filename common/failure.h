// Why something failed, as a sentence for the user.

#ifndef WAKEFX_COMMON_FAILURE_H
#define WAKEFX_COMMON_FAILURE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#if defined(__GNUC__)
#define FAILURE_FORMAT(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define FAILURE_FORMAT(format_at, first_at)
#endif

typedef struct failure {
    bool usage; ///< the command line is malformed; false for bad input or a failed write
    char text[2048];
} failure;

FAILURE_FORMAT(3, 0)
static inline void failure_write(failure *why, bool usage, const char *format, va_list arguments) {
    why->usage = usage;
    (void)vsnprintf(why->text, sizeof why->text, format, arguments);
}

/// Both return false, so that a caller can report and give up in one statement.
FAILURE_FORMAT(2, 3) static inline bool failure_set(failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    failure_write(why, false, format, arguments);
    va_end(arguments);
    return false;
}

FAILURE_FORMAT(2, 3) static inline bool failure_usage(failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    failure_write(why, true, format, arguments);
    va_end(arguments);
    return false;
}

#endif
