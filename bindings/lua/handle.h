// The Lua value that stands for an id.

#ifndef WAKEFX_LUA_HANDLE_H
#define WAKEFX_LUA_HANDLE_H

#include "owner.h"

#define THING_TYPE "wakefx.Thing"

// An effect, a style or a collider.
typedef struct thing {
    world_box *owner;
    wake_id id;
} thing;

void push_thing(lua_State *L, int relative, wake_id id);
thing *check_thing(lua_State *L, int index);
wake_style check_style(lua_State *L, int index, const world_box *owner);

#endif
