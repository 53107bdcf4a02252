// What the viewer writes over the picture: the status line, messages, the fields and the help.

#ifndef WAKEFX_TOOL_HUD_H
#define WAKEFX_TOOL_HUD_H

#include "state.h"

void hud_draw(viewer *self);

#endif
