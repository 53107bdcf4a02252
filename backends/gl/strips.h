// Trails and blades that the GPU expands from the tables.

#ifndef WAKEFX_GL_STRIPS_H
#define WAKEFX_GL_STRIPS_H

#include "batches.h"
#include "stages.h"
#include "tables.h"

typedef struct wkgl_strips {
    wkgl_strip_view view;
    wkgl_tables tables;
    wkgl_stages stages;
    wkgl_batches batches;
    uint32_t next;  ///< the batch to draw
    uint32_t ready; ///< the stages hold the points of the batches from `next` up to this one
    GLuint vertex_array;
    wkgl_stream list, materials;
} wkgl_strips;

/// Sets the mesh for the calls below, updates its tables, and prepares its first batches. This
/// and wkgl_strips_prepare bind other framebuffers, and need blending off.
wake_status wkgl_strips_upload(wkgl_device *device, wkgl_programs *programs, wkgl_strips *strips,
                               wake_mesh *mesh);

/// Runs the stages for the next batch, and for as many after it as fit.
wake_status wkgl_strips_prepare(wkgl_device *device, wkgl_programs *programs, wkgl_strips *strips);

static inline bool wkgl_strips_are_ready(const wkgl_strips *strips) {
    return strips->next < strips->ready;
}

static inline bool wkgl_strips_next_is_in(const wkgl_strips *strips, const wake_draw *draw) {
    return strips->next < strips->batches.count &&
           wkgl_batch_at(&strips->batches, strips->next)->first_strip <
               draw->first_strip + draw->strip_count;
}

/// Draws the next batch, which must be ready.
void wkgl_strips_draw(wkgl_device *device, const wkgl_strips *strips, const wkgl_program *program,
                      bool wireframe);
void wkgl_strips_delete(const wkgl_device *device, wkgl_strips *strips);

#endif
