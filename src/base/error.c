// A failure's status and its message.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void wk_describe(wk_error *error, wake_status status, const char *format, ...) {
    if (error) {
        error->status = status;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->text, sizeof error->text, format, arguments);
        va_end(arguments);
    }
}
