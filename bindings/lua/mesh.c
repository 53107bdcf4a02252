// Meshes: building, and handing the triangles over as arrays or as raw memory.

#include "mesh.h"

#include "common/formats.h"
#include "handle.h"
#include "view.h"

#include <string.h>

#define MESH_TYPE "wakefx.Mesh"

typedef struct mesh_box {
    world_box *owner;
    wake_mesh *mesh;
} mesh_box;

// ---- Building ---------------------------------------------------------------

// Buffer 0 holds wake_vertex, and buffer 1 the normals. With `float_color`, buffer 2 holds the
// colours in place of the vertex.
wake_mesh_def mesh_layout(bool normals, bool float_color) {
    wake_mesh_def def = wake_mesh_defaults();
    if (normals) {
        def.normal = (wake_attribute){.buffer = 1};
        def.strides[1] = sizeof(wake_vec3);
    }
    if (float_color) {
        def.float_color = 1;
        def.color = (wake_attribute){.buffer = 2};
        def.strides[2] = sizeof(wake_rgba);
    }
    return def;
}

static wake_vertex_format format_option(lua_State *L, int table, const char *name) {
    static const char *const words[] = {[WAKE_FORMAT_FLOAT] = "float",
                                        [WAKE_FORMAT_HALF] = "half",
                                        [WAKE_FORMAT_UNORM16] = "unorm16",
                                        [WAKE_FORMAT_SNORM16] = "snorm16"};
    if (!push_option(L, table, name))
        return WAKE_FORMAT_FLOAT;
    for (size_t i = 0; lua_type(L, -1) == LUA_TSTRING && i < sizeof words / sizeof *words; i++) {
        if (strcmp(lua_tostring(L, -1), words[i]) == 0) {
            lua_pop(L, 1);
            return (wake_vertex_format)i;
        }
    }
    luaL_error(L, "%s: expected \"float\", \"half\", \"unorm16\" or \"snorm16\"", name);
    return WAKE_FORMAT_FLOAT;
}

// The position, uv and colour keep their order, with no gaps.
static void read_formats(lua_State *L, int table, wake_mesh_def *def) {
    def->position_format = format_option(L, table, "positionFormat");
    def->uv_format = format_option(L, table, "uvFormat");
    def->normal_format = format_option(L, table, "normalFormat");
    def->uv.offset = wk_attribute_bytes(def->position_format, 3);
    def->color.offset = def->uv.offset + wk_attribute_bytes(def->uv_format, 2);
    def->strides[0] = def->color.offset + 4;
    if (def->normal.buffer != WAKE_UNUSED)
        def->strides[1] = wk_attribute_bytes(def->normal_format, 3);
}

int new_mesh(lua_State *L) {
    static const char *const names[] = {
        "normals",      "premultiply", "positionFormat",    "uvFormat",
        "normalFormat", "shading",     "previousPositions", NULL};
    world_box *owner = check_world(L, 1);
    if (!lua_isnoneornil(L, 2))
        check_keys(L, 2, names);
    wake_mesh_def def = mesh_layout(bool_option(L, 2, "normals", false), false);
    def.premultiply = bool_option(L, 2, "premultiply", false);
    read_formats(L, 2, &def);
    if (bool_option(L, 2, "shading", false)) {
        def.detail = (wake_attribute){.buffer = 3};
        def.strides[3] = sizeof(wake_vertex_detail);
        def.material = (wake_attribute){.buffer = 4};
        def.strides[4] = sizeof(wake_vertex_material);
        def.edge_margin = 1;
    }
    if (bool_option(L, 2, "previousPositions", false)) {
        def.previous_position = (wake_attribute){.buffer = 5};
        def.strides[5] = sizeof(wake_vec3);
    }
    mesh_box *box = push_owned(L, 1, sizeof *box, MESH_TYPE);
    *box = (mesh_box){owner, wake_mesh_create(owner->world, &def)};
    finish_call(L, owner, box->mesh ? WAKE_OK : WAKE_ERROR_MEMORY);
    return 1;
}

static mesh_box *check_mesh(lua_State *L) {
    mesh_box *box = luaL_checkudata(L, 1, MESH_TYPE);
    if (!box->mesh)
        luaL_error(L, "the mesh has been collected");
    return box;
}

static int collect_mesh(lua_State *L) {
    mesh_box *box = luaL_checkudata(L, 1, MESH_TYPE);
    wake_mesh_destroy(box->mesh);
    box->mesh = NULL;
    return 0;
}

