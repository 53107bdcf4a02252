// Structs that begin with their size, with the core's checks and messages.
#ifndef WK_SIZED_H
#define WK_SIZED_H

#include "base/error.h"

/// Whether a caller's struct is not NULL and has a valid size. `error` may be NULL.
wake_status wk_sized_check(wk_error *error, const void *theirs, const char *name);

/// Copies a caller's struct into ours, which holds the defaults.
wake_status wk_sized_read(wk_error *error, void *ours, size_t size, const void *theirs,
                          const char *name);

/// Fills a caller's struct, as far as its size reaches.
wake_status wk_sized_write(wk_error *error, void *theirs, const void *ours, size_t size,
                           const char *name);

/// Gives a caller's struct its size and our defaults.
wake_status wk_sized_init(void *theirs, uint32_t their_size, const void *ours, size_t size);

#endif
