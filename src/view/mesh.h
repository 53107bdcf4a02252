// A mesh, and the parts of a build: order.c lists what to draw, build.c strokes it,
// draws.c finds it a place, and layout.c writes it there.
#ifndef WK_MESH_H
#define WK_MESH_H

#include "world/world.h"

/// 0xFFFF is left unused, since it restarts a strip in most APIs.
#define WK_MOST_SHORT_VERTICES 65535u

/// The greatest ring that a wake_gpu_strip can address.
#define WK_GPU_RING_BITS 15

/// One effect to draw.
typedef struct wk_item {
    uint64_t key; ///< draw order
    uint32_t style;
    uint32_t effect; ///< WK_ITEM_ON_GPU or WK_ITEM_SIMPLE, the kind and the index
} wk_item;

#define WK_ITEM_ON_GPU (1u << 31)
/// A simple trail in a plain style, for a mesh that wants only the default vertex's attributes.
#define WK_ITEM_SIMPLE (1u << 30)

static inline wk_ref wk_item_ref(const wk_item *item) {
    return wk_ref_to((wake_kind)((item->effect >> WK_INDEX_BITS) & 15),
                     item->effect & WK_INDEX_MASK);
}

/// How much geometry an item has.
typedef struct wk_need {
    uint32_t vertices, indices;
    uint32_t glow_indices; ///< the first ones
    bool is_ribbon; ///< it is left in the stroker as a path, and its indices follow from its size
} wk_need;

/// Where an item went.
typedef struct wk_spot {
    uint32_t first_vertex, first_index, base_vertex;
    uint32_t ribbon_points; ///< 0 for anything but a ribbon
    bool placed;
    bool keeps_indices; ///< the last build left the very same ones there
} wk_spot;

/// The reader's side of GPU trails.
typedef struct wk_gpu_feed {
    wk_buffer strips;
    uint32_t strip_count;
    wake_gpu_data data;
    const wake_world *world; ///< as last built
    uint64_t revision, restores;
    uint32_t sequence;
    wk_buffer trail_cursors, style_cursors;
    uint32_t known_trails, known_styles;
    wk_buffer styles, trails, samples, extras;
} wk_gpu_feed;

struct wake_mesh {
    wk_allocator allocator;
    wake_space space;
    wake_mesh_def def;
    bool native_vertices; ///< a buffer holds wake_vertex as it is
    bool direct;          ///< and any details likewise, so a kernel can write the mesh itself
    bool is_basic;        ///< it has no margin, and no attribute that the default vertex lacks
    bool external;        ///< the buffers are the caller's
    wake_buffers target;
    wk_buffer own_vertices[WAKE_MAX_BUFFERS], own_indices;

    uint32_t vertex_count, index_count;
    uint64_t vertices_needed, indices_needed;
    wake_status status; ///< once not WAKE_OK, nothing more is placed
    wake_box bounds;
    wk_buffer draws;
    uint32_t draw_count;
    const wk_style *draw_style; ///< the last draw's, during a build
    wk_draw_state draw_state;

    wk_camera camera;
    bool streams;
    wk_buffer items, spare_items, needs, spots;
    uint32_t item_count, spot_count;
    wk_buffer strokers;
    uint32_t stroker_count;
    wk_gpu_feed gpu;
    wk_error error;
};

/// Whether a style gives a path exactly two vertices a point, in this mesh.
static inline bool wk_is_plain_in(const wake_mesh *mesh, const wk_style *style) {
    return style->is_plain && !(mesh->def.split_repeats && style->state.repeats);
}

// order.c

/// Fills mesh->items with what the camera sees, in draw order.
bool wk_list_items(const wake_world *world, wake_mesh *mesh);

// draws.c

void wk_mesh_empty(wake_mesh *mesh);

/// Takes room for geometry and adds it to the draws. Geometry past the reach of
/// 16-bit indices needs `staged`, whose indices are then made relative to their draws.
wk_spot wk_mesh_place(wake_mesh *mesh, const wk_style *style, const wk_need *need,
                      wk_geometry *staged);

/// Lists a trail or a blade's strips for the GPU.
void wk_mesh_place_strips(wake_mesh *mesh, const wake_world *world, const wk_item *item);

static inline bool wk_needs_windows(const wake_mesh *mesh, const wk_need *need) {
    return mesh->def.index_bytes == 2 && need->vertices > WK_MOST_SHORT_VERTICES;
}

// layout.c

wake_status wk_layout_check(wk_error *error, const wake_mesh_def *def);
void wk_layout_note_natives(wake_mesh *mesh);
bool wk_layout_uses(const wake_mesh_def *def, int32_t buffer);

/// Grows the library's own buffers.
bool wk_layout_grow(wake_mesh *mesh, uint64_t vertices, uint64_t indices);

/// Writes what a stroker holds to its spot. False if memory was refused.
bool wk_layout_write(const wake_mesh *mesh, wk_stroker *stroker, const wk_spot *spot);

/// Where a kernel should write a ribbon's vertices: the mesh, or else the stroker's stage.
/// NULL if memory was refused. wk_layout_finish_ribbon then does what is left.
wake_vertex *wk_layout_ribbon_room(const wake_mesh *mesh, wk_stroker *stroker, const wk_spot *spot);
void wk_layout_finish_ribbon(const wake_mesh *mesh, const wk_stroker *stroker, const wk_spot *spot);

// simple_trails.c

/// Writes a run of placed WK_ITEM_SIMPLE items. False if memory was refused.
bool wk_write_simple_trails(const wake_world *world, const wake_mesh *mesh, wk_stroker *stroker,
                            uint32_t first, uint32_t end);

// gpu.c

/// Trails and blades share one table, so their rows alternate.
static inline uint32_t wk_gpu_row(wk_ref ref) {
    return 2 * ref.index + (ref.kind == WAKE_BLADE);
}

void wk_gpu_note_build(wake_mesh *mesh, const wake_world *world);
void wk_gpu_free(wk_gpu_feed *feed, const wk_allocator *allocator);

#endif
