// Scene players.

#ifndef WAKEFX_LUA_PLAYER_H
#define WAKEFX_LUA_PLAYER_H

#include "handle.h"

#include <wakefx/scene.h>

void define_player(lua_State *L);
wake_player **push_player(lua_State *L, int world);
void keep_player(lua_State *L, int player, bool kept);

#endif
