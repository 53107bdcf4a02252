# What the cross builds share: they see none of the host's libraries, and leave out the parts that
# need them.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_CURRENT_LIST_DIR}/../../tests/cross)
foreach(part IN ITEMS SCENE TOOL LUA EXAMPLES BENCH)
    set(WAKEFX_${part} OFF CACHE BOOL "Needs libraries for the target")
endforeach()
