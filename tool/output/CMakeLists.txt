find_package(PkgConfig REQUIRED)
pkg_check_modules(OUTPUT_PACKAGES REQUIRED IMPORTED_TARGET jansson libpng libwebp libwebpmux)

add_library(wakefx_output STATIC
    ffmpeg.c format.c frames.c mesh.c mesh_export.c mesh_glb.c mesh_json.c mesh_obj.c movie.c
    picture.c staged.c webp.c)
wakefx_strict(wakefx_output)
target_include_directories(wakefx_output PUBLIC .)
target_compile_definitions(wakefx_output PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(wakefx_output PUBLIC wakefx PRIVATE PkgConfig::OUTPUT_PACKAGES m)
