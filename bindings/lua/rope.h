// The methods of ropes.

#ifndef WAKEFX_LUA_ROPE_H
#define WAKEFX_LUA_ROPE_H

#include "values.h"

extern const luaL_Reg rope_methods[];

#endif
