// Fields by name. The core's field table says what there is; no field is listed here.

#include "fields.h"

#include "instance.h"

#include <string.h>

// Raises the core's own error, which suggests the nearest name, if there is no such field.
static wake_field describe(lua_State *L, const thing *self, const char *name) {
    wake_world *world = enter_world(L, self->owner);
    double numbers[WAKE_MAX_NUMBERS];
    finish_call(L, self->owner,
                wake_get_numbers(world, self->id, name, numbers, &(int32_t){WAKE_MAX_NUMBERS}));
    wake_kind kind = wake_kind_of(world, self->id);
    wake_field field = {sizeof field};
    wake_field_at(kind, wake_field_find(kind, name), &field);
    return field;
}

static bool is_point_list(const char *name) {
    return !strcmp(name, "points") || !strcmp(name, "widths") || !strcmp(name, "colors");
}

// ---- Reading ----------------------------------------------------------------

static int push_keys(lua_State *L, const thing *self, const wake_field *field) {
    double numbers[WAKE_MAX_NUMBERS];
    int32_t count = WAKE_MAX_NUMBERS;
    finish_call(L, self->owner,
                wake_get_numbers(self->owner->world, self->id, field->name, numbers, &count));
    lua_newtable(L);
    for (int32_t key = 0; key < count / field->key_size; key++) {
        push_list(L, &numbers[key * field->key_size], field->key_size);
        lua_rawseti(L, -2, key + 1);
    }
    return 1;
}

// What was meant may be a method as well as a field, so the core's own suggestion will not do.
static void refuse_member(lua_State *L, wake_kind kind, const char *name, int methods) {
    if (strcmp(name, "preset") == 0 || (kind == WAKE_LINE && is_point_list(name)))
        luaL_error(L, "'%s' can be assigned but not read; getPaths gives an effect's points", name);
    enum { ROOM = 256 };
    const char *names[ROOM];
    int32_t count = 0;
    for (wake_field field = {sizeof field};
         count < ROOM && wake_field_at(kind, count, &field) == WAKE_OK;)
        names[count++] = field.name;
    for (lua_pushnil(L); count < ROOM && lua_next(L, methods); lua_pop(L, 1))
        names[count++] = lua_tostring(L, -2);
    int32_t nearest = wake_nearest_name(name, names, count);
    if (nearest >= 0)
        luaL_error(L, "no field or method '%s'; did you mean '%s'?", name, names[nearest]);
    luaL_error(L, "no field or method '%s'", name);
}

// Pushes a field's value, for an __index that has already looked in the table `methods`.
// Here and below, the value that stands for `self` is at index 1.
int push_member(lua_State *L, const thing *self, const char *name, int methods) {
    wake_kind kind = wake_kind_of(enter_world(L, self->owner), self->id);
    if (kind == WAKE_INSTANCE)
        return push_parameter(L, self, name);
    if (kind == WAKE_CLOCK && strcmp(name, "scale") == 0) {
        lua_pushnumber(L, wake_clock_scale(self->owner->world, self->id));
        return 1;
    }
    if (kind != WAKE_NOTHING && wake_field_find(kind, name) < 0)
        refuse_member(L, kind, name, methods);
    wake_field field = describe(L, self, name);
    if (field.type == WAKE_FIELD_KEYS)
        return push_keys(L, self, &field);
    wake_value value = {sizeof value};
    finish_call(L, self->owner, wake_get(self->owner->world, self->id, name, &value));
    if (field.type == WAKE_FIELD_BOOL) {
        lua_pushboolean(L, value.numbers[0] != 0);
    } else if (field.max_count > 1) {
        push_list(L, value.numbers, value.count);
    } else if (value.word) {
        lua_pushstring(L, value.word);
    } else if (field.type == WAKE_FIELD_TEXTURE) {
        push_texture(L, 1, (uint64_t)value.numbers[0]);
    } else if (field.type == WAKE_FIELD_NUMBER) {
        lua_pushnumber(L, value.numbers[0]);
    } else {
        lua_pushinteger(L, (lua_Integer)value.numbers[0]);
    }
    return 1;
}

// ---- Writing ----------------------------------------------------------------

// Each key is {at, value}, or {at, r, g, b} and then numbers that are 1 if left out.
static int32_t read_keys(lua_State *L, int list, const wake_field *field, double *numbers) {
    int32_t size = field->key_size, least = size > 4 ? 4 : size;
    if (lua_rawlen(L, list) > (size_t)(field->max_count / size))
        luaL_error(L, "%s: expected at most %d keys", field->name, (int)(field->max_count / size));
    int32_t count = (int32_t)lua_rawlen(L, list);
    for (int32_t i = 0; i < count; i++) {
        double *key = &numbers[i * size];
        for (int32_t k = least; k < size; k++)
            key[k] = 1;
        lua_rawgeti(L, list, i + 1);
        if (read_numbers(L, -1, field->name, key, size) < least)
            luaL_error(L, "%s: key %d needs %d numbers", field->name, (int)i + 1, (int)least);
        lua_pop(L, 1);
    }
    return count * size;
}

