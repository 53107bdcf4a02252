// The caller's vertex layout: checking it, and writing geometry in it. Targets are never read.
#include "view/mesh.h"

#include <string.h>

#define LONGEST_STRIDE 1024
#define ATTRIBUTES 8
#define BASIC_ATTRIBUTES 3

typedef struct attribute_use {
    const char *name;
    wake_attribute at;
    uint32_t bytes;
} attribute_use;

static attribute_use attribute_of(const wake_mesh_def *def, int32_t i) {
    const attribute_use all[ATTRIBUTES] = {
        {"position", def->position, 4 * (uint32_t)def->position_floats},
        {"uv", def->uv, 8},
        {"color", def->color, def->float_color ? 16u : 4u},
        {"normal", def->normal, 12},
        {"tangent", def->tangent, 12},
        {"age", def->age, 4},
        {"distance", def->distance, 4},
        {"detail", def->detail, sizeof(wake_vertex_detail)}};
    return all[i];
}

bool wk_layout_uses(const wake_mesh_def *def, int32_t buffer) {
    bool used = false;
    for (int32_t i = 0; i < ATTRIBUTES; i++) {
        used |= attribute_of(def, i).at.buffer == buffer;
    }
    return used;
}

static wake_status check_attribute(wk_error *error, const wake_mesh_def *def, int32_t index) {
    attribute_use use = attribute_of(def, index);
    if (use.at.buffer < 0 || use.at.buffer >= WAKE_MAX_BUFFERS) {
        return use.at.buffer == WAKE_UNUSED
                   ? WAKE_OK
                   : WK_FAIL(error, WAKE_ERROR_VALUE,
                             "%s.buffer must be from 0 to %d, or WAKE_UNUSED", use.name,
                             WAKE_MAX_BUFFERS - 1);
    }
    uint32_t stride = def->strides[use.at.buffer];
    if (stride > LONGEST_STRIDE || stride % 4 || use.at.offset % 4 ||
        (uint64_t)use.at.offset + use.bytes > stride) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "%s takes %u bytes at offset %u, which must fit strides[%d] (%u, at most "
                       "%d), both multiples of 4",
                       use.name, (unsigned)use.bytes, (unsigned)use.at.offset, (int)use.at.buffer,
                       (unsigned)stride, LONGEST_STRIDE);
    }
    for (int32_t i = 0; i < index; i++) {
        attribute_use other = attribute_of(def, i);
        if (other.at.buffer == use.at.buffer && other.at.offset < use.at.offset + use.bytes &&
            use.at.offset < other.at.offset + other.bytes) {
            return WK_FAIL(error, WAKE_ERROR_VALUE, "%s overlaps %s", use.name, other.name);
        }
    }
    return WAKE_OK;
}

wake_status wk_layout_check(wk_error *error, const wake_mesh_def *def) {
    if (def->position_floats != 2 && def->position_floats != 3) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "position_floats must be 2 or 3");
    }
    if (def->index_bytes != 2 && def->index_bytes != 4) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "index_bytes must be 2 or 4");
    }
    if (!(def->edge_margin >= 0 && def->edge_margin <= 64)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "edge_margin must be from 0 to 64 pixels");
    }
    for (int32_t i = 0; i < ATTRIBUTES; i++) {
        WK_TRY(check_attribute(error, def, i));
    }
    return WAKE_OK;
}

static bool lies_at(wake_attribute attribute, int32_t buffer, size_t offset) {
    return attribute.buffer == buffer && attribute.offset == offset;
}

void wk_layout_note_natives(wake_mesh *mesh) {
    const wake_mesh_def *def = &mesh->def;
    int32_t buffer = def->position.buffer;
    mesh->is_basic = def->edge_margin == 0;
    for (int32_t i = BASIC_ATTRIBUTES; i < ATTRIBUTES; i++) {
        mesh->is_basic &= attribute_of(def, i).at.buffer == WAKE_UNUSED;
    }
    mesh->native_vertices = buffer != WAKE_UNUSED && def->strides[buffer] == sizeof(wake_vertex) &&
                            def->position_floats == 3 && def->position.offset == 0 &&
                            lies_at(def->uv, buffer, offsetof(wake_vertex, u)) &&
                            lies_at(def->color, buffer, offsetof(wake_vertex, color)) &&
                            !def->premultiply;
    mesh->direct =
        mesh->native_vertices && (def->detail.buffer == WAKE_UNUSED ||
                                  def->strides[def->detail.buffer] == sizeof(wake_vertex_detail));
}

