// The PNG encoder that stills and numbered frames share.

#ifndef WAKEFX_TOOL_PICTURE_H
#define WAKEFX_TOOL_PICTURE_H

#include "staged.h"

#include <stdint.h>

bool picture_write_png(staged *file, const uint8_t *rgba, int width, int height, failure *why);

#endif
