// Builds a world for export, and holds what the mesh formats share.

#include "mesh.h"

#include <errno.h>

double mesh_coordinate(const built_mesh *mesh, int axis, float value) {
    return mesh->geometry->origin[axis] + (double)value * mesh->geometry->unit;
}

wake_draw mesh_draw(const built_mesh *mesh, uint32_t index) {
    wake_draw draw = {sizeof draw};
    wake_mesh_get_draw(mesh->mesh, index, &draw);
    return draw;
}

// The word that a scene file uses for a choice.
static const char *choice_word(const char *name, int choice) {
    wake_field field = {sizeof field};
    wake_field_at(WAKE_STYLE, wake_field_find(WAKE_STYLE, name), &field);
    return field.words[choice];
}

json_t *mesh_describe_draw(const wake_draw *draw) {
    json_t *texture = draw->texture ? json_integer((json_int_t)draw->texture)
                      : draw->builtin_texture
                          ? json_string(wake_builtin_name(draw->builtin_texture))
                          : json_null();
    return json_pack("{sI sI si ss sb ss sf sf so sb sI}", "firstIndex",
                     (json_int_t)draw->first_index, "indexCount", (json_int_t)draw->index_count,
                     "layer", draw->layer, "blend", choice_word("blend", (int)draw->blend),
                     "blendOnce", draw->blend_once, "profile",
                     choice_word("profile", (int)draw->profile), "intensity",
                     (double)draw->intensity, "core", (double)draw->core, "texture", texture,
                     "repeats", draw->repeats, "material", (json_int_t)draw->material);
}

json_t *mesh_entity_name(const output_entity *entity) {
    return entity->name ? json_string(entity->name) : json_integer(entity->index);
}

bool mesh_print_value(json_t *value, staged *file, failure *why) {
    size_t flags = JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9);
    bool printed = value && json_dumpf(value, file->stream, flags) == 0;
    int error = value ? errno : ENOMEM;
    json_decref(value);
    return printed || staged_fail(file->path, error, why);
}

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
    // A file may be looked at from anywhere, however closely.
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
    output_format format = output_format_of(path);
    if (format != OUTPUT_JSON && format != OUTPUT_OBJ && format != OUTPUT_GLB)
        return failure_usage(why, "%s: a mesh's name ends in .json, .obj or .glb", path);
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
