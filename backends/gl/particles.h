// Particles whose motion the vertex shader works out from the tables.

#ifndef WAKEFX_GL_PARTICLES_H
#define WAKEFX_GL_PARTICLES_H

#include "stages.h"

typedef struct wkgl_particles {
    wkgl_records emitters;
    wkgl_stream runs;
    GLuint vertex_array;
} wkgl_particles;

/// Uploads a mesh's emitters and runs, for wkgl_particles_draw. Its samples must be in the tables.
wake_status wkgl_particles_upload(wkgl_device *device, wkgl_particles *particles,
                                  const wake_gpu_data *data);
void wkgl_particles_draw(wkgl_device *device, const wkgl_particles *particles,
                         const wkgl_program *program, const wkgl_strip_view *view,
                         const wake_draw *draw, bool wireframe);
void wkgl_particles_delete(const wkgl_device *device, wkgl_particles *particles);

#endif
