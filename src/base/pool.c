// Slots behind generational ids.
#include "base/pool.h"

#include <string.h>

// When a page has used all its generations, it starts again with only the slots that it has never
// used. Otherwise a stale id could become valid again.
#define GENERATIONS ((WK_STAMP_MASK >> WK_KIND_BITS) + 1)

static wk_page *page_at(const wk_pool *pool, uint32_t page) {
    return WK_ITEMS(wk_page, pool->pages) + page;
}

static uint64_t open_slots(const wk_page *page) {
    return page->spent < WK_PAGE_SLOTS ? ~page->taken & UINT64_MAX << page->spent : 0;
}

// Finds the lowest free slot, which keeps what is alive close together.
static uint32_t find_free_slot(wk_pool *pool) {
    for (; pool->first_open < wk_page_count(pool); pool->first_open++) {
        wk_page *page = page_at(pool, pool->first_open);
        if (page->generations == GENERATIONS) {
            page->generations = 0;
            page->spent = page->used;
        }
        if (open_slots(page)) {
            return pool->first_open * WK_PAGE_SLOTS + wk_lowest_bit(open_slots(page));
        }
    }
    return pool->first_open * WK_PAGE_SLOTS;
}

static bool fit_slots(wk_pool *pool, const wk_allocator *allocator, uint32_t slots,
                      uint32_t pages) {
    return wk_buffer_fit(&pool->hot, allocator, slots, pool->hot_size) &&
           wk_buffer_fit(&pool->cold, allocator, slots, pool->cold_size) &&
           wk_buffer_fit(&pool->pages, allocator, pages, sizeof(wk_page));
}

static void add_free_slots(wk_pool *pool, uint32_t count) {
    for (; pool->count < count; pool->count++) {
        if (pool->count % WK_PAGE_SLOTS == 0) {
            memset(page_at(pool, pool->count / WK_PAGE_SLOTS), 0, sizeof(wk_page));
        }
        memset(wk_pool_hot(pool, pool->count), 0, pool->hot_size);
        wk_pool_hot(pool, pool->count)->stamp = WK_STAMP_DEAD;
    }
}

bool wk_pool_reserve(wk_pool *pool, const wk_allocator *allocator) {
    const uint32_t index = find_free_slot(pool);
    return index < pool->count || (index < WK_INDEX_MASK && fit_slots(pool, allocator, index + 1,
                                                                      index / WK_PAGE_SLOTS + 1));
}

bool wk_pool_reserve_many(wk_pool *pool, const wk_allocator *allocator, uint32_t count) {
    uint32_t page = pool->first_open;
    for (; count && page < wk_page_count(pool); page++) {
        uint64_t open = open_slots(page_at(pool, page));
        for (uint32_t left = GENERATIONS - page_at(pool, page)->generations; open && left && count;
             left--, count--) {
            open &= open - 1;
        }
    }
    const uint64_t slots = (uint64_t)page * WK_PAGE_SLOTS + count;
    return slots < WK_INDEX_MASK &&
           fit_slots(pool, allocator, (uint32_t)slots, (uint32_t)slots / WK_PAGE_SLOTS + 1);
}

uint32_t wk_pool_take(wk_pool *pool, wake_kind kind) {
    const uint32_t index = find_free_slot(pool);
    add_free_slots(pool, index + 1);
    wk_page *page = page_at(pool, index / WK_PAGE_SLOTS);
    wk_slot *slot = wk_pool_hot(pool, index);
    memset(slot, 0, pool->hot_size);
    memset(wk_pool_cold(pool, index), 0, pool->cold_size);
    const uint32_t generation = pool->first_generation + page->generations++;
    slot->stamp = (generation << WK_KIND_BITS | ((uint32_t)kind + 1)) & WK_STAMP_MASK;
    page->taken |= (uint64_t)1 << index % WK_PAGE_SLOTS;
    page->used =
        index % WK_PAGE_SLOTS < page->used ? page->used : (uint8_t)(index % WK_PAGE_SLOTS + 1);
    pool->alive++;
    pool->taken++;
    return index;
}

void wk_pool_expire(wk_pool *pool, uint32_t index) {
    wk_slot *slot = wk_pool_hot(pool, index);
    pool->alive -= wk_slot_alive(slot);
    slot->stamp |= WK_STAMP_DEAD;
}

void wk_pool_give(wk_pool *pool, uint32_t index) {
    const uint32_t page = index / WK_PAGE_SLOTS;
    wk_pool_expire(pool, index);
    page_at(pool, page)->taken &= ~((uint64_t)1 << index % WK_PAGE_SLOTS);
    pool->taken--;
    pool->first_open = page < pool->first_open ? page : pool->first_open;
}

void wk_pool_untake(wk_pool *pool, uint32_t index) {
    page_at(pool, index / WK_PAGE_SLOTS)->generations--;
}

bool wk_pool_fit_copy(wk_pool *to, const wk_allocator *allocator, const wk_pool *from,
                      bool packed) {
    to->hot_size = from->hot_size;
    to->cold_size = from->cold_size;
    return fit_slots(to, allocator, packed ? from->taken : from->count, wk_page_count(from));
}

// How many taken slots follow each other from `first`, within its page.
static uint32_t run_length(const wk_pool *pool, uint32_t first) {
    const uint64_t gaps = ~(page_at(pool, first / WK_PAGE_SLOTS)->taken >> first % WK_PAGE_SLOTS);
    return gaps ? wk_lowest_bit(gaps) : WK_PAGE_SLOTS;
}

void wk_pool_copy(wk_pool *to, const wk_pool *from, bool packs) {
    if (!packs) {
        for (uint32_t i = wk_pool_next(to, 0); i < to->count; i = wk_pool_next(to, i + 1)) {
            wk_pool_hot(to, i)->stamp = WK_STAMP_DEAD;
        }
        add_free_slots(to, from->count);
    }
    wk_pool copy = *from;
    copy.hot = to->hot;
    copy.cold = to->cold;
    copy.pages = to->pages;
    *to = copy;
    if (from->count) {
        memcpy(to->pages.data, from->pages.data, wk_page_count(from) * sizeof(wk_page));
    }
    for (uint32_t i = wk_pool_next(from, 0), packed = 0; i < from->count;) {
        const uint32_t source = packs ? i : packed, target = packs ? packed : i;
        const uint32_t run = run_length(from, i);
        memcpy(wk_pool_hot(to, target), wk_pool_hot(from, source), (size_t)run * from->hot_size);
        memcpy(wk_pool_cold(to, target), wk_pool_cold(from, source), (size_t)run * from->cold_size);
        packed += run;
        i = wk_pool_next(from, i + run);
    }
}

void wk_pool_free(wk_pool *pool, const wk_allocator *allocator) {
    wk_buffer_free(&pool->hot, allocator);
    wk_buffer_free(&pool->cold, allocator);
    wk_buffer_free(&pool->pages, allocator);
}
