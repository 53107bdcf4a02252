// The length of an array.

#ifndef WAKEFX_TOOL_COUNT_H
#define WAKEFX_TOOL_COUNT_H

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#endif
