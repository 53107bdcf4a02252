// A world's lifetime under the collector, and the errors of calls into it.

#include "owner.h"

#include <stdlib.h>
#include <string.h>

// ---- Memory and errors ------------------------------------------------------

static void *allocate(void *user, size_t bytes) {
    ((world_box *)user)->unreported_bytes += bytes;
    return malloc(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user, (void)bytes;
    free(memory);
}

// To the collector a world is a few bytes. Untold, it would let dead ones pile up by the gigabyte.
static void report_memory(lua_State *L, world_box *box) {
    size_t kilobytes = box->unreported_bytes / 1024;
    if (kilobytes == 0)
        return;
    box->unreported_bytes = 0;
#ifdef LUA_GCISRUNNING
    if (lua_gc(L, LUA_GCISRUNNING, 0) != 1)
        return;
#endif
    lua_gc(L, LUA_GCSTEP, kilobytes < INT16_MAX ? (int)kilobytes : INT16_MAX);
}

wake_world *enter_world(lua_State *L, world_box *box) {
    if (!box->world)
        luaL_error(L, "the world has been collected");
    if (box->busy)
        luaL_error(L, "a ray cast or a texture loader must not use the world that called it");
    box->caller = L;
    return box->world;
}

void push_shared(lua_State *L, world_box *box) {
    lua_getfield(L, LUA_REGISTRYINDEX, CASTING_WORLDS);
    lua_pushlightuserdata(L, box);
    lua_rawget(L, -2);
    lua_remove(L, -2);
}

static void raise_ray_cast_error(lua_State *L, world_box *box) {
    box->cast_failed = false;
    push_shared(L, box);
    lua_rawgeti(L, -1, SHARED_ERROR);
    lua_error(L);
}

// A finalizer can run inside any callback, and must still be able to end its effect.
void defer_call(lua_State *L, world_box *box, id_call *call, wake_id id) {
    deferred_call *longer = realloc(box->deferred, (box->deferred_count + 1) * sizeof *longer);
    if (!longer) {
        luaL_error(L, "not enough memory");
        return;
    }
    box->deferred = longer;
    box->deferred[box->deferred_count++] = (deferred_call){call, id};
}

static void make_deferred_calls(world_box *box) {
    while (box->deferred_count) {
        deferred_call next = box->deferred[--box->deferred_count];
        if (wake_kind_of(box->world, next.id) != WAKE_NOTHING)
            next.call(box->world, next.id);
    }
}

// Raises the error of a call that failed. Returns 0, for functions with no results.
int finish_call(lua_State *L, world_box *box, wake_status status) {
    make_deferred_calls(box);
    if (box->cast_failed)
        raise_ray_cast_error(L, box);
    if (status != WAKE_OK)
        luaL_error(L, "%s", wake_world_error(box->world));
    report_memory(L, box);
    return 0;
}

// Pushes one of the shared tables of the value at `relative`, made when first needed.
void push_shared_table(lua_State *L, int relative, int which) {
    lua_getuservalue(L, relative);
    lua_rawgeti(L, -1, which);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, which);
    }
    lua_remove(L, -2);
}

// Pushes a zeroed userdata that keeps alive the world of the value at `relative`.
void *push_owned(lua_State *L, int relative, size_t bytes, const char *type) {
    relative = absolute_index(L, relative);
    void *memory = memset(lua_newuserdata(L, bytes), 0, bytes);
    luaL_setmetatable(L, type);
    lua_getuservalue(L, relative);
    lua_setuservalue(L, -2);
    return memory;
}

// ---- The world --------------------------------------------------------------

world_box *push_world(lua_State *L, wake_space space) {
    world_box *box = lua_newuserdata(L, sizeof *box);
    *box = (world_box){.caller = L};
    luaL_setmetatable(L, WORLD_TYPE);

    lua_createtable(L, SHARED_ERROR, 0);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, SHARED_WORLD);
    lua_newtable(L);
    luaL_setmetatable(L, WEAK_TYPE);
    lua_rawseti(L, -2, SHARED_THINGS);
    lua_setuservalue(L, -2);

    wake_world_def def = wake_world_defaults();
    def.allocate = allocate;
    def.release = release;
    def.allocator_user = box;
    box->world = wake_world_create(space, &def);
    if (!box->world)
        luaL_error(L, "not enough memory for a world");
    report_memory(L, box);
    return box;
}

wake_space check_space(lua_State *L, int index) {
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    if (strcmp(name, "2d") != 0 && strcmp(name, "3d") != 0)
        luaL_error(L, "space: expected \"2d\" or \"3d\"");
    return name[0] == '2' ? WAKE_2D : WAKE_3D;
}

world_box *check_world(lua_State *L, int index) {
    world_box *box = luaL_checkudata(L, index, WORLD_TYPE);
    enter_world(L, box);
    return box;
}
