// The place for a frame's number in an output path.

#ifndef WAKEFX_TOOL_FORMAT_H
#define WAKEFX_TOOL_FORMAT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct number_place {
    size_t start, end; ///< the bytes of the path that the number replaces
    int digits;        ///< it is padded with zeros to this many
} number_place;

/// Finds the first %d or %0Nd in the file's name. Any other percent sign is just a character.
bool format_find_number(const char *path, number_place *place);

#endif
