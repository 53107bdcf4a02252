// The part of cmocka's interface that the core's tests use, for the Arm and Windows builds.
// A failed check ends the program, so helpers in any file and on any thread can make one.

#ifndef WAKEFX_CMOCKA_STAND_IN_H
#define WAKEFX_CMOCKA_STAND_IN_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    int (*setup_func)(void **state);
    int (*teardown_func)(void **state);
    void *initial_state;
};

#define cmocka_unit_test_setup_teardown(test, setup, teardown)                                     \
    { #test, test, setup, teardown, NULL }
#define cmocka_unit_test_prestate(test, state)                                                     \
    { #test, test, NULL, NULL, state }
#define cmocka_unit_test(test) cmocka_unit_test_setup_teardown(test, NULL, NULL)
#define cmocka_unit_test_setup(test, setup) cmocka_unit_test_setup_teardown(test, setup, NULL)
#define cmocka_unit_test_teardown(test, end) cmocka_unit_test_setup_teardown(test, NULL, end)

#define print_message(...) printf(__VA_ARGS__)
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define skip() return
#define _fail(file, line) (print_error("\n%s:%d: failed\n", file, line), exit(1))
#define fail() _fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), fail())

#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) assert_true((const void *)(a) != (const void *)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, bytes) assert_true(memcmp(a, b, bytes) == 0)
#define assert_memory_not_equal(a, b, bytes) assert_true(memcmp(a, b, bytes) != 0)
#define assert_float_equal(a, b, margin) assert_true(fabsf((float)(a) - (float)(b)) <= (margin))
#define assert_in_range(value, least, most) assert_true(is_in_range(value, least, most))

static inline int is_in_range(uintmax_t value, uintmax_t least, uintmax_t most) {
    return value >= least && value <= most;
}

static inline int run_test_group(const struct CMUnitTest *tests, size_t count,
                                 int (*setup)(void **), int (*teardown)(void **)) {
    void *group_state = NULL;
    assert_false(setup && setup(&group_state));
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        void *state = group_state ? group_state : test->initial_state;
        print_error("[ RUN ] %s\n", test->name);
        assert_false(test->setup_func && test->setup_func(&state));
        test->test_func(&state);
        assert_false(test->teardown_func && test->teardown_func(&state));
    }
    assert_false(teardown && teardown(&group_state));
    return 0;
}

#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    run_test_group(tests, sizeof(tests) / sizeof((tests)[0]), setup, teardown)
#define cmocka_run_group_tests_name(name, ...) cmocka_run_group_tests(__VA_ARGS__)

#endif
