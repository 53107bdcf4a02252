// Scene files: loading, their prefabs and presets, and the script's texture loader.

#include "scene.h"

#include "player.h"

#define SCENE_TYPE "wakefx.Scene"

// Its user value is a table whose first item is the texture loader.
typedef struct scene_box {
    wake_scene *scene;
    bool busy; // inside that loader
} scene_box;

static scene_box *check_scene(lua_State *L) {
    scene_box *box = luaL_checkudata(L, 1, SCENE_TYPE);
    if (!box->scene)
        luaL_error(L, "the scene has been collected");
    if (box->busy)
        luaL_error(L, "a texture loader must not use the scene that called it");
    return box;
}

static int finish_editing(lua_State *L, const wake_scene *scene, wake_status status) {
    if (status != WAKE_OK)
        luaL_error(L, "%s", wake_scene_error(scene));
    lua_settop(L, 1);
    return 1;
}

// ---- The document -----------------------------------------------------------

int new_scene(lua_State *L) {
    lua_settop(L, 1);
    if (!lua_isnil(L, 1))
        luaL_checktype(L, 1, LUA_TFUNCTION);
    scene_box *box = lua_newuserdata(L, sizeof *box);
    *box = (scene_box){0};
    luaL_setmetatable(L, SCENE_TYPE);
    lua_createtable(L, 1, 0);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 1);
    lua_setuservalue(L, -2);
    box->scene = wake_scene_create();
    return box->scene ? 1 : luaL_error(L, "not enough memory for a scene");
}

static int collect_scene(lua_State *L) {
    scene_box *box = luaL_checkudata(L, 1, SCENE_TYPE);
    wake_scene_destroy(box->scene);
    box->scene = NULL;
    return 0;
}

static int edit_with(lua_State *L, wake_status (*call)(wake_scene *, const char *)) {
    const char *text = luaL_checkstring(L, 2);
    wake_scene *scene = check_scene(L)->scene;
    return finish_editing(L, scene, call(scene, text));
}

static int load(lua_State *L) {
    return edit_with(L, wake_scene_load);
}

static int save(lua_State *L) {
    return edit_with(L, wake_scene_save);
}

static int override(lua_State *L) {
    return edit_with(L, wake_scene_override);
}

static int parse(lua_State *L) {
    size_t bytes = 0;
    const char *text = luaL_checklstring(L, 2, &bytes), *path = luaL_optstring(L, 3, NULL);
    wake_scene *scene = check_scene(L)->scene;
    return finish_editing(L, scene, wake_scene_parse(scene, text, bytes, path));
}

static int get_settings(lua_State *L) {
    wake_scene_settings settings = {sizeof settings};
    wake_scene_get_settings(check_scene(L)->scene, &settings);
    lua_newtable(L);
    put_string(L, "space", settings.space == WAKE_2D ? "2d" : "3d");
    put_number(L, "duration", settings.duration);
    put_integer(L, "width", settings.width);
    put_integer(L, "height", settings.height);
    wake_rgb behind = settings.background;
    put_point(L, "background", (wake_vec3){behind.r, behind.g, behind.b});
    return 1;
}

