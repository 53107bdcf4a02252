// A failure's status and its message.
#ifndef WK_ERROR_H
#define WK_ERROR_H

#include "base/compiler.h"

#include <wakefx/wakefx.h>

typedef struct wk_error {
    wake_status status;
    char text[320];
} wk_error;

#ifdef __MINGW32__ // whose format checks follow a C runtime older than C99
#define WK_FAIL_FORMAT
#else
#define WK_FAIL_FORMAT WK_PRINTF(3, 4)
#endif

void wk_describe(wk_error *error, wake_status status, const char *format, ...) WK_FAIL_FORMAT;

/// Records the failure and gives its status.
#define WK_FAIL(error, status, ...) (wk_describe(error, status, __VA_ARGS__), (status))

/// Returns from the caller if the call fails.
#define WK_TRY(call)                                                                               \
    do {                                                                                           \
        wake_status tried_ = (call);                                                               \
        if (tried_ != WAKE_OK) {                                                                   \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

static inline wake_status wk_out_of_memory(wk_error *error) {
    return WK_FAIL(error, WAKE_ERROR_MEMORY, "the allocator refused a request for memory");
}

#endif
