// Questions about file names.

#ifndef WAKEFX_TOOL_PATHS_H
#define WAKEFX_TOOL_PATHS_H

#include <stdbool.h>

/// In any case. `extension` has its dot.
bool path_has_extension(const char *path, const char *extension);

bool path_same_file(const char *a, const char *b);

/// A name that nothing in the current folder has: the last part of `after` with this extension in
/// place of its own, and -2, -3 ... if need be. Free it. NULL if memory is refused.
char *path_unused(const char *after, const char *extension);

#endif