static int finish_building(lua_State *L, const mesh_box *box, wake_status status) {
    if (status != WAKE_OK)
        luaL_error(L, "%s", wake_mesh_error(box->mesh));
    return finish_call(L, box->owner, WAKE_OK);
}

static int build(lua_State *L) {
    const mesh_box *box = check_mesh(L);
    bool flat = lua_isnoneornil(L, 2);
    wake_view view = flat ? wake_view_defaults(1, 1) : check_view(L, 2);
    wake_status status = wake_build(enter_world(L, box->owner), flat ? NULL : &view, box->mesh);
    return finish_building(L, box, status);
}

static int add_line(lua_State *L) {
    const mesh_box *box = check_mesh(L);
    check_keys(L, 2, (const char *const[]){"points", "widths", "colors", "closed", "style", NULL});
    wake_line_def def = wake_line_defaults(enter_world(L, box->owner));
    def.closed = bool_option(L, 2, "closed", false);
    if (push_option(L, 2, "style"))
        def.style = check_id(L, -1, box->owner, "style");
    wake_points points = read_points(L, 2, wake_world_space(box->owner->world));
    return finish_building(L, box, wake_mesh_add_line(box->owner->world, box->mesh, &def, &points));
}

// ---- Results ----------------------------------------------------------------

static wake_mesh_data data_of(const wake_mesh *mesh) {
    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(mesh, &data);
    return data;
}

typedef struct built_mesh {
    wake_mesh_def def;
    wake_mesh_data data;
} built_mesh;

// A flat array of `width` numbers from each vertex. With no format, they are bytes that stand for
// 0..1.
static void put_attribute(lua_State *L, const char *name, const built_mesh *mesh,
                          wake_attribute where, int width, const wake_vertex_format *format) {
    if (where.buffer == WAKE_UNUSED)
        return;
    int count = (int)mesh->data.vertex_count;
    const uint8_t *buffer = mesh->data.vertices[where.buffer];
    lua_createtable(L, count * width, 0);
    for (int i = 0; i < count; i++) {
        const void *item = buffer + (size_t)i * mesh->def.strides[where.buffer] + where.offset;
        for (int k = 0; k < width; k++) {
            lua_pushnumber(L, format ? wk_attribute_read(*format, item, (size_t)k)
                                     : ((const uint8_t *)item)[k] / 255.0);
            lua_rawseti(L, -2, i * width + k + 1);
        }
    }
    lua_setfield(L, -2, name);
}

void push_arrays(lua_State *L, const wake_mesh *mesh) {
    wake_mesh_data data = data_of(mesh);
    if (data.vertex_count > INT32_MAX / 4 || data.index_count > INT32_MAX)
        luaL_error(L, "the mesh is too large for Lua's arrays");
    built_mesh built = {{sizeof built.def}, data};
    wake_mesh_get_def(mesh, &built.def);

    lua_createtable(L, 0, 5);
    put_attribute(L, "positions", &built, built.def.position, 3, &built.def.position_format);
    put_attribute(L, "normals", &built, built.def.normal, 3, &built.def.normal_format);
    put_attribute(L, "previousPositions", &built, built.def.previous_position, 3,
                  &(wake_vertex_format){WAKE_FORMAT_FLOAT});
    put_attribute(L, "uvs", &built, built.def.uv, 2, &built.def.uv_format);
    put_attribute(L, "colors", &built, built.def.color, 4,
                  built.def.float_color ? &(wake_vertex_format){WAKE_FORMAT_FLOAT} : NULL);

    const uint32_t *indices = data.indices;
    lua_createtable(L, (int)data.index_count, 0);
    for (int i = 0; i < (int)data.index_count; i++) {
        lua_pushinteger(L, (lua_Integer)indices[i] + 1);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "indices");
}

static int get_arrays(lua_State *L) {
    push_arrays(L, check_mesh(L)->mesh);
    return 1;
}

static int get_counts(lua_State *L) {
    wake_mesh_data data = data_of(check_mesh(L)->mesh);
    lua_pushinteger(L, data.vertex_count);
    lua_pushinteger(L, data.index_count);
    return 2;
}

static int get_dropped_count(lua_State *L) {
    lua_pushinteger(L, data_of(check_mesh(L)->mesh).effects_dropped);
    return 1;
}

static int return_stream(lua_State *L, wake_attribute where, const char *option) {
    if (where.buffer == WAKE_UNUSED)
        return luaL_error(L, "the mesh has no %s; make it with {%s = true}", option, option);
    lua_pushlightuserdata(L, (void *)data_of(check_mesh(L)->mesh).vertices[where.buffer]);
    return 1;
}

