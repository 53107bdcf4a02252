// What every kind of effect needs of its world: ids, checks and tasks.
#include "sim/state.h"

void wk_state_free(wk_state *state, const wk_allocator *allocator) {
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        wk_pool_free(&state->pools[kind], allocator);
    }
    wk_buffer_free(&state->arena.buffer, allocator);
}

wake_status wk_wrong_kind(wk_error *error, wake_kind kind) {
    return WK_FAIL(error, WAKE_ERROR_KIND,
                   "the id is of kind \"%s\", which this call does not take", wake_kind_name(kind));
}

wake_status wk_look_up(const wake_world *world, wk_error *error, wake_id id, uint32_t kinds,
                       wk_ref *ref) {
    int32_t kind = wk_id_kind(id);
    if (!world) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "the world is a null pointer");
    }
    if (!wk_holds(world, id)) {
        return WK_FAIL(error, WAKE_ERROR_ID, "%s",
                       id ? "the id is stale, or is not of this world" : "the id is null");
    }
    if (!(kinds & WK_KIND(kind))) {
        return wk_wrong_kind(error, (wake_kind)kind);
    }
    *ref = wk_ref_of(id);
    return WAKE_OK;
}

wake_status wk_check_vector(wk_error *error, wake_vec3 vector, const char *name) {
    if (!wk_in_range(vector)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "%s must have numbers from -1e9 to 1e9, not (%g, %g, %g)", name, vector.x,
                       vector.y, vector.z);
    }
    return WAKE_OK;
}

wake_status wk_check_transform(wk_error *error, const wake_transform *transform) {
    if (!transform) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "the transform is a null pointer");
    }
    WK_TRY(wk_check_vector(error, transform->x_axis, "x_axis"));
    WK_TRY(wk_check_vector(error, transform->y_axis, "y_axis"));
    WK_TRY(wk_check_vector(error, transform->z_axis, "z_axis"));
    return wk_check_vector(error, transform->origin, "origin");
}

void wk_run_tasks(const wake_world *world, wake_task_fn *task, void *context, uint32_t count) {
    if (world->parallel_for && count > 1) {
        world->parallel_for(world->parallel_user, task, context, (int32_t)count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        task(context, (int32_t)i);
    }
}
