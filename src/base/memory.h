// The allocator hook, and growable buffers on top of it.
#ifndef WK_MEMORY_H
#define WK_MEMORY_H

#include "base/compiler.h"

#include <wakefx/wakefx.h>

#define WK_CACHE_LINE 64

typedef struct wk_allocator {
    wake_allocate_fn *allocate;
    wake_release_fn *release;
    void *user;
} wk_allocator;

/// Memory that only grows, aligned to a cache line. All zeros is an empty buffer.
typedef struct wk_buffer {
    unsigned char *data;
    size_t capacity;
    void *allocation;
} wk_buffer;

wk_allocator wk_allocator_from(const wake_world_def *def);

/// Zeroed memory, or NULL.
void *wk_allocate(const wk_allocator *allocator, size_t bytes);
void wk_release(const wk_allocator *allocator, void *memory, size_t bytes);

bool wk_buffer_grow(wk_buffer *buffer, const wk_allocator *allocator, uint64_t bytes, bool keep);
void wk_buffer_free(wk_buffer *buffer, const wk_allocator *allocator);

/// Makes room for `count` items and keeps the contents. On failure nothing changes.
static inline bool wk_buffer_fit(wk_buffer *buffer, const wk_allocator *allocator, uint64_t count,
                                 size_t item_size) {
    uint64_t bytes = count * item_size;
    return bytes <= buffer->capacity || wk_buffer_grow(buffer, allocator, bytes, true);
}

/// The same for scratch, whose contents need not survive.
static inline bool wk_scratch_fit(wk_buffer *buffer, const wk_allocator *allocator, uint64_t count,
                                  size_t item_size) {
    uint64_t bytes = count * item_size;
    return bytes <= buffer->capacity || wk_buffer_grow(buffer, allocator, bytes, false);
}

/// Prefetches up to 2 KB. After that, the processor's own prefetcher takes over.
static inline void wk_prefetch_bytes(const void *memory, size_t bytes) {
    for (size_t at = 0; at < bytes && at < 2048; at += WK_CACHE_LINE) {
        WK_PREFETCH((const char *)memory + at);
    }
}

#define WK_ITEMS(type, buffer) ((type *)(void *)(buffer).data)

#endif
