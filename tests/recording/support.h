// What the recording tests share.

#ifndef WAKEFX_TESTS_RECORDING_SUPPORT_H
#define WAKEFX_TESTS_RECORDING_SUPPORT_H

#include "load.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *what, int line);

/// The file is called "table.csv". NULL on failure.
recording *try_bytes(const char *bytes, size_t count, recording_options options, failure *why);

/// Fails the test if the text is refused.
recording *read_text(const char *text, recording_options options);

/// A text that grows as it is printed to. Close `out` before reading `text`, and free that after.
typedef struct draft {
    FILE *out;
    char *text;
    size_t size;
} draft;

void draft_open(draft *table, const char *header);

/// Closes the draft, reads it and frees it.
recording *draft_read(draft *table);

#endif
