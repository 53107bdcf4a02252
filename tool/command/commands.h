// The commands, each run from parsed options.

#ifndef WAKEFX_TOOL_COMMANDS_H
#define WAKEFX_TOOL_COMMANDS_H

#include "options.h"

bool command_render(const options *given, failure *why);
bool command_mesh(const options *given, failure *why);
bool command_info(const options *given, failure *why);
bool command_list(failure *why);
bool command_view(const options *given, failure *why);

#endif
