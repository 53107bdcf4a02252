// Questions about file names.

#ifndef WAKEFX_TOOL_PATHS_H
#define WAKEFX_TOOL_PATHS_H

#include <stdbool.h>

/// Ignores case. `extension` includes the dot.
bool path_has_extension(const char *path, const char *extension);

bool path_same_file(const char *a, const char *b);

/// An unused file name in the current folder: the base name of `after`, then -2, -3 ... if needed,
/// then `extension`. The caller frees it. NULL if out of memory.
char *path_unused(const char *after, const char *extension);

#endif
