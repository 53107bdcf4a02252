// A view, read from its table of options.

#ifndef WAKEFX_LUA_VIEW_H
#define WAKEFX_LUA_VIEW_H

#include "values.h"

wake_view check_view(lua_State *L, int table);
int view_matrix(lua_State *L);

#endif
