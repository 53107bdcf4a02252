if(NOT TARGET wakefx_gl OR CMAKE_CROSSCOMPILING)
    return()
endif()
add_subdirectory(${PROJECT_SOURCE_DIR}/tool/headless headless)

file(GLOB sources CONFIGURE_DEPENDS *.c)
wakefx_test(gl SOURCES ${sources} LIBRARIES wakefx_gl wakefx_headless LABELS gl)
add_test(NAME gl_es COMMAND test_gl es)

# Mesa hands out its newest version unless it is held to the oldest that is supported.
set_tests_properties(gl gl_es PROPERTIES LABELS gl ENVIRONMENT
    "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330;MESA_GLES_VERSION_OVERRIDE=3.0")
