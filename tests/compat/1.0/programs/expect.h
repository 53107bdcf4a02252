// Checks for the kept programs, which depend on nothing but wakefx.

#ifndef EXPECT_H
#define EXPECT_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define EXPECT_OK(call) EXPECT((call) == WAKE_OK)
#define EXPECT_NEAR(value, expected, margin) EXPECT(fabs((double)(value) - (expected)) <= (margin))

#endif
