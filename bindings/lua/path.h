// Paths: one trail with a world of its own.

#ifndef WAKEFX_LUA_PATH_H
#define WAKEFX_LUA_PATH_H

#include "values.h"

void define_path(lua_State *L);
extern const luaL_Reg path_functions[];

#endif
