# wakefx_spirv(TARGET NAME SOURCE [OPTION...]) compiles a *.vert.glsl or *.frag.glsl file into
# NAME.spv.h, a list of numbers for the target to include inside an array's braces.
function(wakefx_spirv target name source)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    file(GLOB included ${folder}/*.glsl ${PROJECT_SOURCE_DIR}/backends/common/shaders/*.glsl)
    add_custom_command(OUTPUT ${name}.spv.h
        COMMAND ${WAKEFX_GLSLANG} -V --quiet -x -I${PROJECT_SOURCE_DIR} ${ARGN} -o ${name}.spv.h ${source}
        DEPENDS ${included} ${PROJECT_SOURCE_DIR}/shaders/wakefx.glsl
        COMMENT "Compiling ${name} to SPIR-V"
        VERBATIM)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv.h)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
