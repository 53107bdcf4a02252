# Each example is built where what it needs is found, into examples/ of the build folder.
function(example name)
    cmake_parse_arguments(EXAMPLE "" "" "LIBRARIES" ${ARGN})
    add_executable(example_${name} ${EXAMPLE_UNPARSED_ARGUMENTS})
    wakefx_strict(example_${name})
    target_link_libraries(example_${name} PRIVATE wakefx::wakefx ${EXAMPLE_LIBRARIES})
    set_target_properties(example_${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

example(first_trail first_trail.c)

if(TARGET wakefx::sdl_gpu)
    example(sdl_gpu sdl_gpu/main.c sdl_gpu/host.c LIBRARIES wakefx::sdl_gpu)
    wakefx_spirv(example_sdl_gpu box_vert sdl_gpu/box.vert.glsl)
    wakefx_spirv(example_sdl_gpu box_frag sdl_gpu/box.frag.glsl)
endif()

find_package(SDL2 2.0.18 QUIET CONFIG)
if(NOT SDL2_FOUND)
    return()
endif()
add_library(example_canvas STATIC sdl/canvas.c)
wakefx_strict(example_canvas)
target_include_directories(example_canvas PUBLIC sdl)
target_link_libraries(example_canvas PUBLIC wakefx::wakefx SDL2::SDL2)

example(game game/main.c LIBRARIES example_canvas)

find_package(OpenGL QUIET COMPONENTS OpenGL)
if(TARGET OpenGL::OpenGL AND TARGET wakefx::scene)
    add_library(example_gl_window STATIC sdl/gl_window.c)
    wakefx_strict(example_gl_window)
    target_include_directories(example_gl_window PUBLIC sdl)
    target_link_libraries(example_gl_window PUBLIC SDL2::SDL2 OpenGL::OpenGL)

    example(own_renderer own_renderer/main.c own_renderer/renderer.c LIBRARIES wakefx::scene example_gl_window)
    target_compile_definitions(example_own_renderer PRIVATE
        WAKEFX_SHADER_DIR="${wakefx_SHADER_DIR}" OWN_DIR="${CMAKE_CURRENT_SOURCE_DIR}/own_renderer")
endif()
if(TARGET example_gl_window AND TARGET wakefx::gl)
    example(host3d host3d/main.c host3d/boxes.c host3d/fight.c
        LIBRARIES wakefx::gl wakefx::scene example_gl_window)
    target_compile_definitions(example_host3d PRIVATE
        EFFECTS_PATH="${CMAKE_CURRENT_SOURCE_DIR}/host3d/effects.json")
endif()

find_package(EnTT 3.11 QUIET CONFIG)
if(EnTT_FOUND)
    enable_language(CXX)
    example(ecs ecs/main.cpp LIBRARIES example_canvas EnTT::EnTT)
    set_target_properties(example_ecs PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
endif()
