// Turns the rows below a header into samples.

#ifndef WAKEFX_TOOL_ROWS_H
#define WAKEFX_TOOL_ROWS_H

#include "cells.h"
#include "columns.h"

/// Fills rec->tracks in the file's order, with times in seconds from the first row. A missing
/// position becomes a sample whose x is NaN.
bool rows_read(lines *source, cells *row, const table *head, const layout *columns, recording *rec,
               const reader *from);

#endif