static wake_mesh_def def_of(const wake_mesh *mesh) {
    wake_mesh_def def = {sizeof def};
    wake_mesh_get_def(mesh, &def);
    return def;
}

static int get_normal_pointer(lua_State *L) {
    return return_stream(L, def_of(check_mesh(L)->mesh).normal, "normals");
}

static int get_previous_position_pointer(lua_State *L) {
    return return_stream(L, def_of(check_mesh(L)->mesh).previous_position, "previousPositions");
}

static int get_shading_pointers(lua_State *L) {
    const wake_mesh *mesh = check_mesh(L)->mesh;
    wake_mesh_def def = def_of(mesh);
    if (def.detail.buffer == WAKE_UNUSED)
        return luaL_error(L, "the mesh has no shading streams; make it with {shading = true}");
    wake_mesh_data data = data_of(mesh);
    lua_pushlightuserdata(L, (void *)data.vertices[def.detail.buffer]);
    lua_pushlightuserdata(L, (void *)data.vertices[def.material.buffer]);
    lua_pushlightuserdata(L, (void *)data.materials);
    lua_pushinteger(L, data.material_count);
    return 4;
}

static int get_pointers(lua_State *L) {
    wake_mesh_data data = data_of(check_mesh(L)->mesh);
    lua_pushlightuserdata(L, (void *)data.vertices[0]);
    lua_pushlightuserdata(L, (void *)data.indices);
    return 2;
}

static const char *style_word(const char *field_name, int choice) {
    wake_field field = {sizeof field};
    wake_field_at(WAKE_STYLE, wake_field_find(WAKE_STYLE, field_name), &field);
    return field.words[choice];
}

static void put_texture(lua_State *L, const char *name, uint64_t handle) {
    push_texture(L, 1, handle);
    lua_setfield(L, -2, name);
}

static void push_draw(lua_State *L, const wake_draw *draw) {
    lua_createtable(L, 0, 11);
    put_integer(L, "firstIndex", (lua_Integer)draw->first_index + 1);
    put_integer(L, "indexCount", draw->index_count);
    put_integer(L, "layer", draw->layer);
    put_integer(L, "material", (lua_Integer)draw->material);
    if (draw->texture)
        put_texture(L, "texture", draw->texture);
    else
        put_string(L, "texture", wake_builtin_name(draw->builtin_texture));
    put_bool(L, "repeats", draw->repeats);
    put_string(L, "blend", style_word("blend", (int)draw->blend));
    put_bool(L, "blendOnce", draw->blend_once);
    put_string(L, "profile", style_word("profile", (int)draw->profile));
    put_number(L, "intensity", draw->intensity);
    put_number(L, "core", draw->core);
    put_bool(L, "depthWrite", draw->depth_write);
    put_bool(L, "hasMaterial", draw->material_uses & WAKE_USES_MATERIAL);
    put_bool(L, "hasAtlas", draw->material_uses & WAKE_USES_ATLAS);
    put_bool(L, "refracts", draw->material_uses & WAKE_USES_REFRACTION);
    put_bool(L, "fadesByDepth", draw->material_uses & WAKE_USES_DEPTH_FADE);
    if (draw->noise_texture)
        put_texture(L, "noise", draw->noise_texture);
    else if (draw->builtin_noise)
        put_string(L, "noise", style_word("noise", (int)draw->builtin_noise));
}

static int get_draws(lua_State *L) {
    const wake_mesh *mesh = check_mesh(L)->mesh;
    uint32_t count = data_of(mesh).draw_count;
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        wake_draw draw = {sizeof draw};
        wake_mesh_get_draw(mesh, i, &draw);
        push_draw(L, &draw);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

void define_mesh(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"build", build},
        {"addLine", add_line},
        {"getArrays", get_arrays},
        {"getCounts", get_counts},
        {"getDroppedCount", get_dropped_count},
        {"getPointers", get_pointers},
        {"getNormalPointer", get_normal_pointer},
        {"getPreviousPositionPointer", get_previous_position_pointer},
        {"getShadingPointers", get_shading_pointers},
        {"getDraws", get_draws},
        {NULL, NULL},
    };
    define_type(L, MESH_TYPE, (const luaL_Reg[]){{"__gc", collect_mesh}, {0}},
                (const luaL_Reg *const[]){methods, NULL});
}
