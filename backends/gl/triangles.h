// The triangles of a mesh, in whatever layout it has.

#ifndef WAKEFX_GL_TRIANGLES_H
#define WAKEFX_GL_TRIANGLES_H

#include "program.h"
#include "state.h"

typedef struct wkgl_triangles {
    wake_mesh_def layout;
    wake_mesh_data data;
    bool wireframe;
    uint32_t base_vertex;  ///< that the attributes point at
    uint32_t material_end; ///< no vertex from this one on has the material stream
    GLuint vertex_array;
    wkgl_stream vertices[WAKE_MAX_BUFFERS], indices;
    wk_heap_block edges;
} wkgl_triangles;

/// Uploads a mesh, for the next two functions to use.
wake_status wkgl_triangles_upload(wkgl_device *device, wkgl_triangles *triangles,
                                  const wake_mesh *mesh, bool wireframe);
void wkgl_triangles_draw(wkgl_device *device, wkgl_triangles *triangles,
                         const wkgl_program *program, const wake_draw *draw);

/// The pixels of the viewport that a draw can touch.
wkgl_rect wkgl_triangles_extent(const wkgl_triangles *triangles, const wake_draw *draw,
                                const float *projection, wkgl_rect viewport);
void wkgl_triangles_delete(const wkgl_device *device, wkgl_triangles *triangles);

#endif
