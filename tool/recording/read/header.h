// Finds a table's header and delimiter, among titles and comments.

#ifndef WAKEFX_TOOL_HEADER_H
#define WAKEFX_TOOL_HEADER_H

#include "cells.h"
#include "columns.h"

/// Looks ahead in what `source` has buffered, consuming nothing. `row` is for scratch. Call
/// table_free whether or not it succeeds.
bool header_find(const lines *source, cells *row, const choices *chosen, table *out,
                 const reader *from);

void table_free(table *head);

#endif
