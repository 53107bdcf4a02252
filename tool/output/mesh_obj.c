// A mesh as Wavefront OBJ, with a group for each draw and sRGB colours after the positions.

#include "mesh.h"

static void print_vertices(const built_mesh *mesh, FILE *out) {
    const mesh_vertex *end = mesh->vertices + mesh->vertex_count;
    for (const mesh_vertex *v = mesh->vertices; v < end; v++)
        (void)fprintf(
            out, "v %.17g %.17g %.17g %.6g %.6g %.6g\n", mesh_coordinate(mesh, 0, v->position[0]),
            mesh_coordinate(mesh, 1, v->position[1]), mesh_coordinate(mesh, 2, v->position[2]),
            (double)v->color[0], (double)v->color[1], (double)v->color[2]);
    // OBJ counts v from the bottom row of a texture.
    for (const mesh_vertex *v = mesh->vertices; v < end; v++)
        (void)fprintf(out, "vt %.9g %.9g\n", (double)v->uv[0], 1 - (double)v->uv[1]);
    for (const mesh_vertex *v = mesh->vertices; v < end; v++)
        (void)fprintf(out, "vn %.9g %.9g %.9g\n", (double)v->normal[0], (double)v->normal[1],
                      (double)v->normal[2]);
}

static void print_faces(const built_mesh *mesh, const wake_draw *draw, FILE *out) {
    for (uint32_t i = 0; i < draw->index_count; i++) {
        uint32_t number = mesh->indices[draw->first_index + i] + 1;
        (void)fprintf(out, "%s %u/%u/%u%s", i % 3 == 0 ? "f" : "", number, number, number,
                      i % 3 == 2 ? "\n" : "");
    }
}

bool mesh_write_obj(const built_mesh *mesh, staged *file, failure *why) {
    (void)fprintf(file->stream, "# wakefx %s\n", wake_version());
    // Quoted as JSON, a name can neither end its comment nor continue it with a backslash.
    for (size_t i = 0; i < mesh->geometry->entity_count; i++) {
        (void)fputs("# entity ", file->stream);
        if (!mesh_print_value(mesh_entity_name(&mesh->geometry->entities[i]), file, why))
            return false;
        (void)fputs("\n", file->stream);
    }
    if (mesh->vertex_count > 0)
        print_vertices(mesh, file->stream);
    for (uint32_t i = 0; i < mesh->draw_count; i++) {
        wake_draw draw = mesh_draw(mesh, i);
        (void)fprintf(file->stream, "g draw_%u\n", i);
        print_faces(mesh, &draw, file->stream);
    }
    return true;
}
