// One effect's triangles, staged until the mesh knows where they go.
#include "mesh/geometry.h"

#define MOST_STAGED (1u << 29)

bool wk_geometry_fit(wk_geometry *geometry, const wk_allocator *allocator, uint64_t vertices,
                     uint64_t indices) {
    vertices += geometry->vertex_count;
    indices += geometry->index_count;
    return vertices <= MOST_STAGED && indices <= MOST_STAGED &&
           wk_buffer_fit(&geometry->vertices, allocator, vertices, sizeof(wake_vertex)) &&
           wk_buffer_fit(&geometry->indices, allocator, indices, sizeof(uint32_t)) &&
           (!geometry->has_details ||
            wk_buffer_fit(&geometry->details, allocator, vertices, sizeof(wake_vertex_detail))) &&
           (!geometry->has_extras ||
            wk_buffer_fit(&geometry->extras, allocator, vertices, sizeof(wk_vertex_extra)));
}

void wk_geometry_free(wk_geometry *geometry, const wk_allocator *allocator) {
    wk_buffer_free(&geometry->vertices, allocator);
    wk_buffer_free(&geometry->details, allocator);
    wk_buffer_free(&geometry->extras, allocator);
    wk_buffer_free(&geometry->indices, allocator);
}

// Four segments at a time, which fills whole vectors at either width.
#define WK_DEFINE_RIBBON_INDICES(name, type)                                                       \
    void name(type to[], uint32_t first, uint32_t points) {                                        \
        static const type pattern[24] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5,                       \
                                         4, 5, 6, 6, 5, 7, 6, 7, 8, 8, 7, 9};                      \
        uint32_t left = 6 * (points - 1);                                                          \
        for (; left >= 24; left -= 24, to += 24, first += 8) {                                     \
            for (uint32_t i = 0; i < 24; i++) {                                                    \
                to[i] = (type)(first + pattern[i]);                                                \
            }                                                                                      \
        }                                                                                          \
        for (uint32_t i = 0; i < left; i++) {                                                      \
            to[i] = (type)(first + pattern[i]);                                                    \
        }                                                                                          \
    }

WK_DEFINE_RIBBON_INDICES(wk_ribbon_indices, uint32_t)
WK_DEFINE_RIBBON_INDICES(wk_ribbon_indices_16, uint16_t)
