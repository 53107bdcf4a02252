find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# wakefx_test(NAME SOURCES a.c ... [LIBRARIES x ...] [LABELS core ...]): one cmocka program.
function(wakefx_test name)
    cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LABELS" ${ARGN})
    add_executable(test_${name} ${TEST_SOURCES})
    target_link_libraries(test_${name} PRIVATE ${TEST_LIBRARIES} wakefx PkgConfig::CMOCKA)
    target_compile_options(test_${name} PRIVATE -ffp-contract=off)
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}")
endfunction()
