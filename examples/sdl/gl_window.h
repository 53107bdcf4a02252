// An OpenGL 3.3 window for the examples. Any failure ends the program.

#ifndef EXAMPLE_GL_WINDOW_H
#define EXAMPLE_GL_WINDOW_H

#include <SDL.h>

enum { WIDTH = 960, HEIGHT = 540 };

_Noreturn void fail(const char *why);
SDL_Window *open_window(const char *title);

/// Writes the bound framebuffer as a BMP.
void save_picture(const char *path);

#endif
