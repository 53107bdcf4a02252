// The styles that a world holds, and who uses them.
#ifndef WK_STYLE_SLOT_H
#define WK_STYLE_SLOT_H

#include "sim/state.h"

/// Below this index, style i is the default style of kind i, and has no id.
#define WK_DEFAULT_STYLES (WAKE_PARTICLES + 1)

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

wake_status wk_add_default_styles(wake_world *world);

void wk_style_release(wake_world *world, uint32_t index);
void wk_style_destroy(wake_world *world, uint32_t index);

/// `ref` is a style or an effect.
const wake_style_def *wk_style_def_of(const wake_world *world, wk_ref ref);

/// Makes sure that a wk_style_put for `ref` will find a slot if it needs one.
wake_status wk_style_reserve(wake_world *world, wk_ref ref);

/// Stores a checked def. An effect that had its kind's default gets a style of its own.
void wk_style_put(wake_world *world, wk_ref ref, const wake_style_def *def);

wake_status wk_reserve_style_slot(wake_world *world);

/// Needs a reserved slot. It starts with one user.
uint32_t wk_add_style(wake_world *world, const wake_style_def *def);

/// `ref` is a style or an effect.
uint32_t wk_style_index_of(const wake_world *world, wk_ref ref);

/// Every effect's def has its style here, and `emitting` just before.
static inline wake_style *wk_style_member(void *def) {
    return (wake_style *)(void *)((char *)def + offsetof(wake_trail_def, style));
}

#endif
