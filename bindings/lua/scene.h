// Scene files.

#ifndef WAKEFX_LUA_SCENE_H
#define WAKEFX_LUA_SCENE_H

#include "handle.h"

#include <wakefx/scene.h>

void define_scene(lua_State *L);
int new_scene(lua_State *L);

#endif
