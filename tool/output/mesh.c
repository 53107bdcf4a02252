// What the mesh formats share.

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
