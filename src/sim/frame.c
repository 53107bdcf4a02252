// Moving frames.
#include "sim/frame.h"

#include "base/transform.h"

static wake_status find_change(wake_world *world, wk_block frame, const wake_transform *to,
                               wake_transform *change) {
    const wake_transform from = frame ? *wk_frame_at(world, frame) : wk_identity();
    wake_transform inverse = wk_identity();
    if (to && !wk_invert(to, &inverse)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE,
                       "the frame's three axes must not lie in one plane");
    }
    *change = wk_compose(&inverse, &from);
    return wk_check_transform(&world->error, change);
}

wake_status wk_frame_set(wake_world *world, wk_block *frame, const wake_transform *transform,
                         wake_transform *change) {
    WK_TRY(transform ? wk_check_transform(&world->error, transform) : WAKE_OK);
    WK_TRY(change ? find_change(world, *frame, transform, change) : WAKE_OK);
    if (!transform) {
        wk_arena_give(&world->state.arena, *frame, sizeof(wk_frame));
        *frame = 0;
        return WAKE_OK;
    }
    if (!*frame) {
        *frame = wk_take_block(world, sizeof(wk_frame));
    }
    if (!*frame) {
        return wk_out_of_memory(&world->error);
    }
    ((wk_frame *)wk_block_at(world, *frame))->transform = *transform;
    return WAKE_OK;
}

void wk_frame_shift(wake_world *world, wk_block frame, wake_vec3 offset) {
    wk_shift(&((wk_frame *)wk_block_at(world, frame))->transform.origin, offset);
}

wk_sphere wk_frame_sphere(const wake_world *world, wk_block frame, wk_sphere local) {
    if (frame) {
        const wake_transform *t = wk_frame_at(world, frame);
        local.center = wk_transform(t, local.center);
        local.radius *= wk_length(wk_axis_lengths(t));
    }
    return local;
}
