// A failure's sentence, and the passing of structs that begin with their size.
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

/// Whether a caller's struct is there and has a believable size. `error` may be NULL.
wake_status wk_sized_check(wk_error *error, const void *theirs, const char *name);

/// Lays a caller's struct over ours, which holds the defaults.
wake_status wk_sized_read(wk_error *error, void *ours, size_t size, const void *theirs,
                          const char *name);

/// Fills a caller's struct, as far as its size reaches.
wake_status wk_sized_write(wk_error *error, void *theirs, const void *ours, size_t size,
                           const char *name);

/// Gives a caller's struct its size and our defaults.
wake_status wk_sized_init(void *theirs, uint32_t their_size, const void *ours, size_t size);

#endif