// Scales a style's two alphas so that the greater becomes `alpha`.
static wake_status scale_alphas(wake_world *world, wake_style style, float alpha) {
    wake_style_def def = {sizeof def};
    wake_style_get(world, style, &def);
    float peak = fmaxf(def.alpha_head, def.alpha_tail);
    def.alpha_head = peak > 0 ? alpha * def.alpha_head / peak : alpha;
    def.alpha_tail = peak > 0 ? alpha * def.alpha_tail / peak : 0;
    return wake_style_set(world, style, &def);
}

// LÖVE's colours have an alpha, which the library keeps in fields of its own.
static wake_status write_alpha(wake_world *world, wake_id id, const char *name, double alpha) {
    if (strcmp(name, "colorHead") == 0)
        return wake_set_number(world, id, "alphaHead", alpha);
    if (strcmp(name, "colorTail") == 0)
        return wake_set_number(world, id, "alphaTail", alpha);
    if (strcmp(name, "glowColor") == 0)
        return wake_set_number(world, id, "glowAlpha", alpha);
    if (wake_kind_of(world, id) == WAKE_STYLE)
        return scale_alphas(world, id, (float)alpha);
    wake_value tint = {sizeof tint};
    wake_get(world, id, "tint", &tint);
    tint.numbers[3] = alpha;
    return wake_set(world, id, "tint", tint.numbers, 4);
}

static wake_status write_rgba(lua_State *L, const thing *self, const char *name,
                              const double *rgba) {
    if (!(rgba[3] >= 0 && rgba[3] <= 1))
        luaL_error(L, "%s: expected an alpha from 0 to 1", name);
    wake_status status = wake_set(self->owner->world, self->id, name, rgba, 3);
    return status == WAKE_OK ? write_alpha(self->owner->world, self->id, name, rgba[3]) : status;
}

// A picture that can say how wide it is, as LÖVE's can, tiles at its own size.
static wake_status write_picture(lua_State *L, const thing *self, const char *name, int value) {
    double handle = (double)texture_handle(L, 1, value), width = 0;
    if (strcmp(name, "texture") == 0)
        width = picture_width(L, value);
    wake_world *world = enter_world(L, self->owner);
    wake_status status = wake_set_number(world, self->id, name, handle);
    return status == WAKE_OK && width > 0 ? wake_set_number(world, self->id, "textureWidth", width)
                                          : status;
}

static bool is_picture(lua_State *L, int value) {
    if (!lua_istable(L, value))
        return lua_isuserdata(L, value);
    return !lua_rawlen(L, value) && !is_empty(L, value);
}

static wake_status write_value(lua_State *L, const thing *self, const char *name, int value) {
    wake_field field = describe(L, self, name);
    wake_world *world = self->owner->world;
    double numbers[WAKE_MAX_NUMBERS] = {0};
    switch (lua_type(L, value)) {
    case LUA_TNIL: return wake_set(world, self->id, name, numbers, 0);
    case LUA_TNUMBER: return wake_set_number(world, self->id, name, lua_tonumber(L, value));
    case LUA_TSTRING: return wake_set_word(world, self->id, name, lua_tostring(L, value));
    case LUA_TBOOLEAN:
        return wake_set_word(world, self->id, name, lua_toboolean(L, value) ? "true" : "false");
    default: break;
    }
    if (field.type == WAKE_FIELD_TEXTURE && is_picture(L, value))
        return write_picture(L, self, name, value);
    bool keyed = field.type == WAKE_FIELD_KEYS && lua_istable(L, value) && lua_rawlen(L, value);
    int32_t count = keyed ? read_keys(L, value, &field, numbers)
                          : read_numbers(L, value, name, numbers, WAKE_MAX_NUMBERS);
    if (field.type == WAKE_FIELD_COLOR && field.max_count == 3 && count == 4)
        return write_rgba(L, self, name, numbers);
    return wake_set(world, self->id, name, numbers, count);
}

static void assign_points(lua_State *L, const thing *self, int table) {
    int top = lua_gettop(L);
    wake_points points = read_points(L, table, wake_world_space(self->owner->world));
    wake_world *world = enter_world(L, self->owner);
    finish_call(L, self->owner, wake_line_set_points(world, self->id, &points));
    lua_settop(L, top);
}

