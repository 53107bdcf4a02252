// What a script can ask of an effect: paths, distances, touches, hits, ghosts and particles.

#include "queries.h"

#include "handle.h"
#include "ray_cast.h"

#include <string.h>

// The core's arrays last until its next query, which a finalizer may make at any allocation.
// So they are copied, and asked for again once there is room for the copy.
static wake_paths copy_paths(lua_State *L, const thing *self) {
    size_t room = 0;
    for (char *copy = NULL;; copy = lua_newuserdata(L, room)) {
        wake_paths paths = {sizeof paths};
        wake_status status = wake_query_paths(enter_world(L, self->owner), self->id, &paths);
        if (status != WAKE_OK || paths.count == 0) {
            finish_call(L, self->owner, status);
            return paths;
        }
        size_t starts = ((size_t)paths.count + 1) * sizeof *paths.starts;
        size_t points = (size_t)paths.starts[paths.count] * sizeof *paths.points;
        if (copy && starts + points <= room) {
            paths.starts = memcpy(copy, paths.starts, starts);
            paths.points = memcpy(copy + starts, paths.points, points);
            return paths;
        }
        room = starts + points;
        lua_settop(L, 1);
    }
}

static int get_paths(lua_State *L) {
    wake_paths paths = copy_paths(L, check_thing(L, 1));
    lua_createtable(L, paths.count, 0);
    for (int32_t i = 0; i < paths.count; i++) {
        int32_t first = paths.starts[i], count = paths.starts[i + 1] - first;
        lua_createtable(L, count, 0);
        for (int32_t k = 0; k < count; k++) {
            push_point(L, paths.points[first + k]);
            lua_rawseti(L, -2, k + 1);
        }
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int get_length(lua_State *L) {
    const thing *self = check_thing(L, 1);
    float length = 0;
    finish_call(L, self->owner, wake_query_length(self->owner->world, self->id, &length));
    lua_pushnumber(L, length);
    return 1;
}

static int get_bounds(lua_State *L) {
    const thing *self = check_thing(L, 1);
    wake_box bounds = {{0}};
    finish_call(L, self->owner, wake_query_bounds(self->owner->world, self->id, &bounds));
    push_point(L, bounds.min);
    push_point(L, bounds.max);
    return 2;
}

static int return_point(lua_State *L, const thing *self, wake_status status,
                        const wake_path_point *point) {
    finish_call(L, self->owner, status);
    if (!point->found) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, 0, 6);
    put_integer(L, "path", point->path + 1);
    put_number(L, "distance", point->distance);
    put_point(L, "position", point->position);
    put_point(L, "direction", point->direction);
    put_number(L, "width", point->width);
    put_number(L, "age", point->age);
    return 1;
}

static int point_at(lua_State *L) {
    const thing *self = check_thing(L, 1);
    float distance = (float)luaL_checknumber(L, 2);
    wake_path_point point = {sizeof point};
    wake_status status = wake_query_point_at(self->owner->world, self->id, distance, &point);
    return return_point(L, self, status, &point);
}

static int nearest(lua_State *L) {
    const thing *self = check_thing(L, 1);
    wake_vec3 position = check_last_point(L, 2, "position");
    wake_path_point point = {sizeof point};
    wake_status status = wake_query_nearest(self->owner->world, self->id, position, &point);
    return return_point(L, self, status, &point);
}

// The arguments center, radius and, for a capsule, its other end.
static wake_capsule check_capsule(lua_State *L, bool has_other_end) {
    wake_vec3 a = read_point(L, 2, "center");
    wake_vec3 b = has_other_end ? read_point(L, 4, "otherEnd") : a;
    return (wake_capsule){a, b, (float)luaL_checknumber(L, 3)};
}

static int touch(lua_State *L) {
    const thing *self = check_thing(L, 1);
    wake_capsule target = check_capsule(L, !lua_isnoneornil(L, 4));
    wake_path_point point = {sizeof point};
    wake_status status = wake_query_touch(self->owner->world, self->id, target, &point);
    return return_point(L, self, status, &point);
}

static int sweep(lua_State *L) {
    const thing *self = check_thing(L, 1);
    bool has_other_end = lua_istable(L, 4);
    wake_capsule target = check_capsule(L, has_other_end);
    double since = luaL_checknumber(L, has_other_end ? 5 : 4);
    wake_path_point point = {sizeof point};
    wake_status status = wake_query_sweep(self->owner->world, self->id, target, since, &point);
    return return_point(L, self, status, &point);
}

// The core counts 0 hits or ghosts for a wrong id; a script is told.
static const thing *check_thing_of_kind(lua_State *L, wake_kind kind) {
    const thing *self = check_thing(L, 1);
    if (wake_kind_of(self->owner->world, self->id) != kind)
        luaL_error(L, "expected a live effect of the kind '%s'", wake_kind_name(kind));
    return self;
}

static int get_hits(lua_State *L) {
    const thing *self = check_thing_of_kind(L, WAKE_BEAM);
    lua_newtable(L);
    for (int32_t i = 0; i < wake_beam_hit_count(self->owner->world, self->id); i++) {
        wake_hit hit = {sizeof hit};
        finish_call(L, self->owner, wake_beam_get_hit(self->owner->world, self->id, i, &hit));
        push_hit(L, 1, &hit);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static void put_floats(lua_State *L, const char *name, const float *floats, int count) {
    push_floats(L, floats, count);
    lua_setfield(L, -2, name);
}

static void push_ghost(lua_State *L, const wake_ghost *ghost) {
    wake_rgba color = ghost->color;
    wake_quat turn = ghost->attitude;
    wake_rect rect = ghost->sprite_rect;
    lua_newtable(L);
    put_number(L, "age", ghost->age);
    put_floats(L, "color", (const float[]){color.r, color.g, color.b, color.a}, 4);
    put_point(L, "position", ghost->position);
    put_number(L, "rotation", ghost->rotation);
    put_floats(L, "attitude", (const float[]){turn.x, turn.y, turn.z, turn.w}, 4);
    put_floats(L, "scale", (const float[]){ghost->scale.x, ghost->scale.y}, 2);
    put_floats(L, "origin", (const float[]){ghost->origin.x, ghost->origin.y}, 2);
    put_floats(L, "spriteRect", (const float[]){rect.x, rect.y, rect.width, rect.height}, 4);
    put_bool(L, "flipX", ghost->flip_x);
    put_bool(L, "flipY", ghost->flip_y);
    put_integer(L, "payload", ghost->payload);
}

static int get_ghosts(lua_State *L) {
    const thing *self = check_thing_of_kind(L, WAKE_GHOSTS);
    lua_newtable(L);
    for (int32_t i = 0; i < wake_ghosts_count(self->owner->world, self->id); i++) {
        wake_ghost ghost = {sizeof ghost};
        finish_call(L, self->owner, wake_ghosts_get_ghost(self->owner->world, self->id, i, &ghost));
        push_ghost(L, &ghost);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int get_particles(lua_State *L) {
    const thing *self = check_thing_of_kind(L, WAKE_PARTICLES);
    int32_t count = wake_particles_count(self->owner->world, self->id);
    wake_particle *list = lua_newuserdata(L, ((size_t)count + 1) * sizeof *list);
    list->size = sizeof *list;
    finish_call(L, self->owner,
                wake_particles_list(enter_world(L, self->owner), self->id, list, count));
    lua_createtable(L, count, 0);
    for (int32_t i = 0; i < count; i++) {
        lua_newtable(L);
        put_number(L, "age", list[i].age);
        put_number(L, "lifetime", list[i].lifetime);
        put_point(L, "position", list[i].position);
        put_point(L, "velocity", list[i].velocity);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int get_particle_count(lua_State *L) {
    const thing *self = check_thing_of_kind(L, WAKE_PARTICLES);
    lua_pushinteger(L, wake_particles_count(self->owner->world, self->id));
    return 1;
}

const luaL_Reg query_methods[] = {
    {"getPaths", get_paths},
    {"getLength", get_length},
    {"getBounds", get_bounds},
    {"pointAt", point_at},
    {"nearest", nearest},
    {"touch", touch},
    {"sweep", sweep},
    {"getHits", get_hits},
    {"getGhosts", get_ghosts},
    {"getParticles", get_particles},
    {"getCount", get_particle_count},
    {NULL, NULL},
};
