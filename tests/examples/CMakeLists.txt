# Each example draws one moment, and the picture is measured.
foreach(name IN ITEMS first_trail game host3d ecs)
    if(TARGET example_${name})
        add_test(NAME example_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${name} $<TARGET_FILE:example_${name}>)
    endif()
endforeach()

if(TARGET example_own_renderer AND TARGET wakefx_tool)
    add_test(NAME example_own_renderer COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/own_renderer.sh
        $<TARGET_FILE:example_own_renderer> $<TARGET_FILE:wakefx_tool>)
endif()

# LÖVE cannot load a module that was built with a sanitizer.
find_program(LOVE love)
if(LOVE AND TARGET wakefx_luajit AND NOT CMAKE_C_FLAGS MATCHES -fsanitize)
    add_test(NAME example_love COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run love ${PROJECT_SOURCE_DIR}/examples/love)
    set(love_tests example_love)
    if(TARGET wakefx_tool)
        add_test(NAME love_matches_gl COMMAND ${PROJECT_SOURCE_DIR}/tests/lua/love/compare.sh $<TARGET_FILE:wakefx_tool>)
        list(APPEND love_tests love_matches_gl)
    endif()
    set_property(TEST ${love_tests} PROPERTY ENVIRONMENT
        "LUA_CPATH=$<TARGET_FILE_DIR:wakefx_luajit>/?.so" "LUA_PATH=$<TARGET_FILE_DIR:wakefx_luajit>/?.lua")
endif()
