// An allocator for the renderers' tests. It counts what is held, and can refuse one call.

#ifndef WAKEFX_TESTS_ALLOCATIONS_H
#define WAKEFX_TESTS_ALLOCATIONS_H

#include <stdlib.h>

typedef struct allocations {
    int calls, refuse_at;
    size_t held;
} allocations;

static inline void *counted_allocate(void *user, size_t bytes) {
    allocations *counts = user;
    if (++counts->calls == counts->refuse_at)
        return NULL;
    counts->held += bytes;
    return malloc(bytes);
}

static inline void counted_release(void *user, void *memory, size_t bytes) {
    ((allocations *)user)->held -= bytes;
    free(memory);
}

#endif
