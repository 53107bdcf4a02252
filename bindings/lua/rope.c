// The methods of ropes. Scripts count nodes from 1, and -1 is the last.

#include "rope.h"

#include "handle.h"

static int32_t check_node(lua_State *L, const thing *self) {
    wake_rope_def def = {sizeof def};
    finish_call(L, self->owner, wake_rope_get(self->owner->world, self->id, &def));
    int32_t node = check_int32(L, 2);
    if (node == -1)
        return WAKE_ROPE_END;
    if (node < 1 || node > def.segments + 1)
        luaL_error(L, "node: expected 1 to %d, or -1 for the last", (int)def.segments + 1);
    return node - 1;
}

static int pin(lua_State *L) {
    const thing *self = check_thing(L, 1);
    int32_t node = check_node(L, self);
    wake_vec3 position = check_last_point(L, 3, "position");
    return finish_call(L, self->owner, wake_rope_pin(self->owner->world, self->id, node, position));
}

static int push(lua_State *L) {
    const thing *self = check_thing(L, 1);
    int32_t node = check_node(L, self);
    wake_vec3 impulse = check_last_point(L, 3, "impulse");
    return finish_call(L, self->owner, wake_rope_push(self->owner->world, self->id, node, impulse));
}

static int release(lua_State *L) {
    const thing *self = check_thing(L, 1);
    int32_t node = check_node(L, self);
    return finish_call(L, self->owner, wake_rope_release(self->owner->world, self->id, node));
}

static int sever(lua_State *L) {
    const thing *self = check_thing(L, 1);
    int32_t node = check_node(L, self);
    return finish_call(L, self->owner, wake_rope_sever(self->owner->world, self->id, node));
}

static int get_node(lua_State *L) {
    const thing *self = check_thing(L, 1);
    int32_t number = check_node(L, self);
    wake_rope_node node = {sizeof node};
    finish_call(L, self->owner, wake_rope_get_node(self->owner->world, self->id, number, &node));
    lua_createtable(L, 0, 3);
    put_point(L, "position", node.position);
    put_point(L, "velocity", node.velocity);
    put_bool(L, "pinned", node.pinned);
    put_bool(L, "severed", node.severed);
    put_number(L, "restLength", node.rest_length);
    return 1;
}

static int set_node(lua_State *L) {
    const thing *self = check_thing(L, 1);
    int32_t number = check_node(L, self);
    check_keys(
        L, 3,
        (const char *const[]){"position", "velocity", "pinned", "severed", "restLength", NULL});
    wake_rope_node node = {sizeof node};
    finish_call(L, self->owner, wake_rope_get_node(self->owner->world, self->id, number, &node));
    node.position = point_option(L, 3, "position", node.position);
    node.velocity = point_option(L, 3, "velocity", node.velocity);
    node.pinned = bool_option(L, 3, "pinned", node.pinned);
    node.severed = bool_option(L, 3, "severed", node.severed);
    node.rest_length = (float)number_option(L, 3, "restLength", 0);
    return finish_call(L, self->owner,
                       wake_rope_set_node(self->owner->world, self->id, number, &node));
}

static int get_tether(lua_State *L) {
    const thing *self = check_thing(L, 1);
    wake_tether tether = {sizeof tether};
    finish_call(L, self->owner, wake_rope_get_tether(self->owner->world, self->id, &tether));
    if (!tether.holds)
        return 0;
    push_point(L, tether.anchor);
    lua_pushnumber(L, tether.reach);
    return 2;
}

static int pull(lua_State *L) {
    const thing *self = check_thing(L, 1);
    wake_vec3 position = read_point(L, 2, "position"), velocity = read_point(L, 3, "velocity");
    float mass = (float)luaL_checknumber(L, 4), dt = (float)luaL_checknumber(L, 5);
    wake_vec3 force = {0};
    finish_call(L, self->owner,
                wake_rope_pull(self->owner->world, self->id, position, velocity, mass, dt, &force));
    push_point(L, force);
    return 1;
}

static int get_tension(lua_State *L) {
    const thing *self = check_thing(L, 1);
    float tension = 0;
    finish_call(L, self->owner, wake_rope_get_tension(self->owner->world, self->id, &tension));
    lua_pushnumber(L, tension);
    return 1;
}

const luaL_Reg rope_methods[] = {
    {"pin", pin},          {"push", push},
    {"release", release},  {"sever", sever},
    {"getNode", get_node}, {"getTension", get_tension},
    {"setNode", set_node}, {"getTether", get_tether},
    {"pull", pull},        {NULL, NULL},
};
