// Adding, changing and removing effects and colliders, by defs that have been checked.
#ifndef WK_THING_H
#define WK_THING_H

#include "fields/field.h"
#include "sim/kind.h"
#include "sim/style_slot.h"

/// A copy of its def.
wk_any_def wk_def_of(const wake_world *world, wk_ref ref);

wake_status wk_def_put(wake_world *world, wk_ref ref, wk_any_def *def);

/// `style` is an index, which the def's id must agree with. Null on failure.
wake_id wk_add_thing(wake_world *world, wake_kind kind, const wk_any_def *def, uint32_t style);

void wk_remove(wake_world *world, wk_ref ref);

wake_status wk_emit(wake_world *world, wk_ref ref, bool emitting);
void wk_retire(wake_world *world, wk_ref ref);

#endif
