#ifndef WAKEFX_LUA_PICTURES_H
#define WAKEFX_LUA_PICTURES_H

#include "values.h"

extern const luaL_Reg picture_functions[];

#endif
