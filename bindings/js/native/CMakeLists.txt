# wakefx.wasm: the core, the scene library and wakefx_gl. scripts/package configures this.
cmake_minimum_required(VERSION 3.21)
project(wakefx_wasm LANGUAGES C)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

include(${root}/cmake/Jansson.cmake)
set(WAKEFX_GL ON)
set(WAKEFX_SCENE ON)
add_subdirectory(${root} wakefx)
add_subdirectory(${root}/preview preview)
target_include_directories(wakefx_preview PRIVATE ${root})

# Only the code that runs for each point, or for each effect in each frame, is worth more than its bytes.
foreach(target IN ITEMS wakefx wakefx_gl wakefx_scene wakefx_preview)
    target_compile_options(${target} PRIVATE -Oz -flto)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endforeach()
function(optimize level)
    list(TRANSFORM ARGN PREPEND ${root}/src/)
    set_source_files_properties(${ARGN} TARGET_DIRECTORY wakefx PROPERTIES COMPILE_OPTIONS ${level})
endfunction()
optimize(-O2 mesh/kernels.c path/kernels.c sim/rope/solver.c)
optimize(-Os mesh/expand/ends.c mesh/stroker.c path/tracer.c sim/trail/trace.c sim/trail/record.c view/build.c)

# Only what the TypeScript calls is exported, so the linker drops the rest, files included.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ../src/*.ts)
list(FILTER scripts EXCLUDE REGEX /generated/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(exports malloc free)
foreach(script IN LISTS scripts)
    file(READ ${script} text)
    string(REGEX MATCHALL "[.]wake_[a-z0-9_]+" called "${text}")
    list(TRANSFORM called REPLACE "[.]" "")
    list(APPEND exports ${called})
endforeach()
list(REMOVE_DUPLICATES exports)
list(TRANSFORM exports PREPEND --export=)

function(wasm_module name)
    add_executable(${name}_wasm host.c gl_imports.c)
    wakefx_strict(${name}_wasm)
    target_include_directories(${name}_wasm PRIVATE ${root})
    target_link_libraries(${name}_wasm PRIVATE wakefx_preview)
    target_link_options(${name}_wasm PRIVATE -mexec-model=reactor
        LINKER:-mllvm,-vectorize-slp=false # as in wakefx_strict
        LINKER:--stack-first,-z,stack-size=1048576,--max-memory=2147483648,--strip-debug "LINKER:SHELL:${ARGN}")
    set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
endfunction()

list(JOIN exports " " all)
wasm_module(wakefx ${all})

# The core alone, which only a test of its size reads.
list(FILTER exports EXCLUDE REGEX "wake_(gl|scene|player|loader|js)_")
list(JOIN exports " " core)
wasm_module(core ${core})
