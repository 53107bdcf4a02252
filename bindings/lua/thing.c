// What a world holds, as Lua values: fields on assignment, and the calls that feed them.

#include "thing.h"

#include "fields.h"
#include "instance.h"
#include "queries.h"
#include "rope.h"

#include <string.h>

// ---- Fields -----------------------------------------------------------------

static const char *kind_name(const thing *self) {
    return wake_kind_name(wake_kind_of(self->owner->world, self->id));
}

static int index_thing(lua_State *L) {
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    if (!lua_isnil(L, -1))
        return 1;
    const thing *self = check_thing(L, 1);
    const char *name = luaL_checkstring(L, 2);
    if (strcmp(name, "kind") == 0) {
        lua_pushstring(L, kind_name(self));
    } else if (strcmp(name, "style") == 0) {
        push_thing_or_nil(L, 1, wake_style_of(self->owner->world, self->id));
    } else if (strcmp(name, "clock") == 0) {
        push_thing_or_nil(L, 1, wake_clock_of(self->owner->world, self->id));
    } else {
        push_member(L, self, name, lua_upvalueindex(1));
    }
    return 1;
}

static int assign(lua_State *L) {
    assign_field(L, check_thing(L, 1), luaL_checkstring(L, 2), 3);
    return 0;
}

static int set(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    assign_fields(L, check_thing(L, 1), 2, NULL);
    return 0;
}

static int to_string(lua_State *L) {
    const thing *self = luaL_checkudata(L, 1, THING_TYPE);
    const char *kind = self->owner->busy ? "thing" : kind_name(self);
    lua_pushfstring(L, "wakefx %s: %p", kind ? kind : "(destroyed)", (const void *)self);
    return 1;
}

// ---- Feeding ----------------------------------------------------------------

static int move_with(lua_State *L,
                     wake_status (*call)(wake_world *, wake_id, float, float, float)) {
    const thing *self = check_thing(L, 1);
    wake_vec3 to = check_last_point(L, 2, "position");
    return finish_call(L, self->owner, call(self->owner->world, self->id, to.x, to.y, to.z));
}

static int move(lua_State *L) {
    return move_with(L, wake_move);
}

static int move_end(lua_State *L) {
    return move_with(L, wake_move_end);
}

static int transform_with(lua_State *L,
                          wake_status (*call)(wake_world *, wake_id, const wake_transform *)) {
    const thing *self = check_thing(L, 1);
    if (lua_isnoneornil(L, 2))
        return finish_call(L, self->owner, call(self->owner->world, self->id, NULL));
    wake_transform transform = read_transform(L, 2);
    return finish_call(L, self->owner, call(self->owner->world, self->id, &transform));
}

static int place(lua_State *L) {
    return transform_with(L, wake_place);
}

static int set_frame(lua_State *L) {
    return transform_with(L, wake_set_frame);
}

static int change_frame(lua_State *L) {
    return transform_with(L, wake_change_frame);
}

static int add_sample(lua_State *L) {
    const thing *self = check_thing(L, 1);
    wake_sample sample = {luaL_checknumber(L, 2), read_point(L, 3, "position")};
    if (wake_kind_of(self->owner->world, self->id) == WAKE_BLADE)
        sample.tip = read_point(L, 4, "tip");
    return finish_call(L, self->owner, wake_add_samples(self->owner->world, self->id, &sample, 1));
}

static int set_source(lua_State *L) {
    const thing *self = check_thing(L, 1);
    wake_effect source = check_id(L, 2, self->owner, "source");
    return finish_call(L, self->owner,
                       wake_particles_set_source(self->owner->world, self->id, source));
}

// ---- Life -------------------------------------------------------------------

static int act(lua_State *L, id_call *call) {
    const thing *self = check_thing(L, 1);
    return finish_call(L, self->owner, call(self->owner->world, self->id));
}

static int act_when_free(lua_State *L, id_call *call) {
    const thing *self = luaL_checkudata(L, 1, THING_TYPE);
    if (!self->owner->busy)
        return act(L, call);
    defer_call(L, self->owner, call, self->id);
    return 0;
}

static int cut(lua_State *L) {
    return act(L, wake_cut);
}

static int clear(lua_State *L) {
    return act(L, wake_clear);
}

static int retire(lua_State *L) {
    return act_when_free(L, wake_retire);
}

static int destroy(lua_State *L) {
    return act_when_free(L, wake_destroy);
}

static int is_alive(lua_State *L) {
    lua_pushboolean(L, kind_name(check_thing(L, 1)) != NULL);
    return 1;
}

static int clone_effect(lua_State *L) {
    const thing *self = check_thing(L, 1);
    wake_effect copy = wake_clone(self->owner->world, self->id);
    finish_making(L, self->owner, copy);
    push_thing(L, 1, copy);
    return 1;
}

static int bake(lua_State *L) {
    const thing *self = check_thing(L, 1);
    int32_t width = check_int32(L, 2), height = check_int32(L, 3);
    luaL_argcheck(L, width >= 1 && width <= 4096, 2, "expected 1 to 4096");
    luaL_argcheck(L, height >= 1 && height <= 4096, 3, "expected 1 to 4096");
    size_t bytes = (size_t)width * (size_t)height * 4;
    uint8_t *pixels = lua_newuserdata(L, bytes);
    wake_status status = wake_style_bake(self->owner->world, self->id, width, height, pixels);
    finish_call(L, self->owner, status);
    lua_pushlstring(L, (const char *)pixels, bytes);
    return 1;
}

void define_thing(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", index_thing}, {"__newindex", assign}, {"__tostring", to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"set", set},
        {"move", move},
        {"moveEnd", move_end},
        {"place", place},
        {"setFrame", set_frame},
        {"changeFrame", change_frame},
        {"addSample", add_sample},
        {"setSource", set_source},
        {"cut", cut},
        {"clear", clear},
        {"retire", retire},
        {"destroy", destroy},
        {"isAlive", is_alive},
        {"clone", clone_effect},
        {"bake", bake},
        {NULL, NULL},
    };
    define_type(
        L, THING_TYPE, metamethods,
        (const luaL_Reg *const[]){methods, query_methods, rope_methods, instance_methods, NULL});
}
