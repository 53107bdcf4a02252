find_program(LUA54 NAMES lua5.4 lua54)
if(LUA54 AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME lint_includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes.sh ${LUA54})
endif()
