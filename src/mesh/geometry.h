// One effect's triangles, staged until the mesh knows where they go.
#ifndef WK_GEOMETRY_H
#define WK_GEOMETRY_H

#include "base/maths.h"
#include "base/memory.h"

/// No triangle's corners lie further apart than this, so 16-bit draws can split anywhere.
#define WK_INDEX_LOCALITY 1024

/// What only some layouts want of a vertex.
typedef struct wk_vertex_extra {
    wake_vec3 normal, tangent;
    float age, distance;
} wk_vertex_extra;

typedef struct wk_full_vertex {
    wake_vertex vertex;
    wake_vertex_detail detail;
    wk_vertex_extra extra;
} wk_full_vertex;

typedef struct wk_geometry {
    wk_buffer vertices, details, extras, indices;
    uint32_t vertex_count, index_count;
    bool has_details, has_extras;
    wake_box bounds; ///< of the vertices added one by one; the owner resets it
} wk_geometry;

/// Room for this many more.
bool wk_geometry_fit(wk_geometry *geometry, const wk_allocator *allocator, uint64_t vertices,
                     uint64_t indices);
void wk_geometry_free(wk_geometry *geometry, const wk_allocator *allocator);

/// Two triangles between each two pairs of vertices, from `first` on.
void wk_ribbon_indices(uint32_t *to, uint32_t first, uint32_t points);
void wk_ribbon_indices_16(uint16_t *to, uint32_t first, uint32_t points);

static inline void wk_place_vertex(wk_full_vertex *full, wake_vec3 position) {
    full->vertex.x = position.x;
    full->vertex.y = position.y;
    full->vertex.z = position.z;
}

static inline uint32_t wk_add_vertex(wk_geometry *geometry, const wk_full_vertex *full) {
    uint32_t index = geometry->vertex_count++;
    WK_ITEMS(wake_vertex, geometry->vertices)[index] = full->vertex;
    if (geometry->has_details) {
        WK_ITEMS(wake_vertex_detail, geometry->details)[index] = full->detail;
    }
    if (geometry->has_extras) {
        WK_ITEMS(wk_vertex_extra, geometry->extras)[index] = full->extra;
    }
    wk_box_add(&geometry->bounds, wk_vec(full->vertex.x, full->vertex.y, full->vertex.z));
    return index;
}

/// One that repeats a corner is left out.
static inline void wk_add_triangle(wk_geometry *geometry, uint32_t a, uint32_t b, uint32_t c) {
    if (a != b && b != c && a != c) {
        uint32_t *to = WK_ITEMS(uint32_t, geometry->indices) + geometry->index_count;
        to[0] = a;
        to[1] = b;
        to[2] = c;
        geometry->index_count += 3;
    }
}

/// Between the edge from a to b, and the edge from c to d that is nearer the tail.
static inline void wk_add_quad(wk_geometry *geometry, uint32_t a, uint32_t b, uint32_t c,
                               uint32_t d) {
    wk_add_triangle(geometry, a, b, c);
    wk_add_triangle(geometry, c, b, d);
}

#endif
