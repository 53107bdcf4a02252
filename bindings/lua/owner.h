// The userdata that owns a world, and what every call into that world goes through.

#ifndef WAKEFX_LUA_OWNER_H
#define WAKEFX_LUA_OWNER_H

#include "values.h"

#define WORLD_TYPE "wakefx.World"
#define WEAK_TYPE "wakefx.Weak" // tables that do not keep their values alive

// A weak table in the registry, from each world_box with a ray cast to its shared table.
#define CASTING_WORLDS "wakefx.castingWorlds"

// A world and all that is made from it share one table as their user value. It keeps the world
// alive for as long as any of them.
enum { SHARED_WORLD = 1, SHARED_THINGS, SHARED_RAY_CAST, SHARED_ERROR };

typedef struct world_box {
    wake_world *world;
    lua_State *caller;       // the coroutine that is calling into the world
    size_t unreported_bytes; // allocated since the collector was last told
    bool casting;            // inside the script's ray cast, where the world is off limits
    bool cast_failed;        // SHARED_ERROR holds what that ray cast raised
} world_box;

world_box *push_world(lua_State *L, wake_space space);
wake_space check_space(lua_State *L, int index);
world_box *check_world(lua_State *L, int index);
wake_world *enter_world(lua_State *L, world_box *box);
int finish_call(lua_State *L, world_box *box, wake_status status);
void *push_owned(lua_State *L, int relative, size_t bytes, const char *type);
void push_shared(lua_State *L, world_box *box);

#endif
