find_package(PkgConfig REQUIRED)
pkg_check_modules(RECORDING_PACKAGES REQUIRED IMPORTED_TARGET jansson)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# read/ turns a table into a recording, and play/ turns a recording into effects.
file(GLOB sources CONFIGURE_DEPENDS *.c read/*.c play/*.c)
add_library(wakefx_recording STATIC ${sources})
wakefx_strict(wakefx_recording)
target_compile_definitions(wakefx_recording PRIVATE _XOPEN_SOURCE=700)
target_include_directories(wakefx_recording PUBLIC . read play PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(wakefx_recording
    PUBLIC wakefx_scene PRIVATE PkgConfig::RECORDING_PACKAGES ${CSV_LIBRARY} m)
