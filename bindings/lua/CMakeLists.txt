# The Lua module, once for each Lua that is found. It is left in lua/VERSION/ of the build folder.
include(GNUInstallDirs)
set(WAKEFX_LUA_INCLUDE_DIR "" CACHE PATH "Build for the Lua whose lua.h is here, and no other")
set(WAKEFX_LUA_LIBRARY "" CACHE FILEPATH "That Lua's import library, on Windows")
set(WAKEFX_LUA_C_DIR ${CMAKE_INSTALL_LIBDIR}/lua CACHE STRING "Where that module is installed")
set(WAKEFX_LUA_DIR ${CMAKE_INSTALL_DATADIR}/lua CACHE STRING "Where its Lua files are installed")

wakefx_embed_text(shader ${wakefx_SHADER_DIR}/wakefx.glsl)
add_custom_target(wakefx_lua_shaders DEPENDS shaders.h)

function(lua_module target folder includes library c_dir lua_dir)
    add_library(${target} MODULE
        fields.c handle.c instance.c mesh.c module.c owner.c path.c pictures.c queries.c
        ray_cast.c rope.c thing.c values.c view.c world.c)
    if(TARGET wakefx_scene)
        target_sources(${target} PRIVATE player.c scene.c)
        target_compile_definitions(${target} PRIVATE WAKEFX_LUA_SCENE)
        target_link_libraries(${target} PRIVATE wakefx_scene)
    endif()
    add_dependencies(${target} wakefx_lua_shaders)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    wakefx_strict(${target})
    target_include_directories(${target} SYSTEM PRIVATE ${includes})
    # Lua itself comes from the program that loads the module, except on Windows.
    target_link_libraries(${target} PRIVATE wakefx "$<$<PLATFORM_ID:Windows>:${library}>")
    target_link_options(${target} PRIVATE "$<$<PLATFORM_ID:Darwin>:SHELL:-undefined dynamic_lookup>")
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME wakefx PREFIX "" C_VISIBILITY_PRESET hidden
        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
    if(BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/../..)
    endif()
    configure_file(wakefx/love.lua ${folder}/wakefx/love.lua COPYONLY)
    if(PROJECT_IS_TOP_LEVEL)
        install(TARGETS ${target} DESTINATION ${c_dir})
        install(FILES wakefx/love.lua DESTINATION ${lua_dir}/wakefx)
    endif()
endfunction()

if(WAKEFX_LUA_INCLUDE_DIR)
    lua_module(wakefx_lua module "${WAKEFX_LUA_INCLUDE_DIR}" "${WAKEFX_LUA_LIBRARY}"
        ${WAKEFX_LUA_C_DIR} ${WAKEFX_LUA_DIR})
    return()
endif()

find_package(PkgConfig QUIET)
if(NOT PkgConfig_FOUND)
    return()
endif()
pkg_search_module(LUA54 QUIET lua5.4 lua-5.4 lua54)
pkg_search_module(LUAJIT QUIET luajit)
if(LUA54_FOUND)
    lua_module(wakefx_lua54 5.4 "${LUA54_INCLUDE_DIRS}" "${LUA54_LINK_LIBRARIES}"
        ${CMAKE_INSTALL_LIBDIR}/lua/5.4 ${CMAKE_INSTALL_DATADIR}/lua/5.4)
endif()
if(LUAJIT_FOUND)
    lua_module(wakefx_luajit 5.1 "${LUAJIT_INCLUDE_DIRS}" "${LUAJIT_LINK_LIBRARIES}"
        ${CMAKE_INSTALL_LIBDIR}/lua/5.1 ${CMAKE_INSTALL_DATADIR}/lua/5.1)
endif()

# Annotations for LuaLS: the functions are written out, and the fields come from the field table.
# A module built with a sanitizer does not load into the system's interpreter.
find_program(LUA54 NAMES lua5.4 lua54)
if(LUA54 AND LUA54_FOUND AND NOT CMAKE_C_FLAGS MATCHES -fsanitize)
    configure_file(meta/wakefx.lua luals/wakefx.lua COPYONLY)
    configure_file(meta/scene.lua luals/scene.lua COPYONLY)
    add_custom_command(OUTPUT luals/fields.lua
        COMMAND ${LUA54} ${CMAKE_CURRENT_SOURCE_DIR}/annotate_fields.lua 5.4 luals/fields.lua
        DEPENDS wakefx_lua54 annotate_fields.lua
        VERBATIM)
    add_custom_target(wakefx_luals ALL DEPENDS luals/fields.lua)
    if(PROJECT_IS_TOP_LEVEL)
        install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/luals DESTINATION ${CMAKE_INSTALL_DATADIR}/wakefx)
    endif()
endif()
