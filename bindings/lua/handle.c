// Ids as Lua values, and back.

#include "handle.h"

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

wake_style check_style(lua_State *L, int index, const world_box *owner) {
    const thing *style = luaL_testudata(L, index, THING_TYPE);
    if (style && style->owner == owner)
        return style->id;
    return (wake_style)luaL_error(L, "style: expected one from this world's newStyle");
}
