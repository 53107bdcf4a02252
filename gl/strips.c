// Uploads the list of strips, and draws each run of it as instances.

#include "strips.h"

// As in strip.glsl and strip.vert.glsl.
enum { TRAIL, HEAD_AND_COUNT };
enum { RUN = 32, POINT_VERTICES = 2, WIRE_POINT_VERTICES = 8 };

static void draw_instances(wkgl_device *device, const wkgl_strips *strips,
                           const wkgl_program *program, const wake_draw *draw, GLenum mode,
                           uint32_t vertices) {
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
    gl->DrawArraysInstanced(mode, 0, (GLsizei)vertices, (GLsizei)draw->strip_count);
    device->stats.draw_calls++;
}

static wake_status find_flips(wkgl_device *device, wkgl_programs *programs,
                              const wkgl_strips *strips, const wake_mesh *mesh,
                              const wkgl_target *flips) {
    const wkgl_program *program = wkgl_use_pass(device, programs, WKGL_PASS_FLIPS);
    if (!program)
        return WAKE_ERROR_GRAPHICS;
    wkgl_target_bind(device, flips);
    device->driver.Uniform2f(program->table_size, (float)flips->width, (float)flips->height);
    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(mesh, &data);
    for (uint32_t i = 0; i < data.draw_count; i++) {
        wake_draw draw = {sizeof draw};
        wake_mesh_get_draw(mesh, i, &draw);
        if (draw.type == WAKE_DRAW_GPU_TRAILS)
            draw_instances(device, strips, program, &draw, GL_POINTS,
                           (draw.strip_points + RUN - 1) / RUN);
    }
    return WAKE_OK;
}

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
    const wkgl_target *flips = NULL;
    wake_status status = wkgl_tables_update(device, programs, &strips->tables, mesh, data, &flips);
    if (status == WAKE_OK)
        status = wkgl_stream_fill(device, &strips->list, GL_ARRAY_BUFFER, data->strips,
                                  data->strip_count * sizeof *data->strips);
    return status == WAKE_OK ? find_flips(device, programs, strips, mesh, flips) : status;
}

void wkgl_strips_draw(wkgl_device *device, const wkgl_strips *strips, const wkgl_program *program,
                      const wake_draw *draw, bool wireframe) {
    draw_instances(device, strips, program, draw, wireframe ? GL_LINES : GL_TRIANGLE_STRIP,
                   draw->strip_points * (wireframe ? WIRE_POINT_VERTICES : POINT_VERTICES));
}

void wkgl_strips_delete(const wkgl_device *device, wkgl_strips *strips) {
    wkgl_tables_delete(device, &strips->tables);
    device->driver.DeleteVertexArrays(1, &strips->vertex_array);
    device->driver.DeleteBuffers(1, &strips->list.buffer);
}
