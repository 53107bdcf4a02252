// Uploads the emitters and their runs, and draws each run as an instance.

#include "particles.h"

// As in particle.vert.glsl.
enum { RUN, QUAD_VERTICES = 6, WIRE_VERTICES = 10 };

_Static_assert(sizeof(wake_gpu_emitter) == (size_t)9 * 16, "particle.vert.glsl reads 9 texels");

wake_status wkgl_particles_upload(wkgl_device *device, wkgl_particles *particles,
                                  const wake_gpu_data *data) {
    const wkgl_driver *gl = &device->driver;
    if (data->run_count == 0)
        return WAKE_OK;
    if (!particles->vertex_array) {
        gl->GenVertexArrays(1, &particles->vertex_array);
        gl->BindVertexArray(particles->vertex_array);
        gl->EnableVertexAttribArray(RUN);
        gl->VertexAttribDivisor(RUN, 1);
    }
    wake_status status =
        wkgl_records_fill(device, &particles->emitters, WKGL_UNIT_EMITTERS, GL_RGBA32UI,
                          data->emitters, data->emitter_count, sizeof *data->emitters);
    return status != WAKE_OK ? status
                             : wkgl_stream_fill(device, &particles->runs, GL_ARRAY_BUFFER,
                                                data->runs, data->run_count * sizeof *data->runs);
}

void wkgl_particles_draw(wkgl_device *device, const wkgl_particles *particles,
                         const wkgl_program *program, const wkgl_strip_view *view,
                         const wake_draw *draw, bool wireframe) {
    const wkgl_driver *gl = &device->driver;
    wkgl_set_strip_view(device, program, view);
    gl->Uniform4i(program->batch, 0, 0, (GLint)draw->strip_features, 0);
    gl->BindVertexArray(particles->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, particles->runs.buffer);
    gl->VertexAttribIPointer(RUN, 3, GL_UNSIGNED_INT, sizeof(wake_gpu_run),
                             wkgl_offset(draw->first_strip * sizeof(wake_gpu_run)));
    gl->DrawArraysInstanced(wireframe ? GL_LINES : GL_TRIANGLES, 0,
                            (GLsizei)draw->strip_points *
                                (wireframe ? WIRE_VERTICES : QUAD_VERTICES),
                            (GLsizei)draw->strip_count);
    device->stats.draw_calls++;
}

void wkgl_particles_delete(const wkgl_device *device, wkgl_particles *particles) {
    device->driver.DeleteTextures(1, &particles->emitters.texture);
    device->driver.DeleteBuffers(1, &particles->runs.buffer);
    device->driver.DeleteVertexArrays(1, &particles->vertex_array);
}
