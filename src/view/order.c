// What a view draws, and in which order.
#include "sim/history.h"
#include "view/mesh.h"

#include <string.h>

// A key is 16 bits of layer, one that puts additive effects last, and 47 of order within those.
#define LAYER_SHIFT 48
#define ADDITIVE_BIT ((uint64_t)1 << 47)
#define TIE_BITS 15

static bool sees_extent(const wk_camera *camera, const wk_style *style, wk_extent extent,
                        float margin) {
    // A spline overshoots its points by less than a third of a segment.
    float radius = extent.sphere.radius * (style->def.smoothing > 0 ? 2 : 1);
    float pixel =
        wk_pixel_size(camera, extent.sphere.center) + radius * wk_length(camera->pixel.normal);
    float reach = wk_style_reach(style, extent.width_scale) *
                  (style->def.width_unit == WAKE_WIDTH_PIXELS ? wk_max(pixel, 1) : 1);
    float rounding = 1e-5f * (wk_length(extent.sphere.center) + wk_length(camera->eye));
    return wk_camera_sees(camera, extent.sphere.center,
                          radius + reach + (margin + 1) * style->spike * pixel + rounding);
}

// Greater for nearer, so that a rising order is back to front.
static uint32_t nearness(const wk_camera *camera, wake_vec3 center) {
    float depth = camera->perspective != 0 ? wk_distance(center, camera->eye)
                                           : wk_dot(center, camera->forward);
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? bits : ~bits & INT32_MAX;
}

static bool suits_gpu(const wake_mesh *mesh, const wk_style *style, const wk_history *history) {
    return mesh->def.gpu && wk_is_plain_in(mesh, style) && wk_history_is_plain(history) &&
           history->ring_bits <= WK_GPU_RING_BITS;
}

WK_INLINE bool describe_item(const wake_world *world, const wake_mesh *mesh, wk_ref ref,
                             const wk_effect *effect, wk_item *item) {
    const wk_camera *camera = &mesh->camera;
    const wk_style *style = wk_style_at(world, effect->slot.link);
    const wk_history *history =
        ref.kind <= WAKE_BLADE ? (const wk_history *)(const void *)effect : NULL;
    if (!(camera->layer_mask >> (style->def.layer & 63) & 1) || (history && history->count < 2)) {
        return false;
    }
    bool additive = style->def.blend == WAKE_BLEND_ADDITIVE,
         by_depth = !additive && world->space == WAKE_3D;
    // An emitter in view settles it without a look at the ring. Culling may keep too much, never
    // too little.
    bool doubtful = camera->cull && !(history && wk_history_is_plain(history) &&
                                      wk_camera_sees(camera, history->emitter, 0));
    uint64_t order = effect->serial & (ADDITIVE_BIT - 1);
    if (doubtful || by_depth) {
        wk_extent extent = wk_type_of(ref.kind)->extent(world, ref);
        if (doubtful && !sees_extent(camera, style, extent, mesh->def.edge_margin)) {
            return false;
        }
        order = by_depth ? (uint64_t)nearness(camera, extent.sphere.center) << TIE_BITS |
                               (order & ((1u << TIE_BITS) - 1))
                         : order;
    }
    bool on_gpu = history && suits_gpu(mesh, style, history);
    if (additive) { // a GPU draw pads each strip to its longest, so rings of a size go together
        order = ADDITIVE_BIT | (uint64_t)style->state_hash << 8 |
                (on_gpu ? (uint32_t)ref.kind << 5 | history->ring_bits : 0);
    }
    item->key = (uint64_t)(style->def.layer + 32768) << LAYER_SHIFT | order;
    item->style = effect->slot.link;
    bool simple = history && mesh->is_basic && wk_is_plain_in(mesh, style) &&
                  wk_history_is_simple(history) && 2 * history->count <= WK_MOST_SHORT_VERTICES;
    item->effect = (on_gpu   ? WK_ITEM_ON_GPU
                    : simple ? WK_ITEM_SIMPLE
                             : 0) |
                   (uint32_t)ref.kind << WK_INDEX_BITS | ref.index;
    return true;
}

// A stable radix sort that passes over the bytes in which all keys agree.
static void sort_items(wake_mesh *mesh, uint64_t varying_bits) {
    for (uint32_t shift = 0; shift < 64; shift += 8) {
        if (!(varying_bits >> shift & 255)) {
            continue;
        }
        const wk_item *from = WK_ITEMS(wk_item, mesh->items);
        wk_item *to = WK_ITEMS(wk_item, mesh->spare_items);
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < mesh->item_count; i++) {
            starts[(from[i].key >> shift & 255) + 1]++;
        }
        for (uint32_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (uint32_t i = 0; i < mesh->item_count; i++) {
            to[starts[from[i].key >> shift & 255]++] = from[i];
        }
        wk_buffer sorted = mesh->spare_items;
        mesh->spare_items = mesh->items;
        mesh->items = sorted;
    }
}

bool wk_list_items(const wake_world *world, wake_mesh *mesh) {
    // Room for every effect, seen or not, so that turning the camera allocates nothing here.
    uint64_t most = 1;
    for (int32_t kind = 0; kind < WK_EFFECT_KINDS; kind++) {
        most += world->state.pools[kind].alive;
    }
    mesh->item_count = 0;
    if (!wk_scratch_fit(&mesh->items, &mesh->allocator, most, sizeof(wk_item)) ||
        !wk_scratch_fit(&mesh->spare_items, &mesh->allocator, most, sizeof(wk_item)) ||
        !wk_buffer_fit(&mesh->spots, &mesh->allocator, most, sizeof(wk_spot))) {
        return false;
    }
    wk_item *items = WK_ITEMS(wk_item, mesh->items), *next = items;
    uint64_t varying_bits = 0, last_key = 0;
    bool in_order = true;
    for (int32_t kind = 0; kind < WK_EFFECT_KINDS; kind++) {
        const wk_pool *pool = &world->state.pools[kind];
        for (uint32_t i = 0, count = pool->count; i < count; i++) {
            const wk_effect *effect = (const wk_effect *)(const void *)wk_pool_hot(pool, i);
            if (wk_slot_alive(&effect->slot) &&
                describe_item(world, mesh, wk_ref_to((wake_kind)kind, i), effect, next)) {
                varying_bits |= next->key ^ items->key;
                in_order &= next->key >= last_key;
                last_key = next++->key;
            }
        }
    }
    mesh->item_count = (uint32_t)(next - items);
    sort_items(mesh, in_order ? 0 : varying_bits);
    return true;
}
