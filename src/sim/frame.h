// A moving frame, in a block of its own. The block 0 is the world's frame.
#ifndef WK_FRAME_H
#define WK_FRAME_H

#include "sim/previous.h"

typedef struct wk_frame {
    wake_transform transform, previous;
    wk_change change;
} wk_frame;

/// `transform` may be NULL. If `change` is given, it is set to the transform that takes a point
/// from the old frame to the same place in the new one.
wake_status wk_frame_set(wake_world *world, wk_ref owner, wk_block *frame,
                         const wake_transform *transform, wake_transform *change);
void wk_frame_shift(wake_world *world, wk_block frame, wake_vec3 offset);

/// Takes the tracer's path from a frame, which must not be the world's, to the world.
void wk_trace_frame(const wake_world *world, wk_block frame, wk_tracer *tracer);

wk_sphere wk_frame_sphere(const wake_world *world, wk_block frame, wk_sphere local);

/// NULL if there is none.
static inline const wake_transform *wk_frame_at(const wake_world *world, wk_block frame) {
    return frame ? &((const wk_frame *)wk_block_at(world, frame))->transform : NULL;
}

static inline wake_vec3 wk_frame_point(const wake_world *world, wk_block frame, wake_vec3 local) {
    return frame ? wk_confine(wk_transform(wk_frame_at(world, frame), local)) : local;
}

#endif
