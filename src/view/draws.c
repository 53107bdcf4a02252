// Finds geometry its place in the mesh, and merges runs of equal state into draws.
#include "view/draws.h"

#include <string.h>

static wake_draw *last_draw(const wake_mesh *mesh) {
    return WK_ITEMS(wake_draw, mesh->draws) + mesh->draw_count - 1;
}

// Without the stream, no vertex says where its atlas is.
static uint32_t uses_in(const wake_mesh *mesh, const wk_style *style) {
    return style->material_uses & ~(mesh->layout.carries_materials ? 0 : (uint32_t)WAKE_USES_ATLAS);
}

static bool shares_materials(const wake_mesh *mesh, const wk_style *style) {
    const wake_draw *draw = last_draw(mesh);
    if (mesh->layout.carries_materials) {
        return !draw->material_uses == !style->material_uses;
    }
    const wake_material *rows = WK_ITEMS(wake_material, mesh->materials.rows);
    return !wk_has_material(style) ||
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a row has no padding
           memcmp(rows + draw->material_row, rows + mesh->materials.current, sizeof *rows) == 0;
}

// Takes the style's needs into the last draw, if it can be part of that.
static bool continues_last_draw(const wake_mesh *mesh, const wk_style *style, wake_draw_type type) {
    if (!mesh->draw_count || last_draw(mesh)->type != type || style->state.blend_once ||
        memcmp(&style->state, &mesh->draw_state, sizeof style->state) != 0 ||
        !shares_materials(mesh, style)) {
        return false;
    }
    last_draw(mesh)->material_uses |= uses_in(mesh, style);
    return true;
}

WK_NOINLINE static wake_draw *open_draw(wake_mesh *mesh, const wk_style *style, wake_draw_type type,
                                        uint32_t first_vertex, uint32_t first_index) {
    const wk_draw_state *state = &style->state;
    wake_draw draw = {sizeof draw,
                      type,
                      first_index,
                      0,
                      mesh->layout.def.index_bytes == 2 ? first_vertex : 0,
                      first_vertex,
                      0,
                      style->def.layer,
                      state->texture,
                      state->material,
                      state->builtin_texture,
                      state->repeats && !mesh->layout.def.split_repeats,
                      state->blend,
                      state->blend_once,
                      state->profile,
                      state->intensity,
                      state->core,
                      type == WAKE_DRAW_TRIANGLES       ? 0
                      : type == WAKE_DRAW_GPU_PARTICLES ? mesh->gpu.run_count
                                                        : mesh->gpu.strip_count,
                      0,
                      0,
                      0,
                      state->depth_write,
                      uses_in(mesh, style),
                      uses_in(mesh, style) ? mesh->materials.current : 0,
                      state->noise_texture,
                      state->builtin_noise,
                      0};
    WK_ASSERT((mesh->draw_count + 1) * sizeof draw <= mesh->draws.capacity);
    mesh->draw_count++;
    mesh->open_style = NULL;
    mesh->draw_state = *state;
    *last_draw(mesh) = draw;
    return last_draw(mesh);
}

static bool make_room(wake_mesh *mesh, const wk_size *size, uint64_t draws) {
    uint64_t vertices = (uint64_t)mesh->vertex_count + size->vertices,
             indices = (uint64_t)mesh->index_count + size->indices;
    if (WK_UNLIKELY(vertices > mesh->target.vertex_capacity ||
                    indices > mesh->target.index_capacity || indices > UINT32_MAX) &&
        (mesh->external || !wk_mesh_grow(mesh, vertices, indices))) {
        mesh->status = mesh->external ? WAKE_ERROR_OVERFLOW : WAKE_ERROR_MEMORY;
    } else if (!wk_buffer_fit(&mesh->draws, &mesh->allocator, mesh->draw_count + draws,
                              sizeof(wake_draw))) {
        mesh->status = WAKE_ERROR_MEMORY;
    }
    return mesh->status == WAKE_OK;
}

