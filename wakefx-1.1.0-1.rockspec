-- Build and install the Lua module from a checkout with `luarocks make`.
rockspec_format = "3.0"
package = "wakefx"
version = "1.1.0-1"
source = { url = "git+file://." }
description = {
    summary = "Trails, ribbons and line effects",
    detailed = "Trails, sword arcs, lines, beams, lightning, ropes and ghosts, as triangles.",
    license = "MIT",
}
dependencies = { "lua >= 5.1, < 5.5" } -- 5.1 stands for LuaJIT
external_dependencies = { JANSSON = { header = "jansson.h" } }
build = {
    type = "cmake",
    variables = {
        CMAKE_BUILD_TYPE = "Release",
        WAKEFX_GL = "OFF",
        WAKEFX_TOOL = "OFF",
        WAKEFX_EXAMPLES = "OFF",
        WAKEFX_BENCH = "OFF",
        WAKEFX_TESTS = "OFF",
        WAKEFX_INSTALL = "OFF",
        WAKEFX_LUA_INCLUDE_DIR = "$(LUA_INCDIR)",
        WAKEFX_LUA_C_DIR = "$(LIBDIR)",
        WAKEFX_LUA_DIR = "$(LUADIR)",
    },
    platforms = {
        windows = { variables = { WAKEFX_LUA_LIBRARY = "$(LUA_LIBDIR)/$(LUALIB)" } },
    },
}
