// The allocator hook, and growable buffers on top of it.
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *allocate_from_libc(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void release_to_libc(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

wk_allocator wk_allocator_from(const wake_world_def *def) {
    wk_allocator libc = {allocate_from_libc, release_to_libc, NULL};
    wk_allocator hook = {def->allocate, def->release, def->allocator_user};
    return def->allocate ? hook : libc;
}

void *wk_allocate(const wk_allocator *allocator, size_t bytes) {
    void *memory = allocator->allocate(allocator->user, bytes);
    if (memory) {
        memset(memory, 0, bytes);
    }
    return memory;
}

void wk_release(const wk_allocator *allocator, void *memory, size_t bytes) {
    if (memory) {
        allocator->release(allocator->user, memory, bytes);
    }
}

bool wk_buffer_grow(wk_buffer *buffer, const wk_allocator *allocator, uint64_t bytes, bool keep) {
    // Spare capacity absorbs small changes in size from frame to frame. Large buffers get less of
    // it.
    uint64_t capacity = bytes + (bytes < 65536 ? bytes + 256 : bytes / 4);
    if (capacity > SIZE_MAX / 2) {
        return false;
    }
    void *allocation = allocator->allocate(allocator->user, (size_t)capacity + WK_CACHE_LINE);
    if (!allocation) {
        return false;
    }
    size_t misalignment = (uintptr_t)allocation % WK_CACHE_LINE;
    wk_buffer grown = {(unsigned char *)allocation + WK_CACHE_LINE - misalignment, (size_t)capacity,
                       allocation};
    if (keep && buffer->data) {
        memcpy(grown.data, buffer->data, buffer->capacity);
    }
    wk_buffer_free(buffer, allocator);
    *buffer = grown;
    return true;
}

void wk_buffer_free(wk_buffer *buffer, const wk_allocator *allocator) {
    wk_release(allocator, buffer->allocation, buffer->capacity + WK_CACHE_LINE);
    memset(buffer, 0, sizeof *buffer);
}
