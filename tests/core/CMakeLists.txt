find_package(Threads REQUIRED)

add_library(wakefx_test_support STATIC support.c)
target_include_directories(wakefx_test_support PUBLIC .)
target_link_libraries(wakefx_test_support PUBLIC wakefx PkgConfig::CMOCKA)

foreach(subject IN ITEMS)
    wakefx_test(${subject} SOURCES ${subject}.c LIBRARIES wakefx_test_support LABELS core)
endforeach()
