// Creating and destroying worlds, and what concerns a world as a whole.
#include "base/cpu.h"
#include "base/sized.h"
#include "query/collector.h"
#include "sim/clock.h"
#include "sim/style_slot.h"

void wake_world_def_init(wake_world_def *def, uint32_t size) {
    const wake_world_def defaults = {
        sizeof defaults, WAKE_KERNEL_BEST, NULL, NULL, NULL, NULL, NULL, 0, 0};
    (void)wk_sized_init(def, size, &defaults, sizeof defaults);
}

static void open_pools(wk_state *state, uint32_t tag) {
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        state->pools[kind].hot_size = wk_kind_at((wake_kind)kind)->life.hot_size;
        state->pools[kind].cold_size = wk_kind_at((wake_kind)kind)->life.cold_size;
        // The golden ratio keeps the generations of small tags far apart.
        state->pools[kind].first_generation = (uint32_t)((uint64_t)tag * 0x9E3779B1u) >> 7;
    }
}

wake_world *wake_world_create(wake_space space, const wake_world_def *def) {
    wake_world_def ours = wake_world_defaults();
    if ((def && wk_sized_read(NULL, &ours, sizeof ours, def, "wake_world_def") != WAKE_OK) ||
        (space != WAKE_2D && space != WAKE_3D) || !ours.allocate != !ours.release) {
        return NULL;
    }
    wake_kernel kernel = ours.kernel == WAKE_KERNEL_BEST ? wk_best_kernel() : ours.kernel;
    wk_allocator allocator = wk_allocator_from(&ours);
    wake_world *world = ours.kernel == WAKE_KERNEL_BEST || wake_kernel_available(kernel)
                            ? (wake_world *)wk_allocate(&allocator, sizeof *world)
                            : NULL;
    if (!world) {
        return NULL;
    }
    world->allocator = allocator;
    world->space = space;
    world->kernel = kernel;
    world->parallel_for = ours.parallel_for;
    world->parallel_user = ours.parallel_user;
    open_pools(&world->state, ours.tag);
    wk_tracer_open(&world->tracer, &world->allocator, wk_path_kernels_for(kernel), NULL);
    world->collector = wk_collector_create(&world->allocator, kernel);
    if (!world->collector || wk_add_default_styles(world) != WAKE_OK ||
        wk_add_world_clock(world) != WAKE_OK) {
        wake_world_destroy(world);
        return NULL;
    }
    return world;
}

void wake_world_destroy(wake_world *world) {
    if (world) {
        wk_allocator allocator = world->allocator;
        wk_state_free(&world->state, &allocator);
        wk_buffer_free(&world->rope_lanes, &allocator);
        wk_tracer_free(&world->tracer);
        wk_collector_destroy(world->collector, &allocator);
        wk_release(&allocator, world, sizeof *world);
    }
}

const char *wake_world_error(const wake_world *world) {
    return world ? world->error.text : "the world is a null pointer";
}

wake_status wake_world_error_status(const wake_world *world) {
    return world ? world->error.status : WAKE_ERROR_VALUE;
}

wake_space wake_world_space(const wake_world *world) {
    return world ? world->space : WAKE_2D;
}
wake_kernel wake_world_kernel(const wake_world *world) {
    return world ? world->kernel : WAKE_KERNEL_BEST;
}
double wake_world_time(const wake_world *world) {
    return world ? wk_world_time(world) : 0;
}

int32_t wake_world_count(const wake_world *world, wake_kind kind) {
    return world && wake_kind_name(kind) ? (int32_t)world->state.pools[kind].alive : 0;
}

wake_status wake_world_shift(wake_world *world, wake_vec3 offset) {
    if (!world) {
        return WAKE_ERROR_VALUE;
    }
    WK_TRY(wk_check_vector(&world->error, offset, "offset"));
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        const wk_kind_controls *controls = &wk_kind_at((wake_kind)kind)->controls;
        for (wk_ref ref = wk_before((wake_kind)kind); controls->shift && wk_next(world, &ref);) {
            controls->shift(world, ref, offset);
        }
    }
    world->revision++;
    return WAKE_OK;
}
