// Files that the build compiles into the command.

#ifndef WAKEFX_TOOL_EMBEDDED_H
#define WAKEFX_TOOL_EMBEDDED_H

#include <stddef.h>

typedef struct embedded_file {
    const char *name; ///< without its folder or last extension; NULL ends a list
    const char *text;
} embedded_file;

extern const embedded_file embedded_scenes[];
extern const embedded_file embedded_shaders[];

/// NULL if the list has no such file.
const embedded_file *embedded_find(const embedded_file *list, const char *name);

#endif
