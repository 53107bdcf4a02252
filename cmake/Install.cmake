# Install rules, the CMake and pkg-config packages, the two-file build and the .deb.
option(WAKEFX_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT WAKEFX_INSTALL)
    return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/wakefx)
set(data_dir ${CMAKE_INSTALL_DATADIR}/wakefx)
set(staging ${PROJECT_BINARY_DIR}/package)

# Paths are relative to the file that holds them, so an installed tree can be moved.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

# `hidden` are the pkg-config packages that the library uses but its header does not.
function(install_library target header description requires hidden libs)
    if(NOT TARGET ${target})
        return()
    endif()
    install(TARGETS ${target} EXPORT ${target})
    install(EXPORT ${target} NAMESPACE wakefx:: FILE ${target}-targets.cmake DESTINATION ${package_dir})
    install(FILES ${PROJECT_SOURCE_DIR}/include/wakefx/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wakefx)
    if(BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin})
    else()
        string(APPEND requires " ${hidden}")
    endif()
    string(REPLACE _ - name ${target})
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/wakefx.pc.in ${staging}/${name}.pc @ONLY)
    install(FILES ${staging}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(UNIX)
    set(math -lm)
endif()
install_library(wakefx wakefx.h "${PROJECT_DESCRIPTION}" "" "" "${math}")
install_library(wakefx_gl gl.h "The OpenGL renderer of wakefx" wakefx "" "")
install_library(wakefx_sdl_gpu sdl_gpu.h "The SDL3 GPU renderer of wakefx" "wakefx sdl3" "" "")
install_library(wakefx_scene scene.h "Scene files for wakefx" wakefx jansson "")

install(DIRECTORY ${PROJECT_SOURCE_DIR}/shaders DESTINATION ${data_dir})
file(RELATIVE_PATH package_to_data ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/wakefx ${CMAKE_INSTALL_FULL_DATADIR}/wakefx)
configure_file(${CMAKE_CURRENT_LIST_DIR}/wakefx-config.cmake.in ${staging}/wakefx-config.cmake @ONLY)
write_basic_package_version_file(${staging}/wakefx-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${staging}/wakefx-config.cmake ${staging}/wakefx-config-version.cmake DESTINATION ${package_dir})

if(TARGET wakefx_tool)
    install(TARGETS wakefx_tool)
    if(BUILD_SHARED_LIBS)
        set_target_properties(wakefx_tool PROPERTIES INSTALL_RPATH ${origin}/${bin_to_lib})
    endif()
endif()
if(TARGET wakefx_scene)
    install(FILES ${PROJECT_SOURCE_DIR}/schema/scene.schema.json DESTINATION ${data_dir})
endif()
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/wakefx RENAME copyright)

set(two_files ${PROJECT_BINARY_DIR}/two-files/wakefx.c ${PROJECT_BINARY_DIR}/two-files/wakefx.h)
file(GLOB_RECURSE core_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.[ch] ${PROJECT_SOURCE_DIR}/common/*.h)
add_custom_command(OUTPUT ${two_files}
    COMMAND ${CMAKE_COMMAND} -DTO=${PROJECT_BINARY_DIR}/two-files -P ${CMAKE_CURRENT_LIST_DIR}/TwoFiles.cmake
    DEPENDS ${core_files} ${PROJECT_SOURCE_DIR}/include/wakefx/wakefx.h ${CMAKE_CURRENT_LIST_DIR}/TwoFiles.cmake
    COMMENT "Joining the core into wakefx.c and wakefx.h"
    VERBATIM)
add_custom_target(wakefx_two_files ALL DEPENDS ${two_files})
install(FILES ${two_files} DESTINATION ${data_dir}/two-files)

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(CPACK_GENERATOR DEB)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_PACKAGE_CONTACT "The wakefx authors")
    set(CPACK_PACKAGE_DESCRIPTION
        "The wakefx command, and the libraries, headers and Lua modules that put trails,\nsword arcs, beams, lightning, ropes and ghosts into any engine.")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ${BUILD_SHARED_LIBS}) # it warns that Lua modules have no soname
    # The drivers are loaded at run time, where dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
    set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    include(CPack)
endif()
