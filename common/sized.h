// Copies public structs that begin with `size`, between a caller's version and ours.
#ifndef WK_COMMON_SIZED_H
#define WK_COMMON_SIZED_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// A struct from a newer header is longer than ours, but none is anywhere near this long.
enum { WK_GREATEST_STRUCT = 4096 };

static inline uint32_t wk_declared_size(const void *sized) {
    uint32_t size;
    memcpy(&size, sized, sizeof size);
    return size;
}

/// 0 if the struct is NULL or its size is not valid.
static inline uint32_t wk_struct_size(const void *sized) {
    const uint32_t size = sized ? wk_declared_size(sized) : 0;
    return size % sizeof size == 0 && size <= WK_GREATEST_STRUCT ? size : 0;
}

// Copies the fields that both have, and leaves each its own size.
static inline bool wk_struct_copy(void *to, const void *from, uint32_t ours, uint32_t theirs) {
    if (theirs == 0)
        return false;
    memcpy((char *)to + sizeof ours, (const char *)from + sizeof ours,
           (ours < theirs ? ours : theirs) - sizeof ours);
    return true;
}

/// Copies a caller's struct into `ours`, which holds the defaults. False if its size is not valid.
static inline bool wk_struct_read(void *ours, uint32_t size, const void *theirs) {
    return wk_struct_copy(ours, theirs, size, wk_struct_size(theirs));
}

/// Writes a record at the size that the caller has set in it. False if that is unset.
static inline bool wk_struct_write(void *theirs, const void *ours, uint32_t size) {
    return wk_struct_copy(theirs, ours, size, wk_struct_size(theirs));
}

static inline void wk_struct_init(void *theirs, uint32_t their_size, const void *ours,
                                  uint32_t size) {
    if (!theirs || wk_struct_size(&their_size) == 0)
        return;
    memset(theirs, 0, their_size);
    memcpy(theirs, &their_size, sizeof their_size);
    wk_struct_write(theirs, ours, size);
}

#endif
