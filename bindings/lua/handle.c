// Ids and texture handles as Lua values, and back.

#include "handle.h"

#include <string.h>

// One id always gives the same Lua value, so the collider in a hit can be a table's key.
void push_thing(lua_State *L, int relative, wake_id id) {
    lua_getuservalue(L, relative);
    int shared = lua_gettop(L), things = shared + 1, world = shared + 2;
    lua_rawgeti(L, shared, SHARED_THINGS);
    lua_rawgeti(L, shared, SHARED_WORLD);
    lua_pushnumber(L, (lua_Number)id);
    lua_rawget(L, things);
    if (lua_isnil(L, -1)) {
        thing *fresh = push_owned(L, world, sizeof *fresh, THING_TYPE);
        *fresh = (thing){lua_touserdata(L, world), id};
        lua_pushnumber(L, (lua_Number)id);
        lua_pushvalue(L, -2);
        lua_rawset(L, things);
    }
    lua_replace(L, shared);
    lua_settop(L, shared);
}

thing *check_thing(lua_State *L, int index) {
    thing *self = luaL_checkudata(L, index, THING_TYPE);
    enter_world(L, self->owner);
    return self;
}

void push_thing_or_nil(lua_State *L, int relative, wake_id id) {
    if (id)
        push_thing(L, relative, id);
    else
        lua_pushnil(L);
}

// Nil is the null id. The core checks the kind.
wake_id check_id(lua_State *L, int index, const world_box *owner, const char *what) {
    if (lua_isnoneornil(L, index))
        return 0;
    const thing *given = luaL_testudata(L, index, THING_TYPE);
    if (given && given->owner == owner)
        return given->id;
    return (wake_id)luaL_error(L, "%s: expected one from this world", what);
}

// As finish_call, for a call that gave an id. An error leaves nothing behind.
void finish_making(lua_State *L, world_box *box, wake_id id) {
    if (id && box->cast_failed)
        wake_destroy(box->world, id);
    finish_call(L, box, id ? WAKE_OK : WAKE_ERROR_VALUE);
}

// ---- Pictures ---------------------------------------------------------------

// Far above any number that a script would choose as a handle of its own.
#define FIRST_HANDLE 0x1p52

// The handle that stands for any Lua value in a style. The world keeps the value alive.
uint64_t texture_handle(lua_State *L, int relative, int picture) {
    picture = absolute_index(L, picture);
    if (lua_type(L, picture) == LUA_TNUMBER)
        return (uint64_t)fmin(fmax(lua_tonumber(L, picture), 0), FIRST_HANDLE);
    push_shared_table(L, relative, SHARED_TEXTURES);
    lua_pushvalue(L, picture);
    lua_rawget(L, -2);
    int place = (int)lua_tointeger(L, -1);
    if (!place) {
        place = (int)lua_rawlen(L, -2) + 1;
        lua_pushvalue(L, picture);
        lua_rawseti(L, -3, place);
        lua_pushvalue(L, picture);
        lua_pushinteger(L, place);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
    return (uint64_t)FIRST_HANDLE + (uint64_t)place;
}

void push_texture(lua_State *L, int relative, uint64_t handle) {
    uint64_t place = handle - (uint64_t)FIRST_HANDLE;
    push_shared_table(L, relative, SHARED_TEXTURES);
    if (place >= 1 && place <= lua_rawlen(L, -1))
        lua_rawgeti(L, -1, (int)place);
    else
        lua_pushinteger(L, (lua_Integer)handle);
    lua_remove(L, -2);
}

wake_kind check_kind(lua_State *L, int index) {
    const char *name = luaL_checkstring(L, index);
    for (wake_kind kind = WAKE_TRAIL; wake_kind_name(kind); kind++)
        if (strcmp(wake_kind_name(kind), name) == 0)
            return kind;
    luaL_argerror(L, index, lua_pushfstring(L, "no kind is named '%s'", name));
    return WAKE_NOTHING;
}
