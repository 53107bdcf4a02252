find_package(PkgConfig REQUIRED)
pkg_check_modules(RECORDING_PACKAGES REQUIRED IMPORTED_TARGET jansson)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(wakefx_recording STATIC
    cells.c columns.c course.c framing.c header.c lines.c load.c look.c numbers.c playback.c
    positions.c reader.c recording.c replay.c report.c rows.c settings.c times.c tracks.c
    words.c)
wakefx_strict(wakefx_recording)
target_compile_definitions(wakefx_recording PRIVATE _XOPEN_SOURCE=700)
target_include_directories(wakefx_recording PUBLIC . PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(wakefx_recording
    PUBLIC wakefx_scene PRIVATE PkgConfig::RECORDING_PACKAGES ${CSV_LIBRARY} m)
