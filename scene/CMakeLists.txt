find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)

file(GLOB sources CONFIGURE_DEPENDS *.c)
wakefx_library(wakefx_scene scene ${sources})
target_link_libraries(wakefx_scene PUBLIC wakefx PRIVATE PkgConfig::JANSSON)
