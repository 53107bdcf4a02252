// Takes one listed effect through the pipeline, as far as its rows.
#ifndef WK_ITEM_H
#define WK_ITEM_H

#include "sim/kind.h"
#include "view/mesh.h"

static inline const wk_size *wk_prepare_item(const wake_world *world, wk_stroker *stroker,
                                             const wk_item *item) {
    const wk_ref ref = wk_item_ref(item);
    const wk_kind_geometry *geometry = &wk_kind_at(ref.kind)->geometry;
    geometry->trace(world, ref,
                    wk_stroker_begin(stroker, wk_style_at(world, item->style), geometry->primitive,
                                     wk_tick_of(world, ref)));
    return wk_stroker_prepare(stroker);
}

#endif
