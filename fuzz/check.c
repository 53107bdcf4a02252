// Checks meshes in any layout.

#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Tracing these loops' comparisons would only slow the search down.
#define UNTRACED __attribute__((no_sanitize("coverage")))

void check_failed(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, condition);
    abort();
}

bool is_finite(wake_vec3 point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

// `bounds` is NULL for all but positions.
UNTRACED static void check_floats(const wake_mesh_def *def, const wake_mesh_data *data,
                                  wake_attribute where, size_t count, const wake_box *bounds) {
    if (where.buffer == WAKE_UNUSED)
        return;
    const char *buffer = data->vertices[where.buffer];
    for (size_t i = 0; i < data->vertex_count; i++) {
        float v[8] = {0};
        memcpy(v, buffer + i * def->strides[where.buffer] + where.offset, count * sizeof *v);
        for (size_t k = 0; k < count; k++)
            REQUIRE(isfinite(v[k]));
        if (!bounds)
            continue;
        REQUIRE(v[0] >= bounds->min.x && v[0] <= bounds->max.x);
        REQUIRE(v[1] >= bounds->min.y && v[1] <= bounds->max.y);
        REQUIRE(count == 2 || (v[2] >= bounds->min.z && v[2] <= bounds->max.z));
    }
}

UNTRACED static void check_draw(const wake_mesh_def *def, const wake_mesh_data *data,
                                const wake_draw *draw) {
    REQUIRE(isfinite(draw->intensity) && isfinite(draw->core));
    REQUIRE(draw->index_count % 3 == 0);
    REQUIRE((uint64_t)draw->first_index + draw->index_count <= data->index_count);
    REQUIRE((uint64_t)draw->first_vertex + draw->vertex_count <= data->vertex_count);
    for (size_t i = draw->first_index; i < draw->first_index + draw->index_count; i++) {
        uint64_t index = def->index_bytes == 2 ? ((const uint16_t *)data->indices)[i]
                                               : ((const uint32_t *)data->indices)[i];
        index += draw->base_vertex;
        REQUIRE(index >= draw->first_vertex && index < draw->first_vertex + draw->vertex_count);
    }
}

void check_mesh(const wake_mesh *mesh) {
    wake_mesh_def def = {sizeof def};
    wake_mesh_data data = {sizeof data};
    REQUIRE(wake_mesh_get_def(mesh, &def) == WAKE_OK && wake_mesh_get_data(mesh, &data) == WAKE_OK);
    REQUIRE(is_finite(data.bounds.min) && is_finite(data.bounds.max));
    check_floats(&def, &data, def.position, (size_t)def.position_floats, &data.bounds);
    check_floats(&def, &data, def.uv, 2, NULL);
    check_floats(&def, &data, def.color, def.float_color ? 4 : 0, NULL);
    check_floats(&def, &data, def.normal, 3, NULL);
    check_floats(&def, &data, def.tangent, 3, NULL);
    check_floats(&def, &data, def.age, 1, NULL);
    check_floats(&def, &data, def.distance, 1, NULL);
    check_floats(&def, &data, def.detail, sizeof(wake_vertex_detail) / sizeof(float), NULL);
    wake_draw draw = {sizeof draw};
    for (uint32_t i = 0; i < data.draw_count; i++) {
        REQUIRE(wake_mesh_get_draw(mesh, i, &draw) == WAKE_OK);
        if (draw.type == WAKE_DRAW_TRIANGLES)
            check_draw(&def, &data, &draw);
    }
    REQUIRE(wake_mesh_get_draw(mesh, data.draw_count, &draw) != WAKE_OK);
}

void check_build(wake_world *world, const wake_view *view) {
    wake_mesh_def def = wake_mesh_defaults();
    def.strides[1] = 32 + sizeof(wake_vertex_detail);
    def.normal = (wake_attribute){1, 0};
    def.tangent = (wake_attribute){1, 12};
    def.age = (wake_attribute){1, 24};
    def.distance = (wake_attribute){1, 28};
    def.detail = (wake_attribute){1, 32};
    wake_mesh *mesh = wake_mesh_create(world, &def);
    if (mesh) {
        wake_build(world, view, mesh);
        check_mesh(mesh);
    }
    wake_mesh_destroy(mesh);
}
