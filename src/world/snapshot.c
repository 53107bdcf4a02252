// Snapshots. A world's state is a few buffers with no pointers in them, so a copy is all it takes.
#include "world/world.h"

#include <string.h>

#define STATE_BUFFERS (2 * WK_KINDS + 1)

struct wake_snapshot {
    wk_allocator allocator;
    wk_state state;
    wake_space space;
    bool taken;
};

static wk_buffer *state_buffer(wk_state *state, int32_t i) {
    return i == 2 * WK_KINDS ? &state->arena.buffer
           : i % 2           ? &state->pools[i / 2].cold
                             : &state->pools[i / 2].hot;
}

static size_t bytes_in_use(const wk_state *state, int32_t i) {
    if (i == 2 * WK_KINDS) {
        return (size_t)state->arena.used * WK_CACHE_LINE;
    }
    const wk_pool *pool = &state->pools[i / 2];
    return (size_t)pool->count * (i % 2 ? pool->cold_size : pool->hot_size);
}

// On failure `to` holds what it did.
static bool copy_state(wk_state *to, const wk_allocator *allocator, const wk_state *from) {
    for (int32_t i = 0; i < STATE_BUFFERS; i++) {
        if (!wk_buffer_fit(state_buffer(to, i), allocator, bytes_in_use(from, i), 1)) {
            return false;
        }
    }
    wk_state copy = *from;
    for (int32_t i = 0; i < STATE_BUFFERS; i++) {
        wk_buffer *buffer = state_buffer(&copy, i);
        if (bytes_in_use(from, i)) {
            memcpy(state_buffer(to, i)->data, buffer->data, bytes_in_use(from, i));
        }
        *buffer = *state_buffer(to, i);
    }
    *to = copy;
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
    if (!copy_state(&snapshot->state, &snapshot->allocator, &world->state)) {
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
    if (!copy_state(&world->state, &world->allocator, &snapshot->state)) {
        return wk_out_of_memory(&world->error);
    }
    world->revision++;
    world->restores++;
    return WAKE_OK;
}
