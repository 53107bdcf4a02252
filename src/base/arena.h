// Blocks of varying size in one buffer. A block is named by its offset, not by a pointer, so a copy
// of the buffer is valid. A freed block is reused for the next request of its size class.
#ifndef WK_ARENA_H
#define WK_ARENA_H

#include "base/memory.h"

#define WK_ARENA_CLASSES 128

/// A block's place, in cache lines. 0 is none.
typedef uint32_t wk_block;

typedef struct wk_arena {
    wk_buffer buffer;
    uint32_t used;  ///< in cache lines, up to the end of the last block
    uint32_t taken; ///< in cache lines, without those that are free
    wk_block free_blocks[WK_ARENA_CLASSES];
} wk_arena;

/// A zeroed block, or 0. It may move the arena, so pointers into it go stale.
wk_block wk_arena_take(wk_arena *arena, const wk_allocator *allocator, size_t bytes);

/// Frees a block. `bytes` must be the size that it was taken with. Freeing 0 does nothing.
void wk_arena_give(wk_arena *arena, wk_block block, size_t bytes);

/// Forgets every block, and keeps the memory.
void wk_arena_empty(wk_arena *arena);

/// Copies a block of another arena to the end of this one, whose buffer must have the room.
wk_block wk_arena_append(wk_arena *arena, const wk_arena *from, wk_block block, size_t bytes);

static inline void *wk_arena_at(const wk_arena *arena, wk_block block) {
    return arena->buffer.data + (size_t)block * WK_CACHE_LINE;
}

#endif
