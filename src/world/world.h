// What the world's own files share.
#ifndef WK_WORLD_H
#define WK_WORLD_H

#include "fields/field.h"
#include "sim/kind.h"
#include "sim/style_slot.h"

// styles.c

wake_status wk_add_default_styles(wake_world *world);

void wk_style_let_go(wake_world *world, uint32_t index);
void wk_style_destroy(wake_world *world, uint32_t index);

/// `ref` is a style or an effect.
const wake_style_def *wk_style_def_of(const wake_world *world, wk_ref ref);

/// Makes sure that a wk_style_put for `ref` will find a slot if it needs one.
wake_status wk_style_reserve(wake_world *world, wk_ref ref);

/// Stores a checked def. An effect that had its kind's default gets a style of its own.
void wk_style_put(wake_world *world, wk_ref ref, const wake_style_def *def);

// defs.c

/// Every effect's def has its style here, and `emitting` just before.
static inline wake_style *wk_style_member(void *def) {
    return (wake_style *)(void *)((char *)def + offsetof(wake_trail_def, style));
}

/// A copy of the def of an effect or a collider.
wk_any_def wk_def_of(const wake_world *world, wk_ref ref);

/// Stores a checked def.
wake_status wk_def_put(wake_world *world, wk_ref ref, wk_any_def *def);

/// Frees an effect.
void wk_remove(wake_world *world, wk_ref ref);

// world.c

void wk_state_free(wk_state *state, const wk_allocator *allocator);

#endif
