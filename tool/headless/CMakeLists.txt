# The command, the benchmark and the tests each add this folder; the first one makes the target.
if(TARGET wakefx_headless)
    return()
endif()
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_library(wakefx_headless STATIC headless.c null_driver.c)
wakefx_strict(wakefx_headless)
target_include_directories(wakefx_headless PUBLIC .)
target_link_libraries(wakefx_headless PUBLIC OpenGL::OpenGL OpenGL::EGL)
