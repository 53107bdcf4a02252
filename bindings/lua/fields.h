// Fields by name.

#ifndef WAKEFX_LUA_FIELDS_H
#define WAKEFX_LUA_FIELDS_H

#include "handle.h"

int list_fields(lua_State *L);
int push_member(lua_State *L, const thing *self, const char *name, int methods);
void assign_field(lua_State *L, const thing *self, const char *name, int value);
void assign_fields(lua_State *L, const thing *self, int table, const char *except);

#endif
