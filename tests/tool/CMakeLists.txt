if(NOT TARGET wakefx_tool)
    return()
endif()

foreach(name IN ITEMS viewer_parts inspector)
    wakefx_test(${name} SOURCES test_${name}.c LIBRARIES wakefx_tool_parts LABELS tool)
endforeach()

# Each script drives the built command from a scratch folder.
foreach(script IN ITEMS usage bad_input render mesh detail built_in prefabs viewer)
    add_test(NAME command_${script}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh $<TARGET_FILE:wakefx_tool>)
    set_tests_properties(command_${script} PROPERTIES LABELS tool TIMEOUT 600)
endforeach()
