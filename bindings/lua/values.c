// Reads numbers, points and option tables from Lua, and writes records back.

#include "values.h"

#include <string.h>

int absolute_index(lua_State *L, int index) {
    return index < 0 ? lua_gettop(L) + index + 1 : index;
}

// The methods are the metatable's __index, or the upvalue of the __index among `metamethods`.
void define_type(lua_State *L, const char *name, const luaL_Reg *metamethods,
                 const luaL_Reg *const *method_lists) {
    luaL_newmetatable(L, name);
    put_string(L, "__metatable", name);
    lua_newtable(L);
    for (; method_lists && *method_lists; method_lists++)
        luaL_setfuncs(L, *method_lists, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "methods"); // for debuggers, which cannot see into an __index function
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__index");
    luaL_setfuncs(L, metamethods, 1);
    lua_pop(L, 1);
}

// ---- Numbers and points -----------------------------------------------------

double read_number(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TNUMBER)
        luaL_error(L, "%s: expected a number, not a %s", what, luaL_typename(L, index));
    return lua_tonumber(L, index);
}

int32_t check_int32(lua_State *L, int index) {
    double number = luaL_checknumber(L, index);
    luaL_argcheck(L, fabs(number) <= INT32_MAX && number == floor(number), index,
                  "expected a whole number");
    return (int32_t)number;
}

bool is_empty(lua_State *L, int table) {
    lua_pushnil(L);
    if (!lua_next(L, table))
        return true;
    lua_pop(L, 2);
    return false;
}

static int32_t read_members(lua_State *L, int table, const char *what, const char *letters,
                            double *numbers, int32_t room) {
    int32_t count = 0;
    for (; count < room && letters[count]; count++) {
        const char name[] = {letters[count], '\0'};
        if (!push_option(L, table, name))
            break;
        numbers[count] = read_number(L, -1, what);
        lua_pop(L, 1);
    }
    return count;
}

// Reads {1, 2, 3}, {x = 1, y = 2, z = 3} or {r = 1, g = 0, b = 0}, and returns the count.
int32_t read_numbers(lua_State *L, int index, const char *what, double *numbers, int32_t room) {
    index = absolute_index(L, index);
    if (!lua_istable(L, index))
        luaL_error(L, "%s: expected a list of numbers, not a %s", what, luaL_typename(L, index));
    if (lua_rawlen(L, index) > (size_t)room)
        luaL_error(L, "%s: expected at most %d numbers", what, (int)room);
    int32_t count = (int32_t)lua_rawlen(L, index);
    for (int32_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, i + 1);
        numbers[i] = read_number(L, -1, what);
        lua_pop(L, 1);
    }
    if (count == 0)
        count = read_members(L, index, what, "xyzw", numbers, room);
    if (count == 0)
        count = read_members(L, index, what, "rgba", numbers, room);
    if (count == 0 && !is_empty(L, index))
        luaL_error(L, "%s: expected a list of numbers, or the members x, y or r, g, b", what);
    return count;
}

wake_vec3 read_point(lua_State *L, int index, const char *what) {
    double xyz[3] = {0};
    if (read_numbers(L, index, what, xyz, 3) < 2)
        luaL_error(L, "%s: expected a point, {x, y} or {x, y, z}", what);
    return (wake_vec3){(float)xyz[0], (float)xyz[1], (float)xyz[2]};
}

// A point that ends the arguments may be a table, or the numbers x, y and an optional z.
wake_vec3 check_last_point(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TNUMBER)
        return read_point(L, index, what);
    return (wake_vec3){(float)lua_tonumber(L, index), (float)luaL_checknumber(L, index + 1),
                       (float)luaL_optnumber(L, index + 2, 0)};
}

static void read_position_item(lua_State *L, void *item) {
    *(wake_vec3 *)item = read_point(L, -1, "points");
}

static void read_width_item(lua_State *L, void *item) {
    *(float *)item = (float)read_number(L, -1, "widths");
}

static void read_color_item(lua_State *L, void *item) {
    double rgba[4] = {0, 0, 0, 1};
    if (read_numbers(L, -1, "colors", rgba, 4) < 3)
        luaL_error(L, "colors: expected {r, g, b} or {r, g, b, a}");
    *(wake_rgba *)item =
        (wake_rgba){(float)rgba[0], (float)rgba[1], (float)rgba[2], (float)rgba[3]};
}

// Copies the list table[name] into a userdata that stays on the stack. NULL if there is none.
static void *read_list(lua_State *L, int table, const char *name, int32_t count, size_t item_size,
                       void (*read_item)(lua_State *, void *)) {
    if (!push_option(L, table, name))
        return NULL;
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) != (size_t)count)
        luaL_error(L, "%s: expected a list with one item for each of %d points", name, (int)count);
    char *items = lua_newuserdata(L, (size_t)count * item_size);
    for (int32_t i = 0; i < count; i++) {
        lua_rawgeti(L, -2, i + 1);
        read_item(L, items + (size_t)i * item_size);
        lua_pop(L, 1);
    }
    lua_remove(L, -2);
    return items;
}

// Reads {x1, y1, x2, y2 ...} from the top of the stack, and replaces it with the points' memory.
static wake_points read_flat_list(lua_State *L, int32_t axes) {
    int32_t numbers = (int32_t)lua_rawlen(L, -1), count = numbers / axes;
    if (numbers % axes)
        luaL_error(L, "points: a flat list needs %d numbers for each point", (int)axes);
    wake_vec3 *positions = lua_newuserdata(L, (size_t)count * sizeof *positions);
    for (int32_t i = 0; i < count; i++) {
        float xyz[3] = {0};
        for (int32_t k = 0; k < axes; k++) {
            lua_rawgeti(L, -2, i * axes + k + 1);
            xyz[k] = (float)read_number(L, -1, "points");
            lua_pop(L, 1);
        }
        positions[i] = (wake_vec3){xyz[0], xyz[1], xyz[2]};
    }
    lua_remove(L, -2);
    return wake_points_of(positions, count);
}

