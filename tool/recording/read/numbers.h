// Numbers as people and spreadsheets write them.

#ifndef WAKEFX_TOOL_NUMBERS_H
#define WAKEFX_TOOL_NUMBERS_H

#include "reader.h"

typedef struct number {
    char plain[400]; ///< as strtod reads it
    char mark;       ///< the decimal mark that it was written with, or 0
    bool ambiguous;  ///< as in 1,234: the mark might separate thousands instead
} number;

/// False if the cell is anything but one number.
bool number_scan(const char *cell, number *out);

/// Whether the cell is one of the ways to write "no value", other than leaving it blank.
bool number_is_missing(const char *cell);

/// The decimal marks seen in a file, as [point, comma]. They decide how ambiguous numbers are read.
typedef struct decimal_marks {
    bool certain[2];
    uint32_t ambiguous_line[2]; ///< of the first; 0 for none
    quoted ambiguous[2];
} decimal_marks;

void marks_add(decimal_marks *marks, const number *value, const char *cell, uint32_t line);

/// Ambiguous numbers were read as decimals. This fails if the rest of the file suggests otherwise.
bool marks_check(const decimal_marks *marks, char delimiter, const reader *from);

#endif
