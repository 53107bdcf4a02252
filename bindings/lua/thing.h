// The methods of effects, styles and colliders.

#ifndef WAKEFX_LUA_THING_H
#define WAKEFX_LUA_THING_H

#include "values.h"

void define_thing(lua_State *L);

#endif
