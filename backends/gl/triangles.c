// Uploads and draws the vertices and indices that the core has built.

#include "triangles.h"

#include "backends/common/shading.h"
#include "common/formats.h"

#include <string.h>

// As in mesh.vert.glsl.
enum { POSITION, UV, COLOR, PLACE, ENDS, HISTORY, SIDE, ROW_AND_SEED };

static GLenum type_of(wake_vertex_format format) {
    switch (format) {
    case WAKE_FORMAT_HALF: return GL_HALF_FLOAT;
    case WAKE_FORMAT_UNORM16: return GL_UNSIGNED_SHORT;
    case WAKE_FORMAT_SNORM16: return GL_SHORT;
    default: return GL_FLOAT;
    }
}

static void set_attribute(const wkgl_driver *gl, const wkgl_triangles *triangles, GLuint location,
                          wake_attribute attribute, GLint count, GLenum type) {
    if (attribute.buffer == WAKE_UNUSED) {
        gl->DisableVertexAttribArray(location);
        return;
    }
    size_t stride = triangles->layout.strides[attribute.buffer];
    bool normalized = type != GL_FLOAT && type != GL_HALF_FLOAT && location < HISTORY;
    gl->BindBuffer(GL_ARRAY_BUFFER, triangles->vertices[attribute.buffer].buffer);
    gl->VertexAttribPointer(location, count, type, normalized, (GLsizei)stride,
                            wkgl_offset(triangles->base_vertex * stride + attribute.offset));
    gl->EnableVertexAttribArray(location);
}

// ES 3.0 has no base vertex, so the attributes themselves start there.
static void set_attributes(const wkgl_driver *gl, wkgl_triangles *triangles, uint32_t base) {
    const wake_mesh_def *layout = &triangles->layout;
    wake_attribute ends = layout->detail;
    ends.offset += (uint32_t)offsetof(wake_vertex_detail, from_head);
    triangles->base_vertex = base;
    set_attribute(gl, triangles, POSITION, layout->position, layout->position_floats,
                  type_of(layout->position_format));
    set_attribute(gl, triangles, UV, layout->uv, 2, type_of(layout->uv_format));
    set_attribute(gl, triangles, COLOR, layout->color, 4,
                  layout->float_color ? GL_FLOAT : GL_UNSIGNED_BYTE);
    set_attribute(gl, triangles, PLACE, layout->detail, 4, GL_FLOAT);
    set_attribute(gl, triangles, ENDS, ends, 4, GL_FLOAT);

    wake_attribute part =
        triangles->material_end ? layout->material : (wake_attribute){WAKE_UNUSED};
    set_attribute(gl, triangles, HISTORY, part, 2, GL_FLOAT);
    part.offset = layout->material.offset + (uint32_t)offsetof(wake_vertex_material, side);
    set_attribute(gl, triangles, SIDE, part, 4, GL_BYTE);
    part.offset = layout->material.offset + (uint32_t)offsetof(wake_vertex_material, row);
    set_attribute(gl, triangles, ROW_AND_SEED, part, 2, GL_UNSIGNED_SHORT);
}

// ES has no polygon mode, so a wireframe is drawn from a list of each triangle's three edges.
static wake_status list_edges(wkgl_device *device, wkgl_triangles *triangles) {
    size_t width = (size_t)triangles->layout.index_bytes;
    size_t count = triangles->data.index_count;
    wake_status status = wkgl_block_reserve(device, &triangles->edges, count * 2 * width);
    const char *indices = triangles->data.indices;
    char *edges = triangles->edges.bytes;
    for (size_t i = 0; i < count && status == WAKE_OK; i++) {
        size_t next = i % 3 == 2 ? i - 2 : i + 1;
        memcpy(edges + i * 2 * width, indices + i * width, width);
        memcpy(edges + (i * 2 + 1) * width, indices + next * width, width);
    }
    return status;
}

static wake_status upload_indices(wkgl_device *device, wkgl_triangles *triangles) {
    const void *indices = triangles->data.indices;
    size_t bytes = (size_t)triangles->data.index_count * (size_t)triangles->layout.index_bytes;
    if (triangles->wireframe) {
        wake_status status = list_edges(device, triangles);
        if (status != WAKE_OK)
            return status;
        indices = triangles->edges.bytes;
        bytes *= 2;
    }
    return wkgl_stream_fill(device, &triangles->indices, GL_ELEMENT_ARRAY_BUFFER, indices, bytes);
}

static uint32_t vertices_in(const wkgl_triangles *triangles, int32_t buffer) {
    const wake_mesh_def *layout = &triangles->layout;
    bool read_by_all = layout->position.buffer == buffer || layout->uv.buffer == buffer ||
                       layout->color.buffer == buffer || layout->detail.buffer == buffer;
    if (read_by_all)
        return triangles->data.vertex_count;
    return layout->material.buffer == buffer ? triangles->material_end : 0;
}

