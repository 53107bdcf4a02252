// The styles that a world holds.
#include "sim/style_slot.h"

#include "fields/preset.h"
#include "sim/kind.h"

wake_status wk_style_index(const wake_world *world, wk_error *error, wake_style id, wake_kind kind,
                           uint32_t *index) {
    wk_ref ref = wk_ref_to(WAKE_STYLE, (uint32_t)kind);
    wake_status status = id ? wk_look_up(world, NULL, id, WK_KIND(WAKE_STYLE), &ref) : WAKE_OK;
    *index = ref.index;
    return status == WAKE_OK
               ? status
               : WK_FAIL(error, status, "style is %s",
                         status == WAKE_ERROR_ID ? "a stale id" : "not the id of a style");
}

static void store_style(wake_world *world, uint32_t index, const wake_style_def *def) {
    wk_style_compile((wk_style *)wk_cold(world, wk_ref_to(WAKE_STYLE, index)), def, world->space);
    wk_style_slot_at(world, index)->edit = ++world->state.counters.style_edits;
    world->state.counters.has_tubes_or_crosses |= def->shape != WAKE_SHAPE_FLAT;
    world->revision++;
}

wake_status wk_reserve_style_slot(wake_world *world) {
    return wk_pool_reserve(&world->state.pools[WAKE_STYLE], &world->allocator)
               ? WAKE_OK
               : wk_out_of_memory(&world->error);
}

uint32_t wk_add_style(wake_world *world, const wake_style_def *def) {
    uint32_t index = wk_pool_take(&world->state.pools[WAKE_STYLE], WAKE_STYLE);
    wk_style_slot_at(world, index)->slot.link = 1;
    store_style(world, index, def);
    return index;
}

wake_status wk_add_default_styles(wake_world *world) {
    for (int32_t kind = 0; kind < WK_DEFAULT_STYLES; kind++) {
        wake_style_def def;
        wk_def_defaults(WAKE_STYLE, world->space, &def);
        WK_TRY(wk_settings_apply(&world->error, wk_default_style_settings((wake_kind)kind),
                                 world->space, WAKE_STYLE, &def));
        WK_TRY(wk_reserve_style_slot(world));
        wk_pool_expire(&world->state.pools[WAKE_STYLE], wk_add_style(world, &def));
    }
    return WAKE_OK;
}

void wk_style_release(wake_world *world, uint32_t index) {
    if (--wk_style_slot_at(world, index)->slot.link == 0) {
        wk_pool_give(&world->state.pools[WAKE_STYLE], index);
    }
}

void wk_style_destroy(wake_world *world, uint32_t index) {
    wk_pool_expire(&world->state.pools[WAKE_STYLE], index);
    if (wk_style_slot_at(world, index)->held) {
        wk_style_release(world, index);
    }
}

uint32_t wk_style_index_of(const wake_world *world, wk_ref ref) {
    return ref.kind == WAKE_STYLE ? ref.index : wk_effect_at(world, ref)->slot.link;
}

const wake_style_def *wk_style_def_of(const wake_world *world, wk_ref ref) {
    return &wk_style_at(world, wk_style_index_of(world, ref))->def;
}

wake_status wk_style_reserve(wake_world *world, wk_ref ref) {
    return wk_style_index_of(world, ref) < WK_DEFAULT_STYLES ? wk_reserve_style_slot(world)
                                                             : WAKE_OK;
}

void wk_style_put(wake_world *world, wk_ref ref, const wake_style_def *def) {
    uint32_t index = wk_style_index_of(world, ref);
    if (index >= WK_DEFAULT_STYLES) {
        store_style(world, index, def);
        return;
    }
    wk_style_release(world, index);
    index = wk_add_style(world, def);
    wk_effect_at(world, ref)->slot.link = index;
    *wk_style_member(wk_cold(world, ref)) = wk_id_of(world, wk_ref_to(WAKE_STYLE, index));
}

const wk_kind wk_style_kind = {
    {sizeof(wk_style_slot), sizeof(wk_style)}, {NULL}, {NULL}, {WK_CENTER_LINE}};
