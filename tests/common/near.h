// A check of closeness that fails on NaN, which cmocka's assert_float_equal lets pass.

#ifndef WAKEFX_TESTS_NEAR_H
#define WAKEFX_TESTS_NEAR_H

#include <math.h>

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        double value_ = (value), expected_ = (expected);                                           \
        if (!(fabs(value_ - expected_) <= (tolerance)))                                            \
            fail_msg("%s is %.9g, not %.9g", #value, value_, expected_);                           \
    } while (0)

#endif
