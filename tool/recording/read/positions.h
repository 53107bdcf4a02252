// Finds the columns that hold positions: x, y and z, or x_NAME and NAME_x.

#ifndef WAKEFX_TOOL_POSITIONS_H
#define WAKEFX_TOOL_POSITIONS_H

#include <stdbool.h>
#include <stddef.h>

enum { NO_COLUMN = -1 };

/// What a stem says about its columns, from most to least likely to be a position.
typedef enum stem_kind {
    STEM_NONE,     ///< x
    STEM_POSITION, ///< pos_x, tx, x_mm
    STEM_NAME,     ///< hand_x
    STEM_LETTER,   ///< vx
    STEM_DERIVED   ///< velocity_x
} stem_kind;

typedef struct position_columns {
    char *stem; ///< the name without its axis and unit
    stem_kind kind;
    int axis[3];   ///< only z may be NO_COLUMN
    int duplicate; ///< a second column that claims one of these axes, or NO_COLUMN
} position_columns;

typedef struct positions {
    position_columns *at; ///< in the order of their x columns
    size_t count;
} positions;

/// Every stem that has both x and y. False if out of memory; free the result either way.
bool positions_find(char *const *names, size_t count, positions *found);

/// Drops velocities, rotations and the like, where something likelier remains.
void positions_keep_likeliest(positions *found);

void positions_free(positions *found);

#endif
