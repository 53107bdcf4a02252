// Lists trails and blades as strips for a vertex shader.
#include "view/draws.h"
#include "view/gpu/gpu.h"
#include "view/gpu/rows.h"

#include <string.h>

static uint32_t strip_features(const wk_style *style, const wk_history *history, wake_kind kind) {
    const uint32_t of_ribbons = WAKE_GPU_PIXEL_WIDTHS | WAKE_GPU_SQUARE_CAPS | WAKE_GPU_ROUND_CAPS;
    return (style->gpu_features & ~(kind == WAKE_BLADE ? of_ribbons : 0)) |
           (history->flags & WK_DRIFTS ? (uint32_t)WAKE_GPU_MOTION : 0) |
           (history->effect.clock ? (uint32_t)WAKE_GPU_CLOCK : 0) |
           (history->flags & WK_POINT_STYLES ? (uint32_t)WAKE_GPU_POINT_FACTORS : 0);
}

// There must be room for the strip and for a draw.
WK_INLINE void add_strip(wake_mesh *mesh, const wk_style *style, wk_ref ref,
                         const wk_history *history, uint32_t first, uint32_t count) {
    const uint32_t head = (history->head + first) & ((1u << history->ring_bits) - 1);
    const wake_gpu_strip strip = {wk_gpu_row(ref), (uint16_t)head, (uint16_t)count};
    const uint32_t features = strip_features(style, history, ref.kind);
    wake_draw *draw = wk_draw_for(
        mesh, style, ref.kind == WAKE_BLADE ? WAKE_DRAW_GPU_BLADES : WAKE_DRAW_GPU_TRAILS);
    WK_ITEMS(wake_gpu_strip, mesh->gpu.strips)[mesh->gpu.strip_count++] = strip;
    draw->strip_count++;
    draw->strip_features |= features;
    draw->strip_points = wk_max_u32(draw->strip_points, count);
}

// For the next strip. Those before it that have no material are left as zeros.
static void add_strip_material(wake_mesh *mesh, const wake_world *world, wk_ref ref,
                               float distance) {
    wk_gpu_feed *feed = &mesh->gpu;
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    const wake_gpu_strip_material material = {
        wk_wrap_laid(&wk_style_of(world, ref)->def, wk_laid_at(world, ref, distance)),
        cold->laid_rate, (uint16_t)mesh->materials.current, (uint16_t)cold->noise_seed};
    wake_gpu_strip_material *list = WK_ITEMS(wake_gpu_strip_material, feed->strip_materials);
    memset(list + feed->strip_material_count, 0,
           (feed->strip_count - feed->strip_material_count) * sizeof *list);
    list[feed->strip_count] = material;
    feed->strip_material_count = feed->strip_count + 1;
}

WK_NOINLINE static void add_strips(wake_mesh *mesh, const wake_world *world, const wk_item *item) {
    const wk_ref ref = wk_item_ref(item);
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    const uint64_t most = history->flags & WK_BROKEN ? history->count / 2 : 1;
    const wk_style *style = wk_style_at(world, item->style);
    if ((wk_has_material(style) &&
         !wk_buffer_fit(&mesh->gpu.strip_materials, &mesh->allocator, mesh->gpu.strip_count + most,
                        sizeof(wake_gpu_strip_material))) ||
        !wk_buffer_fit(&mesh->gpu.strips, &mesh->allocator, mesh->gpu.strip_count + most,
                       sizeof(wake_gpu_strip)) ||
        !wk_buffer_fit(&mesh->draws, &mesh->allocator, mesh->draw_count + 1, sizeof(wake_draw))) {
        mesh->status = WAKE_ERROR_MEMORY;
        return;
    }
    for (uint32_t first = 0, count; first + 1 < history->count; first += count) {
        count = wk_strip_length(history, &ring, first);
        if (count < 2) {
            continue;
        }
        if (wk_has_material(style)) {
            add_strip_material(mesh, world, ref,
                               ring.distances[(history->head + first) & ring.mask]);
        }
        add_strip(mesh, style, ref, history, first, count);
    }
}

void wk_gpu_place_strips(wake_mesh *mesh, const wake_world *world, const wk_item *item) {
    const wk_ref ref = wk_item_ref(item);
    const wk_history *history = wk_history_at(world, ref);
    if (mesh->status != WAKE_OK || history->count < 2) {
        return;
    }
    // Nearly always there is one strip, and room for it.
    const bool has_room =
        (mesh->gpu.strip_count + (size_t)1) * sizeof(wake_gpu_strip) <= mesh->gpu.strips.capacity &&
        (mesh->draw_count + (size_t)1) * sizeof(wake_draw) <= mesh->draws.capacity;
    const wk_style *style = wk_style_at(world, item->style);
    if (has_room && !(history->flags & WK_BROKEN) && !wk_has_material(style)) {
        add_strip(mesh, style, ref, history, 0, history->count);
    } else {
        add_strips(mesh, world, item);
    }
}
