// What a mesh holds: the output of its last build, and the scratch of the next.
#ifndef WK_MESH_H
#define WK_MESH_H

#include "mesh/stroker.h"
#include "sim/state.h"
#include "view/gpu/feed.h"
#include "view/material_table.h"

/// One effect to draw.
typedef struct wk_item {
    uint64_t key; ///< draw order
    uint32_t style;
    uint32_t effect; ///< WK_ITEM_ON_GPU, the kind and the index
} wk_item;

#define WK_ITEM_ON_GPU (1u << 31)

static inline wk_ref wk_item_ref(const wk_item *item) {
    return wk_ref_to((wake_kind)((item->effect >> WK_INDEX_BITS) & 15),
                     item->effect & WK_INDEX_MASK);
}

/// Where an item went.
typedef struct wk_placement {
    wk_size size; ///< all zeros if it found no room
    uint32_t first_vertex, first_index, base_vertex;
    uint32_t material_row;
    bool keeps_indices; ///< the last build left the very same ones there
} wk_placement;

/// One task's scratch.
typedef struct wk_worker {
    wk_stroker stroker;
    wk_buffer wide_indices; ///< on their way to 16 bits
} wk_worker;

struct wake_mesh {
    wk_allocator allocator;
    wake_space space;
    wk_layout layout;
    bool external; ///< the buffers are the caller's
    wake_buffers target;
    wk_buffer own_vertices[WAKE_MAX_BUFFERS], own_indices;

    uint32_t vertex_count, index_count;
    uint64_t vertices_needed, indices_needed;
    uint32_t effects_dropped;
    wake_status status; ///< once not WAKE_OK, nothing more is placed
    wake_box bounds;
    wk_buffer draws;
    uint32_t draw_count;
    const wk_style *open_style; ///< during a build, one that may join the last draw without limit
    wk_draw_state draw_state;
    wk_material_table materials;

    wk_camera camera;
    wk_buffer items, spare_items, ranks, sizes, placements;
    uint32_t item_count, placement_count;
    wk_buffer workers;
    uint32_t worker_count;
    wk_gpu_feed gpu;
    wk_error error;
};

static inline wk_worker *wk_worker_at(const wake_mesh *mesh, uint32_t index) {
    return WK_ITEMS(wk_worker, mesh->workers) + index;
}

/// Forgets what was built.
void wk_mesh_empty(wake_mesh *mesh);

/// Grows the library's own buffers.
bool wk_mesh_grow(wake_mesh *mesh, uint64_t vertices, uint64_t indices);

#endif
