# Each release's programs are built against the headers kept from that release and against today's,
# and both run on today's libraries.
find_package(OpenGL QUIET COMPONENTS EGL)

function(kept_program release name)
    foreach(library IN LISTS ARGN)
        if(NOT TARGET ${library})
            return()
        endif()
    endforeach()
    foreach(headers IN ITEMS kept current)
        set(target compat_${release}_${name}_${headers})
        add_executable(${target} ${release}/programs/${name}.c)
        target_link_libraries(${target} PRIVATE wakefx ${ARGN})
        set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        if(headers STREQUAL kept)
            target_include_directories(${target} BEFORE PRIVATE ${release}/include)
        endif()
        if(name STREQUAL play_scene)
            add_test(NAME ${target} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scenes
                $<TARGET_FILE:${target}> ${CMAKE_CURRENT_SOURCE_DIR}/${release}/scenes)
        else()
            add_test(NAME ${target} COMMAND ${target})
        endif()
    endforeach()
endfunction()

kept_program(1.0 game)
kept_program(1.0 split_screen)
kept_program(1.0 renderer wakefx_gl OpenGL::EGL)
kept_program(1.0 play_scene wakefx_scene)
kept_program(1.1 layers wakefx_scene)
kept_program(1.1 prefab_in_code)
kept_program(1.1 sdl_gpu wakefx_sdl_gpu)

find_program(GLSLANG glslangValidator)
if(GLSLANG AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME compat_1.1_shaders
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${GLSLANG} ${CMAKE_CURRENT_SOURCE_DIR}/1.1/programs)
endif()
if(TARGET wakefx_scene)
    add_test(NAME compat_1.1_scenes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scenes
        $<TARGET_FILE:compat_1.0_play_scene_current> ${CMAKE_CURRENT_SOURCE_DIR}/1.1/scenes)
endif()