bool wk_layout_grow(wake_mesh *mesh, uint64_t vertices, uint64_t indices) {
    size_t capacity = UINT32_MAX;
    bool grown = vertices <= UINT32_MAX && indices <= UINT32_MAX;
    for (int32_t i = 0; i < WAKE_MAX_BUFFERS; i++) {
        if (wk_layout_uses(&mesh->def, i)) {
            grown = grown && wk_buffer_fit(&mesh->own_vertices[i], &mesh->allocator, vertices,
                                           mesh->def.strides[i]);
            size_t fits = mesh->own_vertices[i].capacity / mesh->def.strides[i];
            capacity = fits < capacity ? fits : capacity;
            mesh->target.vertices[i] = mesh->own_vertices[i].data;
        }
    }
    grown = grown && wk_buffer_fit(&mesh->own_indices, &mesh->allocator, indices,
                                   (size_t)mesh->def.index_bytes);
    mesh->target.vertex_capacity = (uint32_t)capacity;
    mesh->target.indices = mesh->own_indices.data;
    mesh->target.index_capacity = mesh->own_indices.capacity / (size_t)mesh->def.index_bytes;
    return grown;
}

static char *attribute_start(const wake_mesh *mesh, wake_attribute attribute, uint32_t vertex) {
    return (char *)mesh->target.vertices[attribute.buffer] +
           (size_t)vertex * mesh->def.strides[attribute.buffer] + attribute.offset;
}

// A run of vertices to write.
typedef struct vertex_run {
    const wake_mesh *mesh;
    uint32_t first, count;
} vertex_run;

// Inlined, so that each copy has a size that is known.
WK_INLINE void scatter(const vertex_run *run, wake_attribute attribute, const void *from,
                       size_t from_stride, size_t bytes) {
    if (attribute.buffer == WAKE_UNUSED) {
        return;
    }
    const size_t stride = run->mesh->def.strides[attribute.buffer];
    const char *source = (const char *)from;
    char *to = attribute_start(run->mesh, attribute, run->first);
    if (stride == bytes && from_stride == bytes) {
        memcpy(to, source, run->count * bytes);
        return;
    }
    for (size_t i = 0, count = run->count; i < count; i++) {
        memcpy(to + i * stride, source + i * from_stride, bytes);
    }
}

static void write_float_colors(const vertex_run *run, const wake_vertex *vertices) {
    const wake_mesh_def *def = &run->mesh->def;
    const size_t stride = def->strides[def->color.buffer];
    const bool premultiply = def->premultiply;
    char *to = attribute_start(run->mesh, def->color, run->first);
    for (size_t i = 0, count = run->count; i < count; i++) {
        float color[4];
        for (int32_t c = 0; c < 4; c++) {
            color[c] = (float)vertices[i].color[c] / 255;
        }
        for (int32_t c = 0; c < 3 && premultiply; c++) {
            color[c] *= color[3];
        }
        memcpy(to + i * stride, color, sizeof color);
    }
}

static void premultiply_bytes(wake_vertex *vertices, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *color = vertices[i].color;
        for (int32_t c = 0; c < 3; c++) {
            color[c] = (uint8_t)((color[c] * color[3] + 127) / 255);
        }
    }
}

static void write_vertices(const vertex_run *run, wake_vertex *vertices) {
    const wake_mesh_def *def = &run->mesh->def;
    if (run->mesh->native_vertices) {
        scatter(run, def->position, vertices, sizeof *vertices, sizeof *vertices);
        return;
    }
    if (def->position_floats == 2) {
        scatter(run, def->position, &vertices->x, sizeof *vertices, 2 * sizeof(float));
    } else {
        scatter(run, def->position, &vertices->x, sizeof *vertices, 3 * sizeof(float));
    }
    scatter(run, def->uv, &vertices->u, sizeof *vertices, 2 * sizeof(float));
    if (def->float_color && def->color.buffer != WAKE_UNUSED) {
        write_float_colors(run, vertices);
        return;
    }
    if (def->premultiply) {
        premultiply_bytes(vertices, run->count);
    }
    scatter(run, def->color, vertices->color, sizeof *vertices, sizeof vertices->color);
}