// Each draw takes triangles until one reaches past its 16 bits. Their vertex ranges may overlap.
WK_NOINLINE static void add_windowed_draws(wake_mesh *mesh, const wk_style *style,
                                           const wk_size *size, uint32_t *indices) {
    uint32_t base = 0;
    wake_draw *draw = NULL;
    for (uint32_t i = 0; i < size->indices; i += 3) {
        uint32_t highest = wk_max_u32(indices[i], wk_max_u32(indices[i + 1], indices[i + 2]));
        if (!draw || highest - base >= WK_MOST_SHORT_VERTICES ||
            (style->state.blend_once && i == size->glow_indices)) {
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

static uint32_t add_to_draws(wake_mesh *mesh, const wk_style *style, const wk_size *size) {
    const uint32_t end = mesh->vertex_count + size->vertices;
    uint32_t glow =
        style->state.blend_once && size->glow_indices < size->indices ? size->glow_indices : 0;
    // Each pass covers its pixels once, but the stroke does lie over its glow.
    if (WK_UNLIKELY(glow)) {
        wake_draw *under =
            open_draw(mesh, style, WAKE_DRAW_TRIANGLES, mesh->vertex_count, mesh->index_count);
        under->index_count = glow;
        under->vertex_count = size->vertices;
    }
    bool merges = continues_last_draw(mesh, style, WAKE_DRAW_TRIANGLES) &&
                  (mesh->layout.def.index_bytes == 4 ||
                   end - last_draw(mesh)->base_vertex <= WK_MOST_SHORT_VERTICES);
    wake_draw *draw = merges ? last_draw(mesh)
                             : open_draw(mesh, style, WAKE_DRAW_TRIANGLES, mesh->vertex_count,
                                         mesh->index_count + glow);
    draw->index_count += size->indices - glow;
    draw->vertex_count = end - draw->first_vertex;
    mesh->open_style = mesh->layout.def.index_bytes == 4 && !style->state.blend_once ? style : NULL;
    return draw->base_vertex;
}

void wk_place(wake_mesh *mesh, const wk_style *style, const wk_size *size, uint32_t *indices,
              wk_placement *placement) {
    memset(&placement->size, 0, sizeof placement->size);
    placement->first_vertex = placement->base_vertex = mesh->vertex_count;
    placement->first_index = mesh->index_count;
    placement->keeps_indices = false;
    if (size->indices == 0) {
        return;
    }
    mesh->vertices_needed += size->vertices;
    mesh->indices_needed += size->indices;
    if (mesh->status != WAKE_OK ||
        !make_room(mesh, size, 3 + size->vertices / (WK_MOST_SHORT_VERTICES / 2))) {
        return;
    }
    if (WK_UNLIKELY(wk_needs_windows(mesh, size))) {
        add_windowed_draws(mesh, style, size, indices);
    } else {
        placement->base_vertex = add_to_draws(mesh, style, size);
    }
    placement->size = *size;
    mesh->vertex_count += size->vertices;
    mesh->index_count += size->indices;
}

void wk_use_material(wake_mesh *mesh, const wake_world *world, uint32_t style, int64_t tick) {
    const uint32_t last_row = mesh->materials.current;
    if (uses_in(mesh, wk_style_at(world, style)) &&
        !wk_material_table_use(&mesh->materials, &mesh->allocator, world, style, tick)) {
        mesh->status = WAKE_ERROR_MEMORY;
    }
    if (mesh->materials.current != last_row && !mesh->layout.carries_materials) {
        mesh->open_style = NULL;
    }
}

wake_draw *wk_draw_for(wake_mesh *mesh, const wk_style *style, wake_draw_type type) {
    return continues_last_draw(mesh, style, type)
               ? last_draw(mesh)
               : open_draw(mesh, style, type, mesh->vertex_count, mesh->index_count);
}
