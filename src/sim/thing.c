// Adding, changing and removing effects and colliders, by defs that have been checked.
#include "sim/thing.h"

#include "sim/clock.h"

#include <string.h>

wk_any_def wk_def_of(const wake_world *world, wk_ref ref) {
    wk_any_def def;
    memcpy(&def, wk_cold(world, ref), wk_def_size(ref.kind));
    return def;
}

static wake_status adopt_with_style(wake_world *world, wk_ref ref, const wk_any_def *def,
                                    uint32_t style) {
    WK_TRY(wk_kind_at(ref.kind)->life.adopt(world, ref, def));
    wk_effect_at(world, ref)->slot.link = style;
    wk_style_slot_at(world, style)->slot.link++;
    world->revision++;
    return WAKE_OK;
}

wake_status wk_def_put(wake_world *world, wk_ref ref, wk_any_def *def) {
    if (!wk_is_effect(ref.kind)) {
        return wk_kind_at(ref.kind)->life.adopt(world, ref, def);
    }
    // An effect may keep a style whose id has gone stale.
    uint32_t old_style = wk_effect_at(world, ref)->slot.link, style = old_style;
    if (*wk_style_member(def) != *wk_style_member(wk_cold(world, ref))) {
        WK_TRY(wk_style_index(world, &world->error, *wk_style_member(def), ref.kind, &style));
    }
    WK_TRY(adopt_with_style(world, ref, def, style));
    wk_style_release(world, old_style);
    return WAKE_OK;
}

wake_id wk_add_thing(wake_world *world, wake_kind kind, const wk_any_def *def, uint32_t style) {
    wk_pool *pool = &world->state.pools[kind];
    if (!wk_pool_reserve(pool, &world->allocator)) {
        (void)wk_out_of_memory(&world->error);
        return 0;
    }
    wk_ref ref = wk_ref_to(kind, wk_pool_take(pool, kind));
    const bool effect = wk_is_effect(kind);
    if ((effect ? adopt_with_style(world, ref, def, style)
                : wk_kind_at(kind)->life.adopt(world, ref, def)) != WAKE_OK) {
        wk_pool_give(pool, ref.index);
        wk_pool_untake(pool, ref.index);
        return 0;
    }
    if (effect) {
        wk_effect_at(world, ref)->serial = world->state.counters.created++ & WK_SERIAL_MASK;
    }
    return wk_id_of(world, ref);
}

void wk_remove(wake_world *world, wk_ref ref) {
    const wk_kind_life *life = &wk_kind_at(ref.kind)->life;
    if (life->release) {
        life->release(world, ref);
    }
    if (life->list_blocks) {
        const wk_blocks owned = life->list_blocks(wk_hot(world, ref), wk_cold(world, ref));
        for (const wk_owned *one = owned.items; one < owned.items + WK_MOST_BLOCKS; one++) {
            wk_arena_give(&world->state.arena, one->block ? *one->block : 0, one->bytes);
        }
    }
    if (wk_is_effect(ref.kind)) {
        wk_style_release(world, wk_effect_at(world, ref)->slot.link);
        wk_use_clock(world, ref, 0);
    }
    wk_pool_give(&world->state.pools[ref.kind], ref.index);
    world->revision++;
}

wake_status wk_emit(wake_world *world, wk_ref ref, bool emitting) {
    if (!((const wake_trail_def *)wk_cold(world, ref))->emitting == !emitting) {
        return WAKE_OK;
    }
    wk_any_def def = wk_def_of(world, ref);
    def.trail.emitting = emitting;
    return wk_def_put(world, ref, &def);
}

void wk_retire(wake_world *world, wk_ref ref) {
    if (!wk_kind_at(ref.kind)->controls.retire(world, ref)) {
        wk_remove(world, ref);
    }
}
