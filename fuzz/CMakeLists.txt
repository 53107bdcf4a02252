# A project of its own, as every library in it is instrumented. fuzz/run builds it with clang.
cmake_minimum_required(VERSION 3.21)
project(wakefx_fuzz LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(sanitizers address,undefined,float-cast-overflow)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,${sanitizers}
    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,${sanitizers})

include_directories(..) # for common/
set(WAKEFX_SCENE ON CACHE BOOL "")
add_subdirectory(.. wakefx EXCLUDE_FROM_ALL)
add_subdirectory(../tool/output output EXCLUDE_FROM_ALL)
add_subdirectory(../tool/recording recording EXCLUDE_FROM_ALL)

add_library(fuzz_support STATIC budget.c check.c)
target_link_libraries(fuzz_support PUBLIC wakefx)

add_executable(fuzz_recording recording.c)
target_link_libraries(fuzz_recording PRIVATE fuzz_support wakefx_recording)

find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
add_executable(fuzz_scene scene.c scene_edits.c)
target_link_libraries(fuzz_scene PRIVATE fuzz_support wakefx_scene PkgConfig::JANSSON)

add_executable(fuzz_api api.c api_effects.c api_game.c api_meshes.c api_world.c input.c)
target_link_libraries(fuzz_api PRIVATE fuzz_support)
