// One trail with no world in sight: newPath, push, expire and ribbon. Each path hides a world whose
// clock stands at the newest point. A later time is only visited, and then undone by a snapshot,
// so looking at a path never changes it.

#include "path.h"

#include "fields.h"
#include "mesh.h"

#define PATH_TYPE "wakefx.Path"

// The core takes samples up to an hour ahead of its clock.
#define LONGEST_LEAD 3000.0

typedef struct path {
    thing trail;
    wake_mesh *mesh;
    wake_snapshot *snapshot;
    bool started;
    double epoch;   // the script's time when the world's clock was 0
    double newest;  // the script's time of the newest point
    double expired; // the latest time given to expire
    wake_vec3 head;
} path;

static path *check_path(lua_State *L) {
    path *self = luaL_checkudata(L, 1, PATH_TYPE);
    enter_world(L, self->trail.owner);
    return self;
}

static double check_time(lua_State *L, int index) {
    double time = luaL_checknumber(L, index);
    luaL_argcheck(L, isfinite(time), index, "expected a finite time");
    return time;
}

static wake_status advance_to(const path *self, double time) {
    wake_world *world = self->trail.owner->world;
    double dt = time - self->epoch - wake_world_time(world);
    return dt > 0 ? wake_step(world, dt) : WAKE_OK;
}

static int new_path(lua_State *L) {
    lua_settop(L, 1);
    if (!lua_isnil(L, 1))
        luaL_checktype(L, 1, LUA_TTABLE);
    world_box *owner = push_world(L, push_option(L, 1, "space") ? check_space(L, -1) : WAKE_3D);
    path *self = push_owned(L, -1, sizeof *self, PATH_TYPE);
    wake_mesh_def layout = mesh_layout(true, true);
    self->trail = (thing){owner, wake_create(owner->world, WAKE_TRAIL)};
    self->mesh = wake_mesh_create(owner->world, &layout);
    self->snapshot = wake_snapshot_create(owner->world);
    self->expired = -HUGE_VAL;
    bool made = self->trail.id && self->mesh && self->snapshot;
    finish_call(L, owner, made ? WAKE_OK : WAKE_ERROR_MEMORY);
    lua_insert(L, 1);
    if (!lua_isnil(L, 2))
        assign_fields(L, &self->trail, 2, "space");
    lua_settop(L, 1);
    return 1;
}

static int collect_path(lua_State *L) {
    path *self = luaL_checkudata(L, 1, PATH_TYPE);
    wake_mesh_destroy(self->mesh);
    wake_snapshot_destroy(self->snapshot);
    self->mesh = NULL;
    self->snapshot = NULL;
    return 0;
}

static float check_coordinate(lua_State *L, int index) {
    double coordinate = luaL_checknumber(L, index);
    luaL_argcheck(L, fabs(coordinate) <= WAKE_MAX_COORDINATE, index,
                  "expected a coordinate from -1e9 to 1e9");
    return (float)coordinate;
}

static int push(lua_State *L) {
    path *self = check_path(L);
    world_box *owner = self->trail.owner;
    wake_vec3 position = {check_coordinate(L, 2), check_coordinate(L, 3), check_coordinate(L, 4)};
    double time = check_time(L, 5);
    if (!self->started) {
        self->epoch = time - wake_world_time(owner->world);
        self->newest = time;
    }
    if (time < self->newest)
        luaL_error(L, "time: %f is before the newest point, at %f", time, self->newest);

    finish_call(L, owner, advance_to(self, time - LONGEST_LEAD));
    wake_sample sample = {time - self->epoch, position};
    finish_call(L, owner, wake_add_samples(owner->world, self->trail.id, &sample, 1));
    self->started = true;
    self->newest = time;
    self->head = position;
    return finish_call(L, owner, advance_to(self, time));
}

static int expire(lua_State *L) {
    path *self = check_path(L);
    self->expired = fmax(self->expired, check_time(L, 2));
    return 0;
}

