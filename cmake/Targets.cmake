# Settings shared by the project's own targets.

# The language, and strict warnings. For source, not for tests.
function(wakefx_strict target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise $<$<BOOL:${WAKEFX_WERROR}>:/WX>)
    else()
        # A host's fast math, or contraction, would make the simulation differ between processors.
        # With no errno to set, a square root is one instruction.
        target_compile_options(${target} PRIVATE
            -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2
            -Wno-missing-field-initializers
            $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
            $<$<BOOL:${WAKEFX_WERROR}>:-Werror>)
        if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
            target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
        endif()
        # LLVM 14 miscompiles, for WebAssembly, the two-lane selects that this pass makes.
        if(EMSCRIPTEN OR CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
            target_compile_options(${target} PRIVATE -fno-slp-vectorize)
        endif()
        # A path's index is a ptrdiff_t, which in 32 bits holds every count but not every uint32_t.
        if(CMAKE_SIZEOF_VOID_P EQUAL 4)
            target_compile_options(${target} PRIVATE -Wno-sign-conversion)
        endif()
    endif()
endfunction()

# A public library: static, or shared under BUILD_SHARED_LIBS, exporting only WAKE_API.
function(wakefx_library target alias)
    add_library(${target} ${ARGN})
    add_library(wakefx::${alias} ALIAS ${target})
    wakefx_strict(${target})
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${alias} DEFINE_SYMBOL WAKE_EXPORTS
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

# Makes a header in the current build folder from text files: for the prefix "shader", shaders.h.
function(wakefx_embed_text prefix)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedText.cmake)
    add_custom_command(OUTPUT ${prefix}s.h
        COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DPREFIX=${prefix} -DOUTPUT=${prefix}s.h -P ${script}
        DEPENDS ${ARGN} ${script}
        COMMENT "Embedding ${prefix}s"
        VERBATIM)
endfunction()
