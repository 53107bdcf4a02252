// Why something failed, as a sentence for the user.

#ifndef WAKEFX_TOOL_FAILURE_H
#define WAKEFX_TOOL_FAILURE_H

#include <stdbool.h>

#if defined(__GNUC__)
#define FAILURE_FORMAT(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define FAILURE_FORMAT(format_at, first_at)
#endif

typedef struct failure {
    bool usage; ///< a malformed option, as against bad input or a failed write
    char text[2048];
} failure;

/// Both return false, so that a caller can report and give up in one statement.
bool failure_set(failure *why, const char *format, ...) FAILURE_FORMAT(2, 3);
bool failure_usage(failure *why, const char *format, ...) FAILURE_FORMAT(2, 3);

#endif