WK_NOINLINE static void write_staged_vertices(const vertex_run *run, const wk_geometry *geometry) {
    const wake_mesh_def *def = &run->mesh->def;
    write_vertices(run, WK_ITEMS(wake_vertex, geometry->vertices));
    scatter(run, def->detail, geometry->details.data, sizeof(wake_vertex_detail),
            sizeof(wake_vertex_detail));
    if (geometry->has_extras) {
        const wk_vertex_extra *extras = WK_ITEMS(wk_vertex_extra, geometry->extras);
        scatter(run, def->normal, &extras->normal, sizeof *extras, sizeof extras->normal);
        scatter(run, def->tangent, &extras->tangent, sizeof *extras, sizeof extras->tangent);
        scatter(run, def->age, &extras->age, sizeof *extras, sizeof extras->age);
        scatter(run, def->distance, &extras->distance, sizeof *extras, sizeof extras->distance);
    }
}

static void write_staged_indices(const wake_mesh *mesh, const wk_geometry *geometry,
                                 const wk_spot *spot) {
    const uint32_t first = spot->first_vertex - spot->base_vertex, count = geometry->index_count;
    const uint32_t *staged = WK_ITEMS(uint32_t, geometry->indices);
    if (mesh->def.index_bytes == 2) {
        uint16_t *to = (uint16_t *)mesh->target.indices + spot->first_index;
        for (uint32_t i = 0; i < count; i++) {
            to[i] = (uint16_t)(first + staged[i]);
        }
    } else {
        uint32_t *to = (uint32_t *)mesh->target.indices + spot->first_index;
        for (uint32_t i = 0; i < count; i++) {
            to[i] = first + staged[i];
        }
    }
}

wake_vertex *wk_layout_ribbon_room(const wake_mesh *mesh, wk_stroker *stroker,
                                   const wk_spot *spot) {
    if (mesh->direct) {
        return (wake_vertex *)(void *)attribute_start(mesh, mesh->def.position, spot->first_vertex);
    }
    wk_stroker_clear(stroker);
    return wk_stroker_fit(stroker, 2 * (uint64_t)spot->ribbon_points, 0)
               ? WK_ITEMS(wake_vertex, stroker->geometry.vertices)
               : NULL;
}

void wk_layout_finish_ribbon(const wake_mesh *mesh, const wk_stroker *stroker,
                             const wk_spot *spot) {
    if (!mesh->direct) {
        const vertex_run run = {mesh, spot->first_vertex, 2 * spot->ribbon_points};
        write_staged_vertices(&run, &stroker->geometry);
    }
    if (spot->keeps_indices) {
        return;
    }
    const uint32_t first = spot->first_vertex - spot->base_vertex;
    if (mesh->def.index_bytes == 2) {
        wk_ribbon_indices_16((uint16_t *)mesh->target.indices + spot->first_index, first,
                             spot->ribbon_points);
    } else {
        wk_ribbon_indices((uint32_t *)mesh->target.indices + spot->first_index, first,
                          spot->ribbon_points);
    }
}

bool wk_layout_write(const wake_mesh *mesh, wk_stroker *stroker, const wk_spot *spot) {
    const wk_geometry *geometry = &stroker->geometry;
    if (!spot->ribbon_points) {
        const vertex_run run = {mesh, spot->first_vertex, geometry->vertex_count};
        write_staged_vertices(&run, geometry);
        write_staged_indices(mesh, geometry, spot);
        return true;
    }
    wake_vertex *vertices = wk_layout_ribbon_room(mesh, stroker, spot);
    if (!vertices) {
        return false;
    }
    const bool direct = mesh->direct;
    void *details = !geometry->has_details ? NULL
                    : direct ? attribute_start(mesh, mesh->def.detail, spot->first_vertex)
                             : (char *)geometry->details.data;
    wk_stroker_put_ribbon(stroker, vertices, (wake_vertex_detail *)details,
                          direct && mesh->streams);
    wk_layout_finish_ribbon(mesh, stroker, spot);
    return true;
}
