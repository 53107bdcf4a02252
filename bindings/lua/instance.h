// Prefabs, their instances, and the times of instances and clocks.

#ifndef WAKEFX_LUA_INSTANCE_H
#define WAKEFX_LUA_INSTANCE_H

#include "handle.h"

extern const luaL_Reg instance_methods[];

int push_parameter(lua_State *L, const thing *self, const char *name);
void assign_parameter(lua_State *L, const thing *self, const char *name, int value);

#endif
