// Counts what a world holds.

#include "budget.h"

#include "check.h"

#include <stdlib.h>

enum { LIMIT = 4 << 20 };

static void *allocate(void *user, size_t bytes) {
    budget *memory = user;
    if ((memory->until_failure > 0 && --memory->until_failure == 0) || bytes > LIMIT - memory->held)
        return NULL;
    memory->held += bytes;
    return malloc(bytes);
}

static void release(void *user, void *block, size_t bytes) {
    budget *memory = user;
    REQUIRE(bytes <= memory->held);
    memory->held -= bytes;
    free(block);
}

wake_world_def budget_world_def(budget *memory) {
    wake_world_def def = wake_world_defaults();
    def.allocate = allocate;
    def.release = release;
    def.allocator_user = memory;
    return def;
}
