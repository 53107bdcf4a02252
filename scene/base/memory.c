// Memory for the scene library, all of it from jansson's allocator.
#include "memory.h"

#include <jansson.h>
#include <stdint.h>
#include <string.h>

union wks_block {
    union wks_block *older;
    double alignment;
};

void *wks_allocate(size_t bytes) {
    json_malloc_t allocate;
    json_get_alloc_funcs(&allocate, NULL);
    return allocate(bytes);
}

void wks_release(void *memory) {
    json_free_t release;
    json_get_alloc_funcs(NULL, &release);
    if (memory)
        release(memory);
}

void *wks_arena_allocate(wks_arena *arena, size_t count, size_t item_size) {
    if (count > (SIZE_MAX - sizeof(union wks_block)) / item_size)
        return NULL;
    union wks_block *block = wks_allocate(sizeof *block + count * item_size);
    if (!block)
        return NULL;
    block->older = arena->newest;
    arena->newest = block;
    return memset(block + 1, 0, count * item_size);
}

void wks_arena_free(wks_arena *arena) {
    while (arena->newest) {
        union wks_block *block = arena->newest;
        arena->newest = block->older;
        wks_release(block);
    }
}
