# One test for each page: its code blocks are compiled or run. See check.lua.
find_program(LUA54 NAMES lua5.4 lua54)
if(NOT LUA54 OR NOT TARGET wakefx_tool OR NOT TARGET wakefx_lua54)
    return()
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    add_test(NAME docs_${name} COMMAND ${LUA54} ${CMAKE_CURRENT_SOURCE_DIR}/check.lua
        ${page} ${CMAKE_CURRENT_BINARY_DIR}/${name})
    set_property(TEST docs_${name} PROPERTY ENVIRONMENT
        "ROOT=${PROJECT_SOURCE_DIR}" "WAKEFX=$<TARGET_FILE:wakefx_tool>"
        "CC=${CMAKE_C_COMPILER}" "CFLAGS=${CMAKE_C_FLAGS}"
        "SCENE=$<TARGET_FILE:wakefx_scene>" "GL=$<TARGET_FILE:wakefx_gl>" "CORE=$<TARGET_FILE:wakefx>"
        "LUA=$<TARGET_FILE:lua54_host>" "MODULES=$<TARGET_FILE_DIR:wakefx_lua54>")
endforeach()
if(TARGET wakefx_sdl_gpu)
    set_property(TEST docs_sdl_gpu APPEND PROPERTY ENVIRONMENT
        "SDL3_FLAGS=-I$<JOIN:$<TARGET_PROPERTY:wakefx_sdl_gpu,INCLUDE_DIRECTORIES>, -I>"
        "SDL3_LIBS=$<TARGET_FILE:wakefx_sdl_gpu> $<TARGET_FILE:SDL3::SDL3> -Wl,-rpath,$<TARGET_FILE_DIR:SDL3::SDL3>")
endif()

add_test(NAME docs_api_is_current WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND sh -c "${LUA54} scripts/api_reference.lua . | diff - docs/api.md")
