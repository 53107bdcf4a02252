if(CMAKE_CROSSCOMPILING)
    return()
endif()
set(shaders ${PROJECT_SOURCE_DIR}/shaders)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

find_program(LUA54_EXACT lua5.4)
if(LUA54_EXACT)
    add_test(NAME shaders_generated COMMAND ${here}/generated.sh)
endif()

find_program(GLSLANG glslangValidator)
if(GLSLANG)
    add_test(NAME shaders_hlsl_vertex
        COMMAND ${GLSLANG} -V -D --amb -I${shaders} -S vert -e vertex_main -o vertex.spv ${here}/host.hlsl)
    add_test(NAME shaders_hlsl_fragment
        COMMAND ${GLSLANG} -V -D --amb -I${shaders} -S frag -e fragment_main -o fragment.spv ${here}/host.hlsl)
endif()

# Skipped unless node finds the npm package webgpu, which `npm ci` installs.
find_program(NODE node)
if(NODE)
    add_test(NAME shaders_wgsl COMMAND ${NODE} ${here}/compile_wgsl.js ${shaders}/wakefx.wgsl ${here}/host.wgsl)
    set_tests_properties(shaders_wgsl PROPERTIES SKIP_RETURN_CODE 77)
endif()
