// Draws text and panels over the picture, in a font that is compiled in.

#ifndef WAKEFX_TOOL_OVERLAY_H
#define WAKEFX_TOOL_OVERLAY_H

#include "common/failure.h"

#include <stddef.h>

/// Places and sizes are in dots of the font, each a whole number of pixels, from the top left.
enum { OVERLAY_LINE = 11, OVERLAY_MAX_TEXT = 256 };

typedef struct overlay overlay;

typedef struct overlay_box {
    int x, y, width, height;
} overlay_box;

typedef enum overlay_color {
    COLOR_TEXT,
    COLOR_DIM,
    COLOR_ACCENT,
    COLOR_ERROR,
    COLOR_PANEL,
    COLOR_MARK
} overlay_color;

overlay *overlay_create(failure *why);
void overlay_destroy(overlay *layer);

/// Starts drawing over a picture of this many pixels, and returns its box in dots.
overlay_box overlay_begin(overlay *layer, int width, int height);
void overlay_end(overlay *layer);

void overlay_fill(overlay *layer, overlay_box box, overlay_color color);

/// Text is UTF-8. The font is ASCII, and any other character shows as one question mark.
int overlay_text_width(const char *text);

/// One line, cut short with dots where it would pass `room`.
void overlay_text(overlay *layer, int x, int y, int room, overlay_color color, const char *text);

/// How many bytes of `text` make a line of at most `room`, ending between words where it can.
size_t overlay_wrap(const char *text, int room);

#endif
