// Decides what each column of a table means, from its header and --columns.

#ifndef WAKEFX_TOOL_COLUMNS_H
#define WAKEFX_TOOL_COLUMNS_H

#include "choices.h"
#include "positions.h"
#include "reader.h"

typedef struct table {
    char delimiter;
    uint32_t header_line; ///< 0 if it has none
    uint32_t first_line;  ///< where its rows may begin
    char **names;         ///< of the columns; their numbers if it has no header
    char **written;       ///< the same, before any label was added
    size_t width;
    uint32_t rate_line; ///< a line above the header that seems to state a frame rate, or 0
    double stated_rate;
} table;

typedef struct layout {
    int time, date, frame, id; ///< columns, or NO_COLUMN
    positions tracks;          ///< one group in long form, and one for each track in wide form
    bool wide;
    bool id_chosen;    ///< by --columns, even if as "none"
    name_list ignored; ///< the other columns
} layout;

/// Whether these names hold an x and a y, as a header does.
bool columns_have_positions(char *const *names, size_t count, const choices *chosen);

/// Free out->tracks whether or not it succeeds.
bool columns_map(const table *head, const choices *chosen, layout *out, const reader *from);

#endif
