// The table that require("wakefx") returns.

#include "fields.h"
#include "mesh.h"
#include "path.h"
#include "pictures.h"
#include "thing.h"
#include "view.h"
#include "world.h"
#ifdef WAKEFX_LUA_SCENE
#include "scene.h"
#endif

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

MODULE_API int luaopen_wakefx(lua_State *L);

int luaopen_wakefx(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"newWorld", new_world},
        {"getFields", list_fields},
        {"getPresets", list_presets},
        {"getMatrix", view_matrix},
        {NULL, NULL},
    };
    define_world(L);
    define_thing(L);
    define_mesh(L);
    define_path(L);

    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    luaL_setfuncs(L, path_functions, 0);
    luaL_setfuncs(L, picture_functions, 0);
#ifdef WAKEFX_LUA_SCENE
    define_scene(L);
    lua_pushcfunction(L, new_scene);
    lua_setfield(L, -2, "newScene");
#endif
    put_string(L, "version", wake_version());
    return 1;
}
