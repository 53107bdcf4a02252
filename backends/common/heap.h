// A renderer's memory, from the host's allocator or from malloc.
#ifndef WK_COMMON_HEAP_H
#define WK_COMMON_HEAP_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wakefx/wakefx.h>

/// Both functions are NULL for malloc and free.
typedef struct wk_heap {
    wake_allocate_fn *allocate;
    wake_release_fn *release;
    void *user;
} wk_heap;

/// Memory that only grows, so that a steady frame takes none.
typedef struct wk_heap_block {
    void *bytes;
    size_t size;
} wk_heap_block;

/// The heap is a copy, since `bytes` may hold the original.
static inline void wk_heap_release(wk_heap heap, void *bytes, size_t size) {
    if (!heap.release)
        free(bytes);
    else if (bytes)
        heap.release(heap.user, bytes, size);
}

/// Makes the block at least `size` bytes, keeping what it holds. Returns 0, or else the number
/// of bytes that were refused.
static inline size_t wk_heap_reserve(wk_heap heap, wk_heap_block *block, size_t size) {
    if (size <= block->size)
        return 0;
    if (size < block->size * 2)
        size = block->size * 2;
    void *bytes = heap.allocate ? heap.allocate(heap.user, size) : malloc(size);
    if (!bytes)
        return size;
    if (block->bytes)
        memcpy(bytes, block->bytes, block->size);
    wk_heap_release(heap, block->bytes, block->size);
    *block = (wk_heap_block){bytes, size};
    return 0;
}

#endif
