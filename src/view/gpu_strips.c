// Lists trails and blades as strips for a vertex shader.
#include "view/draws.h"
#include "view/gpu.h"

void wk_gpu_place_strips(wake_mesh *mesh, const wake_world *world, const wk_item *item) {
    const wk_ref ref = wk_item_ref(item);
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    const wk_style *style = wk_style_at(world, item->style);
    const wake_draw_type type =
        ref.kind == WAKE_BLADE ? WAKE_DRAW_GPU_BLADES : WAKE_DRAW_GPU_TRAILS;
    wk_gpu_feed *feed = &mesh->gpu;
    uint32_t most_strips = history->flags & WK_BROKEN ? history->count / 2 : 1;
    if (mesh->status != WAKE_OK) {
        return;
    }
    if (!wk_buffer_fit(&feed->strips, &mesh->allocator, (uint64_t)feed->strip_count + most_strips,
                       sizeof(wake_gpu_strip)) ||
        !wk_buffer_fit(&mesh->draws, &mesh->allocator, mesh->draw_count + 1, sizeof(wake_draw))) {
        mesh->status = WAKE_ERROR_MEMORY;
        return;
    }
    for (uint32_t first = 0, count; first + 1 < history->count; first += count) {
        count = wk_strip_length(history, &ring, first);
        if (count >= 2) {
            wake_draw *draw = wk_draw_for(mesh, style, type);
            wake_gpu_strip strip = {
                wk_gpu_row(ref), (uint16_t)((history->head + first) & ring.mask), (uint16_t)count};
            WK_ITEMS(wake_gpu_strip, feed->strips)[feed->strip_count++] = strip;
            draw->strip_count++;
            draw->strip_points = wk_max_u32(draw->strip_points, count);
        }
    }
}
