// Finds geometry its place in the mesh, and merges runs of equal state into draws.
#include "sim/history.h"
#include "view/mesh.h"

#include <string.h>

void wk_mesh_empty(wake_mesh *mesh) {
    mesh->vertex_count = mesh->index_count = mesh->draw_count = mesh->gpu.strip_count = 0;
    mesh->vertices_needed = mesh->indices_needed = 0;
    mesh->status = WAKE_OK;
    mesh->bounds = wk_box_empty();
    mesh->draw_style = NULL;
}

static wake_draw *last_draw(const wake_mesh *mesh) {
    return WK_ITEMS(wake_draw, mesh->draws) + mesh->draw_count - 1;
}

static bool continues_last_draw(const wake_mesh *mesh, const wk_style *style, wake_draw_type type) {
    return mesh->draw_count && last_draw(mesh)->type == type && !style->state.blend_once &&
           (style == mesh->draw_style ||
            memcmp(&style->state, &mesh->draw_state, sizeof style->state) == 0);
}

// There must be room for it.
WK_NOINLINE static wake_draw *open_draw(wake_mesh *mesh, const wk_style *style, wake_draw_type type,
                                        uint32_t first_vertex, uint32_t first_index) {
    const wk_draw_state *state = &style->state;
    wake_draw draw = {sizeof draw,
                      type,
                      first_index,
                      0,
                      mesh->def.index_bytes == 2 ? first_vertex : 0,
                      first_vertex,
                      0,
                      style->def.layer,
                      state->texture,
                      state->material,
                      state->builtin_texture,
                      state->repeats && !mesh->def.split_repeats,
                      state->blend,
                      state->blend_once,
                      state->profile,
                      state->intensity,
                      state->core,
                      type == WAKE_DRAW_TRIANGLES ? 0 : mesh->gpu.strip_count,
                      0,
                      0};
    mesh->draw_count++;
    mesh->draw_style = style;
    mesh->draw_state = *state;
    *last_draw(mesh) = draw;
    return last_draw(mesh);
}

static bool make_room(wake_mesh *mesh, const wk_need *need, uint64_t draws) {
    uint64_t vertices = (uint64_t)mesh->vertex_count + need->vertices,
             indices = (uint64_t)mesh->index_count + need->indices;
    if (WK_UNLIKELY(vertices > mesh->target.vertex_capacity ||
                    indices > mesh->target.index_capacity || indices > UINT32_MAX) &&
        (mesh->external || !wk_layout_grow(mesh, vertices, indices))) {
        mesh->status = mesh->external ? WAKE_ERROR_OVERFLOW : WAKE_ERROR_MEMORY;
    } else if (!wk_buffer_fit(&mesh->draws, &mesh->allocator, mesh->draw_count + draws,
                              sizeof(wake_draw))) {
        mesh->status = WAKE_ERROR_MEMORY;
    }
    return mesh->status == WAKE_OK;
}

// Each draw takes triangles until one reaches past its 16 bits. Their vertex ranges may overlap.
WK_NOINLINE static void add_windowed_draws(wake_mesh *mesh, const wk_style *style,
                                           const wk_need *need, wk_geometry *staged) {
    uint32_t *indices = WK_ITEMS(uint32_t, staged->indices), base = 0;
    wake_draw *draw = NULL;
    for (uint32_t i = 0; i < need->indices; i += 3) {
        uint32_t highest = wk_max_u32(indices[i], wk_max_u32(indices[i + 1], indices[i + 2]));
        if (!draw || highest - base >= WK_MOST_SHORT_VERTICES ||
            (style->state.blend_once && i == need->glow_indices)) {
            base = highest - wk_min_u32(highest, 2 * WK_INDEX_LOCALITY);
            draw = open_draw(mesh, style, WAKE_DRAW_TRIANGLES, mesh->vertex_count + base,
                             mesh->index_count + i);
        }
        for (uint32_t corner = i; corner < i + 3; corner++) {
            indices[corner] -= base;
        }
        draw->index_count += 3;
        draw->vertex_count = wk_max_u32(draw->vertex_count, highest - base + 1);
    }
}

static uint32_t add_to_draws(wake_mesh *mesh, const wk_style *style, const wk_need *need) {
    const uint32_t end = mesh->vertex_count + need->vertices;
    uint32_t glow =
        style->state.blend_once && need->glow_indices < need->indices ? need->glow_indices : 0;
    if (WK_UNLIKELY(
            glow)) { // each pass covers its pixels once, but the stroke does lie over its glow
        wake_draw *under =
            open_draw(mesh, style, WAKE_DRAW_TRIANGLES, mesh->vertex_count, mesh->index_count);
        under->index_count = glow;
        under->vertex_count = need->vertices;
    }
    bool merges = continues_last_draw(mesh, style, WAKE_DRAW_TRIANGLES) &&
                  (mesh->def.index_bytes == 4 ||
                   end - last_draw(mesh)->base_vertex <= WK_MOST_SHORT_VERTICES);
    wake_draw *draw = merges ? last_draw(mesh)
                             : open_draw(mesh, style, WAKE_DRAW_TRIANGLES, mesh->vertex_count,
                                         mesh->index_count + glow);
    draw->index_count += need->indices - glow;
    draw->vertex_count = end - draw->first_vertex;
    return draw->base_vertex;
}

wk_spot wk_mesh_place(wake_mesh *mesh, const wk_style *style, const wk_need *need,
                      wk_geometry *staged) {
    wk_spot spot = {mesh->vertex_count, mesh->index_count, mesh->vertex_count, 0, false, false};
    if (need->indices == 0) {
        return spot;
    }
    mesh->vertices_needed += need->vertices;
    mesh->indices_needed += need->indices;
    if (mesh->status != WAKE_OK ||
        !make_room(mesh, need, 3 + need->vertices / (WK_MOST_SHORT_VERTICES / 2))) {
        return spot;
    }
    if (WK_UNLIKELY(wk_needs_windows(mesh, need))) {
        add_windowed_draws(mesh, style, need, staged);
    } else {
        spot.base_vertex = add_to_draws(mesh, style, need);
    }
    spot.ribbon_points = need->is_ribbon ? need->vertices / 2 : 0;
    spot.placed = true;
    mesh->vertex_count += need->vertices;
    mesh->index_count += need->indices;
    return spot;
}

void wk_mesh_place_strips(wake_mesh *mesh, const wake_world *world, const wk_item *item) {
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
            wake_draw *draw =
                continues_last_draw(mesh, style, type)
                    ? last_draw(mesh)
                    : open_draw(mesh, style, type, mesh->vertex_count, mesh->index_count);
            wake_gpu_strip strip = {
                wk_gpu_row(ref), (uint16_t)((history->head + first) & ring.mask), (uint16_t)count};
            WK_ITEMS(wake_gpu_strip, feed->strips)[feed->strip_count++] = strip;
            draw->strip_count++;
            draw->strip_points = wk_max_u32(draw->strip_points, count);
        }
    }
}
