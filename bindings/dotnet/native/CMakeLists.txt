# The core and the scene library as one shared library, which needs nothing but libc.
# scripts/package configures this, once for each platform.
cmake_minimum_required(VERSION 3.21)
project(wakefx_net LANGUAGES C)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(${root}/cmake/Jansson.cmake)
set(WAKEFX_SCENE ON)
add_subdirectory(${root} wakefx)
target_compile_definitions(wakefx PRIVATE WAKE_EXPORTS)
target_compile_definitions(wakefx_scene PRIVATE WAKE_EXPORTS)

add_library(wakefx_net SHARED $<TARGET_OBJECTS:wakefx> $<TARGET_OBJECTS:wakefx_scene>)
target_link_libraries(wakefx_net PRIVATE jansson m)
target_link_options(wakefx_net PRIVATE -s)
set_target_properties(wakefx_net PROPERTIES LINKER_LANGUAGE C)
if(WIN32)
    set_target_properties(wakefx_net PROPERTIES PREFIX "")
endif()
