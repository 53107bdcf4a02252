// What a renderer needs besides a mesh: textures, noise and the shader.

#include "pictures.h"

#include "shaders.h"

#include <string.h>

static int return_picture(lua_State *L, const uint8_t *pixels, int32_t width, int32_t height) {
    lua_pushlstring(L, (const char *)pixels, (size_t)width * (size_t)height * 4);
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    return 3;
}

static int builtin_texture(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    wake_builtin texture = WAKE_BUILTIN_NONE + 1;
    while (wake_builtin_name(texture) && strcmp(wake_builtin_name(texture), name) != 0)
        texture++;
    int32_t width = 0, height = 0;
    if (wake_builtin_size(texture, &width, &height) != WAKE_OK)
        return luaL_error(L, "no built-in texture is named '%s'", name);
    size_t bytes = (size_t)width * (size_t)height * 4;
    uint8_t *pixels = lua_newuserdata(L, bytes);
    wake_builtin_pixels(texture, pixels, bytes);
    return return_picture(L, pixels, width, height);
}

static int builtin_noise(lua_State *L) {
    wake_field field = {sizeof field};
    wake_field_at(WAKE_STYLE, wake_field_find(WAKE_STYLE, "noise"), &field);
    wake_noise noise = (wake_noise)(luaL_checkoption(L, 1, NULL, field.words + 1) + 1);
    size_t bytes = (size_t)WAKE_NOISE_SIZE * WAKE_NOISE_SIZE * 4;
    uint8_t *pixels = lua_newuserdata(L, bytes);
    wake_noise_pixels(noise, pixels, bytes);
    return return_picture(L, pixels, WAKE_NOISE_SIZE, WAKE_NOISE_SIZE);
}

static int noise_from_picture(lua_State *L) {
    size_t bytes = 0;
    const char *given = luaL_checklstring(L, 1, &bytes);
    int32_t width = check_int32(L, 2), height = check_int32(L, 3);
    uint8_t *pixels = memcpy(lua_newuserdata(L, bytes), given, bytes);
    if (4.0 * width * height != (double)bytes ||
        wake_noise_from_picture(width, height, pixels) != WAKE_OK)
        return luaL_error(L, "expected width * height RGBA8 pixels");
    return return_picture(L, pixels, width, height);
}

static int shader_source(lua_State *L) {
    lua_pushstring(L, shader_wakefx);
    return 1;
}

const luaL_Reg picture_functions[] = {
    {"getTexture", builtin_texture},
    {"getNoise", builtin_noise},
    {"makeNoise", noise_from_picture},
    {"getShaderSource", shader_source},
    {NULL, NULL},
};
