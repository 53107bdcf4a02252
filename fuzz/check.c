// Checks meshes in any layout.

#include "check.h"

#include "common/formats.h"

#include <stdio.h>
#include <stdlib.h>

// Tracing these loops' comparisons would only slow the search down.
#define UNTRACED __attribute__((no_sanitize("coverage")))

void check_failed(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, condition);
    abort();
}

bool is_finite(wake_vec3 point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

// The bounds are those of the positions before they are stored, which rounds and clamps them.
UNTRACED static bool is_within(float value, float low, float high, wake_vertex_format format) {
    if (format == WAKE_FORMAT_FLOAT)
        return value >= low && value <= high;
    const float largest = 65504, rounding = fmaxf(fabsf(value) * 0x1p-11f, 0x1p-25f);
    return value + rounding >= fminf(low, largest) && value - rounding <= fmaxf(high, -largest);
}

// `bounds` is NULL for all but positions.
UNTRACED static void check_numbers(const wake_mesh_def *def, const wake_mesh_data *data,
                                   wake_attribute where, wake_vertex_format format, size_t count,
                                   const wake_box *bounds) {
    if (where.buffer == WAKE_UNUSED)
        return;
    const char *buffer = data->vertices[where.buffer];
    for (size_t i = 0; i < data->vertex_count; i++) {
        const char *attribute = buffer + i * def->strides[where.buffer] + where.offset;
        float v[8] = {0};
        for (size_t k = 0; k < count; k++) {
            v[k] = wk_attribute_read(format, attribute, k);
            REQUIRE(isfinite(v[k]) && (format != WAKE_FORMAT_SNORM16 || v[k] >= -1));
        }
        if (count == 3 && format != WAKE_FORMAT_FLOAT)
            REQUIRE(wk_attribute_read(format, attribute, 3) == (bounds ? 1 : 0));
        if (!bounds)
            continue;
        REQUIRE(is_within(v[0], bounds->min.x, bounds->max.x, format));
        REQUIRE(is_within(v[1], bounds->min.y, bounds->max.y, format));
        REQUIRE(count == 2 || is_within(v[2], bounds->min.z, bounds->max.z, format));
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
    check_numbers(&def, &data, def.position, def.position_format, (size_t)def.position_floats,
                  &data.bounds);
    check_numbers(&def, &data, def.uv, def.uv_format, 2, NULL);
    check_numbers(&def, &data, def.color, WAKE_FORMAT_FLOAT, def.float_color ? 4 : 0, NULL);
    check_numbers(&def, &data, def.normal, def.normal_format, 3, NULL);
    check_numbers(&def, &data, def.tangent, def.normal_format, 3, NULL);
    check_numbers(&def, &data, def.age, WAKE_FORMAT_FLOAT, 1, NULL);
    check_numbers(&def, &data, def.distance, WAKE_FORMAT_FLOAT, 1, NULL);
    check_numbers(&def, &data, def.detail, WAKE_FORMAT_FLOAT,
                  sizeof(wake_vertex_detail) / sizeof(float), NULL);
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
