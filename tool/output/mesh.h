// A built mesh, as the writer of each format gets it.

#ifndef WAKEFX_TOOL_MESH_H
#define WAKEFX_TOOL_MESH_H

#include "output.h"
#include "staged.h"

#include <jansson.h>

typedef struct mesh_vertex {
    float position[3], normal[3], uv[2], color[4];
} mesh_vertex;

typedef struct built_mesh {
    const output_geometry *geometry;
    const wake_mesh *mesh;
    const mesh_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, index_count, draw_count;
} built_mesh;

/// One coordinate of a world point, in the input's own units.
double mesh_coordinate(const built_mesh *mesh, int axis, float value);

wake_draw mesh_draw(const built_mesh *mesh, uint32_t index);

/// These return a new reference, or NULL if out of memory.
json_t *mesh_describe_draw(const wake_draw *draw);
json_t *mesh_entity_name(const output_entity *entity);

/// Prints a value in ASCII on one line, and drops the reference.
bool mesh_print_value(json_t *value, staged *file, failure *why);

bool mesh_write_json(const built_mesh *mesh, staged *file, failure *why);
bool mesh_write_obj(const built_mesh *mesh, staged *file, failure *why);
bool mesh_write_glb(const built_mesh *mesh, staged *file, failure *why);

#endif