static int get_prefabs(lua_State *L) {
    lua_newtable(L);
    for (int32_t i = 0; i < wake_scene_prefab_count(check_scene(L)->scene); i++) {
        wake_prefab_entry entry = {sizeof entry};
        wake_scene_prefab_at(check_scene(L)->scene, i, &entry);
        lua_newtable(L);
        put_string(L, "name", entry.name);
        put_string(L, "description", entry.description);
        put_number(L, "duration", entry.duration);
        put_bool(L, "builtIn", entry.built_in);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

// ---- Bringing it into a world -----------------------------------------------

// A call with the scene at index 1, and a world or one of its things at index 2.
typedef struct scene_call {
    lua_State *L;
    scene_box *box;
    world_box *owner;
    wake_loader loader;
} scene_call;

// Arguments: the request, the loader, and a value of the world.
static int call_loader(lua_State *L) {
    wake_texture_request *request = lua_touserdata(L, 1);
    lua_pushvalue(L, 2);
    lua_pushstring(L, request->path);
    lua_pushboolean(L, request->is_noise);
    lua_call(L, 2, 2);
    if (!lua_toboolean(L, 4))
        return luaL_error(L, "%s", luaL_optstring(L, 5, "the loader gave no picture"));
    request->texture = texture_handle(L, 3, 4);
    double width = lua_isnumber(L, 5) ? lua_tonumber(L, 5) : picture_width(L, 4);
    request->width = (int32_t)fmin(fmax(width, 0), 1e6);
    return 0;
}

// An error stays on the stack, which keeps its text alive for the scene's message.
static wake_bool load_texture(void *user, wake_texture_request *request) {
    scene_call *self = user;
    lua_State *L = self->L;
    request->error = "the loader failed";
    if (!lua_checkstack(L, 5))
        return 0;
    lua_pushcfunction(L, call_loader);
    lua_pushlightuserdata(L, request);
    lua_getuservalue(L, 1);
    lua_rawgeti(L, -1, 1);
    lua_remove(L, -2);
    lua_pushvalue(L, 2);
    self->box->busy = self->owner->busy = true;
    bool loaded = lua_pcall(L, 3, 0, 0) == 0;
    self->box->busy = self->owner->busy = false;
    if (!loaded && lua_type(L, -1) == LUA_TSTRING)
        request->error = lua_tostring(L, -1);
    return loaded;
}

static void begin_scene_call(scene_call *self, lua_State *L, world_box *owner) {
    *self = (scene_call){L, check_scene(L), owner, wake_loader_defaults()};
    lua_getuservalue(L, 1);
    lua_rawgeti(L, -1, 1);
    self->loader.load_texture = lua_isnil(L, -1) ? NULL : load_texture;
    self->loader.user = self;
    lua_pop(L, 2);
}

static int finish_scene_call(const scene_call *self, bool succeeded) {
    finish_call(self->L, self->owner, WAKE_OK);
    return succeeded ? 0 : luaL_error(self->L, "%s", wake_scene_error(self->box->scene));
}

static int get_prefab(lua_State *L) {
    const char *name = luaL_checkstring(L, 3);
    scene_call self;
    begin_scene_call(&self, L, check_world(L, 2));
    wake_prefab prefab = wake_scene_prefab(self.box->scene, self.owner->world, name, &self.loader);
    finish_scene_call(&self, prefab != 0);
    push_thing(L, 2, prefab);
    return 1;
}

static int reload(lua_State *L) {
    scene_call self;
    begin_scene_call(&self, L, check_world(L, 2));
    wake_status status = wake_scene_reload(self.box->scene, self.owner->world, &self.loader);
    return finish_scene_call(&self, status == WAKE_OK);
}

static int apply_preset(lua_State *L) {
    const char *name = luaL_checkstring(L, 3);
    const thing *target = check_thing(L, 2);
    scene_call self;
    begin_scene_call(&self, L, target->owner);
    wake_status status =
        wake_scene_preset_apply(self.box->scene, self.owner->world, target->id, name, &self.loader);
    return finish_scene_call(&self, status == WAKE_OK);
}

static int new_player(lua_State *L) {
    lua_settop(L, 2);
    world_box *owner = check_world(L, 2);
    wake_player **player = push_player(L, 2);
    scene_call self;
    begin_scene_call(&self, L, owner);
    *player = wake_player_create(self.box->scene, owner->world, &self.loader);
    if (owner->cast_failed) {
        wake_player_destroy(*player);
        *player = NULL;
    }
    keep_player(L, 3, *player != NULL);
    finish_scene_call(&self, *player != NULL);
    lua_settop(L, 3);
    return 1;
}

void define_scene(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"load", load},
        {"parse", parse},
        {"save", save},
        {"override", override},
        {"getSettings", get_settings},
        {"getPrefabs", get_prefabs},
        {"getPrefab", get_prefab},
        {"reload", reload},
        {"applyPreset", apply_preset},
        {"newPlayer", new_player},
        {NULL, NULL},
    };
    define_type(L, SCENE_TYPE, (const luaL_Reg[]){{"__gc", collect_scene}, {0}},
                (const luaL_Reg *const[]){methods, NULL});
    define_player(L);
}
