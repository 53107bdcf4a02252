// Keeps a build within its view's vertex budget.
#include "view/budget.h"

#include "view/gpu/gpu.h"
#include "view/item.h"
#include "view/order.h"

#include <string.h>

#define DROPPED UINT32_MAX

// The sort key, lowest for what matters most: by priority, then by size on screen, then by
// nearness.
static uint64_t rank_of(const wake_world *world, const wake_mesh *mesh, const wk_item *item) {
    const wk_ref ref = wk_item_ref(item);
    const wk_camera *camera = &mesh->camera;
    const wk_style *style = wk_style_at(world, item->style);
    const wk_sphere sphere =
        wk_drawn_sphere(mesh, style, wk_kind_at(ref.kind)->geometry.extent(world, ref));
    const bool seen = wk_camera_sees(camera, sphere.center, sphere.radius);
    const float pixels =
        seen ? sphere.radius / wk_max(wk_pixel_size(camera, sphere.center), 1e-20f) : 0;
    uint32_t size;
    memcpy(&size, &pixels, sizeof size);
    // Sizes within 1% count as equal, so that rounding does not choose between like effects.
    return (uint64_t)(32767 - style->def.priority) << 48 | (uint64_t)(~size >> 16) << 32 |
           ~wk_nearness(camera, sphere.center);
}

bool wk_apply_budget(const wake_world *world, wake_mesh *mesh) {
    const uint32_t count = mesh->item_count, budget = mesh->camera.vertex_budget;
    wk_item *items = WK_ITEMS(wk_item, mesh->items);
    wk_stroker *stroker = &wk_worker_at(mesh, 0)->stroker;
    if (!wk_scratch_fit(&mesh->ranks, &mesh->allocator, count, sizeof(wk_item))) {
        return false;
    }
    uint64_t varying = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wk_item rank = {rank_of(world, mesh, items + i), 0, i};
        WK_ITEMS(wk_item, mesh->ranks)[i] = rank;
        varying |= rank.key ^ WK_ITEMS(wk_item, mesh->ranks)[0].key;
    }
    wk_sort_items(&mesh->ranks, &mesh->spare_items, count, varying);

    // Once one does not fit, nothing that matters less may take its place. One that could never
    // fit is only passed over.
    uint32_t left = budget;
    bool full = false;
    for (uint32_t i = 0; i < count; i++) {
        wk_item *item = items + WK_ITEMS(wk_item, mesh->ranks)[i].effect;
        const uint32_t vertices = item->effect & WK_ITEM_ON_GPU
                                      ? wk_gpu_vertices(world, wk_item_ref(item))
                                      : wk_prepare_item(world, stroker, item)->vertices;
        if (vertices && (full || vertices > left)) {
            full |= vertices <= budget;
            item->effect = DROPPED;
            mesh->effects_dropped++;
        } else {
            left -= vertices;
        }
    }
    mesh->item_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (items[i].effect != DROPPED) {
            items[mesh->item_count++] = items[i];
        }
    }
    return !stroker->work.tracer.out_of_memory;
}
