// A mesh as binary glTF 2.0: one node, with a primitive and an unlit material for each draw.
//
// glTF positions are floats, so they stay in world units, and the node carries the origin and unit.

#include "mesh.h"

#include "common/srgb.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};
enum { VERTEX_VIEW, INDEX_VIEW };
enum { POSITIONS, NORMALS, UVS, COLORS, FIRST_INDEX_ACCESSOR };
enum { FILE_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static json_int_t vertex_bytes(const built_mesh *mesh) {
    return (json_int_t)mesh->vertex_count * (json_int_t)sizeof(mesh_vertex);
}

static json_int_t index_bytes(const built_mesh *mesh) {
    return (json_int_t)mesh->index_count * (json_int_t)sizeof(uint32_t);
}

static json_t *triple(double x, double y, double z) {
    return json_pack("[fff]", x, y, z);
}

static json_t *accessor(int view, size_t offset, uint32_t count, const char *type) {
    return json_pack("{si sI si sI ss}", "bufferView", view, "byteOffset", (json_int_t)offset,
                     "componentType", view == INDEX_VIEW ? GL_UNSIGNED_INT : GL_FLOAT, "count",
                     (json_int_t)count, "type", type);
}

// glTF wants the exact extremes, which the mesh's own bounds need not be.
static json_t *position_accessor(const built_mesh *mesh) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fminf(low[axis], mesh->vertices[i].position[axis]);
            high[axis] = fmaxf(high[axis], mesh->vertices[i].position[axis]);
        }
    json_t *positions = accessor(VERTEX_VIEW, 0, mesh->vertex_count, "VEC3");
    json_t *extremes = json_pack("{so so}", "min", triple(low[0], low[1], low[2]), "max",
                                 triple(high[0], high[1], high[2]));
    if (json_object_update_new(positions, extremes) == 0)
        return positions;
    json_decref(positions);
    return NULL;
}

static json_t *material(const wake_draw *draw) {
    return json_pack("{ss sb s{sf} s{s{}} so}", "alphaMode", "BLEND", "doubleSided", true,
                     "pbrMetallicRoughness", "metallicFactor", 0.0, "extensions",
                     "KHR_materials_unlit", "extras", mesh_describe_draw(draw));
}

static json_t *primitive(int number) {
    return json_pack("{s{si si si si} si si}", "attributes", "POSITION", POSITIONS, "NORMAL",
                     NORMALS, "TEXCOORD_0", UVS, "COLOR_0", COLORS, "indices",
                     FIRST_INDEX_ACCESSOR + number, "material", number);
}

static json_t *describe_triangles(const built_mesh *mesh) {
    uint32_t count = mesh->vertex_count;
    json_t *accessors =
        json_pack("[oooo]", position_accessor(mesh),
                  accessor(VERTEX_VIEW, offsetof(mesh_vertex, normal), count, "VEC3"),
                  accessor(VERTEX_VIEW, offsetof(mesh_vertex, uv), count, "VEC2"),
                  accessor(VERTEX_VIEW, offsetof(mesh_vertex, color), count, "VEC4"));
    json_t *materials = json_array(), *primitives = json_array();
    int failed = 0;
    for (uint32_t i = 0; i < mesh->draw_count; i++) {
        wake_draw draw = mesh_draw(mesh, i);
        if (draw.index_count == 0)
            continue;
        size_t offset = draw.first_index * sizeof(uint32_t);
        failed |= json_array_append_new(primitives, primitive((int)json_array_size(materials)));
        failed |= json_array_append_new(materials, material(&draw));
        failed |= json_array_append_new(accessors,
                                        accessor(INDEX_VIEW, offset, draw.index_count, "SCALAR"));
    }
    json_t *views = json_pack("[{si sI si si} {si sI sI si}]", "buffer", 0, "byteLength",
                              vertex_bytes(mesh), "byteStride", (int)sizeof(mesh_vertex), "target",
                              GL_ARRAY_BUFFER, "buffer", 0, "byteOffset", vertex_bytes(mesh),
                              "byteLength", index_bytes(mesh), "target", GL_ELEMENT_ARRAY_BUFFER);
    json_t *parts = json_pack("{s[s] s[{so}] so so so s[{sI}]}", "extensionsUsed",
                              "KHR_materials_unlit", "meshes", "primitives", primitives,
                              "materials", materials, "accessors", accessors, "bufferViews", views,
                              "buffers", "byteLength", vertex_bytes(mesh) + index_bytes(mesh));
    if (!failed)
        return parts;
    json_decref(parts);
    return NULL;
}

