// Builds a world for export, and hands it to the writer of its format.

#include "mesh.h"

static wake_mesh *create_mesh(wake_world *world) {
    wake_mesh_def def = wake_mesh_defaults();
    def.strides[0] = sizeof(mesh_vertex);
    def.position = (wake_attribute){0, offsetof(mesh_vertex, position)};
    def.normal = (wake_attribute){0, offsetof(mesh_vertex, normal)};
    def.uv = (wake_attribute){0, offsetof(mesh_vertex, uv)};
    def.color = (wake_attribute){0, offsetof(mesh_vertex, color)};
    def.float_color = true;
    return wake_mesh_create(world, &def);
}

static wake_status build_whole(const output_geometry *geometry, wake_mesh *mesh) {
    if (!geometry->view)
        return wake_build(geometry->world, NULL, mesh);
    // The exported mesh is for other cameras too, so this one must not cull or coarsen it.
    wake_view view = *geometry->view;
    view.cull = false;
    view.smoothing_pixels = 0;
    return wake_build(geometry->world, &view, mesh);
}

static bool write_built(const char *path, const output_geometry *geometry, const wake_mesh *mesh,
                        failure *why) {
    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(mesh, &data);
    if (geometry->dropped)
        *geometry->dropped = data.effects_dropped;
    built_mesh built = {
        geometry,         mesh,           data.vertices[0], data.indices, data.vertex_count,
        data.index_count, data.draw_count};
    staged *file = staged_open(path, why);
    if (!file)
        return false;
    output_format format = output_format_of(path);
    bool written = format == OUTPUT_OBJ   ? mesh_write_obj(&built, file, why)
                   : format == OUTPUT_GLB ? mesh_write_glb(&built, file, why)
                                          : mesh_write_json(&built, file, why);
    return staged_finish(file, written, why);
}

bool output_mesh(const char *path, const output_geometry *geometry, failure *why) {
    wake_mesh *mesh = create_mesh(geometry->world);
    if (!mesh)
        return failure_set(why, "%s: %s", path, wake_world_error(geometry->world));
    bool written =
        build_whole(geometry, mesh) == WAKE_OK
            ? write_built(path, geometry, mesh, why)
            : failure_set(why, "%s: cannot build the mesh: %s", path, wake_mesh_error(mesh));
    wake_mesh_destroy(mesh);
    return written;
}
