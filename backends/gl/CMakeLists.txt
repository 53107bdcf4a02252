file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB shaders CONFIGURE_DEPENDS
    shaders/*.glsl ${PROJECT_SOURCE_DIR}/backends/common/shaders/*.glsl ${PROJECT_SOURCE_DIR}/shaders/wakefx.glsl)

wakefx_embed_text(shader ${shaders})
wakefx_library(wakefx_gl gl ${sources} ${CMAKE_CURRENT_BINARY_DIR}/shaders.h)
target_include_directories(wakefx_gl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(wakefx_gl PUBLIC wakefx)
