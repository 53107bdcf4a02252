if(NOT TARGET wakefx_recording)
    return()
endif()

add_library(recording_test_support STATIC support.c)
target_link_libraries(recording_test_support PUBLIC wakefx_recording PkgConfig::CMOCKA m)

foreach(name IN ITEMS forms refusals playback)
    wakefx_test(recording_${name} SOURCES test_${name}.c LIBRARIES recording_test_support
        LABELS recording)
endforeach()
