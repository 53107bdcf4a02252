// Formats the sentence of a failure.

#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

FAILURE_FORMAT(3, 0)
static void format_failure(failure *why, bool usage, const char *format, va_list arguments) {
    why->usage = usage;
    (void)vsnprintf(why->text, sizeof why->text, format, arguments);
}

bool failure_set(failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_failure(why, false, format, arguments);
    va_end(arguments);
    return false;
}

bool failure_usage(failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_failure(why, true, format, arguments);
    va_end(arguments);
    return false;
}