static wake_points read_positions(lua_State *L, int table, wake_space space) {
    lua_getfield(L, table, "points");
    int32_t axes = 1;
    if (lua_istable(L, -1)) {
        lua_rawgeti(L, -1, 1);
        axes = lua_type(L, -1) != LUA_TNUMBER ? 1 : space == WAKE_2D ? 2 : 3;
        lua_pop(L, 1);
    }
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) > (size_t)axes * WAKE_MAX_POINTS)
        luaL_error(L, "points: expected a list of at most %d points", WAKE_MAX_POINTS);
    if (axes > 1)
        return read_flat_list(L, axes);
    int32_t count = (int32_t)lua_rawlen(L, -1);
    lua_pop(L, 1);
    return wake_points_of(
        read_list(L, table, "points", count, sizeof(wake_vec3), read_position_item), count);
}

// Reads the lists `points`, `widths` and `colors`. Their memory is left on the stack.
wake_points read_points(lua_State *L, int table, wake_space space) {
    wake_points points = read_positions(L, table, space);
    points.widths = read_list(L, table, "widths", points.count, sizeof(float), read_width_item);
    points.colors = read_list(L, table, "colors", points.count, sizeof(wake_rgba), read_color_item);
    return points;
}

// `angle` and `scale` give the axes that are left out.
wake_transform read_transform(lua_State *L, int table) {
    check_keys(L, table,
               (const char *const[]){"origin", "xAxis", "yAxis", "zAxis", "angle", "scale", NULL});
    double angle = number_option(L, table, "angle", 0), scale = number_option(L, table, "scale", 1);
    float cosine = (float)(scale * cos(angle)), sine = (float)(scale * sin(angle));
    return (wake_transform){
        .x_axis = point_option(L, table, "xAxis", (wake_vec3){cosine, sine, 0}),
        .y_axis = point_option(L, table, "yAxis", (wake_vec3){-sine, cosine, 0}),
        .z_axis = point_option(L, table, "zAxis", (wake_vec3){0, 0, (float)scale}),
        .origin = point_option(L, table, "origin", (wake_vec3){0, 0, 0}),
    };
}

// 0 unless the value has a getWidth method.
double picture_width(lua_State *L, int picture) {
    int top = lua_gettop(L);
    picture = absolute_index(L, picture);
    double width = 0;
    if ((lua_istable(L, picture) || luaL_getmetafield(L, picture, "__index")) &&
        push_option(L, picture, "getWidth")) {
        lua_pushvalue(L, picture);
        lua_call(L, 1, 1);
        width = lua_tonumber(L, -1);
    }
    lua_settop(L, top);
    return width;
}

// ---- Option tables ----------------------------------------------------------

// Refuses a table with a key that is not among `names`, which end with NULL.
void check_keys(lua_State *L, int table, const char *const *names) {
    luaL_checktype(L, table, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            luaL_error(L, "expected named options, such as '%s'", names[0]);
        const char *key = lua_tostring(L, -2);
        int32_t i = 0;
        while (names[i] && strcmp(names[i], key) != 0)
            i++;
        if (names[i])
            continue;
        int32_t nearest = wake_nearest_name(key, names, i);
        if (nearest >= 0)
            luaL_error(L, "unknown option '%s'; did you mean '%s'?", key, names[nearest]);
        luaL_error(L, "unknown option '%s'", key);
    }
}

// Pushes table[name], unless it or the table is nil.
bool push_option(lua_State *L, int table, const char *name) {
    if (lua_isnoneornil(L, table))
        return false;
    lua_getfield(L, table, name);
    if (!lua_isnil(L, -1))
        return true;
    lua_pop(L, 1);
    return false;
}

double number_option(lua_State *L, int table, const char *name, double fallback) {
    if (!push_option(L, table, name))
        return fallback;
    double number = read_number(L, -1, name);
    lua_pop(L, 1);
    return number;
}

bool bool_option(lua_State *L, int table, const char *name, bool fallback) {
    if (!push_option(L, table, name))
        return fallback;
    if (!lua_isboolean(L, -1))
        luaL_error(L, "%s: expected true or false, not a %s", name, luaL_typename(L, -1));
    bool value = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return value;
}

wake_vec3 point_option(lua_State *L, int table, const char *name, wake_vec3 fallback) {
    if (!push_option(L, table, name))
        return fallback;
    wake_vec3 point = read_point(L, -1, name);
    lua_pop(L, 1);
    return point;
}

// ---- Results. Each put_ sets a member of the table on top of the stack. -----

void push_list(lua_State *L, const double *numbers, int32_t count) {
    lua_createtable(L, count, 0);
    for (int32_t i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

void push_floats(lua_State *L, const float *floats, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, floats[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

void push_point(lua_State *L, wake_vec3 point) {
    push_floats(L, (const float[]){point.x, point.y, point.z}, 3);
}

void put_number(lua_State *L, const char *name, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, name);
}

void put_integer(lua_State *L, const char *name, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

void put_bool(lua_State *L, const char *name, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, name);
}

void put_string(lua_State *L, const char *name, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, name);
}

void put_point(lua_State *L, const char *name, wake_vec3 point) {
    push_point(L, point);
    lua_setfield(L, -2, name);
}
