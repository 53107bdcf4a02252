// Uploads the list of strips, and draws each run of it as instances.

#include "strips.h"

// As in strip.glsl and strip.vert.glsl.
enum { TRAIL, HEAD_AND_COUNT };
enum { QUAD_VERTICES = 4, WIRE_VERTICES = 10 };

wake_status wkgl_strips_upload(wkgl_device *device, wkgl_programs *programs, wkgl_strips *strips,
                               wake_mesh *mesh) {
    const wkgl_driver *gl = &device->driver;
    wake_gpu_data *data = &strips->data;
    wake_mesh_def layout = {sizeof layout};
    data->size = sizeof *data;
    wake_gpu_get_data(mesh, data);
    if (data->strip_count == 0)
        return WAKE_OK;
    wake_mesh_get_def(mesh, &layout);
    strips->edge_margin = layout.edge_margin;
    if (!strips->vertex_array) {
        gl->GenVertexArrays(1, &strips->vertex_array);
        gl->BindVertexArray(strips->vertex_array);
        for (GLuint attribute = TRAIL; attribute <= HEAD_AND_COUNT; attribute++) {
            gl->EnableVertexAttribArray(attribute);
            gl->VertexAttribDivisor(attribute, 1);
        }
    }
    wake_status status = wkgl_tables_update(device, programs, &strips->tables, mesh, data);
    if (status != WAKE_OK)
        return status;
    return wkgl_stream_fill(device, &strips->list, GL_ARRAY_BUFFER, data->strips,
                            data->strip_count * sizeof *data->strips);
}

void wkgl_strips_draw(wkgl_device *device, const wkgl_strips *strips, const wkgl_program *program,
                      const wake_draw *draw, bool wireframe) {
    const wkgl_driver *gl = &device->driver;
    const wake_gpu_data *data = &strips->data;
    wake_vec3 slope = data->pixel_slope;
    gl->Uniform4f(program->eye, data->eye.x, data->eye.y, data->eye.z, data->perspective);
    gl->Uniform4f(program->pixel, slope.x, slope.y, slope.z, data->pixel_base);
    gl->Uniform1f(program->edge_margin, strips->edge_margin);
    gl->Uniform1i(program->now, (GLint)data->now);
    gl->Uniform1i(program->table_shift, wkgl_table_shift(device));

    // ES 3.0 has no base instance, so the attributes themselves start there.
    size_t first = draw->first_strip * sizeof(wake_gpu_strip);
    gl->BindVertexArray(strips->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, strips->list.buffer);
    gl->VertexAttribIPointer(TRAIL, 1, GL_UNSIGNED_INT, sizeof(wake_gpu_strip), wkgl_offset(first));
    gl->VertexAttribIPointer(HEAD_AND_COUNT, 2, GL_UNSIGNED_SHORT, sizeof(wake_gpu_strip),
                             wkgl_offset(first + offsetof(wake_gpu_strip, head)));
    GLsizei segments = (GLsizei)draw->strip_points - 1;
    gl->DrawArraysInstanced(wireframe ? GL_LINES : GL_TRIANGLE_STRIP, 0,
                            segments * (wireframe ? WIRE_VERTICES : QUAD_VERTICES),
                            (GLsizei)draw->strip_count);
    device->stats.draw_calls++;
}

void wkgl_strips_delete(const wkgl_device *device, wkgl_strips *strips) {
    wkgl_tables_delete(device, &strips->tables);
    device->driver.DeleteVertexArrays(1, &strips->vertex_array);
    device->driver.DeleteBuffers(1, &strips->list.buffer);
}
