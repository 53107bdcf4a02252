// The Lua value that stands for an id.

#ifndef WAKEFX_LUA_HANDLE_H
#define WAKEFX_LUA_HANDLE_H

#include "owner.h"

#define THING_TYPE "wakefx.Thing"

// Anything in a world that has an id.
typedef struct thing {
    world_box *owner;
    wake_id id;
} thing;

void push_thing(lua_State *L, int relative, wake_id id);
thing *check_thing(lua_State *L, int index);
void push_thing_or_nil(lua_State *L, int relative, wake_id id);
wake_id check_id(lua_State *L, int index, const world_box *owner, const char *what);
void finish_making(lua_State *L, world_box *box, wake_id id);

uint64_t texture_handle(lua_State *L, int relative, int picture);
void push_texture(lua_State *L, int relative, uint64_t handle);

wake_kind check_kind(lua_State *L, int index);

#endif
