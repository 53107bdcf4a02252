// The command line, parsed and checked.

#ifndef WAKEFX_TOOL_OPTIONS_H
#define WAKEFX_TOOL_OPTIONS_H

#include "common/failure.h"
#include "show/show.h"

#include <stdio.h>

typedef enum command {
    COMMAND_RENDER,
    COMMAND_MESH,
    COMMAND_INFO,
    COMMAND_VIEW,
    COMMAND_LIST,
    COMMAND_HELP,
    COMMAND_VERSION
} command;

typedef struct options {
    command command;
    const char *input; ///< NULL only where the command needs none
    const char *output;
    double time, from, to; ///< NaN unless given
    bool gpu, json;
    show_options show;
} options;

/// `arguments` leaves out the program's name, and its strings are not copied. Call options_free
/// whatever the result.
bool options_parse(options *parsed, int count, char **arguments, failure *why);
void options_free(options *parsed);

void options_print_help(FILE *out);

#endif
