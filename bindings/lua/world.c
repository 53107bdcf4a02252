// The methods of worlds: their clock, what they create, and snapshots.

#include "world.h"

#include "fields.h"
#include "mesh.h"
#include "ray_cast.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define SNAPSHOT_TYPE "wakefx.Snapshot"

// ---- The world --------------------------------------------------------------

int new_world(lua_State *L) {
    push_world(L, check_space(L, 1));
    return 1;
}

static int collect_world(lua_State *L) {
    world_box *box = luaL_checkudata(L, 1, WORLD_TYPE);
    wake_world_destroy(box->world);
    free(box->deferred);
    *box = (world_box){0};
    return 0;
}

static int step(lua_State *L) {
    world_box *box = check_world(L, 1);
    return finish_call(L, box, wake_step(box->world, luaL_checknumber(L, 2)));
}

static int shift(lua_State *L) {
    world_box *box = check_world(L, 1);
    return finish_call(L, box, wake_world_shift(box->world, check_last_point(L, 2, "offset")));
}

static int get_time(lua_State *L) {
    lua_pushnumber(L, wake_world_time(check_world(L, 1)->world));
    return 1;
}

static int set_time(lua_State *L) {
    world_box *box = check_world(L, 1);
    return finish_call(L, box, wake_clock_set_time(box->world, 0, luaL_checknumber(L, 2)));
}

static int get_count(lua_State *L) {
    lua_pushinteger(L, wake_world_count(check_world(L, 1)->world, check_kind(L, 2)));
    return 1;
}

// As text, because LuaJIT's numbers do not hold 64 bits.
static int get_hash(lua_State *L) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, wake_world_hash(check_world(L, 1)->world));
    lua_pushstring(L, text);
    return 1;
}

// ---- Creating things --------------------------------------------------------

static int assign_first_fields(lua_State *L) {
    const thing *self = check_thing(L, 1);
    if (!lua_isnil(L, 2))
        assign_fields(L, self, 2, NULL);
    lua_settop(L, 1);
    return 1;
}

// Returns the new thing with the fields in argument 2. One that is refused leaves nothing behind.
static int finish_creating(lua_State *L, world_box *box, wake_id id) {
    finish_making(L, box, id);
    lua_settop(L, 2);
    lua_pushcfunction(L, assign_first_fields);
    push_thing(L, 1, id);
    lua_pushvalue(L, 2);
    if (lua_pcall(L, 2, 1, 0) == 0)
        return 1;
    wake_destroy(box->world, id);
    if (lua_type(L, -1) != LUA_TSTRING)
        return lua_error(L);
    return luaL_error(L, "%s", lua_tostring(L, -1)); // adds the line of the script
}

static world_box *check_creation(lua_State *L) {
    world_box *box = check_world(L, 1);
    if (!lua_isnoneornil(L, 2))
        luaL_checktype(L, 2, LUA_TTABLE);
    return box;
}

static int new_thing(lua_State *L) {
    world_box *box = check_creation(L);
    wake_kind kind = (wake_kind)lua_tointeger(L, lua_upvalueindex(1));
    return finish_creating(L, box, wake_create(box->world, kind));
}

static int new_style(lua_State *L) {
    world_box *box = check_creation(L);
    wake_kind kind = lua_isnoneornil(L, 3) ? WAKE_TRAIL : check_kind(L, 3);
    wake_style_def def;
    finish_call(L, box, wake_style_def_init(box->world, kind, &def, sizeof def));
    return finish_creating(L, box, wake_style_create(box->world, &def));
}

static int new_clock(lua_State *L) {
    world_box *box = check_creation(L);
    return finish_creating(L, box, wake_clock_create(box->world));
}

static int spawn(lua_State *L) {
    world_box *box = check_world(L, 1);
    lua_settop(L, 4);
    luaL_checktype(L, 2, LUA_TUSERDATA);
    wake_prefab prefab = check_id(L, 2, box, "prefab");
    if (!lua_isnil(L, 4))
        luaL_checktype(L, 4, LUA_TTABLE);
    bool placed = !lua_isnil(L, 3);
    wake_transform transform = placed ? read_transform(L, 3) : (wake_transform){{0}};
    lua_replace(L, 2);
    return finish_creating(L, box, wake_spawn(box->world, prefab, placed ? &transform : NULL));
}

// ---- Snapshots --------------------------------------------------------------

static int take_snapshot(lua_State *L) {
    world_box *box = check_world(L, 1);
    if (lua_isnoneornil(L, 2)) {
        lua_settop(L, 1);
        wake_snapshot **fresh = push_owned(L, 1, sizeof(wake_snapshot *), SNAPSHOT_TYPE);
        *fresh = wake_snapshot_create(box->world);
        finish_call(L, box, *fresh ? WAKE_OK : WAKE_ERROR_MEMORY);
    }
    wake_snapshot **snapshot = luaL_checkudata(L, 2, SNAPSHOT_TYPE);
    finish_call(L, box, wake_snapshot_take(box->world, *snapshot));
    lua_settop(L, 2);
    return 1;
}

static int restore_snapshot(lua_State *L) {
    world_box *box = check_world(L, 1);
    wake_snapshot **snapshot = luaL_checkudata(L, 2, SNAPSHOT_TYPE);
    return finish_call(L, box, wake_snapshot_restore(box->world, *snapshot));
}

static int collect_snapshot(lua_State *L) {
    wake_snapshot **snapshot = luaL_checkudata(L, 1, SNAPSHOT_TYPE);
    wake_snapshot_destroy(*snapshot);
    *snapshot = NULL;
    return 0;
}

void define_world(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"step", step},
        {"shift", shift},
        {"getTime", get_time},
        {"getCount", get_count},
        {"getHash", get_hash},
        {"setRayCast", set_ray_cast},
        {"newStyle", new_style},
        {"newClock", new_clock},
        {"spawn", spawn},
        {"setTime", set_time},
        {"newMesh", new_mesh},
        {"snapshot", take_snapshot},
        {"restore", restore_snapshot},
        {NULL, NULL},
    };
    luaL_newmetatable(L, WEAK_TYPE);
    put_string(L, "__mode", "v");
    lua_pop(L, 1);
    define_type(L, SNAPSHOT_TYPE, (const luaL_Reg[]){{"__gc", collect_snapshot}, {0}}, NULL);
    define_type(L, WORLD_TYPE, (const luaL_Reg[]){{"__gc", collect_world}, {0}},
                (const luaL_Reg *const[]){methods, NULL});

    // newTrail, newBlade ... newCollider
    luaL_getmetatable(L, WORLD_TYPE);
    lua_getfield(L, -1, "__index");
    for (wake_kind kind = WAKE_TRAIL; wake_field_count(kind); kind++) {
        if (kind == WAKE_STYLE)
            continue;
        const char *name = wake_kind_name(kind);
        lua_pushfstring(L, "new%c%s", name[0] - 'a' + 'A', name + 1);
        lua_pushinteger(L, kind);
        lua_pushcclosure(L, new_thing, 1);
        lua_rawset(L, -3);
    }
    lua_pop(L, 2);
}
