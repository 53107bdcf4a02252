// Prints what may hold a user's text.

#ifndef WAKEFX_TOOL_TERMINAL_H
#define WAKEFX_TOOL_TERMINAL_H

#include <stdio.h>

/// Control characters, which a terminal would obey, are spelt out as \x1b is.
void terminal_put(const char *text, FILE *out);

/// "wakefx: " and the sentence, as a line on standard error.
void terminal_report(const char *sentence);

#endif
