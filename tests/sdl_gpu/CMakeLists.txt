if(NOT TARGET wakefx_sdl_gpu OR NOT TARGET wakefx_gl OR NOT TARGET wakefx_scene OR CMAKE_CROSSCOMPILING)
    return()
endif()
find_file(LAVAPIPE NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json PATH_SUFFIXES share/vulkan/icd.d)
find_file(VALIDATION_LAYER VkLayer_khronos_validation.json PATH_SUFFIXES share/vulkan/explicit_layer.d)
if(NOT LAVAPIPE OR NOT VALIDATION_LAYER)
    message(NOTICE "wakefx_sdl_gpu is not tested: that needs lavapipe and Vulkan's validation layers")
    return()
endif()
add_subdirectory(${PROJECT_SOURCE_DIR}/tool/headless headless)

file(GLOB sources CONFIGURE_DEPENDS *.c)
wakefx_test(sdl_gpu SOURCES ${sources} LIBRARIES wakefx_sdl_gpu wakefx_gl wakefx_scene wakefx_headless)
target_compile_definitions(test_sdl_gpu PRIVATE SCENES="${PROJECT_SOURCE_DIR}/scenes")
add_test(NAME sdl_gpu_validation COMMAND test_sdl_gpu fault)
set(silent sdl_gpu)
if(TARGET example_sdl_gpu)
    add_test(NAME example_sdl_gpu
        COMMAND ${PROJECT_SOURCE_DIR}/tests/examples/run sdl_gpu $<TARGET_FILE:example_sdl_gpu>)
    list(APPEND silent example_sdl_gpu)
endif()

# The layers only print what they find. A deliberate fault shows that their output is detected.
set(finding "Validation (Error|Warning|Performance)")
set_tests_properties(${silent} PROPERTIES FAIL_REGULAR_EXPRESSION ${finding})
set_tests_properties(sdl_gpu_validation PROPERTIES PASS_REGULAR_EXPRESSION ${finding})

# SDL unloads the driver, whose own allocations then look like leaks. The tests count the
# renderer's memory, and the layers its objects.
set(environment SDL_VIDEO_DRIVER=offscreen VK_ICD_FILENAMES=${LAVAPIPE}
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation LSAN_OPTIONS=detect_leaks=0)
set_tests_properties(${silent} sdl_gpu_validation PROPERTIES
    LABELS sdl_gpu TIMEOUT 300 ENVIRONMENT "${environment}")
