# Draws a scene with its sky and props. The command and the web package share it; it is not installed.
wakefx_embed_text(shader ${CMAKE_CURRENT_SOURCE_DIR}/prop.vert.glsl ${CMAKE_CURRENT_SOURCE_DIR}/prop.frag.glsl)
add_library(wakefx_preview STATIC camera.c painter.c program.c props.c ${CMAKE_CURRENT_BINARY_DIR}/shaders.h)
wakefx_strict(wakefx_preview)
target_include_directories(wakefx_preview PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(wakefx_preview PUBLIC wakefx_gl wakefx_scene)
