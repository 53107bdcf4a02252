// The methods that ask about an effect.

#ifndef WAKEFX_LUA_QUERIES_H
#define WAKEFX_LUA_QUERIES_H

#include "values.h"

extern const luaL_Reg query_methods[];

#endif
