// The methods of worlds.

#ifndef WAKEFX_LUA_WORLD_H
#define WAKEFX_LUA_WORLD_H

#include "values.h"

void define_world(lua_State *L);
int new_world(lua_State *L);

#endif
