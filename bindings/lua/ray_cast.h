// Hits, and the script's own ray cast.

#ifndef WAKEFX_LUA_RAY_CAST_H
#define WAKEFX_LUA_RAY_CAST_H

#include "values.h"

int set_ray_cast(lua_State *L);
void push_hit(lua_State *L, int relative, const wake_hit *hit);

#endif
