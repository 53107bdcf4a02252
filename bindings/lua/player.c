// A player stays in its world until it is destroyed, as an effect does.

#include "player.h"

#include "fields.h"

#define PLAYER_TYPE "wakefx.Player"

typedef struct player_box {
    world_box *owner;
    wake_player *player;
} player_box;

wake_player **push_player(lua_State *L, int world) {
    player_box *box = push_owned(L, world, sizeof *box, PLAYER_TYPE);
    box->owner = lua_touserdata(L, world);
    return &box->player;
}

void keep_player(lua_State *L, int player, bool kept) {
    player = absolute_index(L, player);
    push_shared_table(L, player, SHARED_PLAYERS);
    lua_pushvalue(L, player);
    if (kept)
        lua_pushboolean(L, true);
    else
        lua_pushnil(L);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

static player_box *check_player(lua_State *L) {
    player_box *box = luaL_checkudata(L, 1, PLAYER_TYPE);
    enter_world(L, box->owner);
    if (!box->player)
        luaL_error(L, "the player has been destroyed");
    return box;
}

static int finish_playing(lua_State *L, const player_box *box, wake_status status) {
    finish_call(L, box->owner, WAKE_OK);
    return status == WAKE_OK ? 0 : luaL_error(L, "%s", wake_player_error(box->player));
}

// Lua finalizes in reverse order of creation, so the world is still there.
static int collect_player(lua_State *L) {
    player_box *box = luaL_checkudata(L, 1, PLAYER_TYPE);
    wake_player_destroy(box->player);
    box->player = NULL;
    return 0;
}

static int destroy(lua_State *L) {
    check_player(L);
    keep_player(L, 1, false);
    return collect_player(L);
}

static int advance(lua_State *L) {
    const player_box *box = check_player(L);
    return finish_playing(L, box, wake_player_advance(box->player, luaL_checknumber(L, 2)));
}

static int restart(lua_State *L) {
    const player_box *box = check_player(L);
    return finish_playing(L, box, wake_player_restart(box->player));
}

static int point(lua_State *L) {
    wake_vec3 position = check_last_point(L, 2, "position");
    const player_box *box = check_player(L);
    return finish_playing(L, box, wake_player_point(box->player, position));
}

static int get_time(lua_State *L) {
    lua_pushnumber(L, wake_player_time(check_player(L)->player));
    return 1;
}

static int find(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    wake_kind kind = check_kind(L, 3);
    int32_t copy = lua_isnoneornil(L, 4) ? 0 : check_int32(L, 4) - 1;
    const wake_player *player = check_player(L)->player;
    push_thing_or_nil(L, 1,
                      wake_player_component(player, wake_player_find(player, name), copy, kind));
    return 1;
}

static int get_view(lua_State *L) {
    const player_box *box = check_player(L);
    wake_view view =
        wake_view_defaults((float)luaL_checknumber(L, 2), (float)luaL_checknumber(L, 3));
    finish_playing(L, box, wake_player_get_view(box->player, &view));
    lua_newtable(L);
    put_number(L, "width", view.width);
    put_number(L, "height", view.height);
    put_bool(L, "sortAcrossBlends", view.sort_across_blends);
    push_floats(L, view.matrix, 16);
    lua_setfield(L, -2, "matrix");
    return 1;
}

void define_player(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"advance", advance}, {"restart", restart},  {"point", point},     {"getTime", get_time},
        {"find", find},       {"getView", get_view}, {"destroy", destroy}, {NULL, NULL},
    };
    define_type(L, PLAYER_TYPE, (const luaL_Reg[]){{"__gc", collect_player}, {0}},
                (const luaL_Reg *const[]){methods, NULL});
}
