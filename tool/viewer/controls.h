// Turns keys and the mouse into changes of the viewer's state.

#ifndef WAKEFX_TOOL_CONTROLS_H
#define WAKEFX_TOOL_CONTROLS_H

#include "state.h"

void controls_handle(viewer *self, const SDL_Event *event);

#endif