// glTF allows no empty mesh or buffer, so with no triangles the node stands alone.
static char *describe(const built_mesh *mesh) {
    const output_geometry *geometry = mesh->geometry;
    int failed = 0;
    json_t *names = json_array();
    for (size_t i = 0; i < geometry->entity_count; i++)
        failed |= json_array_append_new(names, mesh_entity_name(&geometry->entities[i]));
    const double *origin = geometry->origin;
    json_t *node = json_pack("{ss so so s{so}}", "name", "wakefx", "translation",
                             triple(origin[0], origin[1], origin[2]), "scale",
                             triple(geometry->unit, geometry->unit, geometry->unit), "extras",
                             "entities", names);
    if (mesh->index_count > 0)
        failed |= json_object_set_new(node, "mesh", json_integer(0));
    json_t *root =
        json_pack("{s{ss ss+} si s[{s[i]}] s[o]}", "asset", "version", "2.0", "generator",
                  "wakefx ", wake_version(), "scene", 0, "scenes", "nodes", 0, "nodes", node);
    if (mesh->index_count > 0)
        failed |= json_object_update_new(root, describe_triangles(mesh));
    char *text = failed ? NULL : json_dumps(root, JSON_COMPACT);
    json_decref(root);
    return text;
}

static void write_word(uint32_t word, FILE *out) {
    const uint8_t bytes[4] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                              (uint8_t)(word >> 24)};
    (void)fwrite(bytes, 1, sizeof bytes, out);
}

// glTF demands unit normals, and linear colours within 0..1.
static void write_vertex(mesh_vertex vertex, FILE *out) {
    float length = hypotf(hypotf(vertex.normal[0], vertex.normal[1]), vertex.normal[2]);
    for (int axis = 0; axis < 3; axis++) {
        vertex.normal[axis] = length > 1e-6f ? vertex.normal[axis] / length : (float)(axis == 2);
        vertex.color[axis] = wk_srgb_decode(vertex.color[axis]);
    }
    for (int channel = 0; channel < 4; channel++)
        vertex.color[channel] = fminf(fmaxf(vertex.color[channel], 0), 1);
    uint32_t words[sizeof vertex / sizeof(uint32_t)];
    memcpy(words, &vertex, sizeof vertex);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        write_word(words[i], out);
}

static bool write_chunks(const built_mesh *mesh, const char *text, staged *file, failure *why) {
    json_int_t text_bytes = ((json_int_t)strlen(text) + 3) / 4 * 4;
    json_int_t binary_bytes = mesh->index_count > 0 ? vertex_bytes(mesh) + index_bytes(mesh) : 0;
    json_int_t total = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES + text_bytes +
                       (binary_bytes ? CHUNK_HEADER_BYTES + binary_bytes : 0);
    if (total > UINT32_MAX)
        return failure_set(why, "%s: GLB holds at most 4 GB; write .obj or .json", file->path);
    FILE *out = file->stream;
    (void)fputs("glTF", out);
    write_word(2, out);
    write_word((uint32_t)total, out);
    write_word((uint32_t)text_bytes, out);
    (void)fprintf(out, "JSON%-*s", (int)text_bytes, text);
    if (binary_bytes == 0)
        return true;
    write_word((uint32_t)binary_bytes, out);
    (void)fwrite("BIN", 1, 4, out);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        write_vertex(mesh->vertices[i], out);
    for (size_t i = 0; i < mesh->index_count; i++)
        write_word(mesh->indices[i], out);
    return true;
}

bool mesh_write_glb(const built_mesh *mesh, staged *file, failure *why) {
    char *text = describe(mesh);
    bool written =
        text ? write_chunks(mesh, text, file, why) : staged_fail(file->path, ENOMEM, why);
    free(text);
    return written;
}