wake_status wkgl_triangles_upload(wkgl_device *device, wkgl_triangles *triangles,
                                  const wake_mesh *mesh, bool wireframe) {
    const wkgl_driver *gl = &device->driver;
    wake_mesh_def *layout = &triangles->layout;
    wake_mesh_data *data = &triangles->data;
    layout->size = sizeof *layout;
    data->size = sizeof *data;
    wake_mesh_get_def(mesh, layout);
    wake_mesh_get_data(mesh, data);
    triangles->wireframe = wireframe;
    triangles->material_end = wk_material_end(mesh, data);
    if (data->index_count == 0)
        return WAKE_OK;
    if (layout->position.buffer == WAKE_UNUSED)
        return wk_report(&device->error, WAKE_ERROR_VALUE, "the mesh's layout has no position");

    if (!triangles->vertex_array)
        gl->GenVertexArrays(1, &triangles->vertex_array);
    gl->BindVertexArray(triangles->vertex_array);
    wake_status status = upload_indices(device, triangles);
    for (int32_t i = 0; i < WAKE_MAX_BUFFERS && status == WAKE_OK; i++)
        if (vertices_in(triangles, i))
            status = wkgl_stream_fill(device, &triangles->vertices[i], GL_ARRAY_BUFFER,
                                      data->vertices[i],
                                      (size_t)vertices_in(triangles, i) * layout->strides[i]);
    if (status == WAKE_OK)
        set_attributes(gl, triangles, 0);
    return status;
}

void wkgl_triangles_draw(wkgl_device *device, wkgl_triangles *triangles,
                         const wkgl_program *program, const wake_draw *draw) {
    const wkgl_driver *gl = &device->driver;
    const wake_mesh_def *layout = &triangles->layout;
    gl->Uniform1i(program->has_uv, layout->uv.buffer != WAKE_UNUSED);
    gl->Uniform1i(program->has_color, layout->color.buffer != WAKE_UNUSED);
    gl->Uniform1i(program->has_detail, layout->detail.buffer != WAKE_UNUSED);
    gl->Uniform1i(program->vertex_premultiplied, layout->premultiply);
    gl->Uniform1i(program->repeats, draw->repeats);
    gl->Uniform1i(program->row, triangles->material_end ? -1 : (GLint)draw->material_row);
    gl->Uniform1f(program->edge_margin,
                  layout->detail.buffer == WAKE_UNUSED ? 0 : layout->edge_margin);
    gl->BindVertexArray(triangles->vertex_array);
    if (draw->base_vertex != triangles->base_vertex)
        set_attributes(gl, triangles, draw->base_vertex);
    size_t scale = triangles->wireframe ? 2 : 1;
    gl->DrawElements(triangles->wireframe ? GL_LINES : GL_TRIANGLES,
                     (GLsizei)(draw->index_count * scale),
                     layout->index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                     wkgl_offset(draw->first_index * scale * (size_t)layout->index_bytes));
    device->stats.draw_calls++;
}

static GLint to_pixel(float device_coordinate, GLint size, float slack) {
    float pixel = (device_coordinate * 0.5f + 0.5f) * (float)size + slack;
    return (GLint)fminf(fmaxf(pixel, 0), (float)size);
}

wkgl_rect wkgl_triangles_extent(const wkgl_triangles *triangles, const wake_draw *draw,
                                const float *projection, wkgl_rect viewport) {
    const wake_mesh_def *layout = &triangles->layout;
    size_t stride = layout->strides[layout->position.buffer];
    const char *at = (const char *)triangles->data.vertices[layout->position.buffer] +
                     draw->first_vertex * stride + layout->position.offset;
    float low[2] = {1, 1};
    float high[2] = {-1, -1};
    for (uint32_t i = 0; i < draw->vertex_count; i++, at += stride) {
        float p[3] = {0};
        for (size_t axis = 0; axis < (size_t)layout->position_floats; axis++)
            p[axis] = wk_attribute_read(layout->position_format, at, axis);
        const float *m = projection;
        float w = m[3] * p[0] + m[7] * p[1] + m[11] * p[2] + m[15];
        if (!(w > 0))
            return viewport;
        for (int axis = 0; axis < 2; axis++, m++) {
            float place = (m[0] * p[0] + m[4] * p[1] + m[8] * p[2] + m[12]) / w;
            low[axis] = fminf(low[axis], place);
            high[axis] = fmaxf(high[axis], place);
        }
    }
    GLint left = to_pixel(low[0], viewport.width, -1);
    GLint bottom = to_pixel(low[1], viewport.height, -1);
    GLint right = to_pixel(fmaxf(low[0], high[0]), viewport.width, 2);
    GLint top = to_pixel(fmaxf(low[1], high[1]), viewport.height, 2);
    return (wkgl_rect){viewport.x + left, viewport.y + bottom, right - left, top - bottom};
}

void wkgl_triangles_delete(const wkgl_device *device, wkgl_triangles *triangles) {
    device->driver.DeleteVertexArrays(1, &triangles->vertex_array);
    device->driver.DeleteBuffers(1, &triangles->indices.buffer);
    for (int i = 0; i < WAKE_MAX_BUFFERS; i++)
        device->driver.DeleteBuffers(1, &triangles->vertices[i].buffer);
}
