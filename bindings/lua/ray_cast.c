// Hits, and the script's own ray cast. An error in it must not unwind through the core, so it is
// caught, kept, and raised once the core has returned.

#include "ray_cast.h"

#include "handle.h"

typedef struct cast {
    world_box *box;
    const wake_ray *ray;
    wake_hit *hit;
    bool found;
} cast;

void push_hit(lua_State *L, int relative, const wake_hit *hit) {
    lua_newtable(L);
    put_number(L, "distance", hit->distance);
    put_point(L, "point", hit->point);
    put_point(L, "normal", hit->normal);
    put_bool(L, "reflects", hit->reflects);
    put_integer(L, "tag", (lua_Integer)hit->tag);
    if (hit->collider) {
        push_thing(L, relative, hit->collider);
        lua_setfield(L, -2, "collider");
    }
}

static void push_ray(lua_State *L, int world, const wake_ray *ray) {
    lua_createtable(L, 0, 6);
    put_point(L, "origin", ray->origin);
    put_point(L, "direction", ray->direction);
    put_number(L, "length", ray->length);
    put_number(L, "radius", ray->radius);
    put_integer(L, "collideWith", ray->collide_with);
    push_thing(L, world, ray->effect);
    lua_setfield(L, -2, "effect");
}

static void read_hit(lua_State *L, int table, wake_hit *hit) {
    double distance = lua_istable(L, table) ? number_option(L, table, "distance", -1) : -1;
    if (!(distance >= 0) || !push_option(L, table, "normal"))
        luaL_error(L, "a ray cast returns nothing, or a table with a distance and a normal");
    hit->distance = (float)distance;
    hit->normal = read_point(L, -1, "normal");
    hit->reflects = bool_option(L, table, "reflects", hit->reflects);
    hit->friction = (float)number_option(L, table, "friction", hit->friction);
    double tag = number_option(L, table, "tag", 0);
    if (!(tag >= 0 && tag <= 0x1p53))
        luaL_error(L, "tag: expected a number from 0 to 2^53");
    hit->tag = (uint64_t)tag;
}

// Arguments: the cast, and the world's shared table.
static int call_script(lua_State *L) {
    cast *request = lua_touserdata(L, 1);
    lua_rawgeti(L, 2, SHARED_WORLD);
    lua_rawgeti(L, 2, SHARED_RAY_CAST);
    push_ray(L, 3, request->ray);
    lua_call(L, 1, 1);
    if (lua_toboolean(L, 4)) {
        read_hit(L, 4, request->hit);
        request->found = true;
    }
    return 0;
}

static wake_bool cast_ray(void *user, const wake_ray *ray, wake_hit *hit) {
    cast request = {user, ray, hit, false};
    lua_State *L = request.box->caller;
    if (request.box->cast_failed || !lua_checkstack(L, 5))
        return 0;
    int top = lua_gettop(L);
    push_shared(L, request.box);
    // A world that only a finalizer can still reach has left the weak table.
    if (lua_istable(L, -1)) {
        lua_pushcfunction(L, call_script);
        lua_pushlightuserdata(L, &request);
        lua_pushvalue(L, -3);
        request.box->busy = true;
        request.box->cast_failed = lua_pcall(L, 2, 0, 0) != 0;
        request.box->busy = false;
        if (request.box->cast_failed)
            lua_rawseti(L, -2, SHARED_ERROR);
    }
    lua_settop(L, top);
    return request.found;
}

int set_ray_cast(lua_State *L) {
    world_box *box = check_world(L, 1);
    lua_settop(L, 2);
    if (!lua_isnil(L, 2))
        luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_getuservalue(L, 1);
    lua_pushvalue(L, 2);
    lua_rawseti(L, 3, SHARED_RAY_CAST);

    if (luaL_newmetatable(L, CASTING_WORLDS))
        luaL_setmetatable(L, WEAK_TYPE);
    lua_pushlightuserdata(L, box);
    lua_pushvalue(L, 3);
    lua_rawset(L, -3);
    wake_ray_cast_fn *callback = lua_isnil(L, 2) ? NULL : cast_ray;
    return finish_call(L, box, wake_world_set_ray_cast(box->world, callback, box));
}
