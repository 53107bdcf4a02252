// The styles that a world holds. Style i below WK_KINDS is the default of kind i, and has no id.
#ifndef WK_STYLE_SLOT_H
#define WK_STYLE_SLOT_H

#include "sim/state.h"

typedef struct wk_style_slot {
    wk_slot slot;  ///< its link counts its users: effects, and the host if `held`
    uint32_t edit; ///< the world's count of style edits when it last changed
    bool held;
} wk_style_slot;

static inline wk_style_slot *wk_style_slot_at(const wake_world *world, uint32_t index) {
    return (wk_style_slot *)wk_hot(world, wk_ref_to(WAKE_STYLE, index));
}

/// The index of the style that a def names. `world` is only read.
wake_status wk_style_index(const wake_world *world, wk_error *error, wake_style id, wake_kind kind,
                           uint32_t *index);

#endif
