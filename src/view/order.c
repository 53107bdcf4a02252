// What a view draws, and in which order.
#include "view/order.h"

#include "view/gpu/gpu.h"

#include <string.h>

// A key is 16 bits of layer, two of group, and 46 of order within those.
#define LAYER_SHIFT 48
#define GROUP_SHIFT 46
#define TIE_BITS 14
#define TIE_MASK ((1u << TIE_BITS) - 1)

// What writes depth goes first, so that it can hide the rest.
enum { SOLID_GROUP, SORTED_GROUP, ADDITIVE_GROUP };

wk_sphere wk_drawn_sphere(const wake_mesh *mesh, const wk_style *style, wk_extent extent) {
    const wk_camera *camera = &mesh->camera;
    // A spline overshoots its points by less than a third of a segment.
    const float radius = extent.sphere.radius * (style->def.smoothing > 0 ? 2 : 1);
    const float pixel =
        wk_pixel_size(camera, extent.sphere.center) + radius * wk_length(camera->pixel.normal);
    const float reach = wk_style_reach(style, extent.width_scale) *
                        (style->def.width_unit == WAKE_WIDTH_PIXELS ? wk_max(pixel, 1) : 1);
    const float rounding = 1e-5f * (wk_length(extent.sphere.center) + wk_length(camera->eye));
    extent.sphere.radius = radius + reach +
                           (mesh->layout.def.edge_margin + 1) * style->corner_scale * pixel +
                           rounding;
    return extent.sphere;
}

uint32_t wk_nearness(const wk_camera *camera, wake_vec3 center) {
    const float depth = camera->perspective != 0 ? wk_distance(center, camera->eye)
                                                 : wk_dot(center, camera->forward);
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? bits : ~bits & INT32_MAX;
}

// Culling may keep too much, never too little.
WK_INLINE bool is_in_view(const wake_world *world, const wake_mesh *mesh, wk_ref ref,
                          const wk_style *style) {
    const wk_kind_geometry *geometry = &wk_kind_at(ref.kind)->geometry;
    if (wk_camera_sees(&mesh->camera, geometry->head(world, ref), 0)) {
        return true;
    }
    const wk_sphere sphere = wk_drawn_sphere(mesh, style, geometry->extent(world, ref));
    return wk_camera_sees(&mesh->camera, sphere.center, sphere.radius);
}

WK_INLINE bool describe_item(const wake_world *world, const wake_mesh *mesh, wk_ref ref,
                             const wk_effect *effect, wk_item *item) {
    const wk_camera *camera = &mesh->camera;
    const wk_style *style = wk_style_at(world, effect->slot.link);
    if (!(camera->layer_mask >> (style->def.layer & 63) & 1) ||
        (camera->cull && !is_in_view(world, mesh, ref, style))) {
        return false;
    }
    const bool on_gpu = wk_gpu_can_draw(mesh, world, ref, style);
    uint64_t order = effect->serial & (((uint64_t)1 << GROUP_SHIFT) - 1), group = SORTED_GROUP;
    if (style->def.blend == WAKE_BLEND_ADDITIVE && !camera->sort_across_blends) {
        group = ADDITIVE_GROUP;
        order = (uint64_t)style->state_hashes[mesh->layout.carries_materials] << 8 |
                (on_gpu ? wk_gpu_batch(world, ref) : 0);
    } else if (world->space == WAKE_3D) {
        group = style->state.depth_write ? SOLID_GROUP : SORTED_GROUP;
        order = (uint64_t)wk_nearness(camera, wk_kind_at(ref.kind)->geometry.center(world, ref))
                    << TIE_BITS |
                (order & TIE_MASK);
    }
    item->key = (uint64_t)(style->def.layer + 32768) << LAYER_SHIFT | group << GROUP_SHIFT | order;
    item->style = effect->slot.link;
    item->effect = (on_gpu ? WK_ITEM_ON_GPU : 0) | (uint32_t)ref.kind << WK_INDEX_BITS | ref.index;
    return true;
}

// A radix sort that passes over the bits in which all keys agree.
void wk_sort_items(wk_buffer *items, wk_buffer *spare, uint32_t count, uint64_t varying) {
    while (varying) {
        const uint32_t shift = wk_lowest_bit(varying);
        const wk_item *from = WK_ITEMS(wk_item, *items);
        wk_item *to = WK_ITEMS(wk_item, *spare);
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[(from[i].key >> shift & 255) + 1]++;
        }
        for (uint32_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (uint32_t i = 0; i < count; i++) {
            to[starts[from[i].key >> shift & 255]++] = from[i];
        }
        const wk_buffer sorted = *spare;
        *spare = *items;
        *items = sorted;
        varying &= ~((uint64_t)255 << shift);
    }
}

bool wk_list_items(const wake_world *world, wake_mesh *mesh) {
    // Room for every effect, seen or not, so that turning the camera allocates nothing here.
    uint64_t most = 1;
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        most += wk_is_effect((wake_kind)kind) ? world->state.pools[kind].alive : 0;
    }
    mesh->item_count = 0;
    if (!wk_scratch_fit(&mesh->items, &mesh->allocator, most, sizeof(wk_item)) ||
        !wk_scratch_fit(&mesh->spare_items, &mesh->allocator, most, sizeof(wk_item)) ||
        !wk_buffer_fit(&mesh->placements, &mesh->allocator, most, sizeof(wk_placement))) {
        return false;
    }
    wk_item *items = WK_ITEMS(wk_item, mesh->items), *next = items;
    uint64_t varying = 0, last_key = 0;
    bool in_order = true, ties_in_order = true;
    for (int32_t kind = 0; kind < WK_KINDS; kind++) {
        const wk_pool *pool = &world->state.pools[kind];
        for (uint32_t i = 0, count = wk_is_effect((wake_kind)kind) ? pool->count : 0; i < count;
             i++) {
            const wk_effect *effect = (const wk_effect *)(const void *)wk_pool_hot(pool, i);
            if (!wk_slot_alive(&effect->slot)) {
                i = wk_pool_next(pool, i) - 1;
            } else if (describe_item(world, mesh, wk_ref_to((wake_kind)kind, i), effect, next)) {
                varying |= next->key ^ items->key;
                in_order &= next->key >= last_key;
                ties_in_order &= (next->key & TIE_MASK) >= (last_key & TIE_MASK);
                last_key = next++->key;
            }
        }
    }
    mesh->item_count = (uint32_t)(next - items);
    varying &= ties_in_order ? ~(uint64_t)TIE_MASK : UINT64_MAX;
    wk_sort_items(&mesh->items, &mesh->spare_items, mesh->item_count, in_order ? 0 : varying);
    return true;
}
