// Memory, and fatal errors.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void bench_require(bool holds, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "wakefx-bench: %s\n", what);
        exit(1);
    }
}

void *bench_allocate(size_t bytes) {
    void *memory = aligned_alloc(64, (bytes + 63) / 64 * 64);
    bench_require(memory != NULL, "out of memory");
    return memory ? memset(memory, 0, bytes) : NULL;
}

static void *count_allocation(void *held, size_t bytes) {
    *(size_t *)held += bytes;
    return malloc(bytes);
}

static void count_release(void *held, void *memory, size_t bytes) {
    *(size_t *)held -= bytes;
    free(memory);
}

wake_world *bench_world(wake_space space, wake_kernel kernel, size_t *held) {
    wake_world_def def = wake_world_defaults();
    def.kernel = kernel;
    def.allocate = count_allocation;
    def.release = count_release;
    def.allocator_user = held;
    wake_world *world = wake_world_create(space, &def);
    bench_require(world != NULL, "out of memory");
    return world;
}
