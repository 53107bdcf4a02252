// A mesh as JSON. The arrays are printed as they go: as a tree they would take ten times the
// memory.

#include "mesh.h"

static const char *separator(size_t index) {
    return index ? ", " : "";
}

static void print_point(const built_mesh *mesh, size_t index, wake_vec3 point, FILE *out) {
    (void)fprintf(out, "%s%.17g, %.17g, %.17g", separator(index), mesh_coordinate(mesh, 0, point.x),
                  mesh_coordinate(mesh, 1, point.y), mesh_coordinate(mesh, 2, point.z));
}

static void print_attribute(const built_mesh *mesh, const char *key, size_t offset, size_t count,
                            FILE *out) {
    (void)fprintf(out, "],\n \"%s\": [", key);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *values = (const float *)((const char *)&mesh->vertices[i] + offset);
        for (size_t k = 0; k < count; k++)
            (void)fprintf(out, "%s%.9g", separator(i + k), (double)values[k]);
    }
}

static void print_triangles(const built_mesh *mesh, FILE *out) {
    (void)fputs("{\"positions\": [", out);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *p = mesh->vertices[i].position;
        print_point(mesh, i, (wake_vec3){p[0], p[1], p[2]}, out);
    }
    print_attribute(mesh, "normals", offsetof(mesh_vertex, normal), 3, out);
    print_attribute(mesh, "uvs", offsetof(mesh_vertex, uv), 2, out);
    print_attribute(mesh, "colors", offsetof(mesh_vertex, color), 4, out);
    (void)fputs("],\n \"indices\": [", out);
    for (size_t i = 0; i < mesh->index_count; i++)
        (void)fprintf(out, "%s%u", separator(i), mesh->indices[i]);
}

static bool print_paths(const built_mesh *mesh, const output_entity *entity, size_t *printed,
                        staged *file, failure *why) {
    wake_world *world = mesh->geometry->world;
    wake_paths paths = {sizeof paths};
    if (wake_query_paths(world, entity->effect, &paths) != WAKE_OK)
        return failure_set(why, "%s: %s", file->path, wake_world_error(world));
    for (int32_t i = 0; i < paths.count; i++) {
        (void)fprintf(file->stream, "%s\n  {\"entity\": ", (*printed)++ ? "," : "");
        if (!mesh_print_value(mesh_entity_name(entity), file, why))
            return false;
        (void)fputs(", \"points\": [", file->stream);
        for (int32_t k = paths.starts[i]; k < paths.starts[i + 1]; k++)
            print_point(mesh, (size_t)(k - paths.starts[i]), paths.points[k], file->stream);
        (void)fputs("]}", file->stream);
    }
    return true;
}

bool mesh_write_json(const built_mesh *mesh, staged *file, failure *why) {
    print_triangles(mesh, file->stream);
    (void)fputs("],\n \"draws\": [", file->stream);
    for (uint32_t i = 0; i < mesh->draw_count; i++) {
        wake_draw draw = mesh_draw(mesh, i);
        (void)fprintf(file->stream, "%s\n  ", i ? "," : "");
        if (!mesh_print_value(mesh_describe_draw(&draw), file, why))
            return false;
    }
    (void)fputs("],\n \"paths\": [", file->stream);
    size_t printed = 0;
    for (size_t i = 0; i < mesh->geometry->entity_count; i++)
        if (!print_paths(mesh, &mesh->geometry->entities[i], &printed, file, why))
            return false;
    (void)fputs("]}\n", file->stream);
    return true;
}
