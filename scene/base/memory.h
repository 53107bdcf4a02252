// Memory for the scene library, all of it from jansson's allocator.
#ifndef WKS_MEMORY_H
#define WKS_MEMORY_H

#include <stddef.h>

void *wks_allocate(size_t bytes);
void wks_release(void *memory);

/// Many blocks that are freed together. All zeros is an empty arena.
typedef struct wks_arena {
    union wks_block *newest;
} wks_arena;

/// Zeroed room for `count` items; NULL if it is refused.
void *wks_arena_allocate(wks_arena *arena, size_t count, size_t item_size);
void wks_arena_free(wks_arena *arena);

#endif
