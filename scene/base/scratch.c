// A temporary world, in which to try fields and to make the prototypes of layers.
#include "scratch.h"

#include "memory.h"

static void *allocate(void *user, size_t bytes) {
    (void)user;
    return wks_allocate(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    wks_release(memory);
}

wake_world *wks_scratch_world(wks_report *report, wake_space space) {
    wake_world_def def = wake_world_defaults();
    def.allocate = allocate;
    def.release = release;
    wake_world *world = wake_world_create(space, &def);
    if (!world)
        (void)WKS_NO_MEMORY(report);
    return world;
}
