// The public calls on styles.
#include "base/sized.h"
#include "material/bake.h"
#include "sim/thing.h"

#define ANY_STYLED (WK_ANY_EFFECT | WK_KIND(WAKE_STYLE))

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
        wk_reserve_style_slot(world) != WAKE_OK) {
        return 0;
    }
    uint32_t index = wk_add_style(world, &ours);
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
    const wk_style *style = wk_style_at(world, wk_style_index_of(world, ref));
    const wk_primitive primitive = wk_kind_at(ref.kind)->geometry.primitive;
    // The picture has the stroke's shape. A blade's size is not known, so it is given one tile.
    const float aspect = wk_ratio((float)width, (float)height),
                widest = wk_max(2 * style->half_width, 1e-9f);
    const float scale =
        primitive == WK_SWEPT_BLADE ? wk_ratio(style->def.noise_size.x, aspect * widest) : 1;
    const wk_bake bake = {style, primitive == WK_SPRITES ? 0 : aspect * widest * scale, scale};
    return wk_bake_pixels(&world->error, &world->allocator, &bake, width, height, pixels);
}
