if(NOT TARGET PkgConfig::JANSSON) # a cross build brings its own
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)
endif()

file(GLOB sources CONFIGURE_DEPENDS base/*.c document/*.c edit/*.c compile/*.c api/*.c player/*.c)
file(GLOB built_ins ${CMAKE_CURRENT_SOURCE_DIR}/prefabs/*.json)
wakefx_embed_text(built_in ${built_ins})
wakefx_library(wakefx_scene scene ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_ins.h)
target_include_directories(wakefx_scene PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(wakefx_scene PUBLIC wakefx PRIVATE PkgConfig::JANSSON)

# The schema and the references are committed. The target `reference` rewrites them, and a test
# checks that they are current. The generator needs private functions, so it compiles their files again.
if(WAKEFX_TESTS AND NOT CMAKE_CROSSCOMPILING)
    add_executable(wakefx_generate generate/main.c generate/reference.c generate/schema.c
        base/memory.c base/names.c base/print.c base/report.c base/text.c
        document/format.c document/read.c)
    wakefx_strict(wakefx_generate)
    target_link_libraries(wakefx_generate PRIVATE wakefx PkgConfig::JANSSON)
    set_target_properties(wakefx_generate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_custom_target(reference VERBATIM COMMAND wakefx_generate
        ${PROJECT_SOURCE_DIR}/schema/scene.schema.json ${PROJECT_SOURCE_DIR}/docs/fields.md
        COMMAND lua5.4 scripts/api_reference.lua . > docs/api.md WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
