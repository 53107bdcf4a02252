// The limits of any picture, drawn or read.

#ifndef WAKEFX_TOOL_SIZE_H
#define WAKEFX_TOOL_SIZE_H

#include <stdbool.h>

#define SHOW_MAX_SIDE 16384
#define SHOW_MAX_PIXELS 67108864
#define SHOW_SIZE_LIMITS "sides of 1 to 16384 and at most 67108864 pixels"

static inline bool show_size_allowed(long width, long height) {
    return width >= 1 && height >= 1 && width <= SHOW_MAX_SIDE && height <= SHOW_MAX_SIDE &&
           width * height <= SHOW_MAX_PIXELS;
}

#endif
