// Finds geometry its place in the mesh, and merges runs of equal state into draws.
#ifndef WK_DRAWS_H
#define WK_DRAWS_H

#include "view/mesh.h"

/// 0xFFFF is left unused, since it restarts a strip in most APIs.
#define WK_MOST_SHORT_VERTICES 65535u

/// Whether an effect is past the reach of 16-bit indices, and so must be several draws.
static inline bool wk_needs_windows(const wake_mesh *mesh, const wk_size *size) {
    return size->vertices > WK_MOST_SHORT_VERTICES && mesh->layout.def.index_bytes == 2;
}

/// Makes a style's row the current one, if it needs a row. Call it before an effect is placed.
void wk_use_material(wake_mesh *mesh, const wake_world *world, uint32_t style, int64_t tick);

/// Takes room for an effect and adds it to the draws. One that needs several 16-bit draws must come
/// with its indices, which are then made relative to their draws.
void wk_place(wake_mesh *mesh, const wk_style *style, const wk_size *size, uint32_t *indices,
              wk_placement *placement);

/// wk_place for the usual case, where an effect only lengthens the last draw. False, with nothing
/// changed, for any other.
static inline bool wk_append_to_draw(wake_mesh *mesh, const wk_style *style, const wk_size *size,
                                     wk_placement *placement) {
    const uint64_t vertices = (uint64_t)mesh->vertex_count + size->vertices,
                   indices = (uint64_t)mesh->index_count + size->indices;
    if (style != mesh->open_style || mesh->status != WAKE_OK ||
        vertices > mesh->target.vertex_capacity || indices > mesh->target.index_capacity) {
        return false;
    }
    wake_draw *draw = WK_ITEMS(wake_draw, mesh->draws) + mesh->draw_count - 1;
    placement->size = *size;
    placement->first_vertex = mesh->vertex_count;
    placement->first_index = mesh->index_count;
    placement->base_vertex = 0;
    draw->index_count += size->indices;
    draw->vertex_count += size->vertices;
    mesh->vertices_needed = mesh->vertex_count = (uint32_t)vertices;
    mesh->indices_needed = mesh->index_count = (uint32_t)indices;
    return true;
}

/// The last draw if this state can continue it, or else a new one. `draws` must hold one more.
wake_draw *wk_draw_for(wake_mesh *mesh, const wk_style *style, wake_draw_type type);

#endif
