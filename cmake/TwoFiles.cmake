# Joins the core into wakefx.c and wakefx.h.     Usage: cmake -DTO=FOLDER -P cmake/TwoFiles.cmake
cmake_minimum_required(VERSION 3.21)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
if(NOT TO)
    message(FATAL_ERROR "Name a folder: cmake -DTO=FOLDER -P ${CMAKE_CURRENT_LIST_FILE}")
endif()

# Appends a file of src/ or common/ to the property `joined`, with the project's own includes
# expanded. A header with a guard goes in once; one without, such as a kernel's body, each time it
# is named.
function(append_file name)
    get_property(seen GLOBAL PROPERTY seen)
    if(name IN_LIST seen OR name STREQUAL "wakefx/wakefx.h")
        return()
    endif()
    if(name MATCHES "^common/")
        file(READ ${root}/${name} text)
    else()
        file(READ ${root}/src/${name} text)
    endif()
    if(text MATCHES "^(//[^\n]*\n|\n)*#ifndef [A-Z0-9_]+_H\n#define [A-Z0-9_]+_H\n")
        set_property(GLOBAL APPEND PROPERTY seen ${name})
    endif()

    set_property(GLOBAL APPEND_STRING PROPERTY joined "\n// ==== ${name}\n")
    while(text MATCHES "#include (\"|<)(wakefx/wakefx\\.h|[^\"<>\n]+\")>?[^\n]*\n")
        set(directive "${CMAKE_MATCH_0}")
        string(REPLACE "\"" "" included "${CMAKE_MATCH_2}")
        string(FIND "${text}" "${directive}" at)
        string(SUBSTRING "${text}" 0 ${at} before)
        string(LENGTH "${before}${directive}" used)
        string(SUBSTRING "${text}" ${used} -1 text)
        set_property(GLOBAL APPEND_STRING PROPERTY joined "${before}")
        append_file(${included})
    endwhile()
    set_property(GLOBAL APPEND_STRING PROPERTY joined "${text}")
endfunction()

# A source file's macros must not reach the files that follow it.
function(forget_macros name)
    file(STRINGS ${root}/src/${name} definitions REGEX "^#define [A-Za-z]")
    string(REGEX MATCHALL "#define [A-Za-z0-9_]+" definitions "${definitions}")
    list(REMOVE_DUPLICATES definitions)
    foreach(definition IN LISTS definitions)
        string(REPLACE "#define" "#undef" removal "${definition}")
        set_property(GLOBAL APPEND_STRING PROPERTY joined "${removal}\n")
    endforeach()
endfunction()

file(GLOB_RECURSE sources RELATIVE ${root}/src ${root}/src/*.c)
foreach(source IN LISTS sources)
    append_file(${source})
    forget_macros(${source})
endforeach()

file(READ ${root}/LICENSE licence)
get_property(joined GLOBAL PROPERTY joined)
file(WRITE ${TO}/wakefx.c "/* The core of wakefx in one file, generated from its sources. It compiles as C11 or C++17.

${licence}*/

// GCC takes these here, whatever the flags. The check in floats.h then passes.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize(\"no-fast-math\", \"fp-contract=off\")
#endif

#include \"wakefx.h\"
${joined}")
file(READ ${root}/include/wakefx/wakefx.h header)
file(WRITE ${TO}/wakefx.h "${header}")
