// A renderer's last failure.
#ifndef WK_COMMON_ERROR_H
#define WK_COMMON_ERROR_H

#include "common/failure.h"

#include <wakefx/wakefx.h>

typedef struct wk_last_error {
    wake_status status;
    char text[320];
} wk_last_error;

/// Records the message and returns `status`.
FAILURE_FORMAT(3, 4)
static inline wake_status wk_report(wk_last_error *error, wake_status status, const char *format,
                                    ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return error->status = status;
}

#endif
