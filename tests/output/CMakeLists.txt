if(NOT TARGET wakefx_output)
    return()
endif()

pkg_check_modules(DECODERS REQUIRED IMPORTED_TARGET jansson libpng libwebpdemux libwebp)
add_library(output_test_support STATIC support.c)
target_link_libraries(output_test_support PUBLIC wakefx_output PkgConfig::CMOCKA PkgConfig::DECODERS m)

foreach(name IN ITEMS safety pictures meshes)
    wakefx_test(output_${name} SOURCES test_${name}.c LIBRARIES output_test_support LABELS output)
endforeach()

# Skipped unless node finds the npm package gltf-validator, which `npm ci` installs.
find_program(NODE node)
if(NODE AND TARGET wakefx_tool)
    add_test(NAME output_gltf_validator
        COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/validate_glb.js $<TARGET_FILE:wakefx_tool>)
    set_tests_properties(output_gltf_validator PROPERTIES LABELS output SKIP_RETURN_CODE 77)
endif()
