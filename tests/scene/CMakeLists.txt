if(NOT TARGET wakefx_scene)
    return()
endif()

foreach(name IN ITEMS load edit changes save motion particles play prefabs reload statuses memory builtin)
    wakefx_test(scene_${name} SOURCES ${name}.c rig.c LIBRARIES wakefx_scene PkgConfig::JANSSON
        LABELS scene)
    target_compile_definitions(test_scene_${name} PRIVATE SCENES="${PROJECT_SOURCE_DIR}/scenes")
endforeach()

if(TARGET wakefx_generate)
    add_test(NAME scene_generated
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/generated.sh $<TARGET_FILE:wakefx_generate> ${PROJECT_SOURCE_DIR})
    set_tests_properties(scene_generated PROPERTIES LABELS scene)
endif()
