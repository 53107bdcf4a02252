if(NOT TARGET wakefx_gl OR NOT TARGET wakefx_scene)
    message(STATUS "The wakefx command needs WAKEFX_GL and WAKEFX_SCENE, and is left out")
    return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(TOOL_PACKAGES REQUIRED IMPORTED_TARGET jansson libpng sdl2)
find_path(STB_INCLUDE_DIR stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

add_subdirectory(../preview preview)
add_subdirectory(headless)
add_subdirectory(output)
add_subdirectory(recording)

# Generates NAME.c, which holds the files that match a pattern.
function(wakefx_embed name pattern)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${pattern})
    string(REPLACE ";" "|" joined "${files}")
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/support/Embed.cmake)
    add_custom_command(OUTPUT ${name}.c DEPENDS ${files} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DLIST=${name} -DFILES=${joined} -DOUTPUT=${name}.c -P ${script})
endfunction()
wakefx_embed(embedded_scenes ${PROJECT_SOURCE_DIR}/scenes/*.json)
wakefx_embed(embedded_shaders ${CMAKE_CURRENT_SOURCE_DIR}/*.glsl)

# All but main, so that tests can reach the parts.
file(GLOB sources CONFIGURE_DEPENDS command/*.c show/*.c support/*.c viewer/*.c)
add_library(wakefx_tool_parts STATIC ${sources} embedded_scenes.c embedded_shaders.c)
wakefx_strict(wakefx_tool_parts)
target_compile_definitions(wakefx_tool_parts PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(wakefx_tool_parts PUBLIC .)
target_include_directories(wakefx_tool_parts SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(wakefx_tool_parts PUBLIC
    wakefx_preview wakefx_recording wakefx_output wakefx_headless wakefx_scene wakefx_gl wakefx
    PkgConfig::TOOL_PACKAGES m)

add_executable(wakefx_tool main.c)
wakefx_strict(wakefx_tool)
set_target_properties(wakefx_tool PROPERTIES OUTPUT_NAME wakefx)
target_link_libraries(wakefx_tool PRIVATE wakefx_tool_parts)