static int cut(lua_State *L) {
    const thing *trail = &check_path(L)->trail;
    return finish_call(L, trail->owner, wake_cut(trail->owner->world, trail->id));
}

// A cleared path may start again at any time, an earlier one included.
static int clear(lua_State *L) {
    path *self = check_path(L);
    self->started = false;
    self->expired = -HUGE_VAL;
    return finish_call(L, self->trail.owner, wake_clear(self->trail.owner->world, self->trail.id));
}

// Only the eye matters to a ribbon, so the view looks at the head and sees everything.
static wake_view view_from(lua_State *L, wake_vec3 eye, wake_vec3 head) {
    wake_vec3 sight = {head.x - eye.x, head.y - eye.y, head.z - eye.z};
    float range = sqrtf(sight.x * sight.x + sight.y * sight.y + sight.z * sight.z);
    if (range == 0) {
        range = fmaxf(1, fabsf(eye.z) / 1024);
        head.z -= range;
    }
    wake_vec3 up = fabsf(sight.y) < 0.9f * range ? (wake_vec3){0, 1, 0} : (wake_vec3){0, 0, 1};
    wake_view view = wake_view_defaults(1000, 1000);
    view.cull = 0;
    view.smoothing_pixels = 0;
    if (wake_view_perspective(&view, eye, head, up, 60, range / 100, range * 100) != WAKE_OK)
        luaL_error(L, "cameraPosition: expected coordinates from -1e9 to 1e9");
    return view;
}

static int ribbon(lua_State *L) {
    const path *self = check_path(L);
    world_box *owner = self->trail.owner;
    lua_settop(L, 2);
    if (!lua_isnil(L, 2))
        check_keys(L, 2, (const char *const[]){"now", "cameraPosition", "eye", NULL});
    double now = number_option(L, 2, "now", self->newest);
    if (!isfinite(now))
        luaL_error(L, "now: expected a finite time");
    bool has_eye = push_option(L, 2, "cameraPosition") || push_option(L, 2, "eye");
    wake_view view = has_eye ? view_from(L, read_point(L, -1, "cameraPosition"), self->head)
                             : wake_view_defaults(1, 1);

    now = fmax(now, self->expired);
    bool later = self->started && now > self->newest;
    if (later) {
        finish_call(L, owner, wake_snapshot_take(owner->world, self->snapshot));
        // With no emitter to hold it new, the head ages like any other point.
        wake_emit(owner->world, self->trail.id, 0);
        advance_to(self, fmin(now, self->newest + 2 * WAKE_MAX_LIFETIME));
    }
    wake_status built = wake_build(owner->world, has_eye ? &view : NULL, self->mesh);
    finish_call(L, owner, later ? wake_snapshot_restore(owner->world, self->snapshot) : WAKE_OK);
    if (built != WAKE_OK)
        luaL_error(L, "%s", wake_mesh_error(self->mesh));
    push_arrays(L, self->mesh);
    return 1;
}

static int index_path(lua_State *L) {
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    if (!lua_isnil(L, -1))
        return 1;
    return push_member(L, &check_path(L)->trail, luaL_checkstring(L, 2), lua_upvalueindex(1));
}

static int assign(lua_State *L) {
    assign_field(L, &check_path(L)->trail, luaL_checkstring(L, 2), 3);
    return 0;
}

const luaL_Reg path_functions[] = {
    {"newPath", new_path}, {"push", push}, {"expire", expire}, {"ribbon", ribbon}, {NULL, NULL}};

void define_path(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", index_path}, {"__newindex", assign}, {"__gc", collect_path}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"push", push}, {"expire", expire}, {"ribbon", ribbon},
                                       {"cut", cut},   {"clear", clear},   {NULL, NULL}};
    define_type(L, PATH_TYPE, metamethods, (const luaL_Reg *const[]){methods, NULL});
}
