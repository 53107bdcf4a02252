# The native half of the web's tests, which `scripts/test web` runs.
if(TARGET wakefx_scene)
    add_executable(play_natively play_natively.c)
    target_link_libraries(play_natively PRIVATE wakefx_scene)
    set_target_properties(play_natively PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()
