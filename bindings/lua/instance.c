// An instance's members are its prefab's parameters, and `emitting`.

#include "instance.h"

#include <string.h>

static void push_number_or_list(lua_State *L, const double *numbers, int32_t count) {
    if (count == 1)
        lua_pushnumber(L, numbers[0]);
    else
        push_list(L, numbers, count);
}

int push_parameter(lua_State *L, const thing *self, const char *name) {
    wake_value value = {sizeof value};
    finish_call(L, self->owner, wake_get(self->owner->world, self->id, name, &value));
    if (strcmp(name, "emitting") == 0)
        lua_pushboolean(L, value.numbers[0] != 0);
    else
        push_number_or_list(L, value.numbers, value.count);
    return 1;
}

void assign_parameter(lua_State *L, const thing *self, const char *name, int value) {
    double numbers[4] = {lua_toboolean(L, value)};
    int32_t count = 1;
    if (lua_type(L, value) == LUA_TNUMBER)
        numbers[0] = lua_tonumber(L, value);
    else if (!lua_isboolean(L, value))
        count = read_numbers(L, value, name, numbers, 4);
    wake_world *world = enter_world(L, self->owner);
    finish_call(L, self->owner, wake_set(world, self->id, name, numbers, count));
}

static wake_prefab_info check_prefab(lua_State *L, const thing *self) {
    wake_prefab_info info = {sizeof info};
    finish_call(L, self->owner, wake_prefab_get_info(self->owner->world, self->id, &info));
    return info;
}

static int get_name(lua_State *L) {
    lua_pushstring(L, check_prefab(L, check_thing(L, 1)).name);
    return 1;
}

static int get_parameters(lua_State *L) {
    const thing *self = check_thing(L, 1);
    wake_prefab_info info = check_prefab(L, self);
    lua_newtable(L);
    for (int32_t i = 0; i < info.parameter_count; i++) {
        wake_parameter parameter = {sizeof parameter};
        finish_call(L, self->owner,
                    wake_prefab_get_parameter(self->owner->world, self->id, i, &parameter));
        lua_pushstring(L, parameter.name);
        push_number_or_list(L, parameter.value, parameter.count);
        lua_rawset(L, -3);
    }
    return 1;
}

static wake_instance_info check_instance(lua_State *L, const thing *self) {
    wake_instance_info info = {sizeof info};
    finish_call(L, self->owner, wake_instance_get_info(self->owner->world, self->id, &info));
    return info;
}

static int find(lua_State *L) {
    const thing *self = check_thing(L, 1);
    const char *name = luaL_checkstring(L, 2);
    wake_kind kind = lua_isnoneornil(L, 3) ? WAKE_NOTHING : check_kind(L, 3);
    check_instance(L, self);
    push_thing_or_nil(L, 1, wake_instance_find(self->owner->world, self->id, name, kind));
    return 1;
}

static bool is_clock(const thing *self) {
    return wake_kind_of(self->owner->world, self->id) == WAKE_CLOCK;
}

static int get_time(lua_State *L) {
    const thing *self = check_thing(L, 1);
    lua_pushnumber(L, is_clock(self) ? wake_clock_time(self->owner->world, self->id)
                                     : check_instance(L, self).time);
    return 1;
}

static int set_time(lua_State *L) {
    const thing *self = check_thing(L, 1);
    double time = luaL_checknumber(L, 2);
    return finish_call(L, self->owner,
                       is_clock(self) ? wake_clock_set_time(self->owner->world, self->id, time)
                                      : wake_instance_set_time(self->owner->world, self->id, time));
}

const luaL_Reg instance_methods[] = {
    {"getName", get_name}, {"getParameters", get_parameters},
    {"find", find},        {"getTime", get_time},
    {"setTime", set_time}, {NULL, NULL},
};
