// Sentences that the viewer shows for a moment, and prints.

#ifndef WAKEFX_TOOL_NOTICE_H
#define WAKEFX_TOOL_NOTICE_H

#include "state.h"

void notice_info(viewer *self, const char *format, ...) FAILURE_FORMAT(2, 3);
void notice_error(viewer *self, const failure *why);

#endif
