// The table that require("wakefx") returns.

#include "fields.h"
#include "mesh.h"
#include "path.h"
#include "thing.h"
#include "world.h"

#include <string.h>

#if defined(_WIN32)
#define MODULE_API __declspec(dllexport)
#elif defined(__GNUC__)
#define MODULE_API __attribute__((visibility("default")))
#else
#define MODULE_API
#endif

static int list_presets(lua_State *L) {
    wake_preset preset = {sizeof preset};
    lua_newtable(L);
    for (int32_t i = 0; wake_preset_at(i, &preset) == WAKE_OK; i++) {
        lua_newtable(L);
        put_string(L, "name", preset.name);
        put_string(L, "kind", wake_kind_name(preset.kind));
        put_string(L, "help", preset.help);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int builtin_texture(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    wake_builtin texture = WAKE_BUILTIN_NONE + 1;
    while (wake_builtin_name(texture) && strcmp(wake_builtin_name(texture), name) != 0)
        texture++;
    int32_t width = 0, height = 0;
    if (wake_builtin_size(texture, &width, &height) != WAKE_OK)
        return luaL_error(L, "no built-in texture is named '%s'", name);
    size_t bytes = (size_t)width * (size_t)height * 4;
    uint8_t *pixels = lua_newuserdata(L, bytes);
    wake_builtin_pixels(texture, pixels, bytes);
    lua_pushlstring(L, (const char *)pixels, bytes);
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    return 3;
}

MODULE_API int luaopen_wakefx(lua_State *L);

int luaopen_wakefx(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"newWorld", new_world},         {"getFields", list_fields}, {"getPresets", list_presets},
        {"getTexture", builtin_texture}, {"getMatrix", view_matrix}, {NULL, NULL},
    };
    define_world(L);
    define_thing(L);
    define_mesh(L);
    define_path(L);

    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    luaL_setfuncs(L, path_functions, 0);
    put_string(L, "version", wake_version());
    return 1;
}
