// Meshes, and their triangles as Lua values.

#ifndef WAKEFX_LUA_MESH_H
#define WAKEFX_LUA_MESH_H

#include "values.h"

void define_mesh(lua_State *L);
int new_mesh(lua_State *L);
wake_mesh_def mesh_layout(bool normals, bool float_color);
void push_arrays(lua_State *L, const wake_mesh *mesh);

#endif
