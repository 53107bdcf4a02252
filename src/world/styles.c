// The styles of a world, and who uses them.
#include "fields/preset.h"
#include "material/bake.h"
#include "world/world.h"

#define ANY_STYLED (WK_ANY_EFFECT | WK_KIND(WAKE_STYLE))

static void store_style(wake_world *world, uint32_t index, const wake_style_def *def) {
    wk_style_compile((wk_style *)wk_cold(world, wk_ref_to(WAKE_STYLE, index)), def, world->space);
    wk_style_slot_at(world, index)->edit = ++world->state.style_edits;
    world->state.has_solid_styles |= def->shape != WAKE_SHAPE_FLAT;
    world->revision++;
}

static wake_status reserve_style_slot(wake_world *world) {
    return wk_pool_reserve(&world->state.pools[WAKE_STYLE], &world->allocator)
               ? WAKE_OK
               : wk_out_of_memory(&world->error);
}

// It starts with one user.
static uint32_t add_style(wake_world *world, const wake_style_def *def) {
    uint32_t index = wk_pool_take(&world->state.pools[WAKE_STYLE], WAKE_STYLE);
    wk_style_slot_at(world, index)->slot.link = 1;
    store_style(world, index, def);
    return index;
}

wake_status wk_add_default_styles(wake_world *world) {
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        wake_style_def def;
        wk_def_defaults(WAKE_STYLE, world->space, &def);
        WK_TRY(wk_settings_apply(&world->error, wk_default_look((wake_kind)kind), world->space,
                                 WAKE_STYLE, &def));
        WK_TRY(reserve_style_slot(world));
        wk_pool_expire(&world->state.pools[WAKE_STYLE], add_style(world, &def));
    }
    return WAKE_OK;
}

void wk_style_let_go(wake_world *world, uint32_t index) {
    if (--wk_style_slot_at(world, index)->slot.link == 0) {
        wk_pool_give(&world->state.pools[WAKE_STYLE], index);
    }
}

void wk_style_destroy(wake_world *world, uint32_t index) {
    wk_pool_expire(&world->state.pools[WAKE_STYLE], index);
    if (wk_style_slot_at(world, index)->held) {
        wk_style_let_go(world, index);
    }
}

static uint32_t style_index_of(const wake_world *world, wk_ref ref) {
    return ref.kind == WAKE_STYLE ? ref.index : ((const wk_slot *)wk_hot(world, ref))->link;
}

const wake_style_def *wk_style_def_of(const wake_world *world, wk_ref ref) {
    return &wk_style_at(world, style_index_of(world, ref))->def;
}

wake_status wk_style_reserve(wake_world *world, wk_ref ref) {
    return style_index_of(world, ref) < WK_KINDS ? reserve_style_slot(world) : WAKE_OK;
}

void wk_style_put(wake_world *world, wk_ref ref, const wake_style_def *def) {
    uint32_t index = style_index_of(world, ref);
    if (index >= WK_KINDS) {
        store_style(world, index, def);
        return;
    }
    wk_style_let_go(world, index);
    index = add_style(world, def);
    ((wk_slot *)wk_hot(world, ref))->link = index;
    *wk_style_member(wk_cold(world, ref)) = wk_id_of(world, wk_ref_to(WAKE_STYLE, index));
}

static wake_status read_style(wake_world *world, wake_style_def *ours,
                              const wake_style_def *theirs) {
    *ours = wk_style_at(world, WAKE_TRAIL)->def;
    WK_TRY(wk_sized_read(&world->error, ours, sizeof *ours, theirs, "wake_style_def"));
    return wk_def_check(&world->error, WAKE_STYLE, ours);
}

wake_status wake_style_def_init(const wake_world *world, wake_kind kind, wake_style_def *def,
                                uint32_t size) {
    if (world && wk_is_effect(kind)) {
        return wk_sized_init(def, size, &wk_style_at(world, (uint32_t)kind)->def, sizeof *def);
    }
    wake_style_def plain; // so that even a failed call leaves nothing undefined
    wk_def_defaults(WAKE_STYLE, wake_world_space(world), &plain);
    WK_TRY(wk_sized_init(def, size, &plain, sizeof plain));
    return !world ? WAKE_ERROR_VALUE : kind == WAKE_STYLE ? WAKE_OK : WAKE_ERROR_KIND;
}

wake_style wake_style_create(wake_world *world, const wake_style_def *def) {
    wake_style_def ours;
    if (!world ||
        read_style(world, &ours, def ? def : &wk_style_at(world, WAKE_TRAIL)->def) != WAKE_OK ||
        reserve_style_slot(world) != WAKE_OK) {
        return 0;
    }
    uint32_t index = add_style(world, &ours);
    wk_style_slot_at(world, index)->held = true;
    return wk_id_of(world, wk_ref_to(WAKE_STYLE, index));
}

wake_status wake_style_get(wake_world *world, wake_id id, wake_style_def *def) {
    wk_ref ref;
    WK_TRY(wk_find(world, id, ANY_STYLED, &ref));
    return wk_sized_write(&world->error, def, wk_style_def_of(world, ref), sizeof *def,
                          "wake_style_def");
}

wake_status wake_style_set(wake_world *world, wake_id id, const wake_style_def *def) {
    wk_ref ref;
    wake_style_def ours;
    WK_TRY(wk_find(world, id, ANY_STYLED, &ref));
    WK_TRY(read_style(world, &ours, def));
    WK_TRY(wk_style_reserve(world, ref));
    wk_style_put(world, ref, &ours);
    return WAKE_OK;
}

wake_status wake_style_attach(wake_world *world, wake_effect effect, wake_style style) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_EFFECT, &ref));
    wk_any_def def = wk_def_of(world, ref);
    *wk_style_member(&def) = style;
    return wk_def_put(world, ref, &def);
}

wake_style wake_style_of(const wake_world *world, wake_effect effect) {
    wk_ref ref;
    return wk_look_up(world, NULL, effect, WK_ANY_EFFECT, &ref) == WAKE_OK
               ? *wk_style_member(wk_cold(world, ref))
               : 0;
}

wake_status wake_style_bake(wake_world *world, wake_id id, int32_t width, int32_t height,
                            uint8_t *pixels) {
    wk_ref ref;
    WK_TRY(wk_find(world, id, ANY_STYLED, &ref));
    const wk_style *style = wk_style_at(world, style_index_of(world, ref));
    const wk_primitive primitive = wk_kind_at(ref.kind)->geometry.primitive;
    // The picture has the stroke's shape. A blade's size is not known, so it is given one tile.
    const float aspect = wk_ratio((float)width, (float)height),
                widest = wk_max(2 * style->half_width, 1e-9f);
    const float scale =
        primitive == WK_SWEPT_BLADE ? wk_ratio(style->def.noise_size.x, aspect * widest) : 1;
    const wk_bake bake = {style, primitive == WK_SPRITES ? 0 : aspect * widest * scale, scale};
    return wk_bake_pixels(&world->error, &world->allocator, &bake, width, height, pixels);
}
