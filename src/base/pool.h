// Slots behind generational ids. Each has a hot part, which loops run over, and a cold part.
#ifndef WK_POOL_H
#define WK_POOL_H

#include "base/memory.h"

// An id is 25 bits of generation, 4 of kind + 1, and 24 of index. The upper two are its stamp.
#define WK_INDEX_BITS 24
#define WK_INDEX_MASK ((1u << WK_INDEX_BITS) - 1)
#define WK_KIND_BITS 4
#define WK_STAMP_MASK ((1u << 29) - 1)
#define WK_STAMP_DEAD (1u << 31)

#define WK_PAGE_SLOTS 64

/// Every hot part begins with this.
typedef struct wk_slot {
    uint32_t stamp;
    uint32_t link; ///< each kind uses this in its own way
} wk_slot;

/// The page records which slots are free, and a free slot holds no other state. So loops and
/// snapshots pass over free slots 64 at a time, and their cost follows what is alive.
typedef struct wk_page {
    uint64_t taken;       ///< a bit for each slot
    uint32_t generations; ///< how many it has given out
    uint8_t used;         ///< no slot from this one on has ever been taken
    uint8_t spent;        ///< no slot before this one will be taken again
} wk_page;

typedef struct wk_pool {
    wk_buffer hot, cold, pages;
    uint32_t hot_size, cold_size;
    uint32_t count; ///< of slots, taken or not
    uint32_t alive, taken;
    uint32_t first_open;       ///< no page before this one has a slot to give
    uint32_t first_generation; ///< from the world's tag
} wk_pool;

static inline uint32_t wk_page_count(const wk_pool *pool) {
    return (pool->count + WK_PAGE_SLOTS - 1) / WK_PAGE_SLOTS;
}

/// The first taken slot from `index` on, or else the count.
static inline uint32_t wk_pool_next(const wk_pool *pool, uint32_t index) {
    for (; index < pool->count; index += WK_PAGE_SLOTS - index % WK_PAGE_SLOTS) {
        const uint64_t later =
            WK_ITEMS(wk_page, pool->pages)[index / WK_PAGE_SLOTS].taken >> index % WK_PAGE_SLOTS;
        if (later) {
            return index + wk_lowest_bit(later);
        }
    }
    return pool->count;
}

static inline wk_slot *wk_pool_hot(const wk_pool *pool, uint32_t index) {
    return (wk_slot *)(void *)(pool->hot.data + (size_t)index * pool->hot_size);
}

static inline void *wk_pool_cold(const wk_pool *pool, uint32_t index) {
    return pool->cold.data + (size_t)index * pool->cold_size;
}

static inline bool wk_slot_alive(const wk_slot *slot) {
    return !(slot->stamp & WK_STAMP_DEAD);
}
static inline uint32_t wk_id_index(wake_id id) {
    return (uint32_t)(id & WK_INDEX_MASK);
}

/// Any number from -1 to 14, since the id may be invalid.
static inline int32_t wk_id_kind(wake_id id) {
    return (int32_t)((id >> WK_INDEX_BITS) & ((1u << WK_KIND_BITS) - 1)) - 1;
}

static inline wake_id wk_pool_id(const wk_pool *pool, uint32_t index) {
    return (wake_id)(wk_pool_hot(pool, index)->stamp & WK_STAMP_MASK) << WK_INDEX_BITS | index;
}

static inline bool wk_pool_holds(const wk_pool *pool, wake_id id) {
    uint64_t stamp = id >> WK_INDEX_BITS;
    return wk_id_index(id) < pool->count && stamp <= WK_STAMP_MASK &&
           wk_pool_hot(pool, wk_id_index(id))->stamp == stamp;
}

/// Makes sure that the next wk_pool_take has a slot to give.
bool wk_pool_reserve(wk_pool *pool, const wk_allocator *allocator);

/// The same for the next `count` of them.
bool wk_pool_reserve_many(wk_pool *pool, const wk_allocator *allocator, uint32_t count);

/// The index of a zeroed, living slot.
uint32_t wk_pool_take(wk_pool *pool, wake_kind kind);

/// Makes a slot's id stale, while its contents stay.
void wk_pool_expire(wk_pool *pool, uint32_t index);

/// Expires a slot and lets it be taken again.
void wk_pool_give(wk_pool *pool, uint32_t index);

/// Call it after giving back the slot that was taken last, so that the next thing gets the same id.
/// Then a failed creation does not make ids differ between peers.
void wk_pool_untake(wk_pool *pool, uint32_t index);

/// Makes room in `to` for a copy of `from`. A packed pool has only its taken slots, side by side.
bool wk_pool_fit_copy(wk_pool *to, const wk_allocator *allocator, const wk_pool *from, bool packed);

/// Copies a pool to a packed one, or a packed one back.
void wk_pool_copy(wk_pool *to, const wk_pool *from, bool packs);

void wk_pool_free(wk_pool *pool, const wk_allocator *allocator);

#endif
