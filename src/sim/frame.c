// Moving frames.
#include "sim/frame.h"

#include "base/transform.h"

#include <string.h>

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

wake_status wk_frame_set(wake_world *world, wk_ref owner, wk_block *frame,
                         const wake_transform *transform, wake_transform *change) {
    WK_TRY(transform ? wk_check_transform(&world->error, transform) : WAKE_OK);
    WK_TRY(change ? find_change(world, *frame, transform, change) : WAKE_OK);
    if (!transform) {
        wk_arena_give(&world->state.arena, *frame, sizeof(wk_frame));
        *frame = 0;
        return WAKE_OK;
    }
    const bool moves = *frame && !change;
    if (!*frame) {
        *frame = wk_take_block(world, sizeof(wk_frame));
    }
    if (!*frame) {
        return wk_out_of_memory(&world->error);
    }
    wk_frame *kept = (wk_frame *)wk_block_at(world, *frame);
    if (!moves) {
        kept->change = 0;
    } else if (wk_note_change(world, owner, &kept->change)) {
        kept->previous = kept->transform;
    }
    kept->transform = *transform;
    return WAKE_OK;
}

void wk_frame_shift(wake_world *world, wk_block frame, wake_vec3 offset) {
    wk_frame *kept = (wk_frame *)wk_block_at(world, frame);
    wk_shift(&kept->transform.origin, offset);
    wk_shift(&kept->previous.origin, offset);
}

// A flat frame, such as a 2D one with no z axis, is given the axis that it lacks.
static wake_transform with_volume(wake_transform t) {
    t.z_axis = wk_is_zero(t.z_axis) ? wk_unit(wk_cross(t.x_axis, t.y_axis)) : t.z_axis;
    return t;
}

void wk_trace_frame(const wake_world *world, wk_block frame, wk_tracer *tracer) {
    const wk_frame *kept = (const wk_frame *)wk_block_at(world, frame);
    tracer->kernels->transform(&tracer->path, &kept->transform);
    if (tracer->wants_motion && wk_has_just_changed(world, kept->change) &&
        memcmp((const void *)&kept->transform, (const void *)&kept->previous,
               sizeof kept->previous) != 0) {
        const wake_transform now = with_volume(kept->transform), was = with_volume(kept->previous);
        wake_transform inverse;
        tracer->back = wk_invert(&now, &inverse) ? wk_compose(&was, &inverse)
                                                 : wk_translation(wk_sub(was.origin, now.origin));
        tracer->path.traits.back = &tracer->back;
    }
}

wk_sphere wk_frame_sphere(const wake_world *world, wk_block frame, wk_sphere local) {
    if (frame) {
        const wake_transform *t = wk_frame_at(world, frame);
        local.center = wk_transform(t, local.center);
        local.radius *= wk_length(wk_axis_lengths(t));
    }
    return local;
}
