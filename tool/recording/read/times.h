// Times: ISO 8601, times of day, and the names of units.

#ifndef WAKEFX_TOOL_TIMES_H
#define WAKEFX_TOOL_TIMES_H

#include "words.h"

typedef enum time_form {
    TIME_INVALID,
    TIME_NUMBER,
    TIME_CLOCK, ///< h:mm:ss
    TIME_LOCAL, ///< a date and time with no zone
    TIME_ZONED
} time_form;

/// Reads a date and time as seconds since 1970, or h:mm:ss as seconds since 0:00:00. A long double
/// keeps the nanoseconds of such a time, where the processor has one.
time_form time_scan(const char *cell, long double *seconds);

/// Whether a cell holds a time or a number. A header's cells do not.
bool time_or_number(const char *cell);

typedef struct time_unit {
    const char *name, *spellings;
    long double seconds;
} time_unit;

/// The unit that ends a column's name, or NULL.
const time_unit *time_unit_in(const char *name);

#endif
