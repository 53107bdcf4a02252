// Trails and blades that a vertex shader expands from the tables.

#ifndef WAKEFX_GL_STRIPS_H
#define WAKEFX_GL_STRIPS_H

#include "tables.h"

typedef struct wkgl_strips {
    wake_gpu_data data;
    float edge_margin;
    wkgl_tables tables;
    GLuint vertex_array;
    wkgl_stream list;
} wkgl_strips;

/// Takes the mesh that wkgl_strips_draw works on. It binds other framebuffers.
wake_status wkgl_strips_upload(wkgl_device *device, wkgl_programs *programs, wkgl_strips *strips,
                               wake_mesh *mesh);
void wkgl_strips_draw(wkgl_device *device, const wkgl_strips *strips, const wkgl_program *program,
                      const wake_draw *draw, bool wireframe);
void wkgl_strips_delete(const wkgl_device *device, wkgl_strips *strips);

#endif
