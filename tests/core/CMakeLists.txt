find_package(Threads REQUIRED)

add_library(wakefx_test_support STATIC support.c rig.c scenery.c)
target_include_directories(wakefx_test_support PUBLIC .)
target_link_libraries(wakefx_test_support PUBLIC wakefx PkgConfig::CMOCKA)

foreach(subject IN ITEMS trails blades lines joins dashes textures styles shapes cameras
        draws materials detail layouts allocation gpu_tables random_strokes kernels)
    wakefx_test(core_${subject} SOURCES ${subject}.c LIBRARIES wakefx_test_support LABELS core)
endforeach()
wakefx_test(core_threads SOURCES threads.c
    LIBRARIES wakefx_test_support Threads::Threads LABELS core threads)

# The kernel test again, on a core whose AVX-512 is emulated, since few build machines have it.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
if(CMAKE_CROSSCOMPILING OR MSVC OR NOT SIMDE_INCLUDE_DIR)
    return()
endif()
include(CheckCSourceRuns)
check_c_source_runs("int main(void) { return !__builtin_cpu_supports(\"avx2\"); }" WAKEFX_HOST_AVX2)
if(NOT WAKEFX_HOST_AVX2)
    return()
endif()

get_target_property(core_sources wakefx SOURCES)
set(replaced "base/cpu\\.c")
set(emulated_sources "")
foreach(source IN LISTS core_sources)
    file(STRINGS ${source} uses_avx512 REGEX "simd/avx512\\.h")
    if(uses_avx512)
        list(APPEND emulated_sources ${source})
        cmake_path(GET source FILENAME name)
        string(APPEND replaced "|/${name}")
    endif()
endforeach()
add_library(wakefx_emulated OBJECT ${emulated_sources} emulated_cpu.c)
set_target_properties(wakefx_emulated PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(wakefx_emulated PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${SIMDE_INCLUDE_DIR})
target_compile_options(wakefx_emulated PRIVATE -O1 -w -Wno-psabi -ffp-contract=off -mavx2 -mfma
    -include ${CMAKE_CURRENT_SOURCE_DIR}/emulate_avx512.h)
wakefx_test(core_kernels_avx512 LIBRARIES wakefx_test_support
    SOURCES kernels.c $<TARGET_OBJECTS:wakefx_emulated>
        "$<FILTER:$<TARGET_OBJECTS:wakefx>,EXCLUDE,${replaced}>")
target_compile_definitions(test_core_kernels_avx512 PRIVATE EMULATES_AVX512)
