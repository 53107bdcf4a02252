// Splits rows into cells, with libcsv.

#ifndef WAKEFX_TOOL_CELLS_H
#define WAKEFX_TOOL_CELLS_H

#include "lines.h"

#include <csv.h>

typedef struct cells {
    struct csv_parser parser;
    char delimiter; ///< ' ' stands for any run of spaces and tabs
    char **cell;    ///< trimmed and terminated
    size_t count;   ///< at most RECORDING_MAX_COLUMNS
    size_t bytes;   ///< of the lines fed for this row
    bool complete;  ///< false while a quoted cell runs on to the next line
    bool too_many, out_of_memory;
    char *text;
    size_t used;
} cells;

bool cells_open(cells *row);
void cells_close(cells *row);

/// Splits a line, which starts a new row.
void cells_split(cells *row, text_line line, char delimiter);

/// Adds a line to a row that is not complete. False if the row passes RECORDING_MAX_LINE.
bool cells_continue(cells *row, text_line line);

/// The cell in a column; "" if the row is too short or the column is negative.
const char *cells_at(const cells *row, int column);

/// The number of cells, not counting blank ones at the end.
size_t cells_filled(const cells *row);

/// Fails if the row could not be kept whole.
bool cells_check(const cells *row, uint32_t line, const reader *from);

#endif
