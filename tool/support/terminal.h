// Prints text that may come from a user's file.

#ifndef WAKEFX_TOOL_TERMINAL_H
#define WAKEFX_TOOL_TERMINAL_H

#include <stdio.h>

/// Escapes control characters, as in \x1b.
void terminal_put(const char *text, FILE *out);

/// "wakefx: " and the sentence, as a line on standard error.
void terminal_report(const char *sentence);

#endif
