// What the parts of the Lua module share. Lua errors unwind with longjmp, so all memory that a
// call needs lives on the C stack or in a userdata.

#ifndef WAKEFX_LUA_BINDING_H
#define WAKEFX_LUA_BINDING_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <wakefx/wakefx.h>

#if LUA_VERSION_NUM < 502
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_rawlen lua_objlen
#endif

#define WORLD_TYPE "wakefx.World"
#define THING_TYPE "wakefx.Thing"
#define MESH_TYPE "wakefx.Mesh"
#define SNAPSHOT_TYPE "wakefx.Snapshot"
#define PATH_TYPE "wakefx.Path"
#define WEAK_TYPE "wakefx.Weak" // tables that do not keep their values alive

// A world and all that is made from it share one table as their user value. It keeps the world
// alive for as long as any of them.
enum { SHARED_WORLD = 1, SHARED_THINGS, SHARED_RAY_CAST, SHARED_ERROR };

typedef struct world_box {
    wake_world *world;
    lua_State *caller;       // the coroutine that is calling into the world
    size_t unreported_bytes; // allocated since the collector was last told
    bool casting;            // inside the script's ray cast, where the world is off limits
    bool cast_failed;        // SHARED_ERROR holds what that ray cast raised
} world_box;

// An effect, a style or a collider.
typedef struct thing {
    world_box *owner;
    wake_id id;
} thing;

// values.c: Lua values to C and back. `what` names the value in error messages.
int absolute_index(lua_State *L, int index);
void define_type(lua_State *L, const char *name, const luaL_Reg *metamethods,
                 const luaL_Reg *const *method_lists);
int32_t read_numbers(lua_State *L, int index, const char *what, double *numbers, int32_t room);
wake_vec3 read_point(lua_State *L, int index, const char *what);
wake_vec3 check_last_point(lua_State *L, int index, const char *what);
wake_points read_points(lua_State *L, int table);
void check_keys(lua_State *L, int table, const char *const *names);
bool push_option(lua_State *L, int table, const char *name);
double number_option(lua_State *L, int table, const char *name, double fallback);
bool bool_option(lua_State *L, int table, const char *name, bool fallback);
wake_vec3 point_option(lua_State *L, int table, const char *name, wake_vec3 fallback);
int32_t check_int32(lua_State *L, int index);
void push_floats(lua_State *L, const float *floats, int count);
void push_point(lua_State *L, wake_vec3 point);
void put_number(lua_State *L, const char *name, double value);
void put_integer(lua_State *L, const char *name, lua_Integer value);
void put_bool(lua_State *L, const char *name, bool value);
void put_string(lua_State *L, const char *name, const char *value);
void put_point(lua_State *L, const char *name, wake_vec3 point);

// world.c
void define_world(lua_State *L);
int new_world(lua_State *L);
world_box *push_world(lua_State *L, wake_space space);
wake_space check_space(lua_State *L, int index);
world_box *check_world(lua_State *L, int index);
wake_world *enter_world(lua_State *L, world_box *box);
int finish_call(lua_State *L, world_box *box, wake_status status);
void *push_owned(lua_State *L, int relative, size_t bytes, const char *type);

// ray_cast.c
int set_ray_cast(lua_State *L);
void raise_ray_cast_error(lua_State *L, world_box *box);
void push_hit(lua_State *L, int relative, const wake_hit *hit);

// fields.c
int list_fields(lua_State *L);
wake_kind check_kind(lua_State *L, int index);
int push_member(lua_State *L, const thing *self, const char *name, int methods);
void assign_field(lua_State *L, const thing *self, const char *name, int value);
void assign_fields(lua_State *L, const thing *self, int table, const char *except);

// thing.c
void define_thing(lua_State *L);
void push_thing(lua_State *L, int relative, wake_id id);
thing *check_thing(lua_State *L, int index);
wake_style check_style(lua_State *L, int index, const world_box *owner);

// queries.c and rope.c: more methods of things
extern const luaL_Reg query_methods[];
extern const luaL_Reg rope_methods[];

// mesh.c
void define_mesh(lua_State *L);
int new_mesh(lua_State *L);
int view_matrix(lua_State *L);
wake_mesh_def mesh_layout(bool normals, bool float_color);
void push_arrays(lua_State *L, const wake_mesh *mesh);

// path.c
void define_path(lua_State *L);
extern const luaL_Reg path_functions[];

#endif