void assign_field(lua_State *L, const thing *self, const char *name, int value) {
    value = absolute_index(L, value);
    wake_world *world = enter_world(L, self->owner);
    wake_kind kind = wake_kind_of(world, self->id);
    if (strcmp(name, "clock") == 0) {
        wake_clock clock = check_id(L, value, self->owner, name);
        finish_call(L, self->owner, wake_set_clock(world, self->id, clock));
    } else if (kind == WAKE_INSTANCE) {
        assign_parameter(L, self, name, value);
    } else if (kind == WAKE_CLOCK && strcmp(name, "scale") == 0) {
        float scale = (float)read_number(L, value, name);
        finish_call(L, self->owner, wake_clock_set_scale(world, self->id, scale));
    } else if (strcmp(name, "style") == 0) {
        wake_style style = check_id(L, value, self->owner, name);
        finish_call(L, self->owner, wake_style_attach(world, self->id, style));
    } else if (strcmp(name, "preset") == 0) {
        if (lua_type(L, value) != LUA_TSTRING)
            luaL_error(L, "preset: expected a name, not a %s", luaL_typename(L, value));
        finish_call(L, self->owner, wake_preset_apply(world, self->id, lua_tostring(L, value)));
    } else if (strcmp(name, "points") == 0) {
        lua_newtable(L);
        lua_pushvalue(L, value);
        lua_setfield(L, -2, "points");
        assign_points(L, self, lua_gettop(L));
        lua_pop(L, 1);
    } else {
        finish_call(L, self->owner, write_value(L, self, name, value));
    }
}

static void assign_if_given(lua_State *L, const thing *self, int table, const char *name) {
    if (push_option(L, table, name)) {
        assign_field(L, self, name, -1);
        lua_pop(L, 1);
    }
}

static bool is_reference(const char *name) {
    return !strcmp(name, "style") || !strcmp(name, "preset") || !strcmp(name, "clock");
}

// Refuses unknown names before anything changes. Returns whether a line's points are given.
static bool check_names(lua_State *L, const thing *self, int table, const char *except) {
    bool has_points = false;
    wake_kind kind = wake_kind_of(enter_world(L, self->owner), self->id);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            luaL_error(L, "expected fields by name, as in {width = 2}");
        const char *name = lua_tostring(L, -2);
        if (kind != WAKE_INSTANCE && is_point_list(name))
            has_points = true;
        else if (kind != WAKE_CLOCK && !is_reference(name) &&
                 (!except || strcmp(name, except) != 0))
            describe(L, self, name);
    }
    return has_points;
}

// A table has no order, so this gives it that of scene files: preset, shorthand, the rest.
void assign_fields(lua_State *L, const thing *self, int table, const char *except) {
    bool has_points = check_names(L, self, table, except);
    wake_kind kind = wake_kind_of(self->owner->world, self->id);
    if (kind == WAKE_INSTANCE || kind == WAKE_CLOCK) {
        for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
            assign_field(L, self, lua_tostring(L, -2), -1);
        return;
    }
    assign_if_given(L, self, table, "clock");
    assign_if_given(L, self, table, "style");
    assign_if_given(L, self, table, "preset");
    for (wake_bool shorthand = 1; shorthand >= 0; shorthand--) {
        wake_field field = {sizeof field};
        for (int32_t i = 0; wake_field_at(kind, i, &field) == WAKE_OK; i++)
            if (field.shorthand == shorthand)
                assign_if_given(L, self, table, field.name);
    }
    if (has_points)
        assign_points(L, self, table);
}

// ---- The table itself, for editors ------------------------------------------

static void push_description(lua_State *L, const wake_field *field) {
    static const char *const types[] = {"number", "integer", "bool", "choice", "vector",
                                        "color",  "list",    "keys", "texture"};
    lua_newtable(L);
    put_string(L, "name", field->name);
    put_string(L, "type", types[field->type]);
    put_string(L, "unit", field->unit);
    put_string(L, "help", field->help);
    put_number(L, "min", field->min);
    put_number(L, "max", field->max);
    put_bool(L, "ofStyle", field->of_style);
    lua_newtable(L);
    for (int i = 0; field->words && field->words[i]; i++) {
        lua_pushstring(L, field->words[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "words");
}

int list_fields(lua_State *L) {
    wake_kind kind = check_kind(L, 1);
    wake_field field = {sizeof field};
    lua_newtable(L);
    for (int32_t i = 0; wake_field_at(kind, i, &field) == WAKE_OK; i++) {
        push_description(L, &field);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}
