find_package(Threads REQUIRED)

add_library(wakefx_test_support STATIC support.c rig.c)
target_include_directories(wakefx_test_support PUBLIC .)
target_link_libraries(wakefx_test_support PUBLIC wakefx PkgConfig::CMOCKA)

foreach(subject IN ITEMS trails blades lines joins dashes textures styles shapes cameras)
    wakefx_test(core_${subject} SOURCES ${subject}.c LIBRARIES wakefx_test_support LABELS core)
endforeach()
