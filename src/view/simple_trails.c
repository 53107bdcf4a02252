// The shortest way through the stroker, for the trails that come by the thousand.
#include "sim/history.h"
#include "view/mesh.h"

// How many trails ahead a ring is asked for.
#define RING_LEAD 4

static bool gather_item(const wake_world *world, wk_stroker *stroker, const wk_item *item,
                        wk_path *path) {
    bool gathered = wk_history_gather_simple(
        world, wk_item_ref(item), wk_style_at(world, item->style), stroker->tracer.allocator, path);
    stroker->tracer.out_of_memory |= !gathered;
    return gathered;
}

static const void *ring_ahead(const wake_world *world, const wake_mesh *mesh, uint32_t i) {
    const wk_item *items = WK_ITEMS(wk_item, mesh->items);
    bool simple =
        i + RING_LEAD < mesh->item_count && (items[i + RING_LEAD].effect & WK_ITEM_SIMPLE);
    return wk_block_at(
        world, wk_history_at(world, wk_item_ref(items + i + (simple ? RING_LEAD : 0)))->ring);
}

// Each trail is gathered a turn early, into one of two paths, so that those stores have
// landed by the time that the kernel loads them.
bool wk_write_simple_trails(const wake_world *world, const wake_mesh *mesh, wk_stroker *stroker,
                            uint32_t first, uint32_t end) {
    const wk_item *items = WK_ITEMS(wk_item, mesh->items);
    const wk_spot *spots = WK_ITEMS(wk_spot, mesh->spots);
    wk_path *const paths[2] = {&stroker->tracer.path, &stroker->tracer.spare};
    if (!gather_item(world, stroker, items + first, paths[first % 2])) {
        return false;
    }
    for (uint32_t i = first; i < end && spots[i].placed; i++) {
        const wk_style *style = wk_style_at(world, items[i].style);
        wake_vertex *vertices = wk_layout_ribbon_room(mesh, stroker, spots + i);
        if (!vertices ||
            (i + 1 < end && !gather_item(world, stroker, items + i + 1, paths[(i + 1) % 2]))) {
            return false;
        }
        if (stroker->shading.paint != &style->stroke) {
            wk_stroker_use(stroker, style, &style->stroke);
        }
        wk_stroke_plain(stroker, paths[i % 2], vertices, mesh->streams && mesh->direct,
                        ring_ahead(world, mesh, i));
        if (!mesh->direct || !spots[i].keeps_indices) {
            wk_layout_finish_ribbon(mesh, stroker, spots + i);
        }
    }
    return true;
}
