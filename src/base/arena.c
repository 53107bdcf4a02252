// Blocks of varying size in one buffer.
#include "base/arena.h"

#include <string.h>

typedef struct size_class {
    uint32_t index;
    uint64_t lines;
} size_class;

// Four classes to each doubling: little is wasted, and a ring of 20-byte samples fits exactly.
static size_class class_for(size_t bytes) {
    uint64_t units = ((uint64_t)bytes + WK_CACHE_LINE - 1) / WK_CACHE_LINE;
    uint32_t shift = 0;
    units += units == 0;
    while (units > 7) {
        units = (units + 1) / 2;
        shift++;
    }
    size_class result = {4 * shift + (uint32_t)units, units << shift};
    return result;
}

wk_block wk_arena_take(wk_arena *arena, const wk_allocator *allocator, size_t bytes) {
    size_class size = class_for(bytes);
    wk_block block = arena->free_blocks[size.index];
    if (block) {
        memcpy(&arena->free_blocks[size.index], wk_arena_at(arena, block), sizeof block);
    } else {
        block = arena->used ? arena->used : 1;
        uint64_t end = block + size.lines;
        // The limit is a quarter of the range, so that a sample's row on the GPU fits 32 bits.
        if (end > UINT32_MAX / 4 || !wk_buffer_fit(&arena->buffer, allocator, end, WK_CACHE_LINE)) {
            return 0;
        }
        arena->used = (uint32_t)end;
    }
    arena->taken += (uint32_t)size.lines;
    memset(wk_arena_at(arena, block), 0, bytes);
    return block;
}

void wk_arena_give(wk_arena *arena, wk_block block, size_t bytes) {
    if (block) {
        const size_class size = class_for(bytes);
        wk_block *next = &arena->free_blocks[size.index];
        memcpy(wk_arena_at(arena, block), next, sizeof block);
        *next = block;
        arena->taken -= (uint32_t)size.lines;
    }
}

void wk_arena_empty(wk_arena *arena) {
    arena->used = arena->taken = 0;
    memset(arena->free_blocks, 0, sizeof arena->free_blocks);
}

wk_block wk_arena_append(wk_arena *arena, const wk_arena *from, wk_block block, size_t bytes) {
    if (!block) {
        return 0;
    }
    const wk_block copy = arena->taken + 1;
    arena->taken += (uint32_t)class_for(bytes).lines;
    arena->used = arena->taken + 1;
    WK_ASSERT((size_t)arena->used * WK_CACHE_LINE <= arena->buffer.capacity);
    memcpy(wk_arena_at(arena, copy), wk_arena_at(from, block), bytes);
    return copy;
}
