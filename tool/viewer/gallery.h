// Which show the viewer has open: the gallery, reloading and saving.

#ifndef WAKEFX_TOOL_GALLERY_H
#define WAKEFX_TOOL_GALLERY_H

#include "state.h"

/// Reads the input, or else the gallery's first scene. It needs no window.
bool gallery_read_first(viewer *self, failure *why);

/// Starts that show, once there is a renderer.
bool gallery_start(viewer *self, failure *why);
void gallery_move(viewer *self, int direction);
void gallery_go_to_pointer_scene(viewer *self);

/// Reloads the show if its file has changed.
void gallery_watch(viewer *self);
void gallery_save(viewer *self);

#endif
