// Slots behind generational ids.
#include "base/pool.h"

#include <string.h>

bool wk_pool_reserve(wk_pool *pool, const wk_allocator *allocator) {
    return pool->first_free ||
           (pool->count < WK_INDEX_MASK &&
            wk_buffer_fit(&pool->hot, allocator, pool->count + 1, pool->hot_size) &&
            wk_buffer_fit(&pool->cold, allocator, pool->count + 1, pool->cold_size));
}

uint32_t wk_pool_take(wk_pool *pool, wake_kind kind) {
    uint32_t index = pool->first_free ? pool->first_free - 1 : pool->count++;
    wk_slot *slot = wk_pool_hot(pool, index);
    uint32_t stamp = (uint32_t)kind + 1;
    if (pool->first_free) {
        pool->first_free = slot->link;
        stamp = (slot->stamp + (1u << WK_KIND_BITS)) & WK_STAMP_MASK;
    }
    memset(slot, 0, pool->hot_size);
    memset(wk_pool_cold(pool, index), 0, pool->cold_size);
    slot->stamp = stamp;
    pool->alive++;
    return index;
}

void wk_pool_expire(wk_pool *pool, uint32_t index) {
    wk_slot *slot = wk_pool_hot(pool, index);
    pool->alive -= wk_slot_alive(slot);
    slot->stamp |= WK_STAMP_DEAD;
}

void wk_pool_give(wk_pool *pool, uint32_t index) {
    wk_pool_expire(pool, index);
    wk_slot *slot = wk_pool_hot(pool, index);
    // A slot that has used every generation is left, or a stale id could name something again.
    if ((~slot->stamp & WK_STAMP_MASK) >> WK_KIND_BITS) {
        slot->link = pool->first_free;
        pool->first_free = index + 1;
    }
}

void wk_pool_free(wk_pool *pool, const wk_allocator *allocator) {
    wk_buffer_free(&pool->hot, allocator);
    wk_buffer_free(&pool->cold, allocator);
}
