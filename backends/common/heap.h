// A renderer's memory, from the host's allocator or from malloc.
#ifndef WK_COMMON_HEAP_H
#define WK_COMMON_HEAP_H

#include "error.h"

#include <stdlib.h>
#include <string.h>

/// Both functions are NULL for malloc and free.
typedef struct wk_heap {
    wake_allocate_fn *allocate;
    wake_release_fn *release;
    void *user;
} wk_heap;

/// Memory that only grows, so that a steady frame allocates nothing.
typedef struct wk_heap_block {
    void *bytes;
    size_t size;
} wk_heap_block;

/// The heap is passed by value, since it may be stored inside `bytes`.
static inline void wk_heap_release(wk_heap heap, void *bytes, size_t size) {
    if (!heap.release)
        free(bytes);
    else if (bytes)
        heap.release(heap.user, bytes, size);
}

/// Makes the block at least `size` bytes, keeping what it holds.
static inline wake_status wk_heap_reserve(wk_heap heap, wk_last_error *error, wk_heap_block *block,
                                          size_t size) {
    if (size <= block->size)
        return WAKE_OK;
    if (size < block->size * 2)
        size = block->size * 2;
    void *bytes = heap.allocate ? heap.allocate(heap.user, size) : malloc(size);
    if (!bytes)
        return wk_report(error, WAKE_ERROR_MEMORY, "the allocator refused %llu bytes",
                         (unsigned long long)size);
    if (block->bytes)
        memcpy(bytes, block->bytes, block->size);
    wk_heap_release(heap, block->bytes, block->size);
    *block = (wk_heap_block){bytes, size};
    return WAKE_OK;
}

static inline void wk_heap_free(wk_heap heap, wk_heap_block *block) {
    wk_heap_release(heap, block->bytes, block->size);
    *block = (wk_heap_block){0};
}

#endif
