add_executable(wakefx_bench
    cases.c colliders.c floor.c game.c looks.c main.c motion.c prefabs.c race.c report.c ropes.c
    support.c trails.c)
set_target_properties(wakefx_bench PROPERTIES OUTPUT_NAME wakefx-bench)
wakefx_strict(wakefx_bench)
target_link_libraries(wakefx_bench PRIVATE wakefx)
target_compile_definitions(wakefx_bench PRIVATE _POSIX_C_SOURCE=200809L)

if(TARGET wakefx_gl AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(${PROJECT_SOURCE_DIR}/tool/headless headless)
    target_link_libraries(wakefx_bench PRIVATE wakefx_gl wakefx_headless)
    target_compile_definitions(wakefx_bench PRIVATE BENCH_HAS_GL)
endif()

find_package(PkgConfig)
if(PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(OGRE IMPORTED_TARGET OGRE)
endif()
if(OGRE_FOUND)
    enable_language(CXX)
    target_sources(wakefx_bench PRIVATE ogre.cpp)
    target_link_libraries(wakefx_bench PRIVATE PkgConfig::OGRE)
    target_compile_definitions(wakefx_bench PRIVATE BENCH_HAS_OGRE)
endif()

# Only that it runs and reports in its format; no test is timed.
if(WAKEFX_TESTS)
    add_test(NAME bench_reports COMMAND wakefx_bench --json --quick --case trails --n 100)
    set_tests_properties(bench_reports PROPERTIES PASS_REGULAR_EXPRESSION
        [["case": "trails", "n": 100, "kernel": "scalar", "ns": [0-9.]+, "baseline": "floor", "ratio": [0-9.]+]])
    add_test(NAME bench_rows COMMAND ${PROJECT_SOURCE_DIR}/tests/bench/rows.sh $<TARGET_FILE:wakefx_bench>)
endif()
