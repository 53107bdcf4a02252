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
enum {
    SHARED_WORLD = 1,
    SHARED_THINGS,
    SHARED_RAY_CAST,
    SHARED_TEXTURES, // the script's pictures by their handles, and the reverse
    SHARED_PLAYERS,
    SHARED_ERROR
};

typedef wake_status id_call(wake_world *world, wake_id id);

typedef struct deferred_call {
    id_call *call;
    wake_id id;
} deferred_call;

typedef struct world_box {
    wake_world *world;
    lua_State *caller;       // the coroutine that is calling into the world
    size_t unreported_bytes; // allocated since the collector was last told
    bool busy;               // the core is calling the script, so the world is off limits
    bool cast_failed;        // SHARED_ERROR holds what that ray cast raised
    deferred_call *deferred; // to be made once the world is no longer busy
    size_t deferred_count;
} world_box;

world_box *push_world(lua_State *L, wake_space space);
wake_space check_space(lua_State *L, int index);
world_box *check_world(lua_State *L, int index);
wake_world *enter_world(lua_State *L, world_box *box);
int finish_call(lua_State *L, world_box *box, wake_status status);
void *push_owned(lua_State *L, int relative, size_t bytes, const char *type);
void defer_call(lua_State *L, world_box *box, id_call *call, wake_id id);
void push_shared_table(lua_State *L, int relative, int which);
void push_shared(lua_State *L, world_box *box);

#endif
