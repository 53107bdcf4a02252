// Uploads the list of strips, and draws each batch of it as instances.

#include "strips.h"

// As in owners.vert.glsl and strip.vert.glsl.
enum { TRAIL, HEAD_AND_COUNT, LAID, ROW_AND_SEED };
enum { WIRE_VERTICES = 4 };

static void set_material_attributes(const wkgl_driver *gl, const wkgl_strips *strips,
                                    const wkgl_batch *batch) {
    bool has_materials = batch->features & WAKE_GPU_MATERIAL;
    // A disabled attribute has a float value, which an integer input may not read, so it reads the
    // list of strips instead.
    GLsizei stride = has_materials ? sizeof(wake_gpu_strip_material) : sizeof(wake_gpu_strip);
    size_t first = (size_t)batch->first_strip * (size_t)stride;
    gl->BindBuffer(GL_ARRAY_BUFFER, has_materials ? strips->materials.buffer : strips->list.buffer);
    gl->VertexAttribPointer(LAID, 2, GL_FLOAT, 0, stride, wkgl_offset(first));
    gl->VertexAttribIPointer(
        ROW_AND_SEED, 2, GL_UNSIGNED_SHORT, stride,
        wkgl_offset(first + (has_materials ? offsetof(wake_gpu_strip_material, row) : 0)));
}

static void draw_instances(wkgl_device *device, const wkgl_strips *strips,
                           const wkgl_program *program, const wkgl_batch *batch, GLenum mode,
                           uint32_t vertices) {
    const wkgl_driver *gl = &device->driver;
    gl->Uniform4i(program->batch, (GLint)batch->first_run, (GLint)batch->runs_each,
                  (GLint)batch->features, 0);
    // ES 3.0 has no base instance, so the attributes themselves start there.
    size_t first = batch->first_strip * sizeof(wake_gpu_strip);
    gl->BindVertexArray(strips->vertex_array);
    set_material_attributes(gl, strips, batch);
    gl->BindBuffer(GL_ARRAY_BUFFER, strips->list.buffer);
    gl->VertexAttribIPointer(TRAIL, 1, GL_UNSIGNED_INT, sizeof(wake_gpu_strip), wkgl_offset(first));
    gl->VertexAttribIPointer(HEAD_AND_COUNT, 2, GL_UNSIGNED_SHORT, sizeof(wake_gpu_strip),
                             wkgl_offset(first + offsetof(wake_gpu_strip, head)));
    gl->DrawArraysInstanced(mode, 0, (GLsizei)vertices, (GLsizei)batch->strip_count);
    device->stats.draw_calls++;
}

static wake_status write_owners(wkgl_device *device, wkgl_programs *programs, wkgl_strips *strips,
                                uint32_t end, uint32_t runs) {
    const wkgl_target *owners = &strips->stages.tables[WKGL_OWNERS];
    wake_status status = wkgl_stages_begin(device, &strips->stages, runs);
    if (status != WAKE_OK)
        return status;
    const wkgl_program *program = wkgl_use_pass(device, programs, WKGL_PASS_OWNERS);
    if (!program)
        return device->error.status;
    device->driver.Uniform2f(program->table_size, (float)owners->width, (float)owners->height);
    for (uint32_t i = strips->next; i < end; i++) {
        const wkgl_batch *batch = wkgl_batch_at(&strips->batches, i);
        draw_instances(device, strips, program, batch, GL_POINTS, batch->runs_each);
    }
    return WAKE_OK;
}

wake_status wkgl_strips_prepare(wkgl_device *device, wkgl_programs *programs, wkgl_strips *strips) {
    uint32_t end = strips->next;
    uint32_t runs = 0;
    uint32_t features = 0;
    for (; end < strips->batches.count; end++) {
        wkgl_batch *batch = wkgl_batch_at(&strips->batches, end);
        if (runs + batch->runs_each * batch->strip_count > wkgl_most_runs(device))
            break;
        batch->first_run = runs;
        runs += batch->runs_each * batch->strip_count;
        features |= batch->features;
    }
    wake_status status = write_owners(device, programs, strips, end, runs);
    if (status == WAKE_OK)
        status = wkgl_stages_run(device, programs, &strips->stages, &strips->view, runs, features);
    strips->ready = status == WAKE_OK ? end : 0;
    return status;
}

wake_status wkgl_strips_upload(wkgl_device *device, wkgl_programs *programs, wkgl_strips *strips,
                               wake_mesh *mesh) {
    const wkgl_driver *gl = &device->driver;
    wake_gpu_data *data = &strips->view.data;
    wake_mesh_def layout = {sizeof layout};
    data->size = sizeof *data;
    wake_gpu_get_data(mesh, data);
    wake_mesh_get_def(mesh, &layout);
    strips->view.edge_margin = layout.edge_margin;
    strips->next = 0;
    if (data->strip_count == 0)
        return data->run_count ? wkgl_tables_update(device, programs, &strips->tables, mesh, data)
                               : WAKE_OK;
    if (!strips->vertex_array) {
        gl->GenVertexArrays(1, &strips->vertex_array);
        gl->BindVertexArray(strips->vertex_array);
        for (GLuint attribute = TRAIL; attribute <= ROW_AND_SEED; attribute++) {
            gl->EnableVertexAttribArray(attribute);
            gl->VertexAttribDivisor(attribute, 1);
        }
    }
    wake_status status = wkgl_batches_list(device, &strips->batches, mesh, wkgl_most_runs(device));
    if (status == WAKE_OK)
        status = wkgl_tables_update(device, programs, &strips->tables, mesh, data);
    if (status == WAKE_OK)
        status = wkgl_stream_fill(device, &strips->list, GL_ARRAY_BUFFER, data->strips,
                                  data->strip_count * sizeof *data->strips);
    if (status == WAKE_OK && data->strip_material_count)
        status =
            wkgl_stream_fill(device, &strips->materials, GL_ARRAY_BUFFER, data->strip_materials,
                             data->strip_material_count * sizeof *data->strip_materials);
    return status == WAKE_OK ? wkgl_strips_prepare(device, programs, strips) : status;
}

void wkgl_strips_draw(wkgl_device *device, const wkgl_strips *strips, const wkgl_program *program,
                      bool wireframe) {
    const wkgl_batch *batch = wkgl_batch_at(&strips->batches, strips->next);
    wkgl_set_strip_view(device, program, &strips->view);
    draw_instances(device, strips, program, batch, wireframe ? GL_LINES : GL_TRIANGLE_STRIP,
                   batch->vertices_each * (wireframe ? WIRE_VERTICES : 1));
}

void wkgl_strips_delete(const wkgl_device *device, wkgl_strips *strips) {
    wkgl_tables_delete(device, &strips->tables);
    wkgl_stages_delete(device, &strips->stages);
    device->driver.DeleteVertexArrays(1, &strips->vertex_array);
    device->driver.DeleteBuffers(1, &strips->list.buffer);
    device->driver.DeleteBuffers(1, &strips->materials.buffer);
}
