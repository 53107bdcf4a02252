// Snapshots. A world's state has no pointers in it, so a copy is all it takes. Free slots and free
// blocks are left out.
#include "sim/kind.h"

#include <string.h>

struct wake_snapshot {
    wk_allocator allocator;
    wk_state state;
    wake_space space;
    bool taken;
};

static bool fit_state(wk_state *to, const wk_allocator *allocator, const wk_state *from,
                      bool packed) {
    bool fits =
        wk_buffer_fit(&to->arena.buffer, allocator, (uint64_t)from->arena.taken + 1, WK_CACHE_LINE);
    for (int32_t kind = 0; fits && kind < WK_KINDS; kind++) {
        fits = wk_pool_fit_copy(&to->pools[kind], allocator, &from->pools[kind], packed);
    }
    return fits;
}

// The packed slots still name the blocks of `from`.
static void pack_blocks(wk_state *to, const wk_arena *from) {
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        const wk_pool *pool = &to->pools[kind];
        const wk_kind_life *life = &wk_kind_at((wake_kind)kind)->life;
        for (uint32_t i = 0; life->list_blocks && i < pool->taken; i++) {
            const wk_blocks owned = life->list_blocks(wk_pool_hot(pool, i), wk_pool_cold(pool, i));
            for (const wk_owned *one = owned.items; one < owned.items + WK_MOST_BLOCKS; one++) {
                if (one->block) {
                    *one->block = wk_arena_append(&to->arena, from, *one->block, one->bytes);
                }
            }
        }
    }
}

// On failure `to` holds what it did.
static bool copy_state(wk_state *to, const wk_allocator *allocator, const wk_state *from,
                       bool packs) {
    if (!fit_state(to, allocator, from, packs)) {
        return false;
    }
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        wk_pool_copy(&to->pools[kind], &from->pools[kind], packs);
    }
    to->counters = from->counters;
    wk_arena_empty(&to->arena);
    if (packs) {
        pack_blocks(to, &from->arena);
    } else {
        memcpy(to->arena.buffer.data, from->arena.buffer.data,
               (size_t)from->arena.used * WK_CACHE_LINE);
        to->arena.used = from->arena.used;
        to->arena.taken = from->arena.taken;
    }
    return true;
}

wake_snapshot *wake_snapshot_create(wake_world *world) {
    wake_snapshot *snapshot =
        world ? (wake_snapshot *)wk_allocate(&world->allocator, sizeof *snapshot) : NULL;
    if (snapshot) {
        snapshot->allocator = world->allocator;
    } else if (world) {
        (void)wk_out_of_memory(&world->error);
    }
    return snapshot;
}

void wake_snapshot_destroy(wake_snapshot *snapshot) {
    if (snapshot) {
        wk_allocator allocator = snapshot->allocator;
        wk_state_free(&snapshot->state, &allocator);
        wk_release(&allocator, snapshot, sizeof *snapshot);
    }
}

wake_status wake_snapshot_take(wake_world *world, wake_snapshot *snapshot) {
    if (!world || !snapshot) {
        return WK_FAIL(world ? &world->error : NULL, WAKE_ERROR_VALUE,
                       "the snapshot is a null pointer");
    }
    if (!copy_state(&snapshot->state, &snapshot->allocator, &world->state, true)) {
        return wk_out_of_memory(&world->error);
    }
    snapshot->space = world->space;
    snapshot->taken = true;
    return WAKE_OK;
}

wake_status wake_snapshot_restore(wake_world *world, const wake_snapshot *snapshot) {
    if (!world || !snapshot || !snapshot->taken || snapshot->space != world->space) {
        return WK_FAIL(world ? &world->error : NULL, WAKE_ERROR_VALUE,
                       "the snapshot is null, was never taken, or is of another space");
    }
    if (!copy_state(&world->state, &world->allocator, &snapshot->state, false)) {
        return wk_out_of_memory(&world->error);
    }
    world->revision++;
    world->restores++;
    return WAKE_OK;
}
