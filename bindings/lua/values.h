// Lua values to C and back. `what` names the value in error messages.
//
// Lua errors unwind with longjmp, so all memory that a call needs lives on the C stack or in a
// userdata.

#ifndef WAKEFX_LUA_VALUES_H
#define WAKEFX_LUA_VALUES_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <wakefx/wakefx.h>

#if LUA_VERSION_NUM < 502
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_rawlen lua_objlen
#endif

int absolute_index(lua_State *L, int index);
void define_type(lua_State *L, const char *name, const luaL_Reg *metamethods,
                 const luaL_Reg *const *method_lists);
double read_number(lua_State *L, int index, const char *what);
bool is_empty(lua_State *L, int table);
double picture_width(lua_State *L, int picture);
int32_t read_numbers(lua_State *L, int index, const char *what, double *numbers, int32_t room);
wake_vec3 read_point(lua_State *L, int index, const char *what);
wake_vec3 check_last_point(lua_State *L, int index, const char *what);
wake_points read_points(lua_State *L, int table, wake_space space);
wake_transform read_transform(lua_State *L, int table);
void check_keys(lua_State *L, int table, const char *const *names);
bool push_option(lua_State *L, int table, const char *name);
double number_option(lua_State *L, int table, const char *name, double fallback);
bool bool_option(lua_State *L, int table, const char *name, bool fallback);
wake_vec3 point_option(lua_State *L, int table, const char *name, wake_vec3 fallback);
int32_t check_int32(lua_State *L, int index);
void push_list(lua_State *L, const double *numbers, int32_t count);
void push_floats(lua_State *L, const float *floats, int count);
void push_point(lua_State *L, wake_vec3 point);
void put_number(lua_State *L, const char *name, double value);
void put_integer(lua_State *L, const char *name, lua_Integer value);
void put_bool(lua_State *L, const char *name, bool value);
void put_string(lua_State *L, const char *name, const char *value);
void put_point(lua_State *L, const char *name, wake_vec3 point);

#endif
